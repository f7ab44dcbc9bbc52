//! The REST API: reads a request, lets any ordered trouble happen, and routes it.

use std::collections::HashMap;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Multipart, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::world::{APPLICATION, Upload};
use super::{BOT, Id, OpenApi, Shared, TOKEN, Trouble, World};

/// A status and a JSON error code.
pub struct Refusal(pub u16, pub u32);
pub type Answer<T = Value> = Result<T, Refusal>;

#[derive(Default)]
pub struct Call {
    pub query: HashMap<String, u64>,
    pub body: Value,
    pub files: Vec<Upload>,
}

pub async fn handle(State(shared): State<Shared>, request: Request) -> Response {
    let (method, path) = (request.method().to_string(), request.uri().path().to_owned());
    let token = request.headers().get(header::AUTHORIZATION).cloned();
    let agent = request.headers().get(header::USER_AGENT);
    if !agent.is_some_and(|agent| agent.as_bytes().starts_with(b"DiscordBot (")) {
        return respond(Err(Refusal(403, 40333)));
    }
    if let Some(name) = path.strip_prefix("/attachments/") {
        assert_eq!(token, None, "the token was sent to the file server");
        return shared.world().uploads[name].clone().into_response();
    }
    let path = path.strip_prefix("/api/v10").expect("a request outside the API");
    let (call, line) = (read(request).await, format!("{method} {path}"));
    shared.world().requests.push(line.clone());
    if let Some(Err(fault)) = OpenApi::shared().map(|api| api.check(&line, &call.query, &call.body))
    {
        shared.world().breaches.push(fault);
    }

    let segments: Vec<&str> = path.split('/').skip(1).collect();
    let perform = || match &token {
        Some(token) if *token == format!("Bot {TOKEN}") => {
            shared.world().route(&method, &segments, &call)
        }
        _ => Err(Refusal(401, 0)),
    };
    let trouble = shared.world().faults.take(&line);
    let mut response = match trouble {
        None => respond(perform()),
        Some(Trouble::Status(status)) => (status_code(status), "<html>Oops</html>").into_response(),
        Some(Trouble::Error(status, code)) => respond(Err(Refusal(status, code))),
        Some(Trouble::InvalidField(path)) => invalid_field(path),
        Some(Trouble::Limited(seconds)) => limited(seconds),
        Some(Trouble::Hang) => std::future::pending().await,
        Some(Trouble::LoseAnswer) => {
            assert!(perform().is_ok(), "{line} failed, so it has no answer to lose");
            StatusCode::GATEWAY_TIMEOUT.into_response()
        }
    };
    let date = shared.world().clock.now().utc().to_rfc2822().replace("+0000", "GMT");
    response.headers_mut().insert(header::DATE, date.parse().unwrap());
    response
}

async fn read(request: Request) -> Call {
    let mut call = Call { query: Query::try_from_uri(request.uri()).unwrap().0, ..Call::default() };
    let media_type = request.headers().get(header::CONTENT_TYPE);
    if media_type.is_some_and(|media_type| media_type.as_bytes().starts_with(b"multipart/")) {
        let mut form = Multipart::from_request(request, &()).await.unwrap();
        while let Some(field) = form.next_field().await.unwrap() {
            if field.name() == Some("payload_json") {
                call.body = serde_json::from_slice(&field.bytes().await.unwrap()).unwrap();
                continue;
            }
            assert_eq!(field.name().unwrap(), format!("files[{}]", call.files.len()));
            let name = field.file_name().unwrap().to_owned();
            let bytes = field.bytes().await.unwrap().into();
            call.files.push(Upload { name, bytes, ..Upload::default() });
        }
    } else if media_type.is_some() {
        let bytes = Bytes::from_request(request, &()).await.unwrap();
        call.body = serde_json::from_slice(&bytes).unwrap();
    }
    call
}

fn status_code(status: u16) -> StatusCode {
    StatusCode::from_u16(status).unwrap()
}

fn respond(answer: Answer) -> Response {
    match answer {
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        Ok(body) => super::as_sent(&body).into_response(),
        Err(Refusal(status, code)) => {
            let body = json!({ "code": code, "message": "Words that the bot must not repeat" });
            (status_code(status), Json(body)).into_response()
        }
    }
}

fn invalid_field(path: &str) -> Response {
    let message = "Words that the bot must not repeat";
    let leaf = json!({ "_errors": [{ "code": "BASE_TYPE_BAD_LENGTH", "message": message }] });
    let errors = path.rsplit('.').fold(leaf, |inner, key| json!({ key: inner }));
    let body = json!({ "code": 50035, "message": "Invalid Form Body", "errors": errors });
    (StatusCode::BAD_REQUEST, Json(body)).into_response()
}

fn limited(seconds: f64) -> Response {
    let headers =
        [("retry-after", seconds.ceil().to_string()), ("x-ratelimit-scope", "user".into())];
    let body = json!({ "message": "Slow down", "retry_after": seconds, "global": false });
    (StatusCode::TOO_MANY_REQUESTS, headers, Json(body)).into_response()
}

impl World {
    fn route(&mut self, method: &str, path: &[&str], call: &Call) -> Answer {
        let id = |index: usize| path[index].parse::<Id>().unwrap();
        match (method, path) {
            ("GET", ["gateway"]) => Ok(json!({ "url": format!("{}/socket", self.gateway_origin) })),
            ("GET", ["gateway", "bot"]) => Ok(json!({
                "url": format!("{}/socket", self.gateway_origin), "shards": 1,
                "session_start_limit": self.gateway.logins_json(),
            })),
            ("PATCH", ["applications", "@me"]) => self.change_application(call),
            ("GET", ["oauth2", "applications", "@me"]) => Ok(self.application_json()),
            ("PUT", ["applications", _, "commands"]) if id(1) == APPLICATION => {
                self.commands = self.within(super::limits::commands(&call.body))?;
                Ok(json!(self.commands))
            }
            ("GET", ["applications", _, "emojis"]) if self.has_emoji => {
                let emoji = |(name, (id, _)): (&String, &(Id, _))| json!({ "id": id.to_string(), "name": name });
                Ok(json!({ "items": self.emoji.iter().map(emoji).collect::<Vec<_>>() }))
            }
            ("POST", ["applications", _, "emojis"]) if self.has_emoji => self.create_emoji(call),
            ("GET", ["users", "@me"]) => Ok(self.user_json(BOT)),
            ("GET", ["users", "@me", "guilds"]) => {
                Ok(self.servers.keys().map(|id| json!({ "id": id.to_string() })).collect())
            }
            ("POST", ["users", "@me", "channels"]) => self.open_dm(call),
            ("GET", ["users", _]) if self.users.contains_key(&id(1)) => Ok(self.user_json(id(1))),
            ("GET", ["users", _]) => Err(Refusal(404, 10013)),
            (_, ["guilds", _, ..]) if !self.servers.contains_key(&id(1)) => {
                Err(Refusal(404, 10004))
            }
            ("GET", ["guilds", _]) => Ok(self.server_json(id(1))),
            ("GET", ["guilds", _, "channels"]) => Ok(self.list_channels(id(1))),
            ("GET", ["guilds", _, "members", _]) if self.users.contains_key(&id(3)) => {
                let mut member = self.member_json(id(1), id(3));
                member.as_object_mut().unwrap().remove("permissions");
                Ok(member)
            }
            ("GET", ["guilds", _, "members", _]) => Err(Refusal(404, 10007)),
            ("GET", ["guilds", _, "threads", "active"]) => {
                Ok(self.list_threads(|thread| thread.server == Some(id(1)) && !thread.archived))
            }
            ("GET", ["channels", _, "threads", "archived", "public"]) => {
                Ok(self.list_threads(|thread| thread.parent == Some(id(1)) && thread.archived))
            }
            ("GET", ["channels", _]) => self.visible(id(1)).map(|_| self.channel_json(id(1))),
            ("PATCH", ["channels", _]) => self.change_thread(id(1), call),
            ("GET", ["channels", _, "messages"]) => self.history(id(1), call),
            ("POST", ["channels", _, "messages"]) => self.create_message(id(1), call),
            ("DELETE", ["channels", _]) => self.delete_thread(id(1)),
            ("DELETE", ["channels", _, "messages", _]) => self.delete_own(id(3)),
            ("POST", ["channels", _, "threads"]) => self.create_thread(id(1), call),
            ("POST", ["interactions", _, token, "callback"]) => self.call_back(token, call),
            ("PATCH", ["webhooks", _, token, "messages", "@original"]) if id(1) == APPLICATION => {
                self.edit_response(token, call)
            }
            _ => Err(Refusal(404, 0)),
        }
    }
}
