//! What is checked before a request reaches its route, and what each answer carries.

use std::sync::{Arc, Once};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tower_http::set_header::SetResponseHeaderLayer;

use super::rates::{Client, FORWARDED_FOR};
use super::{Denial, Live};
use crate::config::PublicUrl;

/// Each answer has these, unless its route gives another value.
const SAFE_HEADERS: [(&str, &str); 6] = [
    ("cache-control", "no-store"),
    ("content-security-policy", "default-src 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-robots-tag", "noindex, nofollow"),
];

pub fn with_safe_headers(routes: Router) -> Router {
    SAFE_HEADERS.into_iter().fold(routes, |routes, (name, value)| {
        let (name, value) = (HeaderName::from_static(name), HeaderValue::from_static(value));
        routes.layer(SetResponseHeaderLayer::if_not_present(name, value))
    })
}

/// Whether a request names the public address, or has come through a proxy.
fn is_public(url: &PublicUrl, headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|it| Authority::try_from(it.as_bytes()).ok());
    host.is_some_and(|host| url.is_named_by(host.host(), host.port_u16()))
        || headers.contains_key(FORWARDED_FOR)
        || headers.contains_key(header::FORWARDED)
}

pub async fn keep_from_the_public(
    State(live): State<Arc<Live>>,
    request: Request,
    next: Next,
) -> Result<Response, Denial> {
    if is_public(&live.url, request.headers()) {
        return Err(Denial::NotFound);
    }
    Ok(next.run(request).await)
}

/// The host's own requests aren't counted, so that a flood doesn't fail the health check.
pub async fn limit_rate(
    State(live): State<Arc<Live>>,
    request: Request,
    next: Next,
) -> Result<Response, Denial> {
    if is_public(&live.url, request.headers()) {
        live.rates.admit_request(Client::of(request.headers()))?;
    }
    Ok(next.run(request).await)
}

pub async fn check_address_and_origin(
    State(live): State<Arc<Live>>,
    request: Request,
    next: Next,
) -> Response {
    let ours = live.url.origin();
    // A request that doesn't look public can read the metrics. So a proxy that sends such requests
    // is refused the board, and its host mends it at once.
    if !is_public(&live.url, request.headers()) {
        let why = format!(
            "Open the live board at {ours}. If you did, its proxy must pass on the Host header, and set X-Forwarded-For."
        );
        return (StatusCode::MISDIRECTED_REQUEST, why).into_response();
    }
    if live.url.is_https() && !request.headers().contains_key(FORWARDED_FOR) {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| {
            tracing::warn!(
                "the proxy sets no X-Forwarded-For, so one visitor can use up everyone's limits"
            );
        });
    }
    match request.headers().get(header::ORIGIN) {
        Some(origin) if origin == ours => next.run(request).await,
        None if request.method().is_safe() => next.run(request).await,
        _ => Denial::OtherOrigin.into_response(),
    }
}
