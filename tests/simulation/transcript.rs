//! All that an onlooker could know of a run: what was said, what was posted, and what went wrong.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use game::time::{Period, Time};
use talk::wording::Kind;

use crate::board::Play;

pub type Name = String;
pub type Channel = String;
pub type GameNumber = u32;

#[derive(Default)]
pub struct Transcript {
    /// How long after a deadline the platform has the arbiter wait before it reads.
    pub settle: Period,
    /// In the order in which they were sent.
    pub said: Vec<Said>,
    /// In the order in which each was first tried.
    pub posts: Vec<Post>,
    pub troubles: Vec<(Trouble, Range<Time>)>,
    /// Each call to the platform that met a passing fault, and the place that it was for.
    pub failed_calls: Vec<(Time, Audience)>,
    pub journal: Vec<(Time, JournalLine)>,
    by_author: BTreeMap<Name, Vec<usize>>,
    by_place: BTreeMap<Audience, Vec<usize>>,
}

pub enum JournalLine {
    Said(usize),
    Posted(usize),
    Logged(String),
    Aside(String),
}

/// A message from a person.
#[derive(Clone)]
pub struct Said {
    pub at: Time,
    pub author: Name,
    /// `None` is in private.
    pub channel: Option<Channel>,
    pub form: Form,
    pub words: Words,
    pub edit: Option<(Time, Words)>,
    pub deleted: bool,
    /// If it is a `yes`: what its author's latest doubtful messages would come to.
    pub may_confirm: Vec<Words>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Message,
    /// Like a button, it is in no channel's history.
    Slash,
    Button,
}

#[derive(Clone)]
pub struct Words {
    pub text: String,
    /// The game that they are meant for, if they make that plain.
    pub game: Option<GameNumber>,
    pub intent: Intent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Move(Play),
    Withdraw,
    /// It mentions that move, and must only be asked about.
    Doubt(Play),
    Yes,
    Sub(Play),
    Join,
    Vacation(Period),
    Queue,
    Other,
}

impl Said {
    /// Whether the arbiter is sure to find it in the history, as it was sent.
    pub fn is_on_record(&self) -> bool {
        self.form == Form::Message && self.edit.is_none() && !self.deleted
    }

    /// Each thing that the arbiter may have taken it to ask of a game.
    pub fn intents(&self, game: GameNumber) -> impl Iterator<Item = Intent> {
        let versions = [Some(&self.words), self.edit.as_ref().map(|(_, words)| words)];
        let fitting = move |words: &&Words| words.game.is_none_or(|named| named == game);
        let all = versions.into_iter().flatten().chain(&self.may_confirm);
        all.filter(fitting).map(|words| words.intent)
    }

    /// What it would come to, if the arbiter asked about it and was told `yes`.
    fn if_confirmed(&self) -> Option<Words> {
        let intent = match self.words.intent {
            _ if self.channel.is_some() => return None,
            Intent::Doubt(play) => Intent::Move(play),
            Intent::Move(play) if self.words.game.is_none() => Intent::Move(play),
            _ if self.words.text.ends_with("undo") => Intent::Withdraw,
            _ => return None,
        };
        // Naming another game turns a question to that one.
        Some(Words { text: String::new(), game: None, intent })
    }
}

/// Something that the arbiter tried to post.
pub struct Post {
    pub key: String,
    pub to: Audience,
    pub kind: Kind,
    pub text: String,
    pub buttons: Vec<String>,
    /// Each time that it appeared.
    pub shown: Vec<Time>,
    /// When a passing fault first kept it from appearing.
    pub first_failed: Option<Time>,
    /// It answers a slash command or a button, and so waits for no other post.
    pub is_answer: bool,
    /// The platform has said that it won't take it.
    pub turned_down: bool,
    /// It was decided after a backup that has since been restored.
    pub is_undone: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Audience {
    Thread(Channel),
    Person(Name),
    Moderators,
}

impl Post {
    /// Its place among the arbiter's decisions and their time, which its key spells out. An
    /// apology for a failed write has neither, as nothing was decided. Nor has an undone post.
    pub fn decided(&self) -> Option<(i64, Time)> {
        let (millis, number) = self.key.split_once('-').filter(|_| !self.is_undone)?;
        let hex = |digits| i64::from_str_radix(digits, 16).ok();
        Some((hex(number)?, Time::from_millis(hex(millis)?)))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Trouble {
    /// The process is dead.
    Crash,
    /// The process lives, and the platform is out of its reach.
    Disconnection,
    /// From a backup until the start that went back to it.
    Restore,
    SendsFail,
    ReadsFail,
    WritesFail,
    /// Sends to this one thread fail.
    ThreadJammed(Channel),
    ThreadLost(Channel),
    InboxClosed(Name),
    /// Sends to this person's private channel fail with passing faults, and so do reads.
    InboxFailing(Name),
}

impl Trouble {
    pub fn is_downtime(&self) -> bool {
        matches!(self, Trouble::Crash | Trouble::Disconnection | Trouble::Restore)
    }
}

impl Transcript {
    /// Gives the message's index.
    pub fn add_message(&mut self, mut said: Said) -> usize {
        if said.words.intent == Intent::Yes {
            let theirs = self.by_author.get(&said.author).into_iter().flatten().rev();
            said.may_confirm =
                theirs.filter_map(|&it| self.said[it].if_confirmed()).take(8).collect();
        }
        let (index, author) = (self.said.len(), said.author.clone());
        let place = said.channel.clone().map_or(Audience::Person(author.clone()), Audience::Thread);
        self.by_author.entry(author).or_default().push(index);
        self.by_place.entry(place).or_default().push(index);
        self.said.push(said);
        index
    }

    /// Someone's messages from a stretch of time, each with its index.
    pub fn said_by(&self, name: &str, when: Range<Time>) -> impl Iterator<Item = (usize, &Said)> {
        let theirs = self.by_author.get(name).map_or(&[][..], Vec::as_slice);
        let first = theirs.partition_point(|&index| self.said[index].at < when.start);
        let later = theirs[first..].iter().map(|&index| (index, &self.said[index]));
        later.take_while(move |(_, said)| said.at < when.end)
    }

    /// The messages in one place, from an index on.
    pub fn said_in(&self, place: &Audience, from: usize) -> impl Iterator<Item = (usize, &Said)> {
        let there = self.by_place.get(place).map_or(&[][..], Vec::as_slice);
        let first = there.partition_point(|&index| index < from);
        there[first..].iter().map(|&index| (index, &self.said[index]))
    }

    /// The posts in the order in which they were decided.
    pub fn decided(&self) -> Vec<&Post> {
        let mut posts = Vec::from_iter(self.posts.iter().filter(|post| post.decided().is_some()));
        posts.sort_by_key(|post| post.decided().map(|(number, _)| number));
        posts
    }

    /// When there was trouble of some kind.
    pub fn times_of(&self, kind: impl Fn(&Trouble) -> bool) -> Vec<Range<Time>> {
        self.troubles.iter().filter(|(it, _)| kind(it)).map(|(_, when)| when.clone()).collect()
    }

    pub fn describe(&self, (at, line): &(Time, JournalLine)) -> String {
        let what = match line {
            JournalLine::Said(index) => format!("[{index}] {}", self.said[*index]),
            JournalLine::Posted(index) => self.posts[*index].to_string(),
            JournalLine::Logged(text) => format!("log: {text}"),
            JournalLine::Aside(text) => format!("({text})"),
        };
        format!("{at:?} {what}")
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.journal.iter().try_for_each(|line| writeln!(f, "{}", self.describe(line)))
    }
}

impl fmt::Display for Said {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.channel.as_deref().unwrap_or("private");
        write!(f, "{} in {place}, {:?}: {}", self.author, self.form, self.words.text)
    }
}

impl fmt::Display for Post {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to = match &self.to {
            Audience::Thread(name) | Audience::Person(name) => name,
            Audience::Moderators => "the moderators",
        };
        write!(f, "{:?} {} to {to}, {:?}", self.kind, self.key, self.buttons)?;
        self.text.lines().try_for_each(|line| write!(f, "\n    {line}"))
    }
}
