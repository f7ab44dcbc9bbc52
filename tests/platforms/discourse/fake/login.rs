//! The page on which a member approves a request for a key.

use aws_lc_rs::rsa::{Pkcs1PublicEncryptingKey, PublicEncryptingKey};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::Url;
use serde_json::json;
use tokio_rustls::rustls::pki_types::SubjectPublicKeyInfoDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;

use super::USER_KEY;

/// What the forum shows when a member approves that request: base64 in lines of 60.
pub fn approve(page: &Url) -> String {
    let param = |name: &str| page.query_pairs().find(|(key, _)| key == name).unwrap().1;
    assert_eq!(page.path(), "/user-api-key/new");
    assert_eq!(param("scopes"), "read,write");
    assert!(!param("application_name").is_empty() && !param("client_id").is_empty());
    let payload = json!({ "key": USER_KEY, "nonce": param("nonce"), "push": false, "api": 4 });
    let der = SubjectPublicKeyInfoDer::from_pem_slice(param("public_key").as_bytes()).unwrap();
    let key = Pkcs1PublicEncryptingKey::new(PublicEncryptingKey::from_der(&der).unwrap()).unwrap();
    let mut sealed = vec![0; key.ciphertext_size()];
    key.encrypt(payload.to_string().as_bytes(), &mut sealed).unwrap();
    sealed.chunks(45).map(|line| BASE64_STANDARD.encode(line) + "\n").collect()
}
