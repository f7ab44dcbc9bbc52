//! What a browser can change: it signs in, plays, and signs out.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use serde::Deserialize;

use super::cookies::SignInCookie;
use super::feeds::{Found, reported};
use super::rates::Client;
use super::{Denial, Live};
use crate::service::live::{LiveBoard, Outcome};
use crate::store::{Secret, StoreResult};
use game::Serial;
use talk::command::Touch;

// No `Debug` on these two: each holds a secret.
#[derive(Deserialize)]
pub struct Act {
    line: String,
    round: u32,
    position: u32,
    question: Option<Serial>,
}

#[derive(Deserialize)]
pub struct SignIn {
    secret: String,
}

/// The page asks this before it acts. If it fails, the page knows that nothing was sent.
pub async fn ready(
    State(live): State<Arc<Live>>,
    Path(address): Path<String>,
) -> Result<StatusCode, Denial> {
    live.feeds.find(&address).await.map(|_| StatusCode::NO_CONTENT)
}

pub async fn act(
    State(live): State<Arc<Live>>,
    Path(address): Path<String>,
    headers: HeaderMap,
    Json(Act { line, round, position, question }): Json<Act>,
) -> Result<(StatusCode, Json<Outcome>), Denial> {
    let Found { board, game } = live.feeds.find(&address).await?;
    let touch = Touch { game, round, position, question };
    let outcome = match SignInCookie::of(&live.url, &board).read(&headers) {
        Some(cookie) => {
            change(&live, board, |it| async move { it.act(cookie, touch, line).await }).await?
        }
        None => Outcome::SignedOut,
    };
    let status = match outcome {
        Outcome::SignedOut => StatusCode::FORBIDDEN,
        Outcome::Taken | Outcome::Held | Outcome::Refused { .. } => StatusCode::OK,
    };
    Ok((status, Json(outcome)))
}

pub async fn sign_in(
    State(live): State<Arc<Live>>,
    Path(address): Path<String>,
    headers: HeaderMap,
    Json(SignIn { secret }): Json<SignIn>,
) -> Result<impl IntoResponse, Denial> {
    let client = Client::of(&headers);
    live.rates.admit_link(client)?;
    let Found { board, .. } = live.feeds.find(&address).await?;
    let cookie = SignInCookie::of(&live.url, &board);
    let (link, old) = (Secret(secret), cookie.read(&headers));
    let new =
        change(&live, board, |it| async move { it.sign_in(&link, old.as_ref()).await }).await?;
    if new.is_none() {
        live.rates.count_bad_link(client);
        return Err(Denial::BadLink);
    }
    Ok((StatusCode::NO_CONTENT, cookie.header(new)))
}

pub async fn sign_out(
    State(live): State<Arc<Live>>,
    Path(address): Path<String>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Denial> {
    let Found { board, .. } = live.feeds.find(&address).await?;
    let cookie = SignInCookie::of(&live.url, &board);
    if let Some(secret) = cookie.read(&headers) {
        change(&live, board, |it| async move { it.sign_out(&secret).await }).await?;
    }
    Ok((StatusCode::NO_CONTENT, cookie.header(None)))
}

/// Runs a change to its end even if the browser hangs up, or a commit could go unannounced.
async fn change<T: Send + 'static, F: Future<Output = StoreResult<T>> + Send + 'static>(
    live: &Live,
    board: LiveBoard,
    work: impl FnOnce(LiveBoard) -> F,
) -> Result<T, Denial> {
    let permit = live.changes.clone().acquire_owned().await.map_err(|_| Denial::OwnFault)?;
    let work = work(board.clone());
    let task = tokio::spawn(async move {
        let _permit = permit;
        reported(&board, work.await)
    });
    task.await.map_err(|_| Denial::OwnFault)?
}
