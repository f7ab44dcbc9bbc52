//! One REST request, before it is sent.

use std::fmt::Display;

use reqwest::Method;
use serde_json::Value;

use super::limiter::Bucket;
use crate::service::File;

/// What goes in place of each `{}` in a route, in order.
type Ids<'a> = &'a [&'a (dyn Display + Sync)];

pub struct Call<'a> {
    pub method: Method,
    /// The path after the API's version.
    pub segments: Vec<String>,
    pub bucket: Bucket,
    pub query: Vec<(&'static str, u64)>,
    pub body: Option<Value>,
    pub files: &'a [File],
}

impl<'a> Call<'a> {
    /// `route` is written like `channels/{}/messages`.
    pub fn new(method: Method, route: &'static str, ids: Ids<'_>) -> Call<'a> {
        let mut ids = ids.iter();
        let segments = Vec::from_iter(route.split('/').map(|segment| match segment {
            "{}" => ids.next().expect("each {} has an id").to_string(),
            _ => segment.to_owned(),
        }));
        // Discord limits each route separately for each channel and each server.
        let is_apart = matches!(segments[0].as_str(), "channels" | "guilds");
        let bucket = Bucket::Route(method.clone(), route, is_apart.then(|| segments[1].clone()));
        Call { method, segments, bucket, query: Vec::new(), body: None, files: &[] }
    }

    pub fn get(route: &'static str, ids: Ids<'_>) -> Call<'a> {
        Call::new(Method::GET, route, ids)
    }

    pub fn write(method: Method, route: &'static str, ids: Ids<'_>, body: Value) -> Call<'a> {
        Call { body: Some(body), ..Call::new(method, route, ids) }
    }
}
