//! The strict reader: finds a message's move only if there is no doubt of it. The sender may still
//! be asked about whatever it rejects, so it errs towards rejecting.

mod clause;
mod lexicon;
mod tokens;

pub use lexicon::{fits_a_move, is_condition, is_hedge};

use super::words::filler::{is_filler, is_greeting};
use super::words::{as_point, is_listed};
use super::{Doubt, Problem};
use clause::{Clause, comments};
use game::{GameId, SentMove};
use lexicon::{CONDITIONS, PLAYING, SENDER, SIGN_OFFS, TACTICS};
use rules::{Move, Point, PointError};
use tokens::{Token, starts_with, tokens, words};

/// Signs that ask, say no, or show scorn.
const DOUBTFUL_SIGNS: &str = "? ¿ ❓ ❔ :question: ~~ ❌ ❎ ✖ 🚫 ⛔ 🛑 🙅 :x: :no_ \
    👎 🤮 🤢 💩 🤡 🙄 😒 🤦 😡 😠 🗑 :-1: :thumbsdown: :poop: :clown :facepalm: :roll_eyes: :face_vomiting:";
/// Before a point, these say that it is the move to be replaced.
const REPLACING: &str =
    "instead of,rather than,in place of,not,from,forget,scrap,scratch,ignore,cancel,withdraw";
/// After a move, these start a reason.
const REASONS: &str = "so since as to cause cuz coz bc";
pub(super) const SLANG: &str = "M8 L8 H8 B4 N1 O7";

/// The game that a message names, and its move.
pub fn read(text: &str) -> (Option<GameId>, Result<SentMove, Problem>) {
    let tokens = tokens(text);
    match only(&tokens, |token| if let Token::Game(game) = token { Some(*game) } else { None }) {
        Ok(game) => (game, sent_move(text, tokens)),
        Err(()) => (None, Err(Problem::SeveralGames)),
    }
}

fn sent_move(text: &str, mut tokens: Vec<Token>) -> Result<SentMove, Problem> {
    let (replaces, aims_at) = (take_replaced(&mut tokens), take_target(&mut tokens));
    // "Could you put my stone on D4, please?" is a request, and not a question.
    let is_request = take_request(&mut tokens) && text.matches('?').count() == 1;
    let text = if is_request { text.trim_end().trim_end_matches('?') } else { text };
    let several = |()| Problem::Move(Doubt::Several);
    let play = only(&tokens, |it| if let Token::Move(play) = it { Some(*play) } else { None });
    let Some(play) = play.map_err(several)? else { return Err(no_move(&tokens)) };
    let seat = only(&tokens, |it| if let Token::Seat(seat) = it { Some(*seat) } else { None });
    let round = only(&tokens, |it| if let Token::Round(round) = it { Some(*round) } else { None });
    let (seat, round) = (seat.map_err(several)?, round.map_err(several)?);

    let hides_a_point =
        |word: &str| word.split(['/', '-', '.', ',']).any(|it| as_point(it).is_some());
    let is_slang = || {
        let name = play.map(|it| it.to_string()).unwrap_or_default();
        is_listed(SLANG, &name) && !text.contains(&name)
    };
    if DOUBTFUL_SIGNS.split(' ').any(|sign| text.contains(sign))
        || words(&tokens).any(|word| is_hedge(word) || hides_a_point(word))
        || !tokens.split(|it| *it == Token::LineEnd).all(|line| is_plain(line, is_slang()))
    {
        return Err(Problem::Move(Doubt::Unsure));
    }
    let play = play.map_err(|error| Problem::Move(Doubt::Point(error)))?;
    let exact = !is_request
        && (seat, replaces) == (None, None)
        && words(&tokens).all(|it| is_filler(it) || is_greeting(it) || it == "move");
    Ok(SentMove { play, seat, round, replaces, aims_at, exact })
}

/// Of two moves, takes out the one that the other replaces: "D5, not C3", "change C3 to D5".
fn take_replaced(tokens: &mut Vec<Token>) -> Option<Move> {
    let places: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].is_move()).collect();
    let [first, second] = places[..] else { return None };
    if tokens[first] == tokens[second] {
        return None;
    }
    let marked = |at: usize| {
        let starts = REPLACING.split(',').filter_map(|phrase| {
            let start = at.checked_sub(phrase.split(' ').count())?;
            // "D5 from C3" describes a jump, and replaces nothing.
            (starts_with(&tokens[start..], phrase) && (phrase != "from" || at == first))
                .then_some(start)
        });
        starts.min().map(|start| (start, at))
    };
    let verb = tokens[..first].last().and_then(Token::word).unwrap_or_default();
    let is_swapped = match &tokens[first + 1..second] {
        [Token::Word(link)] if link == "to" => true,
        [Token::Word(link)] => {
            is_listed("with for", link) && is_listed("replace swap switch change", verb)
        }
        _ => false,
    };
    let (start, at) = marked(first).or(marked(second)).or(is_swapped.then_some((first, first)))?;
    let Token::Move(Ok(old)) = tokens[at] else { return None };
    tokens.drain(start..=at);
    Some(old)
}

/// Of two points, takes out the one that the move is aimed at: "D4 to attack K10".
fn take_target(tokens: &mut [Token]) -> Option<Point> {
    let places: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].is_move()).collect();
    let [first, second] = places[..] else { return None };
    let Token::Move(Ok(Move::Play(target))) = tokens[second] else { return None };
    let is_aim = |word: &str| TACTICS.has(word) || is_listed("because near against", word);
    if tokens[first] == tokens[second] || !words(&tokens[first..second]).any(is_aim) {
        return None;
    }
    tokens[second] = Token::Word("it".to_owned());
    Some(target)
}

/// Takes the "could you" off a request that says "please", or is about "my" move.
fn take_request(tokens: &mut Vec<Token>) -> bool {
    let opens = ["can you", "could you", "would you"].iter().any(|it| starts_with(tokens, it));
    let has_verb =
        words(tokens).skip(2).find(|it| !is_filler(it)).is_some_and(|it| PLAYING.has(it));
    let is_request =
        opens && has_verb && words(tokens).any(|word| is_listed("please pls plz my me", word));
    if is_request {
        tokens.drain(..2);
    }
    is_request
}

/// Whether a line really plays the move that it names.
///
/// Earlier sentences, and a reason after "because", may say anything. From the move's sentence on,
/// each other clause must be known to be harmless, or be a sign-off. An explicit move, such as
/// "I'll play D4", may also have a lead-in, a reason, or a remark about the sender.
fn is_plain(line: &[Token], is_slang: bool) -> bool {
    let Some(first) = line.iter().position(Token::is_move) else { return true };
    let start = line[..first].iter().rposition(|it| *it == Token::Stop).map_or(0, |stop| stop + 1);
    let reason = line[first..].iter().position(|it| it.word() == Some("because"));
    let near = &line[start..reason.map_or(line.len(), |length| first + length)];

    let (mut leading, mut trailing, mut is_declared) = (Vec::new(), Vec::new(), None);
    for tokens in near.split(Token::ends_a_clause) {
        let Some(at) = tokens.iter().position(Token::is_move) else {
            let side = if is_declared.is_none() { &mut leading } else { &mut trailing };
            side.push(words(tokens).collect::<Vec<_>>());
            continue;
        };
        let (mut before, mut after): (Vec<_>, Vec<_>) =
            (words(&tokens[..at]).collect(), words(&tokens[at..]).collect());
        let is_pass = tokens[at] == Token::Move(Ok(Move::Pass));
        let is_connective = |word: &&str| {
            (is_listed(REASONS, word) || *word == "and") && !(is_pass && *word == "to")
        };
        let tail = after.split_off(after.iter().position(is_connective).unwrap_or(after.len()));
        if let Some(head) =
            before.windows(2).rposition(|it| is_listed("and so", it[0]) && SENDER.has(it[1]))
        {
            leading.push(before.drain(..head).collect());
        }
        let clause = Clause { before, after, is_pass, is_slang };
        if !clause.plays_the_move() {
            return false;
        }
        // A purpose shows that the point is meant as a move: "D4 to build a side".
        let has_purpose = matches!(tail[..], ["to", verb, ..] if TACTICS.has(verb));
        is_declared = Some(clause.declares_the_move() || has_purpose);
        trailing.push(tail);
    }
    let is_declared = is_declared == Some(true);
    let goes_on = |words: &[&str]| match *words {
        ["and", word, ..] | [word, ..] => {
            SENDER.has(word) || is_listed(REASONS, word) || TACTICS.has(word)
        }
        [] => true,
    };
    leading.iter().all(|words| is_aside(words, is_declared))
        && trailing
            .iter()
            .all(|words| *words != ["right"] && is_aside(words, is_declared && goes_on(words)))
}

/// Whether a clause leaves the meaning of the move beside it unchanged. With `is_free`, it may have
/// any words but conditions.
fn is_aside(words: &[&str], is_free: bool) -> bool {
    let is_harmless = words.iter().all(|word| fits_a_move(word)) && !comments(words);
    let signs_off =
        words.iter().find(|word| **word != "and").is_some_and(|word| SIGN_OFFS.has(word));
    is_harmless || (is_free || signs_off) && !words.iter().any(|word| CONDITIONS.has(word))
}

/// Tells a botched point, such as `4-4` or `D4.5`, from words with no move in them.
fn no_move(tokens: &[Token]) -> Problem {
    let botched = |word: &str| word.len() <= 8 && word.bytes().any(|byte| byte.is_ascii_digit());
    let mut rest = words(tokens).filter(|word| !fits_a_move(word)).peekable();
    if rest.peek().is_some() && rest.all(botched) {
        return Problem::Move(Doubt::Point(PointError::Malformed));
    }
    Problem::Unknown { like: None }
}

/// The value that some tokens have, if they all agree.
fn only<T: PartialEq>(
    tokens: &[Token],
    value: impl Fn(&Token) -> Option<T>,
) -> Result<Option<T>, ()> {
    let mut values = tokens.iter().filter_map(value);
    let first = values.next();
    if values.all(|other| Some(other) == first) { Ok(first) } else { Err(()) }
}
