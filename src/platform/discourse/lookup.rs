//! Finding the members whom a post names. Each unknown name costs a request.

use super::Discourse;
use super::failure::Failure;
use super::gist::{BY_NAME, Gist};
use super::wire::{Member, Post};
use crate::command::Command;

/// The players of the largest game.
const MOST_FOR_A_MODERATOR: usize = 20;
/// Only a moderator's commands take more.
const MOST_FOR_OTHERS: usize = 1;

impl Discourse {
    /// A post's text as the arbiter reads it, and the members whom it mentions.
    ///
    /// Only names that its command needs are looked up. One that isn't found stays as a mention of
    /// nobody, which the arbiter refuses as such.
    pub(super) async fn with_members(
        &self,
        post: &Post,
        gist: &Gist,
    ) -> Result<(String, Vec<Member>), Failure> {
        let users = gist.command.iter().flat_map(Command::users);
        let needed: Vec<&str> = users.filter_map(|id| id.0.strip_prefix(BY_NAME)).collect();
        let most = if self.is_by_moderator(post) { MOST_FOR_A_MODERATOR } else { MOST_FOR_OTHERS };
        let mut found = Vec::new();
        for &name in needed.iter().take(most) {
            match self.look_up(name, post).await? {
                Some(member) => found.push((name, member)),
                None => break,
            }
        }

        let opening = format!("<@{BY_NAME}");
        let mut parts = gist.text.split(&opening);
        let (mut text, mut members) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
        for (name, rest) in parts.filter_map(|part| part.split_once('>')) {
            let looked_up = found.iter().find(|(it, _)| *it == name).map(|(_, it)| it.clone());
            let member = looked_up.or_else(|| self.recent_member(name));
            text += &match &member {
                Some(member) => format!("<@{}>{rest}", member.id.0),
                None if needed.contains(&name) => format!("{opening}{name}>{rest}"),
                None => format!("@{name}{rest}"),
            };
            members.extend(member);
        }
        Ok((text, members))
    }

    async fn look_up(&self, name: &str, post: &Post) -> Result<Option<Member>, Failure> {
        if let Some(member) = self.recent_member(name) {
            return Ok(Some(member));
        }
        self.charge(post, 1);
        match self.account_named(name).await {
            Ok(account) => Ok(account.map(|account| account.member)),
            Err(failure @ Failure::Limited { .. }) => Err(failure),
            // Some words after `/u/` are other pages, and would stop the feed for good.
            Err(failure) => {
                tracing::debug!(%failure, "can't look up a mentioned name");
                Ok(None)
            }
        }
    }
}
