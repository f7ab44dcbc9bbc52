//! The pages, which hold no game and nothing private.

use std::io::Write;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::write::GzEncoder;
use parking_lot::Mutex;

use super::{Arbiters, Denial, Live};
use crate::service::Arbiter;
use draw::page::{Page, policy_hash};

/// The board page, which names the bots that have started so far.
#[derive(Clone)]
pub struct BoardPage {
    arbiters: Arbiters,
    /// All but the bots.
    blank: Page,
    latest: Arc<Mutex<Option<Packed>>>,
}

/// A page is compressed once, as that costs as much as a hundred requests.
struct Packed {
    page: Page,
    html: Bytes,
    gzipped: Bytes,
    tag: String,
}

impl BoardPage {
    pub fn new(arbiters: Arbiters, address: Option<String>, live: bool) -> BoardPage {
        BoardPage {
            arbiters,
            blank: Page { address, live, ..Page::default() },
            latest: Arc::default(),
        }
    }

    fn answer(&self, request: &HeaderMap) -> Response {
        let bots = (self.arbiters)().iter().flatten().filter_map(Arbiter::bot).collect();
        let (page, mut latest) = (Page { bots, ..self.blank.clone() }, self.latest.lock());
        latest.take_if(|it| it.page != page);
        let Packed { page, html, gzipped, tag } = latest.get_or_insert_with(|| Packed::of(page));
        // A host may show the plain page in a frame. A framed live one could be made to move.
        let framing = if page.live { "; frame-ancestors 'none'" } else { "" };
        let headers = [
            (header::CONTENT_SECURITY_POLICY, page.policy() + framing),
            (header::CACHE_CONTROL, "no-cache".to_owned()),
            (header::VARY, "accept-encoding".to_owned()),
            (header::ETAG, tag.clone()),
        ];
        let said = |name| request.get(name).and_then(|it| it.to_str().ok()).unwrap_or_default();
        if said(header::IF_NONE_MATCH) == tag {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if said(header::ACCEPT_ENCODING).split(',').any(|it| it.trim() == "gzip") {
            (headers, [(header::CONTENT_ENCODING, "gzip")], Html(gzipped.clone())).into_response()
        } else {
            (headers, Html(html.clone())).into_response()
        }
    }
}

impl Packed {
    fn of(page: Page) -> Packed {
        let (html, mut packer) = (page.html(), GzEncoder::new(Vec::new(), Compression::best()));
        let gzipped = packer.write_all(html.as_bytes()).and_then(|()| packer.finish());
        Packed {
            page,
            tag: format!("W/\"{}\"", policy_hash(&html).trim_matches('\'')),
            html: html.into(),
            gzipped: gzipped.expect("a vector takes any write").into(),
        }
    }
}

/// The routes that every port has.
pub fn routes(page: BoardPage, notice: String) -> Router {
    let board = get(async move |request: HeaderMap| page.answer(&request));
    let style = notice.split(['<', '>']).skip_while(|&it| it != "style").nth(1).unwrap_or_default();
    let policy = format!("default-src 'none'; style-src {}", policy_hash(style));
    let notice = ([(header::CONTENT_SECURITY_POLICY, policy)], Html(Bytes::from(notice)));
    Router::new()
        .route("/privacy", get(notice))
        .route("/board", board.clone())
        // A chat may escape a link's `#`, which makes its game part of the path.
        .route("/board%23{game}", board)
}

pub async fn live_board(
    State(live): State<Arc<Live>>,
    Path(address): Path<String>,
    request: HeaderMap,
) -> Result<Response, Denial> {
    // A chat may have joined punctuation, or an escaped fragment, to the address.
    let address = address.split(|it: char| !it.is_ascii_hexdigit()).next().unwrap_or_default();
    match live.feeds.find(address).await {
        // The page keeps asking for its game until the arbiter has started.
        Ok(_) | Err(Denial::Starting) => Ok(live.page.answer(&request)),
        Err(denial) => Err(denial),
    }
}

pub async fn not_found() -> Denial {
    Denial::NotFound
}
