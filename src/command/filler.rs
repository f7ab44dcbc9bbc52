//! The fixed lists of words that can't change what a message means, and of those that can.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::CommandKind;

/// A list that every word of a message is looked up in.
struct WordSet(&'static str, OnceLock<HashSet<&'static str>>);

impl WordSet {
    const fn of(list: &'static str) -> WordSet {
        WordSet(list, OnceLock::new())
    }

    fn has(&self, word: &str) -> bool {
        self.1.get_or_init(|| self.0.split(' ').collect()).contains(word)
    }
}

/// May follow any command, so that it is long enough for a forum.
static FILLER: WordSet = WordSet::of(
    "please pls plz kindly thanks thank you thx ty cheers very much many dear \
    arbiter bot for me now ok okay the game padding filler characters chars minimum length",
);

static GREETINGS: WordSet =
    WordSet::of("hi hello hey there greetings dear morning afternoon evening");

/// Before "for", these make a remark of what follows: "thanks for the undo".
const COURTESIES: &str = "thanks you thx ty cheers much sorry";

/// Before a pass, these make it someone else's, or a past one.
const NOT_MY_PASS: &str = "everyone everybody all folks time you good that";

/// May stand in a sentence with a secret move.
static AROUND_A_MOVE: WordSet = WordSet::of(
    "i i'll i'd i'm i've ill im we let let's lets us my mine our move moves \
    play plays playing place placing put putting submit submitting submission send sending go goes \
    going with at on to in is it it's its be will would like want wanna gonna wish choose choosing \
    choice pick select take make do set change changing changed switch switching update updated \
    correction instead new final actually rather this that that's here here's time turn round \
    today tonight stone point a am have decided so then and just again also too well alright right \
    sure yes yeah yep good sorry oops late reply referee \
    confirm secret shall one position coordinate coordinates location spot vote lol haha luck fun everyone everybody \
    all folks gg gl hf regards best running",
);

/// Anywhere in a message, these put its move in doubt.
static HEDGES: WordSet = WordSet::of(
    "not no nope never nevermind nvm dont cant wont cannot maybe perhaps possibly \
    probably might if unless or either but otherwise wonder wondering thinking considering unsure \
    tentative tentatively kidding joke joking jk ignore disregard scratch forget cancel withdraw \
    resign leave undo wait hold avoid except was were previous last yesterday next tomorrow later \
    bad mistake wrong example suppose try scrap mean meant decide",
);

/// A sentence that starts with one of these is a question, with or without its mark.
const ASKING: &str = "is do will would shall am have";

pub fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

pub fn is_filler(word: &str) -> bool {
    let is_one_letter_held = word
        .chars()
        .nth(2)
        .is_some_and(|held| held.is_alphabetic() && word.chars().all(|c| c == held));
    FILLER.has(word) || is_one_letter_held
}

pub fn is_greeting(word: &str) -> bool {
    GREETINGS.has(word)
}

/// Whether a word may come before a command's name, given the word after it.
pub fn is_preamble(word: &str, next: Option<&str>) -> bool {
    match word {
        "good" => next.is_some_and(is_greeting),
        "for" | "the" => false,
        _ => is_filler(word) || is_greeting(word),
    }
}

pub fn fits_a_move(word: &str) -> bool {
    is_filler(word) || is_greeting(word) || AROUND_A_MOVE.has(word)
}

/// Of the words before a move in its clause, one that shows it to be only talked about.
pub fn makes_a_remark<'a>(before: &[&'a str], is_pass: bool) -> Option<&'a str> {
    let thanks = before.windows(2).find(|pair| lists(COURTESIES, pair[0]) && pair[1] == "for");
    let subject = match before {
        [.., "thank", "you"] => None,
        [.., word, "is"] | [.., word] => Some(*word).filter(|it| is_pass && lists(NOT_MY_PASS, it)),
        [] => None,
    };
    thanks.map(|pair| pair[1]).or(subject)
}

pub fn is_hedge(word: &str) -> bool {
    HEDGES.has(word) || word.ends_with("n't")
}

pub fn asks(first: &str, second: &str) -> bool {
    lists(ASKING, first) && (first == "is" || matches!(second, "i" | "you" | "it" | "we"))
}

/// Words that only spell out what one command already means.
pub fn spells_out(command: CommandKind, word: &str) -> bool {
    const SPELT_OUT: [(CommandKind, &str); 9] = [
        (CommandKind::Withdraw, "my move it this round"),
        (CommandKind::Accept, "count score result marks"),
        (CommandKind::Continue, "playing play"),
        (CommandKind::Leave, "my seat lobby"),
        (CommandKind::Join, "a any seat team lobby this"),
        (CommandKind::Cancel, "lobby this"),
        (CommandKind::Unvote, "my vote votes"),
        (CommandKind::Undo, "last round ending"),
        (CommandKind::Sub, "this round"),
    ];
    SPELT_OUT.iter().any(|&(kind, words)| kind == command && lists(words, word))
}
