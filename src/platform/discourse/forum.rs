//! One forum's client, config and caches.

use std::sync::Arc;

use super::http::Client;
use super::members::Members;
use super::quota::Shares;
use super::topics::Topics;
use crate::config::DiscourseConfig;
use crate::store::Bookmarks;

/// The parts that reading and writing share. Each guards its own state.
pub struct Forum {
    pub config: DiscourseConfig,
    pub bookmarks: Bookmarks,
    pub client: Arc<Client>,
    pub members: Members,
    pub topics: Topics,
    pub shares: Shares,
}
