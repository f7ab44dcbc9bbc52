//! The forum's HTTP side.

use std::io::Write;
use std::sync::{Arc, Mutex};

use axum::extract::{Multipart, Query, Request, State};
use axum::http::header::{
    ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_LENGTH, DATE, RETRY_AFTER, SET_COOKIE,
};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use flate2::write::GzEncoder;
use game::time::Period;
use serde_json::{Value, json};

use super::json::category_json;
use super::limits::{Exceeded, PER_ADDRESS, PER_ADMIN_KEY, PER_USER_KEY, UPLOADS};
use super::state::{self, Forum};
use super::{ADMIN_KEY, GAMES_CATEGORY, Refusal, Target, USER_KEY};

type Shared = Arc<Mutex<Forum>>;
type Params = Vec<(String, String)>;

/// Stands for the other host on which a forum keeps its files.
const STORAGE: &str = "/storage/";

#[derive(Debug, Clone, Copy)]
pub enum Mishap {
    /// The request takes effect, but a proxy times out.
    AnswerLost,
    BadGateway,
    /// The application's 429, in JSON.
    KeyLimit(Period),
    /// The 429 of the forum's pace, as when something else has just posted as the bot.
    TooSoon(Period),
    /// The 429 of the limiter in front of it, in plain text and with no headers.
    AddressLimit,
    /// The forum sheds load by treating the request as a stranger's.
    Overload,
}

pub fn router(forum: Shared) -> Router {
    Router::new()
        .route("/posts.json", get(read).post(create))
        .route("/uploads.json", post(upload))
        .fallback(get(read).put(set_preferences).delete(remove))
        .layer(middleware::from_fn_with_state(forum.clone(), front_door))
        .with_state(forum)
}

async fn front_door(State(forum): State<Shared>, request: Request, next: Next) -> Response {
    // The forum's proxy takes in the whole request first, so a refusal never cuts an upload short.
    let (head, body) = request.into_parts();
    let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    let request = Request::from_parts(head, body.into());
    let line = format!("{} {}", request.method(), request.uri().path());
    let had_key = request.headers().keys().any(|name| name.as_str().ends_with("api-key"));
    let accepted = request.headers().get(ACCEPT_ENCODING);
    let was_gzipped = accepted.is_some_and(|it| it.to_str().unwrap().contains("gzip"));
    let (mishap, turned_away) = {
        let mut forum = forum.lock().unwrap();
        let planned = forum.mishaps.iter().position(|(start, _)| line.starts_with(start));
        let mishap = planned.map(|index| forum.mishaps.remove(index).1);
        let is_open = request.uri().path().starts_with(STORAGE);
        (mishap, if is_open { None } else { turn_away(&mut forum, request.headers(), mishap) })
    };
    let is_broken = forum.lock().unwrap().broken.contains(&line);
    let mut response = match turned_away {
        Some(response) => response,
        None if is_broken => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        None => next.run(request).await,
    };
    if let Some(Mishap::AnswerLost) = mishap {
        response = (StatusCode::GATEWAY_TIMEOUT, "<h1>Gateway Time-out</h1>").into_response();
    }
    if was_gzipped {
        response = gzipped(response).await;
    }
    let mut forum = forum.lock().unwrap();
    let (at, status) = (forum.clock.now(), response.status().as_u16());
    let date = at.utc().format("%a, %d %b %Y %H:%M:%S GMT").to_string();
    response.headers_mut().insert(DATE, date.parse().unwrap());
    forum.requests.push(state::Request { at, line, status, had_key, was_gzipped });
    response
}

async fn gzipped(response: Response) -> Response {
    let (mut head, body) = response.into_parts();
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&axum::body::to_bytes(body, usize::MAX).await.unwrap()).unwrap();
    head.headers.remove(CONTENT_LENGTH);
    head.headers.insert(CONTENT_ENCODING, "gzip".parse().unwrap());
    Response::from_parts(head, gzip.finish().unwrap().into())
}

fn turn_away(forum: &mut Forum, headers: &HeaderMap, mishap: Option<Mishap>) -> Option<Response> {
    let now = forum.clock.now();
    let too_many =
        || (StatusCode::TOO_MANY_REQUESTS, "Slow down, too many requests.").into_response();
    if forum.challenged {
        let page = "<html>Just a moment...</html>";
        return Some(
            (StatusCode::FORBIDDEN, [("cf-mitigated", "challenge")], page).into_response(),
        );
    }
    match mishap.or(forum.down.then_some(Mishap::BadGateway)) {
        Some(Mishap::BadGateway) => return Some(StatusCode::BAD_GATEWAY.into_response()),
        Some(Mishap::AddressLimit) => return Some(too_many()),
        Some(Mishap::Overload) => {
            return Some(([(SET_COOKIE, "dosp=1")], missing()).into_response());
        }
        Some(Mishap::KeyLimit(wait)) => {
            return Some(limited(Exceeded { code: PER_USER_KEY[0].code, wait }));
        }
        Some(Mishap::TooSoon(wait)) => {
            return Some(limited(Exceeded { code: "create_post", wait }));
        }
        Some(Mishap::AnswerLost) | None => {}
    }
    if forum.windows.spend(&PER_ADDRESS, now).is_err() {
        return Some(too_many());
    }
    let is = |name: &str, value: &str| headers.get(name).is_some_and(|sent| sent == value);
    let limits = if forum.keys_revoked {
        return Some(forbidden());
    } else if is("user-api-key", USER_KEY) {
        &PER_USER_KEY[..]
    } else if is("api-key", ADMIN_KEY) && is("api-username", &forum.member(Forum::BOT_ID).name) {
        &PER_ADMIN_KEY
    } else {
        return Some(forbidden());
    };
    forum.windows.spend(limits, now).err().map(limited)
}

async fn read(State(forum): State<Shared>, uri: Uri, Query(params): Query<Params>) -> Response {
    let mut forum = forum.lock().unwrap();
    let param = |name: &'static str| params.iter().filter(move |it| it.0 == name).map(|it| &it.1);
    let ids = |name| param(name).flat_map(|list| list.split(',')).map(|id| id.parse().unwrap());
    let with_raw = param("include_raw").any(|value| value == "true");
    let topic = |id: &str| id.parse().ok().filter(|&id| forum.bot_sees(forum.topic(id)));
    let path = unescaped(uri.path());
    let segments: Vec<_> = path.trim_end_matches(".json").split('/').skip(1).collect();

    let (route, page) = match segments[..] {
        ["session", "current"] => {
            ("", Some(json!({ "current_user": forum.member_json(Forum::BOT_ID) })))
        }
        ["posts"] => ("/posts.json", Some(forum.feed_json(false, ids("before").next()))),
        ["private-posts"] => ("", Some(forum.feed_json(true, ids("before").next()))),
        ["posts", _, "pending"] => ("", Some(forum.pending_json())),
        ["t", id] => ("/t/{id}.json", topic(id).map(|id| forum.topic_json(id, with_raw))),
        ["t", id, "posts"] => {
            let wanted: Vec<_> = ids("post_ids[]").collect();
            let posts = topic(id).map(|id| forum.posts_json(id, Some(&wanted), with_raw));
            ("/t/{id}/posts.json", posts.map(|posts| json!({ "post_stream": { "posts": posts } })))
        }
        // One of several pages that share their prefix with profiles.
        ["u", "recent-searches"] => ("", Some(json!({ "recent_searches": [] }))),
        ["u", name] => {
            let user = forum.id_of(name).map(|id| json!({ "user": forum.profile_json(id) }));
            ("/u/{username}.json", user)
        }
        ["user-cards"] => {
            let users: Vec<_> = ids("user_ids").map(|id| forum.member_json(id)).collect();
            ("", Some(json!({ "users": users })))
        }
        ["c", id, "show"] => ("/c/{id}/show.json", category_json(&forum, id.parse().unwrap())),
        ["site"] => {
            let group = json!({ "id": 2, "name": forum.staff_group });
            ("/site.json", Some(json!({ "groups": [group] })))
        }
        ["about"] => ("", Some(json!({ "about": { "version": forum.version } }))),
        ["uploads", "short-url", name] => {
            return Redirect::temporary(&format!("{STORAGE}{name}")).into_response();
        }
        ["storage", number] => {
            return forum.uploads[number.parse::<usize>().unwrap()].1.clone().into_response();
        }
        _ => ("", None),
    };
    page.map_or_else(missing, |page| answer(&mut forum, "get", route, page))
}

async fn create(State(forum): State<Shared>, Json(draft): Json<Value>) -> Response {
    let mut forum = forum.lock().unwrap();
    if let Some(openapi) = &mut forum.openapi {
        openapi.check_request("/posts.json", &draft);
    }
    let text = |name: &str| draft[name].as_str().unwrap_or_default().to_owned();
    let target = if let Some(topic) = draft["topic_id"].as_i64() {
        Target::Reply(topic)
    } else if draft["archetype"] == "private_message" {
        let to = text("target_recipients").split(',').map(Into::into).collect();
        Target::Message { title: text("title"), to }
    } else {
        Target::Topic { title: text("title"), category: draft["category"].as_u64().unwrap_or(0) }
    };
    let tags: Vec<String> = serde_json::from_value(draft["tags"].clone()).unwrap_or_default();
    let is_tagged = forum.required_tags.iter().any(|tag| tags.contains(&tag.to_string()));
    if draft["category"] == GAMES_CATEGORY && !forum.required_tags.is_empty() && !is_tagged {
        return error(
            StatusCode::UNPROCESSABLE_ENTITY,
            "You must include at least 1 Kind of game tag.",
        );
    }
    match forum.post_as_bot(target, &text("raw")) {
        Ok(Some(post)) => {
            forum.topic_mut(post.topic).tags.extend(tags);
            let json = forum.post_json(&post, true);
            answer(&mut forum, "post", "/posts.json", json)
        }
        Ok(None) => Json(json!({ "action": "enqueued", "success": true })).into_response(),
        Err(Refusal::Invalid(why)) => error(StatusCode::UNPROCESSABLE_ENTITY, why),
        Err(Refusal::TooFast(exceeded)) => limited(exceeded),
    }
}

/// The OpenAPI file has this route, but none of these fields.
async fn set_preferences(
    State(forum): State<Shared>,
    uri: Uri,
    Json(fields): Json<Value>,
) -> Response {
    let mut forum = forum.lock().unwrap();
    let own = format!("/u/{}.json", forum.member(Forum::BOT_ID).name);
    if unescaped(uri.path()) != own || !forum.key_may_change_preferences {
        return forbidden();
    }
    let level = |name: &str, old| fields[name].as_u64().unwrap_or(old);
    forum.mail_for_messages = level("email_messages_level", forum.mail_for_messages);
    forum.mail_for_mentions = level("email_level", forum.mail_for_mentions);
    forum.takes_chat = forum.takes_chat.map(|old| fields["chat_enabled"].as_bool().unwrap_or(old));
    if let Some(allowed) = fields["allow_private_messages"].as_bool() {
        forum.members[Forum::BOT_ID as usize - 1].refuses_messages = !allowed;
    }
    Json(json!({ "success": "OK", "user": forum.profile_json(Forum::BOT_ID) })).into_response()
}

/// A member may delete a topic of their own that has no replies.
async fn remove(State(forum): State<Shared>, uri: Uri) -> Response {
    let mut forum = forum.lock().unwrap();
    let id = uri.path().strip_prefix("/t/").unwrap().trim_end_matches(".json").parse().unwrap();
    if forum.topic(id).opener != Forum::BOT_ID || forum.posts_in(id).count() > 1 {
        return forbidden();
    }
    forum.topic_mut(id).deleted = true;
    StatusCode::OK.into_response()
}

async fn upload(State(forum): State<Shared>, mut form: Multipart) -> Response {
    let (mut file, mut has_type) = (None, false);
    while let Some(field) = form.next_field().await.unwrap() {
        has_type |= field.name() == Some("upload_type");
        if let Some(name) = field.file_name().map(str::to_owned) {
            file = Some((name, field.bytes().await.unwrap().to_vec()));
        }
    }
    let Some((name, bytes)) = file.filter(|_| has_type) else {
        return error(StatusCode::BAD_REQUEST, "A parameter is missing");
    };
    let mut forum = forum.lock().unwrap();
    let now = forum.clock.now();
    if let Err(exceeded) = forum.windows.spend(&[UPLOADS], now) {
        return limited(exceeded);
    } else if !name.ends_with(".png") && !name.ends_with(".gif") {
        return error(StatusCode::UNPROCESSABLE_ENTITY, "That kind of file is not authorized");
    }
    let id = forum.uploads.len();
    forum.uploads.push((name, bytes));
    let json =
        json!({ "id": id, "short_url": format!("upload://{id}"), "width": 690, "height": 500 });
    answer(&mut forum, "post", "/uploads.json", json)
}

/// `route` is its name in the OpenAPI file, or empty if that doesn't cover it.
fn answer(forum: &mut Forum, method: &str, route: &str, mut json: Value) -> Response {
    if let Some(openapi) = forum.openapi.as_mut().filter(|_| !route.is_empty()) {
        openapi.check_and_complete(method, route, &mut json);
    }
    Json(json).into_response()
}

fn error(status: StatusCode, why: &str) -> Response {
    (status, Json(json!({ "errors": [why] }))).into_response()
}

fn missing() -> Response {
    error(StatusCode::NOT_FOUND, "The page could not be found.")
}

fn forbidden() -> Response {
    error(StatusCode::FORBIDDEN, "You are not permitted to view that.")
}

fn limited(Exceeded { code, wait }: Exceeded) -> Response {
    let seconds = wait.millis() / 1000;
    let json = json!({ "errors": ["Too many times."], "extras": { "wait_seconds": seconds } });
    let code = [("Discourse-Rate-Limit-Error-Code", code)];
    (StatusCode::TOO_MANY_REQUESTS, [(RETRY_AFTER, seconds)], code, Json(json)).into_response()
}

fn unescaped(path: &str) -> String {
    let Query::<Params>(pairs) =
        Query::try_from_uri(&format!("/?{path}").parse().unwrap()).unwrap();
    pairs[0].0.clone()
}
