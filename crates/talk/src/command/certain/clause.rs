//! Tells a clause that plays a move from one that talks about it, though both use harmless words.

use super::lexicon::{A_MOVE, PLACES, PLAYING, SENDER, TACTICS, fits_a_move};
use crate::command::words::filler::{is_filler, is_greeting};
use crate::command::words::is_listed;

const OTHERS: &str = "you everyone everybody all folks";
const PRAISE: &str = "good best fun luck like";
const THANKING: &str = "thanks thx ty cheers much sorry";

/// The words on each side of a move, up to the nearest punctuation.
pub struct Clause<'a> {
    pub before: Vec<&'a str>,
    pub after: Vec<&'a str>,
    pub is_pass: bool,
    /// The point is also a word in chat, as `m8` is.
    pub is_slang: bool,
}

impl Clause<'_> {
    pub fn plays_the_move(&self) -> bool {
        let has_verb = self.before.iter().any(|word| PLAYING.has(word));
        let is_known = |word: &&str| {
            fits_a_move(word)
                || self.has_sender() && TACTICS.has(word)
                || has_verb && PLACES.has(word)
        };
        let only_talks = self.asks()
            || self.is_someone_elses()
            || self.gives_an_opinion()
            || self.states_a_fact()
            || self.is_pass && self.passes_something_else()
            || self.is_slang && self.before.last().is_some_and(|it| is_small_talk(it));
        self.before.iter().chain(&self.after).all(is_known) && !only_talks
    }

    /// Whether the clause says explicitly that the sender plays the move: "I'll play D4", "going
    /// with D4", "my move is D4". A bare point is weaker evidence, so fewer words are allowed
    /// beside it.
    pub fn declares_the_move(&self) -> bool {
        let acts = self.before.iter().any(|word| PLAYING.has(word) || TACTICS.has(word));
        let is_mine = self.before.contains(&"my") && self.before.iter().any(|it| A_MOVE.has(it));
        acts || is_mine
            || self.after.first().is_some_and(|it| is_listed("please pls plz", it))
            || self.is_pass && self.has_sender()
    }

    fn has_sender(&self) -> bool {
        self.before.iter().any(|word| SENDER.has(word))
    }

    /// "do I play D4", "is D4 ok", "D4 right", "so D4 is my move".
    fn asks(&self) -> bool {
        let is_inverted = |first: &str, second: &str| {
            is_listed("do will would shall am have", first) && is_listed("i you we", second)
                || is_listed("is will would", first) && second == "it"
        };
        let mut opening = self.before.iter().skip_while(|word| is_small_talk(word));
        pairs(&self.before).any(|(first, second)| is_inverted(first, second))
            || opening.next().is_some_and(|word| *word == "is")
            || self.after.iter().any(|word| is_listed("right alright", word))
            || self.before.contains(&"so") && self.after.first() == Some(&"is")
            || matches!(self.before[..], [.., "will" | "would"])
                && !self.after.is_empty()
                && !self.has_sender()
    }

    /// "you play D4", "D4 for you", "thanks for the pass".
    fn is_someone_elses(&self) -> bool {
        let greets = |at: usize| at > 0 && is_small_talk(self.before[at - 1]);
        let other =
            (0..self.before.len()).rfind(|&at| is_listed(OTHERS, self.before[at]) && !greets(at));
        other.is_some_and(|at| !self.before[at..].iter().any(|it| SENDER.has(it) || *it == "my"))
            || pairs(&self.after)
                .any(|(link, who)| is_listed("for to", link) && is_listed(OTHERS, who))
            || pairs(&self.before)
                .any(|(thanks, link)| is_listed(THANKING, thanks) && link == "for")
    }

    /// "I like D4", "good move D4", "I would play D4", "D4 is ok".
    fn gives_an_opinion(&self) -> bool {
        let has = |wanted: &str| self.before.iter().any(|word| is_listed(wanted, word));
        let is_polite = has("would i'd") && has("like want rather");
        let praises = |word: &&str| is_listed(PRAISE, word) && !(is_polite && *word == "like");
        let wishes = has("wish") && !pairs(&self.before).any(|pair| pair == ("wish", "to"));
        let describes =
            match self.after.iter().position(|it| is_listed("is be will would that's it's", it)) {
                None => false,
                Some(at) if at > 0 && self.after[at - 1] == "it" => false,
                Some(at) => !is_called_my_move(&self.after[at + 1..]),
            };
        self.before.iter().chain(&self.after).any(praises)
            || has("would i'd") && !is_polite
            || wishes
            || describes
    }

    /// "I have a stone on D4", "the D4", "I want to change D4", "I'll send D4 tonight".
    fn states_a_fact(&self) -> bool {
        let has = |wanted: &str| self.before.iter().any(|word| is_listed(wanted, word));
        let owns = has("have i've") && !has("decided changed updated to i'll ill let let's lets");
        let is_there =
            pairs(&self.before).any(|(it, verb)| is_listed("there stone", it) && verb == "is");
        let is_object =
            matches!(self.before[..], [.., "the"] | [.., "to", "change" | "switch" | "update"])
                || matches!(self.before[..], [.., "replace" | "swap"]);
        let is_noun = self.after.first().is_some_and(|it| A_MOVE.has(it)) && has("my a that this");
        owns || is_there
            || is_object
            || is_noun
            || has("tonight")
            || self.after.contains(&"tonight")
    }

    /// "I'll pass it on", "pass the time", "time is passing".
    fn passes_something_else(&self) -> bool {
        let is_turn = |word: &str| is_listed("round turn move time one", word);
        let has_object = match self.after[..] {
            ["on" | "in" | "for", "this" | "my" | "the", what, ..] => !is_turn(what),
            ["this" | "my" | "the", what, ..] => {
                !is_turn(what) || self.after[0] == "the" && what == "time"
            }
            ["it", "is", ..] | [] => false,
            [next, ..] => {
                is_listed("on it that this the me my to a us you all in with at go one down", next)
            }
        };
        let subject = match self.before[..] {
            [.., word, "is"] | [.., word] => {
                is_listed("time that my", word) && !self.before.contains(&"this")
            }
            [] => false,
        };
        let will_pass = pairs(&self.before).any(|(it, verb)| {
            is_listed("it this that too all", it) && is_listed("will shall would", verb)
        });
        has_object || subject || will_pass
    }
}

/// Whether a neighbouring clause passes judgement on the move: "D4, good move".
pub fn comments(words: &[&str]) -> bool {
    words.iter().any(|word| is_listed(PRAISE, word))
}

fn is_called_my_move(words: &[&str]) -> bool {
    let mut words = words.iter().filter(|word| !is_filler(word) && **word != "be");
    match words.next() {
        Some(&("my" | "our")) => words.next().is_some_and(|it| *it != "stone"),
        Some(word) => is_listed("mine it move choice pick play one final", word),
        None => false,
    }
}

fn is_small_talk(word: &str) -> bool {
    is_filler(word) && word != "for"
        || is_greeting(word)
        || is_listed("so and sorry gg lol im i'm", word)
}

fn pairs<'a>(words: &'a [&'a str]) -> impl Iterator<Item = (&'a str, &'a str)> {
    words.windows(2).map(|pair| (pair[0], pair[1]))
}
