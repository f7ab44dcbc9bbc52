//! Members are stored by id, but the forum addresses them by names, which change.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::failure::Failure;
use super::http::Client;
use super::recent::Recent;
use super::wire::{Account, Group, Member, MemberId, Post, same_name};
use crate::config::DiscourseConfig;
use crate::service::{Fault, Receipt};
use game::time::Period;
use talk::identity::User;

pub struct Members {
    client: Arc<Client>,
    /// The arbiter's account, as it was on connecting.
    pub account: Account,
    my_name: Mutex<String>,
    names: Recent<MemberId, String>,
    /// Those last seen at trust level 0, who can reply to a message but not start one.
    pub newcomers: Recent<MemberId>,
    /// Those last seen as admins, who can read everyone's messages.
    pub admins: Recent<MemberId>,
    /// Those to whom the last message couldn't be sent.
    pub unreached: Recent<MemberId>,
    staff_group: Recent<(), String>,
    /// The config's `moderators`.
    listed: Vec<String>,
    /// The member who had each listed name when it was first seen. Names can change hands.
    moderators: Mutex<BTreeMap<String, MemberId>>,
}

impl Members {
    pub fn new(
        client: &Arc<Client>,
        account: Account,
        config: &DiscourseConfig,
        moderators: BTreeMap<String, MemberId>,
    ) -> Members {
        Members {
            client: client.clone(),
            my_name: Mutex::new(account.member.username.clone()),
            account,
            names: Recent::new(&client.clock, Period::minutes(10)),
            newcomers: Recent::new(&client.clock, Period::days(1)),
            admins: Recent::new(&client.clock, Period::days(365)),
            unreached: Recent::new(&client.clock, Period::days(30)),
            staff_group: Recent::new(&client.clock, Period::days(1)),
            listed: config.moderators.iter().map(|name| name.to_lowercase()).collect(),
            moderators: Mutex::new(moderators),
        }
    }

    /// Notes a name that the forum has just given.
    pub fn learn(&self, Member { id, username }: &Member) {
        self.names.entries().retain(|_, (name, _)| !same_name(name, username));
        self.names.insert(*id, username.clone());
        if *id == self.me() {
            self.my_name.lock().clone_from(username);
        }
        if self.listed.contains(&username.to_lowercase()) {
            self.moderators.lock().entry(username.to_lowercase()).or_insert(*id);
        }
    }

    fn learn_account(&self, account: &Account) {
        self.learn(&account.member);
        self.learn_level(account.member.id, account.trust_level);
        self.learn_admin(account.member.id, account.admin);
    }

    pub fn learn_admin(&self, member: MemberId, is_admin: bool) {
        match is_admin {
            true => self.admins.insert(member, ()),
            false => drop(self.admins.entries().remove(&member)),
        }
    }

    pub fn learn_level(&self, member: MemberId, trust_level: Option<u8>) {
        match trust_level {
            Some(0) => self.newcomers.insert(member, ()),
            Some(_) => drop(self.newcomers.entries().remove(&member)),
            None => {}
        }
    }

    pub fn note_reach(&self, user: &User, outcome: &Result<Receipt, Fault>) {
        match (MemberId::of(&user.id), outcome) {
            (Some(id), Ok(_)) => drop(self.unreached.entries().remove(&id)),
            (Some(id), Err(Fault::Closed(_))) => self.unreached.insert(id, ()),
            _ => {}
        }
    }

    /// The name of the group of the forum's moderators, or its English one if that can't be found.
    pub async fn staff_group(&self) -> Result<String, Failure> {
        if self.staff_group.get(&()).is_none() {
            match self.client.group(Group::STAFF).await {
                Ok(Some(group)) => self.staff_group.insert((), group.name),
                Err(failure @ Failure::Limited { .. }) => return Err(failure),
                _ => {
                    tracing::warn!("can't find the forum's staff. Set `moderators` in [discourse]")
                }
            }
        }
        Ok(self.staff_group.get(&()).unwrap_or_else(|| "moderators".to_owned()))
    }

    pub fn me(&self) -> MemberId {
        self.account.member.id
    }

    pub fn my_name(&self) -> String {
        self.my_name.lock().clone()
    }

    pub fn recent_name(&self, id: MemberId) -> Option<String> {
        self.names.get(&id)
    }

    /// Who has that name, if that is known without asking.
    pub fn recently_named(&self, username: &str) -> Option<Member> {
        let names = self.names.entries();
        let (&id, (name, _)) = names.iter().find(|(_, (name, _))| same_name(name, username))?;
        Some(Member { id, username: name.clone() })
    }

    pub async fn account_named(&self, username: &str) -> Result<Option<Account>, Failure> {
        let account = self.client.account_named(username).await?;
        Ok(account.inspect(|account| self.learn_account(account)))
    }

    pub async fn accounts(&self, ids: &[MemberId]) -> Result<Vec<Account>, Failure> {
        let accounts = self.client.accounts(ids).await?;
        accounts.iter().for_each(|account| self.learn_account(account));
        Ok(accounts)
    }

    /// The user's current account, matched by id, so never that of someone who took their name.
    pub async fn account_of(&self, user: &User) -> Result<Option<Account>, Failure> {
        let Some(id) = MemberId::of(&user.id) else { return Ok(None) };
        let is_theirs = |account: &Account| account.member.id == id;
        let name = self.recent_name(id).unwrap_or_else(|| user.name.clone());
        match self.account_named(&name).await?.filter(is_theirs) {
            Some(account) => Ok(Some(account)),
            None => Ok(self.accounts(&[id]).await?.into_iter().find(is_theirs)),
        }
    }

    pub fn moderators(&self) -> BTreeMap<String, MemberId> {
        self.moderators.lock().clone()
    }

    pub fn is_by_moderator(&self, post: &Post) -> bool {
        post.staff || post.user_id.is_some_and(|author| self.is_listed(author))
    }

    pub async fn moderates(&self, user: &User) -> Result<bool, Failure> {
        if MemberId::of(&user.id).is_some_and(|id| self.is_listed(id)) {
            return Ok(true);
        }
        let account = self.account_of(user).await?;
        Ok(account.is_some_and(|account| account.is_staff() || self.is_listed(account.member.id)))
    }

    fn is_listed(&self, member: MemberId) -> bool {
        self.listed.iter().any(|name| self.moderators.lock().get(name) == Some(&member))
    }
}
