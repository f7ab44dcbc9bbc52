//! Members are stored by id, but the forum addresses them by names, which change.

use std::collections::HashMap;

use super::failure::Failure;
use super::wire::{Account, Member, MemberId};
use super::{Discourse, lock};
use crate::identity::User;
use crate::time::{Period, Time};

/// The names that the forum has shown lately.
#[derive(Default)]
pub struct Names(HashMap<MemberId, (String, Time)>);

impl Names {
    const FRESH: Period = Period::minutes(10);

    fn learn(&mut self, member: &Member, now: Time) {
        self.0.retain(|_, (name, seen)| {
            now - *seen < Names::FRESH && !same_name(name, &member.username)
        });
        self.0.insert(member.id, (member.username.clone(), now));
    }

    fn fresh(&self, now: Time) -> impl Iterator<Item = (MemberId, &str)> {
        let fresh = self.0.iter().filter(move |(_, (_, seen))| now - *seen < Names::FRESH);
        fresh.map(|(&id, (name, _))| (id, name.as_str()))
    }
}

pub fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl Discourse {
    /// Notes a name that the forum has just given.
    pub(super) fn learn(&self, member: &Member) {
        lock(&self.names).learn(member, self.now());
        if member.id == self.me() {
            lock(&self.my_name).clone_from(&member.username);
        }
        let mut listed = self.config.moderators.iter();
        if let Some(name) = listed.find(|name| same_name(name, &member.username)) {
            lock(&self.notes).moderators.entry(name.to_lowercase()).or_insert(member.id);
        }
    }

    pub(super) fn me(&self) -> MemberId {
        self.account.member.id
    }

    pub(super) fn my_name(&self) -> String {
        lock(&self.my_name).clone()
    }

    pub(super) fn recent_name(&self, id: MemberId) -> Option<String> {
        let names = lock(&self.names);
        names.fresh(self.now()).find(|&(other, _)| other == id).map(|(_, name)| name.to_owned())
    }

    /// Who has that name, if that is known without asking.
    pub(super) fn recent_member(&self, username: &str) -> Option<Member> {
        let (names, mine) = (lock(&self.names), self.my_name());
        let mut known = [(self.me(), mine.as_str())].into_iter().chain(names.fresh(self.now()));
        let found = known.find(|(_, name)| same_name(name, username));
        found.map(|(id, name)| Member { id, username: name.to_owned() })
    }

    pub(super) async fn account_named(&self, username: &str) -> Result<Option<Account>, Failure> {
        let account = self.client.account_named(username).await?;
        Ok(account.inspect(|account| self.learn(&account.member)))
    }

    pub(super) async fn accounts(&self, ids: &[MemberId]) -> Result<Vec<Account>, Failure> {
        let accounts = self.client.accounts(ids).await?;
        accounts.iter().for_each(|account| self.learn(&account.member));
        Ok(accounts)
    }

    /// That very person's account as it is now, and never that of someone who took their name.
    pub(super) async fn account_of(&self, user: &User) -> Result<Option<Account>, Failure> {
        let Some(id) = MemberId::of(&user.id) else { return Ok(None) };
        let is_theirs = |account: &Account| account.member.id == id;
        let name = self.recent_name(id).unwrap_or_else(|| user.name.clone());
        match self.account_named(&name).await?.filter(is_theirs) {
            Some(account) => Ok(Some(account)),
            None => Ok(self.accounts(&[id]).await?.into_iter().find(is_theirs)),
        }
    }

    /// Whether the config names them as a moderator.
    pub(super) fn is_listed(&self, member: MemberId) -> bool {
        let notes = lock(&self.notes);
        let holder = |name: &String| notes.moderators.get(&name.to_lowercase());
        self.config.moderators.iter().filter_map(holder).any(|&id| id == member)
    }

    pub(super) async fn moderates(&self, user: &User) -> Result<bool, Failure> {
        if MemberId::of(&user.id).is_some_and(|id| self.is_listed(id)) {
            return Ok(true);
        }
        let account = self.account_of(user).await?;
        Ok(account.is_some_and(|account| account.is_staff() || self.is_listed(account.member.id)))
    }
}
