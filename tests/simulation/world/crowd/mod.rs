//! The people. They know only what has been posted, so twin runs make the same choices.

mod asides;
mod playing;
mod silence;

use std::collections::{BTreeMap, BTreeSet};

use game::time::{Period, Time};

use super::wire::HALL;
use super::{Dice, MODERATORS, Plan};
use crate::story::{Game, Reader, Stage};
use crate::transcript::{Audience, Channel, Form, GameNumber, Intent, Name, Transcript, Words};

const PEOPLE: [&str; 7] = ["ann", "bob", "cy", "dee", "eve", "fay", "gus"];

pub enum Deed {
    Say { author: Name, channel: Option<Channel>, form: Form, words: Words },
    Edit(usize, Words),
    Delete(usize),
}

pub struct Crowd<'a> {
    plan: &'a Plan,
    dice: Dice,
    reader: Reader,
    posts_read: usize,
    /// How many messages have been sent, or are about to be.
    messages: usize,
    deeds: Vec<Deed>,
    /// The rounds that moves have been sent for, each as [`Game::progress`] gives it.
    played: BTreeSet<(GameNumber, usize)>,
    /// Those who have been asked what they meant, and haven't answered.
    asked: BTreeSet<Name>,
    /// Those who say nothing, and for how many more steps.
    silent: BTreeMap<Name, usize>,
    /// The counts that are left to their timers.
    left_alone: BTreeSet<(GameNumber, usize)>,
}

impl<'a> Crowd<'a> {
    pub fn new(plan: &'a Plan, dice: Dice) -> Crowd<'a> {
        let (reader, deeds, played, asked, silent, left_alone) = Default::default();
        Crowd {
            plan,
            dice,
            reader,
            posts_read: 0,
            messages: 0,
            deeds,
            played,
            asked,
            silent,
            left_alone,
        }
    }

    /// A post is read as soon as it is tried, so some moves are sent before their round is up.
    fn catch_up(&mut self, transcript: &Transcript) {
        for post in transcript.posts[self.posts_read..].iter().filter(|it| !it.is_undone) {
            self.reader.read(post);
            if let (Audience::Person(name), true) =
                (&post.to, post.text.starts_with("Did you mean"))
            {
                self.asked.insert(name.clone());
            }
        }
        self.posts_read = transcript.posts.len();
    }

    /// They have been told of a restore, and go by the posts that still stand.
    pub fn read_afresh(&mut self) {
        (self.reader, self.posts_read) = Default::default();
        self.played.clear();
    }

    fn live_games(&self) -> Vec<Game> {
        self.reader.games.values().filter(|game| game.stage != Stage::Over).cloned().collect()
    }

    pub fn next(&mut self, transcript: &Transcript) -> Vec<Deed> {
        self.catch_up(transcript);
        let (live, odds) = (self.live_games(), self.plan.odds);
        // Reminders would be half of a long run's posts.
        if self.plan.is_long && self.messages == 0 {
            for person in &PEOPLE[1..] {
                self.say(person, None, "reminders off");
            }
        }
        self.fall_silent(&live);
        self.answer_questions();
        if live.len() < self.plan.games_at_once {
            self.open_game();
        }
        if let Some(game) = self.dice.any(&live) {
            if self.plan.is_long {
                self.play_new_rounds(&live);
            } else {
                self.play(game);
            }
            if self.dice.chance(odds.reseating) {
                self.reseat(game);
            }
            if self.dice.chance(odds.moderating / 3.0) {
                self.propose(game);
            }
            if self.dice.chance(odds.chatter) {
                self.chatter(game, transcript);
            }
        }
        // An ending can be undone, so moderators look at finished games too.
        if let Some(game) = self.dice.any(self.reader.games.values().rev().take(3)).cloned() {
            if self.dice.chance(odds.moderating) {
                self.moderate(&game);
            }
            if self.dice.chance(odds.club) {
                self.use_club(&game, transcript);
            }
        }
        std::mem::take(&mut self.deeds)
    }

    /// Now and then, people also think again about a round that they have played.
    fn play_new_rounds(&mut self, live: &[Game]) {
        for game in live {
            let is_short_handed = game.seats.iter().any(|(_, holder)| holder.is_none());
            if is_short_handed && self.dice.chance(0.6) {
                self.reseat(game);
            }
            let is_new = self.played.insert(game.progress());
            if is_new || game.stage != Stage::Playing || self.dice.chance(0.2) {
                self.play(game);
            }
        }
    }

    pub fn has_games_under_way(&mut self, transcript: &Transcript) -> bool {
        self.catch_up(transcript);
        self.reader.games.values().any(Game::is_under_way)
    }

    pub fn lobby(&mut self, transcript: &Transcript) -> Option<Channel> {
        self.catch_up(transcript);
        self.live_games().into_iter().find(|game| game.stage == Stage::Lobby).map(|it| it.thread)
    }

    pub fn next_deadline(&mut self, transcript: &Transcript, now: Time) -> Option<Time> {
        self.catch_up(transcript);
        self.live_games().iter().filter_map(|game| game.deadline).filter(|&it| it >= now).min()
    }

    /// Often until a deadline or a substitute's cut-off, to the millisecond or just either side.
    pub fn pause(&mut self, transcript: &Transcript, now: Time) -> Period {
        let next = self.next_deadline(transcript, now);
        let (tempo, live) = (self.plan.tempo, self.live_games());
        let deadlines = live.iter().filter_map(|game| game.deadline);
        if let Some(next) = next
            && self.plan.is_long
            && self.dice.chance(0.8)
        {
            return next - now + self.plan.settle + self.dice.up_to(tempo / 20);
        }
        let edge = self.dice.any(deadlines.flat_map(|it| [it, it, it - tempo / 2]));
        let edge = edge.map(|it| it - now + Period::from_millis(self.dice.pick([-1, 0, 1])));
        match edge.filter(|edge| (Period::ZERO..=tempo).contains(edge)) {
            Some(edge) if self.dice.chance(0.4) => edge,
            _ => self.dice.up_to(tempo / self.plan.games_at_once as i64),
        }
    }

    /// Has every game's record and the club's lists posted, after counting some games.
    pub fn farewell(&mut self, transcript: &Transcript) -> Vec<Deed> {
        self.catch_up(transcript);
        self.silent.clear();
        for game in self.live_games() {
            let is_counted = game.stage != Stage::Lobby && self.dice.chance(0.3);
            let is_counted = is_counted && self.plan.has_moderators;
            if !is_counted && game.stage == Stage::Counting {
                self.leave_to_the_timer(&game);
            }
            if !is_counted && game.has_played(MODERATORS[1]) && self.dice.chance(0.2) {
                self.ask(MODERATORS[1], &game, "declare tie");
            }
            let command = if is_counted { "declare count" } else { "export" };
            self.say(MODERATORS[0], Some(HALL), &format!("#{} {command}", game.number));
        }
        self.say(MODERATORS[0], Some(HALL), "ratings");
        self.say(MODERATORS[0], Some(HALL), "calls");
        std::mem::take(&mut self.deeds)
    }

    /// A thread to lose, and someone whose inbox to close.
    pub fn victims(&mut self) -> (Channel, Name) {
        let thread = self.dice.any(self.live_games()).map(|game| game.thread);
        (thread.unwrap_or_default(), self.anyone().into())
    }

    /// Those who have no seat come first, more often than not.
    pub fn two_people(&mut self) -> [Name; 2] {
        let mut people = PEOPLE;
        self.dice.shuffle(&mut people);
        if self.dice.chance(0.7) {
            let seated: BTreeSet<Name> = self.live_games().iter().flat_map(Game::people).collect();
            people.sort_by_key(|&name| seated.contains(name));
        }
        [people[0].into(), people[1].into()]
    }

    pub fn ask_in_private(&mut self, people: &[Name]) -> Vec<Deed> {
        for person in people {
            self.say(person, None, "games");
        }
        std::mem::take(&mut self.deeds)
    }

    fn anyone(&mut self) -> &'static str {
        self.dice.pick(PEOPLE)
    }

    fn player(&mut self, game: &Game) -> Name {
        self.dice.any(game.people()).unwrap_or_else(|| self.anyone().into())
    }

    /// A command that is about no game in particular.
    fn say(&mut self, author: &str, channel: Option<&str>, command: &str) {
        let intent = if command.starts_with("join") { Intent::Join } else { Intent::Other };
        self.send(author, channel, Words { text: command.into(), game: None, intent });
    }

    /// A command to a game, in its thread or in private.
    fn ask(&mut self, author: &str, game: &Game, command: &str) {
        match self.dice.chance(0.8) {
            true => self.say(author, Some(&game.thread), command),
            false => self.say(author, None, &format!("#{} {command}", game.number)),
        }
    }

    fn send(&mut self, author: &str, channel: Option<&str>, mut words: Words) {
        if channel.is_some() {
            words.text.insert(0, '!');
        }
        let form = if self.dice.chance(0.1) { Form::Slash } else { Form::Message };
        self.push(author, channel, form, words);
    }

    fn push(&mut self, author: &str, channel: Option<&str>, form: Form, words: Words) {
        if self.silent.contains_key(author) {
            return;
        }
        let (author, channel) = (author.into(), channel.map(Into::into));
        self.messages += 1;
        self.deeds.push(Deed::Say { author, channel, form, words });
    }

    fn open_game(&mut self) {
        let players = self.dice.pick([2, 2, 2, 2, 4, 4, 4, 6]);
        let settings = match self.dice.chance(self.plan.odds.classic) {
            true => self.classic_settings(),
            false => self.fractional_settings(),
        };
        let table = format!("table {}", self.messages);
        let channel = Some(self.dice.pick([HALL, &table]));
        if self.dice.chance(0.15) || !self.plan.has_moderators {
            let opener = self.anyone();
            return self.say(opener, channel, &format!("new {settings} players={players}"));
        } else if !settings.contains("9x9") && self.dice.chance(self.plan.odds.computer) {
            let (person, players) = (self.anyone(), players.min(4));
            let join = self.dice.pick(["join black", "join white"]);
            for command in [&format!("new {settings} players={players}"), join, "fill"] {
                self.say(person, Some(&table), command);
            }
            return;
        }
        let mut people = PEOPLE.map(|name| format!("<@{name}>"));
        self.dice.shuffle(&mut people);
        let (black, white) = people[..players].split_at(players / 2);
        let teams = format!("black {} white {}", black.join(" "), white.join(" "));
        self.say(MODERATORS[0], channel, &format!("new {settings} {teams}"));
    }

    fn fractional_settings(&mut self) -> String {
        let (tempo, dice) = (self.plan.tempo, &mut self.dice);
        let notice = format!("notice={}", typed(tempo / 4));
        let at = if tempo >= Period::days(1) { "at=20:00" } else { "" };
        let size = match self.plan.is_long {
            true => dice.pick(["5x5", "6x5", "7x7", "9x9"]),
            false => dice.pick(["2x2", "2x2", "3x2", "3x2", "3x3", "4x3", "9x9"]),
        };
        let repeats = match self.plan.is_long {
            true => dice.pick(["", "repeats=3", "repeats=5", "repeats=5"]),
            false => dice.pick(["", "", "repeats=3", "repeats=5"]),
        };
        let settings = [
            size,
            dice.pick([
                "",
                "",
                "",
                "pace=early",
                "grace=1",
                "pace=early grace=2",
                "progress=hidden",
            ]),
            repeats,
            dice.pick(["", "", "komi=0.5", "komi=-2"]),
            dice.pick(["", "vacation=on"]),
            dice.pick(["", "", "", "marks=all"]),
            dice.pick(["", "", &notice]),
            dice.pick(["", "", "", at]),
            dice.pick(["", "", "", "", "", "threads=teams"]),
        ];
        settings.join(" ")
    }

    fn classic_settings(&mut self) -> String {
        // Posts give longer clocks only to the hour, which is too coarse to check.
        let unit = self.plan.tempo.min(Period::hours(8));
        let size = self.dice.pick(["2x2", "3x3", "4x4", "5x5", "9x9", "9x9"]);
        let [clock, increment, most, longest] =
            [[2, 4], [0, 1], [4, 5], [2, 6]].map(|times| typed(unit * self.dice.pick(times)));
        let limits = format!("maxclock={most} maxmove={longest}");
        format!("{size} rules=classic clock={clock} increment={increment} {limits}")
    }
}

fn typed(period: Period) -> String {
    format!("{}m", period.millis() / 60_000)
}
