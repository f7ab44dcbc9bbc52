//! The HTTP port: the board page, the privacy notice and, with a `public_url`, the live board.

mod browsers;
mod cookies;
mod events;
mod feeds;
mod gate;
mod pages;
mod rates;
mod server;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::limit::RequestBodyLimitLayer;
use tower_http::timeout::TimeoutLayer;

use crate::config::PublicUrl;
use crate::service::Arbiter;

pub const FRONT_PAGE: &str = "\
This is a live board for Go. There is no list of games: follow the link in your game's thread.
The privacy notice is at /privacy.
";

/// Room for a mark on each point of the largest board.
const MOST_BODY_BYTES: usize = 16 << 10;
/// From a request's head to its answer's.
const MOST_TIME: Duration = Duration::from_secs(10);
/// How many browsers' changes can wait for the database at once.
const MOST_CHANGES: usize = 32;

/// Each platform's arbiter as of now, or `None` while that platform isn't being served.
pub type Arbiters = Arc<dyn Fn() -> Vec<Option<Arbiter>> + Send + Sync>;

/// What the port serves.
pub struct Site {
    pub arbiters: Arbiters,
    pub public_url: Option<PublicUrl>,
    /// Where the links that players copy from the page lead.
    pub page_address: Option<String>,
    /// The privacy notice, as HTML.
    pub notice: String,
    /// Routes for the host alone, which the public address doesn't have.
    pub monitoring: Router,
}

/// What the live board's requests share.
struct Live {
    url: PublicUrl,
    page: pages::BoardPage,
    feeds: feeds::Feeds,
    rates: Arc<rates::Rates>,
    changes: Arc<Semaphore>,
}

/// Serves until the future is dropped.
pub async fn serve(listener: TcpListener, site: Site) {
    let most_connections = server::most_connections();
    // The rest are left for moves, so that watchers can't crowd them out.
    let rates = Arc::new(rates::Rates::new(most_connections * 3 / 4));
    let routes = routes(site, rates.clone());
    tokio::join!(server::accept(listener, routes, most_connections), rates.keep_sweeping());
}

fn routes(site: Site, rates: Arc<rates::Rates>) -> Router {
    let Site { arbiters, public_url, page_address, notice, monitoring } = site;
    let page = |live| pages::BoardPage::new(arbiters.clone(), page_address.clone(), live);
    let pages = pages::routes(page(false), notice);
    let routes = match public_url {
        None => pages.merge(monitoring),
        Some(url) => {
            let live = Arc::new(Live {
                url,
                page: page(true),
                feeds: feeds::Feeds::new(arbiters.clone()),
                rates,
                changes: Arc::new(Semaphore::new(MOST_CHANGES)),
            });
            let monitoring =
                monitoring.layer(from_fn_with_state(live.clone(), gate::keep_from_the_public));
            let all = live_routes(&live).merge(pages).merge(monitoring).fallback(pages::not_found);
            all.layer(from_fn_with_state(live, gate::limit_rate))
        }
    };
    let routes = routes
        .layer(RequestBodyLimitLayer::new(MOST_BODY_BYTES))
        .layer(TimeoutLayer::with_status_code(StatusCode::REQUEST_TIMEOUT, MOST_TIME))
        .layer(CatchPanicLayer::new());
    gate::with_safe_headers(routes)
}

fn live_routes(live: &Arc<Live>) -> Router {
    Router::new()
        .route("/", get(FRONT_PAGE))
        .route("/robots.txt", get("User-agent: *\nDisallow: /\n"))
        .route("/g/{address}", get(pages::live_board))
        .route("/g/{address}/events", get(events::stream))
        .route("/g/{address}/ready", get(browsers::ready))
        .route("/g/{address}/act", post(browsers::act))
        .route("/g/{address}/sign-in", post(browsers::sign_in))
        .route("/g/{address}/sign-out", post(browsers::sign_out))
        .layer(from_fn_with_state(live.clone(), gate::check_address_and_origin))
        .with_state(live.clone())
}

/// Why a request isn't served. None of these repeats anything that was sent.
enum Denial {
    NotFound,
    /// A platform isn't being served yet, and the game may be one of its own.
    Starting,
    OtherOrigin,
    BadLink,
    TooFast,
    Full,
    OwnFault,
}

impl IntoResponse for Denial {
    fn into_response(self) -> Response {
        let (status, why) = match self {
            Denial::NotFound => (
                StatusCode::NOT_FOUND,
                "There is nothing at this address. Follow the link in your game's thread.",
            ),
            Denial::Starting => {
                (StatusCode::SERVICE_UNAVAILABLE, "The arbiter is starting. Try again in a minute.")
            }
            Denial::OtherOrigin => {
                (StatusCode::FORBIDDEN, "Only the live board's own page can send this.")
            }
            Denial::BadLink => (
                StatusCode::FORBIDDEN,
                "That link has been used, or is too old. For a new one, send the bot page in private.",
            ),
            Denial::TooFast => {
                (StatusCode::TOO_MANY_REQUESTS, "That is too many requests. Try again in a minute.")
            }
            Denial::Full => {
                (StatusCode::SERVICE_UNAVAILABLE, "Too many are watching. Try again in a minute.")
            }
            Denial::OwnFault => (
                StatusCode::INTERNAL_SERVER_ERROR,
                "The arbiter has run into trouble. Try again in a minute.",
            ),
        };
        let may_pass = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
        (status, may_pass.then_some([(header::RETRY_AFTER, "60")]), why).into_response()
    }
}
