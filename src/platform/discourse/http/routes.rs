//! The forum's routes that the arbiter uses.

use reqwest::multipart::{Form, Part};
use reqwest::{Method, RequestBuilder};
use serde::{Deserialize, Serialize};

use super::client::Client;
use crate::platform::discourse::error::DiscourseError;
use crate::platform::discourse::failure::{Failure, if_visible};
use crate::platform::discourse::wire::{
    Account, Category, Created, Feed, Group, MemberId, Post, PostId, PostStream, Preferences,
    Target, Topic, TopicId, Upload, same_name,
};
use crate::service::File;
use game::time::Time;

/// How many posts the forum gives out by id at once.
const POSTS_PER_REQUEST: usize = 20;

/// Reads the one field of an answer that holds what was asked for.
macro_rules! field {
    ($client:expr, $request:expr, $name:ident $(or $alias:literal)?: $type:ty) => {{
        #[derive(Deserialize)]
        struct Answer {
            $(#[serde(alias = $alias)])?
            $name: $type,
        }
        $client.json($request).await.map(|answer: Answer| answer.$name)
    }};
}

impl Client {
    fn get(&self, path: &[&str]) -> RequestBuilder {
        self.request(Method::GET, path)
    }

    /// Whose key this is.
    pub async fn session(&self) -> Result<Account, Failure> {
        field!(self, self.get(&["session", "current.json"]), current_user: Account)
    }

    /// The key's account, which must be the one that the config names.
    pub async fn sign_in(&self, username: &str) -> Result<Account, DiscourseError> {
        let account = self.session().await.map_err(|it| DiscourseError::new(&self.url, it))?;
        if !same_name(&account.member.username, username) {
            let (owner, configured) = (account.member.username, username.to_owned());
            return Err(DiscourseError::OtherAccount { owner, configured });
        }
        Ok(account)
    }

    pub async fn set_preferences(
        &self,
        username: &str,
        preferences: Preferences,
    ) -> Result<(), Failure> {
        let request = self.request(Method::PUT, &["u", &format!("{username}.json")]);
        self.perform(request.json(&preferences)).await
    }

    /// One page, newest first.
    pub async fn feed(&self, feed: Feed, before: Option<PostId>) -> Result<Vec<Post>, Failure> {
        let request = self.get(match feed {
            Feed::Private => &["private-posts.json"],
            Feed::Public => &["posts.json"],
        });
        let request = request.query(&[("before", before)]);
        field!(self, request, latest_posts or "private_posts": Vec<Post>)
    }

    /// Pages back until a page ends with a post that is `far_enough`.
    pub async fn feed_back(
        &self,
        feed: Feed,
        far_enough: impl Fn(&Post) -> bool,
    ) -> Result<Vec<Post>, Failure> {
        let (mut posts, mut before) = (Vec::new(), None);
        loop {
            let mut page = self.feed(feed, before).await?;
            page.retain(|post| before.is_none_or(|before| post.id < before));
            let oldest = page.iter().min_by_key(|post| post.id);
            before = oldest.filter(|post| !far_enough(post)).map(|post| post.id);
            posts.append(&mut page);
            if before.is_none() {
                return Ok(posts);
            }
        }
    }

    /// `None` if it is deleted, or out of this account's sight.
    pub async fn topic(&self, id: TopicId) -> Result<Option<Topic>, Failure> {
        let request = self.get(&["t", &format!("{}.json", id.0)]).query(&[("include_raw", true)]);
        let answer = self.json(request).await;
        if matches!(answer, Err(Failure::Forbidden)) {
            // A revoked key gets the same answer, and that is no fault of the topic's.
            self.session().await?;
        }
        if_visible(answer)
    }

    /// A topic's posts above the id `after` and made from `since` on, oldest first.
    ///
    /// It asks by id. Paging by post number starts from the nearest post when the one named is
    /// deleted, and so can skip one.
    pub async fn topic_back(
        &self,
        id: TopicId,
        topic: Topic,
        after: PostId,
        since: Time,
    ) -> Result<Vec<Post>, Failure> {
        let (mut posts, mut wanted) = (topic.post_stream.posts, topic.post_stream.stream);
        wanted.retain(|&id| id > after && posts.iter().all(|post| post.id != id));
        for ids in wanted.rchunks(POSTS_PER_REQUEST) {
            let page = self.posts(id, ids).await?;
            let far_enough = page.iter().any(|post| post.created_at < since);
            posts.extend(page);
            if far_enough {
                break;
            }
        }
        posts.retain(|post| post.id > after && post.created_at >= since);
        posts.sort_by_key(|post| post.id);
        Ok(posts)
    }

    async fn posts(&self, topic: TopicId, ids: &[PostId]) -> Result<Vec<Post>, Failure> {
        let ids: Vec<_> = ids.iter().map(|id| ("post_ids[]", id)).collect();
        let request = self.get(&["t", &topic.0.to_string(), "posts.json"]).query(&ids);
        let request = request.query(&[("include_raw", true)]);
        field!(self, request, post_stream: PostStream).map(|stream| stream.posts)
    }

    /// The text of each of that user's posts that waits for approval.
    pub async fn pending_posts(&self, username: &str) -> Result<Vec<String>, Failure> {
        #[derive(Deserialize)]
        struct Pending {
            raw_text: String,
        }
        let request = self.get(&["posts", username, "pending.json"]);
        let pending = field!(self, request, pending_posts: Vec<Pending>)?;
        Ok(pending.into_iter().map(|post| post.raw_text).collect())
    }

    pub async fn account_named(&self, username: &str) -> Result<Option<Account>, Failure> {
        if_visible(field!(self, self.get(&["u", &format!("{username}.json")]), user: Account))
    }

    /// Takes at most fifty ids. Members who hide their profiles are left out.
    pub async fn accounts(&self, ids: &[MemberId]) -> Result<Vec<Account>, Failure> {
        let ids = ids.iter().map(|id| id.0.to_string()).collect::<Vec<_>>().join(",");
        let request = self.get(&["user-cards.json"]).query(&[("user_ids", ids)]);
        if_visible(field!(self, request, users: Vec<Account>)).map(Option::unwrap_or_default)
    }

    pub async fn category(&self, id: u64) -> Result<Option<Category>, Failure> {
        if_visible(field!(self, self.get(&["c", &id.to_string(), "show.json"]), category: Category))
    }

    /// Older forums have no route by id, and list their groups with the site's other facts.
    pub async fn group(&self, id: u64) -> Result<Option<Group>, Failure> {
        match field!(self, self.get(&["groups", "by-id", &format!("{id}.json")]), group: Group) {
            Err(failure @ Failure::Limited { .. }) => Err(failure),
            Err(_) => {
                let groups = field!(self, self.get(&["site.json"]), groups: Vec<Group>)?;
                Ok(groups.into_iter().find(|group| group.id == id))
            }
            Ok(group) => Ok(Some(group)),
        }
    }

    /// The forum's version of Discourse, such as `3.5.0.beta2`.
    pub async fn version(&self) -> Result<String, Failure> {
        #[derive(Deserialize)]
        struct About {
            version: String,
        }
        field!(self, self.get(&["about.json"]), about: About).map(|about| about.version)
    }

    pub async fn delete_topic(&self, id: TopicId) -> Result<(), Failure> {
        self.perform(self.request(Method::DELETE, &["t", &format!("{}.json", id.0)])).await
    }

    pub async fn create_post(&self, target: &Target, raw: &str) -> Result<Created, Failure> {
        #[derive(Serialize)]
        struct Draft<'a> {
            raw: &'a str,
            #[serde(flatten)]
            target: &'a Target,
        }
        self.json(self.request(Method::POST, &["posts.json"]).json(&Draft { raw, target })).await
    }

    pub async fn upload(&self, file: &File) -> Result<Upload, Failure> {
        let part = Part::bytes(file.bytes.clone()).file_name(file.name.clone());
        let form = Form::new()
            .text("upload_type", "composer")
            // Older forums call `upload_type` this.
            .text("type", "composer")
            .text("synchronous", "true")
            .part("file", part.mime_str(file.media_type)?);
        self.json(self.request(Method::POST, &["uploads.json"]).multipart(form)).await
    }

    /// `name` is what follows `upload://`.
    pub async fn download(&self, name: &str, most_bytes: usize) -> Result<Vec<u8>, Failure> {
        self.file(&["uploads", "short-url", name], most_bytes).await
    }
}
