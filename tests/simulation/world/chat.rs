//! A chat platform that keeps a history, fails in every way that the trait allows, and marks the
//! places where the service can be killed.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use arbiter::service::{
    Attachment, Backlog, Clock, Fault, Outbound, Platform, Profile, Receipt, Source, Watch,
};
use async_trait::async_trait;
use game::time::{Period, Time};
use talk::identity::{ServerId, User, UserId};
use tokio::sync::Notify;

use super::dice::Dice;
use super::{MODERATORS, Plan, Sabotage, wire};
use crate::transcript::{Audience, Form, JournalLine, Said, Transcript, Trouble};

/// Short, so that backlogs need several pages.
const PAGE: usize = 6;
/// Hiccups are rationed, so that the checks can tell them from lasting trouble.
const HICCUPS_A_MINUTE: usize = 3;
/// A short run that passes more boundaries is in a loop. A long one may pass ten times as many.
const MOST_BOUNDARIES: usize = 10_000;

pub struct Chat {
    profile: Profile,
    plan: Plan,
    clock: Clock,
    state: Mutex<State>,
    /// The service has come to a boundary that it must not survive.
    pub kill: Notify,
}

pub struct State {
    pub transcript: Transcript,
    /// How many boundaries the service has come to.
    pub boundaries: usize,
    /// There are no more random hiccups or crashes.
    pub calmed: bool,
    pub has_moderators: bool,
    /// The troubles that have begun and not ended.
    pub troubles: Vec<Trouble>,
    dice: Dice,
    hiccups: Vec<Time>,
    /// Each post's index in the transcript, by its key.
    filed: HashMap<String, usize>,
}

impl Chat {
    pub fn new(plan: &Plan, clock: Clock, dice: Dice) -> Chat {
        let profile = Profile {
            name: "simulation",
            me: UserId("arbiter".into()),
            home: Some(wire::server()),
            private_files: false,
            limits_rate: false,
            read_delay: plan.settle,
            overseers: "nobody",
            open_inbox: "Open your inbox.",
            caveat: "",
            lost_in_restore: "",
        };
        let mut transcript = Transcript::default();
        transcript.settle = plan.settle;
        let state = Mutex::new(State {
            transcript,
            boundaries: 0,
            calmed: false,
            has_moderators: plan.has_moderators,
            troubles: Vec::new(),
            dice,
            hiccups: Vec::new(),
            filed: HashMap::new(),
        });
        Chat { profile, plan: plan.clone(), clock, state, kill: Notify::new() }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no panic in the platform")
    }

    pub fn note(&self, line: JournalLine) {
        self.state().transcript.journal.push((self.clock.now(), line));
    }

    pub fn suffers(&self, trouble: &Trouble) -> bool {
        self.state().troubles.contains(trouble)
    }

    /// If the service is to be killed here, this never returns.
    async fn boundary(&self, place: &str) {
        let fatal = {
            let state = &mut *self.state();
            state.boundaries += 1;
            (self.plan.crash_at == Some(state.boundaries))
                || (!state.calmed && state.dice.chance(self.plan.odds.crash))
        };
        if fatal || self.is_runaway() {
            self.note(JournalLine::Aside(format!("killed {place}")));
            self.kill.notify_one();
            std::future::pending().await
        }
    }

    pub fn is_runaway(&self) -> bool {
        self.state().boundaries > MOST_BOUNDARIES * if self.plan.is_long { 10 } else { 1 }
    }

    fn hiccups(&self, odds: f64) -> bool {
        let (state, now) = (&mut *self.state(), self.clock.now());
        state.hiccups.retain(|&at| now - at < Period::minutes(1));
        let may = !state.calmed && state.hiccups.len() < HICCUPS_A_MINUTE;
        let does = may && state.dice.chance(self.plan.odds.hiccup * odds);
        state.hiccups.extend(does.then_some(now));
        does
    }

    fn reach(&self, place: &Audience, storm: &Trouble) -> Result<(), Fault> {
        let closed = match place {
            Audience::Thread(channel) => self.suffers(&Trouble::ThreadLost(channel.clone())),
            Audience::Person(name) => self.suffers(&Trouble::InboxClosed(name.clone())),
            Audience::Moderators => false,
        };
        let is_jammed = match (storm, place) {
            (Trouble::SendsFail, Audience::Thread(it)) => {
                self.suffers(&Trouble::ThreadJammed(it.clone()))
            }
            (_, Audience::Person(name)) => self.suffers(&Trouble::InboxFailing(name.clone())),
            _ => false,
        };
        if is_jammed || self.suffers(storm) || self.suffers(&Trouble::Disconnection) {
            Err(self.fail(place, "busy", Some(Period::minutes(2))))
        } else if closed {
            Err(Fault::Closed("It is closed.".into()))
        } else if self.hiccups(0.5) {
            Err(self.fail(place, "a hiccup", None))
        } else {
            Ok(())
        }
    }

    /// Notes a passing fault in the transcript.
    fn fail(&self, place: &Audience, cause: &str, retry_after: Option<Period>) -> Fault {
        self.state().transcript.failed_calls.push((self.clock.now(), place.clone()));
        Fault::Transient { cause: cause.into(), retry_after }
    }

    /// The post's place in the transcript. Only a post that has yet to appear can be redirected.
    fn file(&self, outbound: &Outbound) -> usize {
        let mut post = wire::post(outbound);
        let State { transcript: Transcript { posts, said, .. }, filed, .. } = &mut *self.state();
        if self.plan.sabotage == Some(Sabotage::LeakPrivateMessages) {
            let secret = said.iter().rfind(|said| said.channel.is_none());
            post.buttons.extend(secret.map(|said| said.words.text.clone()));
        }
        let index = *filed.entry(post.key.clone()).or_insert(posts.len());
        if index == posts.len() {
            posts.push(post);
        } else if posts[index].shown.is_empty() {
            posts[index].to = post.to;
        }
        index
    }

    /// Makes a post, unless it is asked to look for it first and finds it. Gives its time.
    fn show(&self, outbound: &Outbound, index: usize) -> Result<Time, Fault> {
        let looks = self.plan.sabotage != Some(Sabotage::PostWithoutLooking);
        let earlier = self.state().transcript.posts[index].shown.last().copied();
        match (earlier, outbound.maybe_sent_since) {
            (Some(at), Some(since)) if looks && since <= at => return Ok(at),
            (None, _) if self.hiccups(if outbound.plain { 1.0 } else { 0.1 }) => {
                return Err(Fault::Rejected("It is malformed.".into()));
            }
            _ => {}
        }
        self.state().transcript.posts[index].shown.push(self.clock.now());
        self.note(JournalLine::Posted(index));
        Ok(self.clock.now())
    }

    fn page(&self, place: &Audience, watch: &Watch) -> Backlog {
        let State { transcript, dice, .. } = &mut *self.state();
        let cursor = watch.cursor.as_ref().map(|it| it.parse::<usize>().expect("our own cursor"));
        let first = match cursor {
            Some(cursor) => cursor + 1,
            None => transcript.said.partition_point(|said| said.at < watch.since),
        };
        let is_hidden = self.plan.sabotage == Some(Sabotage::HideHistory);
        let is_kept = |said: &Said| said.form == Form::Message && !said.deleted && !is_hidden;
        let mut unread = transcript.said_in(place, first).filter(|(_, said)| is_kept(said));
        let mut page: Vec<_> = unread.by_ref().take(PAGE).collect();
        let cursor = page.last().map(|(index, _)| index.to_string());
        dice.shuffle(&mut page);
        let messages = page.into_iter().map(|(index, said)| wire::inbound(index, said)).collect();
        Backlog { messages, cursor, more: unread.next().is_some() }
    }
}

#[async_trait]
impl Platform for Chat {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    async fn send(&self, outbound: &Outbound) -> Result<Receipt, Fault> {
        let (index, to) = (self.file(outbound), wire::audience(&outbound.to));
        self.boundary("before a send").await;
        let shown = self.reach(&to, &Trouble::SendsFail).and_then(|()| self.show(outbound, index));
        if let Err(fault) = &shown {
            let post = &mut self.state().transcript.posts[index];
            match fault {
                Fault::Transient { .. } => {
                    post.first_failed = post.first_failed.or(Some(self.clock.now()));
                }
                _ => post.turned_down = true,
            }
        }
        let sent = shown?;
        self.boundary("after a send").await;
        if self.hiccups(0.5) {
            return Err(self.fail(&to, "the answer was lost", None));
        }
        Ok(Receipt { channel: wire::channel_of(&to), sent })
    }

    async fn read(&self, watch: &Watch) -> Result<Backlog, Fault> {
        let place = match &watch.source {
            Source::Thread { channel, .. } => Audience::Thread(channel.0.clone()),
            Source::Inbox { user, .. } => Audience::Person(user.name.clone()),
        };
        self.boundary("during a read").await;
        self.reach(&place, &Trouble::ReadsFail)?;
        Ok(self.page(&place, watch))
    }

    async fn is_moderator(&self, _: &ServerId, user: &User) -> Result<bool, Fault> {
        self.reach(&Audience::Moderators, &Trouble::ReadsFail)?;
        Ok(self.state().has_moderators && MODERATORS.contains(&user.name.as_str()))
    }

    async fn download(&self, _: &Attachment, _: usize) -> Result<Vec<u8>, Fault> {
        Err(Fault::transient("nobody here attaches files"))
    }

    fn seed_for_a_move(&self) -> u64 {
        self.state().dice.below(1 << 30) as u64
    }

    fn takes_files(&self) -> bool {
        false
    }
}
