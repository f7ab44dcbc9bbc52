//! A forum's part in `arbiter check --live`.

use async_trait::async_trait;

use super::Discourse;
use super::text::UPLOADED;
use super::text::markup::is_marked;
use super::wire::{Feed, MemberId, TopicId};
use crate::platform::Finding::{self, Advice, Fine};
use crate::platform::rehearsal::{Mark, ReadBack, Rehearsable};
use crate::service::{Fault, Receipt};
use game::time::Period;
use talk::identity::{ChannelId, ServerId, User};

#[async_trait]
impl Rehearsable for Discourse {
    const NAME: &str = "the forum";
    const THREAD: &str = "topic";

    /// Uses half of the minute's requests, as an arbiter may be running on the same key.
    fn poll(&self) -> Period {
        (Period::minutes(4) / i64::from(self.plan.quota.per_minute)).max(Period::seconds(1))
    }

    async fn own_steps(&self) -> Result<Vec<Finding>, String> {
        if self.forum.members.account.is_new_user() {
            return Err(
                "Nothing was rehearsed, as a post at trust level 0 could get the account silenced."
                    .into(),
            );
        }
        Ok(Vec::new())
    }

    /// Ignores the name, as the caller has already put any `--channel` in the config's `category`.
    async fn place(&self, _: Option<&str>) -> Result<(ServerId, ChannelId), String> {
        match self.forum.config.category {
            Some(_) => Ok((super::server(), ChannelId(String::new()))),
            None => Err(
                "Name a category to rehearse in: --channel takes the number that ends its address."
                    .into(),
            ),
        }
    }

    async fn person(&self, named: &str) -> Result<User, String> {
        let members = &self.forum.members;
        let found =
            match (members.account_named(named.trim_start_matches('@')).await, named.parse()) {
                (Ok(None), Ok(id)) => {
                    members.accounts(&[MemberId(id)]).await.map(|mut all| all.pop())
                }
                (found, _) => found,
            };
        match found.map_err(|failure| {
            format!("Can't look up that member: {failure}. Run this again later.")
        })? {
            Some(account) => Ok(account.member.into()),
            None => Err("The forum has no such member. --user takes a username.".into()),
        }
    }

    /// Reads from the feed, as that is where players' commands are read.
    async fn read_back(&self, key: &str, receipt: &Receipt) -> Result<ReadBack, Fault> {
        let (topic, since) = (self.forum.topics.id(&receipt.channel)?, receipt.sent);
        let posts =
            self.forum.client.feed_back(Feed::Public, |post| post.created_at < since).await?;
        let own =
            posts.into_iter().find(|it| it.topic_id == topic && it.is_by(self.forum.members.me()));
        let Some(raw) = own.and_then(|post| post.raw) else {
            return Err(Fault::Closed(
                "It isn't among the forum's latest posts, so commands there would be read only at \
                 deadlines. Choose a category whose topics are listed."
                    .into(),
            ));
        };
        let mark = if is_marked(&raw, key) { Mark::Whole } else { Mark::Gone };
        Ok(ReadBack { mark, has_picture: raw.contains(UPLOADED) })
    }

    /// A member may delete their own topic only while it has no reply.
    async fn clean_up(&self, thread: Option<&Receipt>, private: Option<&Receipt>) -> Vec<Finding> {
        let (client, mut findings) = (&self.forum.client, Vec::new());
        for (what, receipt) in [("topic", thread), ("personal message", private)] {
            let Some(id) = receipt.and_then(|receipt| TopicId::of(&receipt.channel)) else {
                continue;
            };
            findings.push(match client.delete_topic(id).await {
                Ok(()) => Fine(format!("Deleted the {what}.")),
                Err(_) => Advice(format!(
                    "The forum doesn't let the account delete the {what}. It does no harm: {}",
                    client.url.page(["t", &id.0.to_string()])
                )),
            });
        }
        findings
    }
}
