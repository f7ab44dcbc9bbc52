//! Reads a transcript as the story of each game. It never looks at the service or the database.

mod countdown;
mod fact;
mod faults;
mod game;
mod holds;

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use ::game::time::{Period, Time};

pub use countdown::{Countdown, HICCUPS, ROUNDING, covered};
pub use fact::{Ending, Fact, Hold};
pub use game::{Game, Holder, Stage};
pub use holds::{LateHold, Vacation};

use crate::board::Play;
use crate::transcript::{Audience, Channel, GameNumber, Intent, Name, Post, Said, Transcript};

/// Comes before each diagram or document in a post.
pub const DIAGRAM: &str = "~~~\n";
/// What posts call it, where they would give a player's name.
pub const COMPUTER: &str = "the computer";

/// Follows games from post to post.
#[derive(Default)]
pub struct Reader {
    pub games: BTreeMap<GameNumber, Game>,
    threads: BTreeMap<Channel, GameNumber>,
}

impl Reader {
    /// Gives each fact of the post, with its game as it was just before.
    pub fn read(&mut self, post: &Post) -> Vec<(Fact, Game)> {
        let facts = fact::facts(post);
        let Some(number) = self.game_of(post, &facts) else { return Vec::new() };
        let game = self.games.entry(number).or_insert(Game { number, ..Game::default() });
        let learn = |fact: Fact| {
            let before = game.clone();
            game.learn(&fact, &post.to);
            (fact, before)
        };
        facts.into_iter().map(learn).collect()
    }

    fn game_of(&mut self, post: &Post, facts: &[Fact]) -> Option<GameNumber> {
        match (&post.to, facts.first()?) {
            (Audience::Thread(channel), fact) if !matches!(fact, Fact::Record(_)) => {
                let known = self.threads.get(channel).copied();
                let number = known.or(game_named(channel)).or(game_named(&post.text))?;
                self.threads.insert(channel.clone(), number);
                Some(number)
            }
            _ => game_named(&post.text),
        }
    }
}

/// The first game that a text gives the number of.
pub fn game_named(text: &str) -> Option<GameNumber> {
    let mut after = text.split("ame ").skip(1);
    after.find_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
}

pub struct Story<'a> {
    pub transcript: &'a Transcript,
    /// Every post in the order of the arbiter's decisions, with its time and its facts.
    pub pages: Vec<Page<'a>>,
    pub games: Vec<GameHistory<'a>>,
    pub vacations: Vec<Vacation<'a>>,
}

pub struct Page<'a> {
    pub at: Time,
    pub post: &'a Post,
    pub steps: Vec<Rc<Step<'a>>>,
}

/// One game from beginning to end.
pub struct GameHistory<'a> {
    pub transcript: &'a Transcript,
    pub end: Game,
    pub steps: Vec<Rc<Step<'a>>>,
    /// When the thread was told that the clock stood still, and why.
    pub holds: Vec<(Hold, Range<Time>)>,
    pub late_holds: Vec<LateHold>,
    /// When a post to its thread was failing.
    pub stuck_posts: Vec<Range<Time>>,
    /// The messages that may have asked it for a move, by author and move.
    moves_sent: BTreeMap<(Name, Play), Vec<usize>>,
    /// From its record.
    settings: BTreeMap<String, String>,
}

pub struct Step<'a> {
    /// When the arbiter decided it, which may be long before it was posted.
    pub at: Time,
    pub post: &'a Post,
    pub fact: Fact,
    pub before: Game,
}

impl<'a> Story<'a> {
    pub fn of(transcript: &'a Transcript) -> Story<'a> {
        let decided = transcript.posts.iter().filter_map(|post| Some((post.decided()?, post)));
        let mut reader = Reader::default();
        let page = |((_, at), post): ((i64, Time), &'a Post)| {
            let step = |(fact, before)| Rc::new(Step { at, post, fact, before });
            Page { at, post, steps: reader.read(post).into_iter().map(step).collect() }
        };
        let pages: Vec<Page> = decided.collect::<BTreeMap<_, _>>().into_iter().map(page).collect();
        let vacations = holds::vacations(transcript, &pages);
        let history = |end: Game| {
            let all = pages.iter().flat_map(|page| &page.steps);
            let steps: Vec<_> = all.filter(|it| it.before.number == end.number).cloned().collect();
            let settings = steps.iter().find_map(|step| match &step.fact {
                Fact::Record(record) => serde_json::from_value(record["settings"].clone()).ok(),
                _ => None,
            });
            GameHistory {
                transcript,
                holds: holds::announced(&steps),
                late_holds: holds::read_late(transcript, &steps, &vacations),
                stuck_posts: faults::stuck_posts(transcript, &steps),
                moves_sent: moves_sent(transcript, end.number),
                settings: settings.unwrap_or_default(),
                end,
                steps,
            }
        };
        let has_begun = |game: &Game| !game.seats.is_empty();
        let games = reader.games.into_values().filter(has_begun).map(history).collect();
        Story { transcript, pages, games, vacations }
    }

    pub fn history(&self, game: GameNumber) -> Option<&GameHistory<'a>> {
        self.games.iter().find(|history| history.end.number == game)
    }
}

impl<'a> GameHistory<'a> {
    /// The steps that come before that one in its post, latest first.
    pub fn leading_to(&self, step: usize) -> impl Iterator<Item = &Rc<Step<'a>>> {
        let key = &self.steps[step].post.key;
        self.steps[..step].iter().rev().take_while(move |it| it.post.key == *key)
    }

    pub fn setting<T: std::str::FromStr>(&self, key: &str) -> T {
        let value = self.settings.get(key).and_then(|value| value.parse().ok());
        value.unwrap_or_else(|| panic!("no record gives game {}'s {key}", self.end.number))
    }

    /// A record leaves out some settings when they have their defaults.
    pub fn has_setting(&self, key: &str, value: &str) -> bool {
        self.settings.get(key).is_some_and(|it| it == value)
    }

    /// Each message in which someone mentioned that move without plainly making it.
    pub fn doubted<'s>(
        &'s self,
        name: &'s str,
        play: Play,
    ) -> impl Iterator<Item = (usize, &'s Said)> {
        let theirs = self.transcript.said_by(name, Time::MIN..Time::MAX);
        theirs
            .filter(move |(_, it)| it.intents(self.end.number).any(|it| it == Intent::Doubt(play)))
    }

    /// Each message in which someone may have asked for that move, with its index.
    pub fn asked_for(&self, name: &str, play: Play) -> impl Iterator<Item = (usize, &Said)> {
        let indices = self.moves_sent.get(&(name.into(), play)).into_iter().flatten();
        indices.map(|&index| (index, &self.transcript.said[index]))
    }
}

fn moves_sent(transcript: &Transcript, game: GameNumber) -> BTreeMap<(Name, Play), Vec<usize>> {
    let mut sent = BTreeMap::<_, Vec<usize>>::new();
    for (index, said) in transcript.said.iter().enumerate() {
        for intent in said.intents(game) {
            if let Intent::Move(play) = intent {
                let indices = sent.entry((said.author.clone(), play)).or_default();
                if indices.last() != Some(&index) {
                    indices.push(index);
                }
            }
        }
    }
    sent
}

/// What fills the `{}` holes of a pattern that the text starts with. Each is as short as can be,
/// except that one at the end takes all that is left.
pub fn scan<'t, const N: usize>(text: &'t str, pattern: &str) -> Option<[&'t str; N]> {
    let mut fixed = pattern.split("{}");
    let mut rest = text.strip_prefix(fixed.next()?)?;
    let mut holes = [""; N];
    for (hole, next) in holes.iter_mut().zip(fixed) {
        (*hole, rest) = if next.is_empty() { (rest, "") } else { rest.split_once(next)? };
    }
    Some(holes)
}

/// Reads "3 days 12 hours", or "no time".
pub fn period(words: &str) -> Period {
    let words = if words == "no time" { "0s" } else { words };
    words.replace(' ', "").parse().unwrap_or_else(|_| panic!("{words} is no length of time"))
}
