//! Requests to Discord's REST API, within its rate limits.

pub mod api;
mod call;
pub mod failure;
pub mod limiter;
pub mod rest;
pub mod retry;
