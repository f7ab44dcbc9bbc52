//! The words that a sentence with a move in it may be made of, by what they do there.

use crate::command::words::WordSet;
use crate::command::words::filler::{is_filler, is_greeting};

pub static SENDER: WordSet =
    WordSet::of("i i'll i'd i'm i've ill im imma we we'll let let's lets lemme gimme");

pub static PLAYING: WordSet = WordSet::of(
    "play plays playing place placing put putting submit submitting send sending go goes going \
    goin choose choosing pick picking select selecting take taking make making do doing set lock \
    locking change changing changed switch switching swap replace update updated decided confirm \
    vote opt opting record enter stick",
);

/// After "I" these play a move. Alone, as in "cut at D4", they may describe anyone's.
pub static TACTICS: WordSet = WordSet::of(
    "approach approaching extend extending connect connecting cut cutting invade invading attach \
    attaching jump jumping block blocking defend defending capture capturing answer answering \
    respond responding enclose hane peep atari tenuki drop dropping attack attacking \
    build building save saving protect protecting secure securing guard guarding reduce reducing \
    support supporting claim claiming grab grabbing",
);

/// What can be taken with a move: "I'll take the top left corner with D16".
pub static PLACES: WordSet = WordSet::of(
    "corner side centre center middle edge top bottom upper lower left star hoshi komoku tengen \
    3-3 3-4 4-4 enclosure extension collision",
);

pub static A_MOVE: WordSet = WordSet::of(
    "move moves submission choice pick point stone position coordinate coordinates location spot \
    vote correction selection entry play edit",
);

static LINKING: WordSet = WordSet::of(
    "us my mine our with at on to in is it it's its be will would like want wanna gonna wish \
    instead new final actually rather this that that's here here's time turn round today tonight \
    a am have so then and just again also too well alright right sure yes yeah yep good sorry oops \
    late reply referee secret shall one luck fun everyone everybody all folks gg gl hf regards \
    best running down ahead revised official",
);

/// Interjections, and "please" and "thanks" in other languages.
static ASIDES: WordSet = WordSet::of(
    "lol yolo haha hehe lmao xd ah oh yo hiya yup kk anyway definitely sir mate ref glhf tks tnx thanx \
    tysm tia plis pleas plse bitte danke merci svp stp gracias grazie obrigado obrigada спасибо \
    пожалуйста",
);

/// Anywhere in a message, these put its move in doubt.
static HEDGES: WordSet = WordSet::of(
    "not no nope never nevermind nvm dont cant wont cannot maybe perhaps possibly \
    probably might if unless or either but otherwise wonder wondering thinking considering unsure \
    tentative tentatively kidding joke joking jk ignore disregard scratch forget cancel withdraw \
    resign leave undo wait hold avoid except was were previous last yesterday next tomorrow later \
    bad mistake wrong example suppose try scrap mean meant decide",
);

/// Beside "I'll play D4", these make it a habit, a plan or someone else's words.
pub static CONDITIONS: WordSet = WordSet::of(
    "when whenever once after afterwards before until till soon eventually someday assuming \
    provided depending case usually normally always often sometimes generally ideally typically \
    theory hypothetically dream dreams imagine pretend say says said told tell asked ask wrote \
    thinks quote would could should may nah naw sike psych though although however unless only \
    other another else instead actually oops then according apparently supposedly",
);

/// These open a wish or a sign-off, which says nothing about the move before it.
pub static SIGN_OFFS: WordSet = WordSet::of(
    "have enjoy happy merry wish wishing fingers hope hoping hopefully see cya bye goodnight night \
    talk ttyl sent thanks thank thx cheers sorry apologies gl glhf",
);

/// Phrases that are replaced by one harmless word, as their own words might raise doubt.
pub const PHRASES: &[(&str, &str)] = &[
    ("i think i'll", "i'll"),
    ("i think i will", "i'll"),
    ("i guess i'll", "i'll"),
    ("i'll try", "play"),
    ("let's try", "play"),
    ("final answer", "final"),
    ("count me in", "play"),
];

/// Polite phrases that have no bearing on a move, though their words alone might.
pub const COURTESIES: &[&str] = &[
    "good luck",
    "good morning",
    "good afternoon",
    "good evening",
    "good night",
    "good day",
    "good game",
    "have fun",
    "have a good one",
    "best of luck",
    "all the best",
    "best regards",
    "thank you",
    "all right",
    "as well",
    "for sure",
    "take care",
    "por favor",
    "per favore",
    "s'il vous plaît",
    "s'il vous plait",
    "s'il te plaît",
    "changed my mind",
    "change of plan",
    "change of plans",
];

pub fn fits_a_move(word: &str) -> bool {
    [&SENDER, &PLAYING, &A_MOVE, &LINKING, &ASIDES].iter().any(|class| class.has(word))
        || is_filler(word)
        || is_greeting(word)
}

pub fn is_hedge(word: &str) -> bool {
    HEDGES.has(word) || word.ends_with("n't")
}

pub fn is_condition(word: &str) -> bool {
    CONDITIONS.has(word)
}
