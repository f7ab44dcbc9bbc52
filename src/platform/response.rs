use std::error::Error;

/// The innermost cause of a network error, such as "Connection refused". The outer ones only say
/// that a request failed, and may give its address, which can hold a token.
pub fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&cause| cause.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}
