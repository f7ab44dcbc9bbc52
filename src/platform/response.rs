//! Reading what an HTTP request came to.

use std::error::Error;

use chrono::DateTime;
use reqwest::Response;
use reqwest::header::{DATE, HeaderMap};

use crate::time::Time;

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
