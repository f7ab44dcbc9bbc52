//! What all the HTTP clients share: TLS set-up, and helpers to read responses and errors.

use std::error::Error;

use chrono::DateTime;
use reqwest::header::{DATE, HeaderMap};
use reqwest::{Certificate, ClientBuilder, Response};

use game::time::Time;

/// A client that trusts the system's root certificates, and Mozilla's, which are built in.
pub fn client_builder() -> ClientBuilder {
    let roots = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter();
    ClientBuilder::new().tls_certs_merge(roots.filter_map(|root| Certificate::from_der(root).ok()))
}

/// The innermost cause of a network error, such as "Connection refused". The outer ones only say
/// that a request failed, and may give its address, which can hold a token.
pub fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&cause| cause.source());
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    // reqwest hides rustls's error type, so only its words can tell.
    match cause.contains("UnknownIssuer") {
        true => "this host doesn't trust whoever signed its certificate. If that is a private \
                 authority, install the authority's certificate, or on Linux name its file in \
                 SSL_CERT_FILE"
            .to_owned(),
        false => cause,
    }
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
