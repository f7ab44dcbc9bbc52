//! `arbiter check --live`: does for real, once, each thing that a game needs of a platform.
//!
//! It has no database, so it can touch no game. It prints nothing that anyone has written.

use async_trait::async_trait;

use super::Finding::{self, Advice, Broken, Fine};
use crate::service::{
    Address, Clock, Directory, Fault, File, Outbound, Place, Platform, Receipt, Source, Watch,
};
use draw::Scene;
use game::time::{Period, Time};
use rules::{Position, Size};
use talk::identity::{ChannelId, ServerId, User};
use talk::wording::{self, Kind, Text};

/// A host's clock may be this far off before the check fails.
const MOST_SKEW: Period = Period::minutes(1);
const LONGEST_PAUSE: Period = Period::minutes(2);

/// What a rehearsal needs of a platform, beyond what games do. Each error says how to fix it.
#[async_trait]
pub trait Rehearsable: Platform {
    const NAME: &str;
    /// The platform's word for a game's thread.
    const THREAD: &str;

    /// The time between polls for the person's answer.
    fn poll(&self) -> Period;

    /// Any steps that only this platform has. After an error, nothing is posted.
    async fn own_steps(&self) -> Result<Vec<Finding>, String>;

    /// The channel that the host named, or else the config's channel for games.
    async fn place(&self, named: Option<&str>) -> Result<(ServerId, ChannelId), String>;

    /// Which permissions are missing there, as a sentence, if that can be told.
    async fn lacks(&self, _: &ServerId, _: &ChannelId) -> Option<String> {
        None
    }

    async fn person(&self, named: &str) -> Result<User, String>;

    async fn read_back(&self, key: &str, receipt: &Receipt) -> Result<ReadBack, Fault>;

    async fn clean_up(&self, thread: Option<&Receipt>, private: Option<&Receipt>) -> Vec<Finding>;
}

/// The arbiter's post as the platform has kept it.
pub struct ReadBack {
    pub mark: Mark,
    pub has_picture: bool,
}

pub enum Mark {
    Whole,
    Worn,
    Gone,
}

/// What the host has asked for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub channel: Option<&'a str>,
    pub user: Option<&'a str>,
    /// How long the person has to answer.
    pub wait: Period,
}

struct Rehearsal<'a, V> {
    platform: &'a V,
    clock: &'a Clock,
    report: &'a mut dyn FnMut(Finding),
    thread: Option<Receipt>,
    private: Option<Receipt>,
}

/// Reports each step as it ends. It cleans up even if `stop` cuts it short.
pub async fn rehearse<V: Rehearsable>(
    platform: &V,
    clock: &Clock,
    request: &Request<'_>,
    stop: impl Future,
    report: &mut dyn FnMut(Finding),
) {
    let mut rehearsal = Rehearsal { platform, clock, report, thread: None, private: None };
    let was_stopped = tokio::select! {
        () = rehearsal.steps(request) => false,
        _ = stop => true,
    };
    if was_stopped {
        (rehearsal.report)(Broken("The rehearsal was stopped before its end.".into()));
    }
    let removed = platform.clean_up(rehearsal.thread.as_ref(), rehearsal.private.as_ref()).await;
    for finding in removed {
        (rehearsal.report)(finding);
    }
}

impl<V: Rehearsable> Rehearsal<'_, V> {
    async fn steps(&mut self, request: &Request<'_>) {
        let findings = match self.platform.own_steps().await {
            Ok(findings) => findings,
            Err(why) => return (self.report)(Broken(why)),
        };
        for finding in findings {
            (self.report)(finding);
        }
        if let Err(why) = self.in_public(request.channel).await {
            (self.report)(Broken(why));
        }
        let Some(user) = request.user else {
            return (self.report)(Advice(
                "Private messages weren't tried. Name yourself with --user.".into(),
            ));
        };
        if let Err(why) = self.in_private(user, request.wait).await {
            (self.report)(Broken(why));
        }
    }

    async fn in_public(&mut self, channel: Option<&str>) -> Result<(), String> {
        let ((server, origin), thread) = (self.platform.place(channel).await?, V::THREAD);
        let title =
            self.clock.now().utc().format("Arbiter rehearsal %Y-%m-%d %H:%M:%S").to_string();
        let lack = self.platform.lacks(&server, &origin).await;
        let to = Address::NewThread { server, origin, title };
        let words = self.post(to, wording::rehearsal::public());
        let (host_before, before) = (host_time(), self.clock.now());

        let (receipt, refusal) = match self.open(&words, before).await {
            Ok(opened) => opened,
            Err(why) => return Err(format!("Can't open a {thread} and post in it: {why}")),
        };
        let (by_host, by_arbiter) = ((host_before, host_time()), (before, self.clock.now()));
        self.thread = Some(receipt.clone());
        (self.report)(Fine(format!("Opened a {thread} and posted in it.")));
        let clocks = self.clocks(receipt.sent, by_host, by_arbiter);

        let copy = self.platform.read_back(&words.key, &receipt).await;
        let picture = match (refusal, &copy) {
            (_, Ok(ReadBack { has_picture: true, .. })) => Some(Fine("Posted a picture.".into())),
            (Some(why), _) => Some(Broken(format!("Can't post a picture: {why}"))),
            (None, Ok(_)) => Some(Broken(
                "The post went up without its picture. Ask that the bot may upload PNG files."
                    .into(),
            )),
            (None, Err(_)) => None,
        };
        if let (Some(Fine(_)), Some(lack)) = (&picture, lack) {
            (self.report)(Broken(format!("Games would need more than this post did: {lack}")));
        }
        if let Some(finding) = picture {
            (self.report)(finding);
        }
        match copy {
            Ok(copy) => {
                (self.report)(Fine("Read the post back.".into()));
                (self.report)(mark(&copy.mark));
            }
            Err(fault) => {
                (self.report)(Broken(format!("Can't read the post back: {}", told(&fault))))
            }
        }
        (self.report)(clocks);
        Ok(())
    }

    /// Tries plainer and plainer posts, as a game would. If the words get through and the picture
    /// doesn't, it also returns the reason for that.
    async fn open(
        &self,
        words: &Outbound,
        since: Time,
    ) -> Result<(Receipt, Option<String>), String> {
        let refusal = match self.send(Outbound { files: vec![picture()?], ..words.clone() }).await {
            Ok(receipt) => return Ok((receipt, None)),
            Err(fault) => fault,
        };
        let plain = matches!(refusal, Fault::Rejected(_));
        let sent =
            self.send(Outbound { maybe_sent_since: Some(since), plain, ..words.clone() }).await;
        Ok((sent.map_err(|fault| told(&fault))?, Some(told(&refusal))))
    }

    /// Sends a post, and retries once if the platform asks for only a short wait.
    async fn send(&self, post: Outbound) -> Result<Receipt, Fault> {
        let since = post.maybe_sent_since.unwrap_or(self.clock.now());
        match self.platform.send(&post).await {
            Err(Fault::Transient { retry_after: Some(wait), .. }) if wait <= LONGEST_PAUSE => {
                self.clock.wait_until(self.clock.now() + wait).await;
                self.platform.send(&Outbound { maybe_sent_since: Some(since), ..post }).await
            }
            outcome => outcome,
        }
    }

    /// Compares a post's timestamp with each clock's readings from before and after it.
    fn clocks(&self, stamped: Time, by_host: (Time, Time), by_arbiter: (Time, Time)) -> Finding {
        let off = |(before, after): (Time, Time)| {
            let gap = (before - stamped).max(stamped - after).max(Period::ZERO);
            (
                Period::seconds(gap.millis() / 1000),
                if before > stamped { "ahead of" } else { "behind" },
            )
        };
        let name = V::NAME;
        match (off(by_host), off(by_arbiter)) {
            (_, (gap, side)) if gap > self.platform.profile().read_delay + Clock::DRIFT => {
                Broken(format!(
                    "The clock that deadlines go by is {gap} {side} the timestamps on {name}. It is set \
                 by the Date header, so set the clock of any proxy on the way, and of this host."
                ))
            }
            ((gap, side), _) if gap > MOST_SKEW => Broken(format!(
                "This host's clock is {gap} {side} the clock of {name}. Deadlines go by that one, but \
                 logs and certificates go by this. Switch on network time."
            )),
            ((gap, _), _) => Fine(format!(
                "This host's clock is within {} of the clock of {name}.",
                gap + Period::seconds(1)
            )),
        }
    }

    async fn in_private(&mut self, named: &str, wait: Period) -> Result<(), String> {
        let user = self.platform.person(named).await?;
        let post = self.post(
            Address::Person { user: user.clone(), inbox: None },
            wording::rehearsal::private(),
        );
        let receipt = self.send(post).await;
        let receipt = receipt
            .map_err(|fault| format!("Can't write to that person in private: {}", told(&fault)))?;
        self.private = Some(receipt.clone());
        (self.report)(Fine(format!("Wrote in private. Answer that message within {wait}.")));

        let (source, end) =
            (Source::Inbox { user, inbox: Some(receipt.channel) }, self.clock.now() + wait);
        let mut why = "Run this again and answer in time, in that same conversation.".to_owned();
        while self.clock.now() < end {
            self.clock.wait_until(end.min(self.clock.now() + self.platform.poll())).await;
            let watch = Watch {
                source: source.clone(),
                cursor: None,
                since: receipt.sent,
                until: self.clock.now(),
            };
            match self.platform.read(&watch).await {
                Ok(backlog) => {
                    let mut answers =
                        backlog.messages.iter().filter(|it| it.sent.time >= receipt.sent);
                    if answers.any(|it| matches!(it.place, Place::Private { .. })) {
                        (self.report)(Fine("Read the answer.".into()));
                        return Ok(());
                    }
                }
                Err(fault) => why = format!("Looking for it failed: {}", told(&fault)),
            }
        }
        Err(format!("No answer came within {wait}. {why}"))
    }

    fn post(&self, to: Address, text: Text) -> Outbound {
        let side = if matches!(to, Address::Person { .. }) { 'p' } else { 't' };
        Outbound {
            key: format!("r{side}{:x}", self.clock.now().millis()),
            to,
            ticket: None,
            kind: Kind::Started,
            text,
            directory: Directory::default(),
            files: Vec::new(),
            buttons: Vec::new(),
            maybe_sent_since: None,
            plain: false,
        }
    }
}

fn mark(mark: &Mark) -> Finding {
    match mark {
        Mark::Whole => Fine("The hidden mark, by which a post is never made twice, survived.".into()),
        Mark::Worn => Advice("Only part of the hidden mark survived. That is enough, but please report it.".into()),
        Mark::Gone => Broken(
            "The hidden mark was stripped, so after a lost answer a post may be made twice, or taken \
             for an earlier one. Switch off whatever rewrites posts, or else please report this."
                .into(),
        ),
    }
}

fn picture() -> Result<File, String> {
    let scene = Scene::new("Rehearsal".to_owned(), Position::empty(Size::STANDARD), Vec::new());
    let bytes = draw::png(&scene).map_err(|error| format!("Can't draw a picture: {error}."))?;
    let (name, description) = ("rehearsal.png".to_owned(), "An empty board".to_owned());
    Ok(File { name, media_type: "image/png", description, bytes })
}

fn host_time() -> Time {
    chrono::Utc::now().into()
}

/// A fault's text with advice on what to do, which a `Transient` fault lacks.
fn told(fault: &Fault) -> String {
    match fault {
        Fault::Transient { cause, .. } => format!("{cause}. Run this again later."),
        Fault::NoFiles(cause) => {
            format!("{cause} Until that is lifted, games there get their boards as text.")
        }
        lasting => lasting.to_string(),
    }
}
