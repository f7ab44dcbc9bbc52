//! How much happened, so that a run in which nothing was checked can't pass for a good one.

use std::collections::BTreeMap;
use std::fmt;

use game::time::Period;

use crate::story::{Fact, GameHistory, Hold, Story};
use crate::transcript::Trouble;
use crate::world::Plan;

/// Posts that show a path was taken, by words that only they have.
const LANDMARKS: [(&str, &str); 21] = [
    ("collisions", "Collision at "),
    ("rounds with captures", "Captured: "),
    ("questions", "Did you mean "),
    ("reminders of a question", ": I still need to know"),
    ("calls about marks", "so I have called the moderators"),
    ("outages made up for", "I was out of reach"),
    ("rounds timed from a late post", "went out late"),
    ("failed writes owned up to", "I couldn't save that"),
    ("messages overtaken", "after something that you sent later"),
    ("edits and deletions answered", "diting or deleting a message changes nothing. To"),
    ("vacations refused as too long", "more vacation than you have"),
    ("calls for a referee", "Moderators: "),
    ("places taken in line", " is in line for "),
    ("absent players", "rounds in a row. A moderator can free"),
    ("marks that stood unopposed", "hadn't opposed them, so they stand"),
    ("disputes that had no ruling", "with no ruling, so every stone counts"),
    ("games void after a standstill", "The game has stood still for"),
    ("deadlines put off for seconds lost", " seconds, so the deadline has moved"),
    ("turns taken by the computer", "(the computer) p"),
    ("players told of a restore", "My host has put game"),
    ("rating lists", "Ratings in "),
];

const LONG_SEEDS: &str = "long seeds";
const LONG_GAMES: &str = "Fractional games of over 20 rounds";

#[derive(Default)]
pub struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    pub fn of(plan: &Plan, story: &Story) -> Tally {
        let transcript = story.transcript;
        let facts = |test: fn(&Fact) -> bool| {
            story
                .games
                .iter()
                .flat_map(|history| &history.steps)
                .filter(|it| test(&it.fact))
                .count()
        };
        let posts = |words| transcript.posts.iter().filter(|it| it.text.contains(words)).count();
        let longer_than = |rounds: usize| {
            let games = story.games.iter().map(|history| &history.end);
            games.filter(|game| !game.is_classic && game.rounds.len() > rounds).count()
        };
        let is_won_on_9x9 = |history: &&GameHistory| {
            let is_win = |fact: &Fact| matches!(fact, Fact::Ended(end) if end.winner.is_some());
            history.end.start.width == 9 && history.steps.iter().any(|step| is_win(&step.fact))
        };
        let outages = transcript.times_of(Trouble::is_downtime);
        let blips =
            outages.iter().filter(|it| !it.is_empty() && it.end - it.start < Period::minutes(1));
        let counts = [
            (LONG_SEEDS, plan.is_long.into()),
            (LONG_GAMES, longer_than(20)),
            ("Fractional games of over 50 rounds", longer_than(50)),
            ("games won on 9x9", story.games.iter().filter(is_won_on_9x9).count()),
            ("holds read late", story.games.iter().map(|it| it.late_holds.len()).sum()),
            ("games", story.games.len()),
            ("games of ordinary Go", story.games.iter().filter(|it| it.end.is_classic).count()),
            ("messages", transcript.said.len()),
            ("posts", transcript.posts.len()),
            ("crashes", transcript.times_of(|it| *it == Trouble::Crash).len()),
            ("secret moves", facts(|it| matches!(it, Fact::Stored { .. }))),
            ("substitutes' moves", facts(|it| matches!(it, Fact::Locked { .. }))),
            ("Fractional rounds", facts(|it| matches!(it, Fact::Resolved { .. }))),
            ("moves of ordinary Go", facts(|it| matches!(it, Fact::Turn { .. }))),
            ("counts", facts(|it| matches!(it, Fact::Ended(end) if end.reason == "count"))),
            ("losses on time", facts(|it| matches!(it, Fact::Ended(end) if end.reason == "time"))),
            ("votes", facts(|it| matches!(it, Fact::Voted { .. }))),
            ("undos", facts(|it| matches!(it, Fact::Undone(_)))),
            ("amendments", facts(|it| matches!(it, Fact::Amended { .. }))),
            ("playing moderators' proposals", facts(|it| matches!(it, Fact::Proposed { .. }))),
            ("orders agreed", posts("votes to allow the moderator's order.\nModerator")),
            ("declarations unopposed", facts(|it| *it == Fact::Unopposed)),
            ("rounds that all missed", facts(|it| *it == Fact::NobodyMoved)),
            ("pauses for want of moves", facts(|it| *it == Fact::Idle)),
            ("idle games restarted", facts(|it| *it == Fact::Restarted)),
            ("silent teams warned", facts(|it| *it == Fact::Warned)),
            (
                "posts undone by a restore",
                transcript.posts.iter().filter(|it| it.is_undone).count(),
            ),
            ("games with no moderator", if plan.has_moderators { 0 } else { story.games.len() }),
            ("outages of under a minute", blips.count()),
            (
                "games with the computer",
                story.games.iter().filter(|it| it.end.had_computer).count(),
            ),
            ("proposals carried", facts(|it| matches!(it, Fact::Agreed(_)))),
            ("graces", facts(|it| *it == Fact::Graced)),
            ("threads lost", facts(|it| matches!(it, Fact::Held(Hold::Thread, _)))),
            ("vacations ended", facts(|it| matches!(it, Fact::Released(Hold::Vacation(_))))),
        ];
        Tally(
            counts.into_iter().chain(LANDMARKS.map(|(name, words)| (name, posts(words)))).collect(),
        )
    }

    pub fn add(&mut self, other: Tally) {
        other.0.into_iter().for_each(|(name, count)| *self.0.entry(name).or_default() += count);
    }

    /// Whether there is a game of over 20 rounds for every two long seeds. A few seeds prove nothing.
    pub fn is_deep(&self) -> bool {
        let [seeds, games] = [LONG_SEEDS, LONG_GAMES].map(|it| self.0.get(it).map_or(0, |it| *it));
        seeds < 10 || games * 2 >= seeds
    }

    pub fn never_happened(&self) -> Vec<&'static str> {
        self.0.iter().filter(|&(_, &count)| count == 0).map(|(&name, _)| name).collect()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(name, count)| writeln!(f, "{count:>9} {name}"))
    }
}
