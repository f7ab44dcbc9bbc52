//! What all the HTTP clients share: TLS set-up, and helpers to read responses and errors.

use std::error::Error;

use chrono::DateTime;
use reqwest::header::{DATE, HeaderMap};
use reqwest::{Certificate, ClientBuilder, Response};

use game::time::Time;

/// A client that trusts Mozilla's root certificates, which are built in.
pub fn client_builder() -> ClientBuilder {
    let roots = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter();
    ClientBuilder::new().tls_certs_only(roots.filter_map(|root| Certificate::from_der(root).ok()))
}

/// The innermost cause of a network error, such as "Connection refused". The outer ones only say
/// that a request failed, and may give its address, which can hold a token.
pub fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&cause| cause.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}

/// Stops reading once it has more than `most_bytes`.
pub async fn read_body(response: &mut Response, most_bytes: usize) -> reqwest::Result<Vec<u8>> {
    let mut body = Vec::new();
    while body.len() <= most_bytes
        && let Some(chunk) = response.chunk().await?
    {
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

/// The start of the second in which the server answered.
pub fn date(headers: &HeaderMap) -> Option<Time> {
    Some(DateTime::parse_from_rfc2822(headers.get(DATE)?.to_str().ok()?).ok()?.to_utc().into())
}
