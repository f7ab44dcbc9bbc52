//! Why a tournament's command was turned down, and what to do instead.

use super::{heading, rank, ranks};
use crate::wording::phrases::{counted, either, own};
use crate::wording::{Span, Text, text};
use game::club::tournament::{Format, Refusal, State, Terms, TermsError, Tournament};
use game::{PersonId, TournamentId};

/// `asker` sent the command. A refused command stores nothing, so the people whom it `mentioned`
/// may have no stored id, and are quoted by name.
pub fn explain(
    tournament: &Tournament,
    refusal: Refusal,
    asker: PersonId,
    mentioned: &[(PersonId, &str)],
) -> Text {
    let (id, terms) = (tournament.id, &tournament.terms);
    let is = |who: PersonId| match mentioned.iter().find(|&&(it, _)| it == who && it != asker) {
        Some((_, name)) => text!("{name} is", name = Span::quoted(name)),
        None => text!("You are"),
    };
    match refusal {
        Refusal::HasStarted => {
            text!("Tournament {id} has already started. `!standings {id}` shows how it stands.", id)
        }
        Refusal::HasEnded if tournament.state == State::Cancelled => {
            text!("Tournament {id} was cancelled. `!tournaments` shows what else there is.", id)
        }
        Refusal::HasEnded => {
            text!("Tournament {id} is over. `!tournaments` shows what else there is.", id)
        }
        Refusal::Full => {
            text!("Tournament {id} is full. `!tournaments` shows what else there is.", id)
        }
        Refusal::AlreadyIn(who) => text!("{who} already in tournament {id}.", who = is(who), id),
        Refusal::NotIn(who) => text!("{who} not in tournament {id}.", who = is(who), id),
        Refusal::Rank(who, rating) => text!(
            "{who} rated {rating} in {game}, which counts as {rank}, and tournament {id} is for {ranks}. If that rank is wrong, `!help rank` says how to set it.",
            who = is(who),
            rating,
            rank = rank(rating),
            game = terms.game.rules.in_a_sentence(),
            id,
            ranks = ranks(terms)
        ),
        Refusal::Entrants(format, entered) => text!(
            "A {format} takes {needs} entrants, and tournament {id} has {entered}. Wait for more, or close it with `!tournament cancel {id}`.",
            format = super::format_name(format),
            needs = format.entrants(),
            id,
            entered
        ),
        Refusal::HasLeft => {
            text!("You have left tournament {id}, so only a moderator can bring you back.", id)
        }
        Refusal::WasForgotten(who) => text!(
            "{who} out of tournament {id} for good, after `>forget me`. `!tournaments` shows what else there is.",
            who = is(who),
            id
        ),
        Refusal::NeedsModerator => text!(
            "Tournament {id} was reopened after its end, so only a moderator can give out its places. Ask one to `!tournament add` you.",
            id
        ),
        Refusal::OtherTeam(who, game) => text!(
            "{who} tied to the other team in game {game}, and so can't take that place.",
            who = is(who),
            game
        ),
        Refusal::HasMoved(who) => text!(
            "{who} has moved in tournament {id}, so nobody can take their place. If they have gone, `!tournament remove {id}` and a mention forfeits their games.",
            who,
            id
        ),
        Refusal::NothingToTakeOver if tournament.state == State::Entries => text!(
            "Tournament {id} hasn't started, so there is no place to take over. People can still `!tournament join {id}` and `!tournament leave {id}`.",
            id
        ),
        Refusal::NothingToTakeOver => {
            text!("That place in tournament {id} has no games left for anyone to take over.", id)
        }
        Refusal::IsTitleHolder(who) => {
            text!("{who} holds the title, so can't change places with anyone.", who)
        }
        Refusal::NothingProposed => {
            text!(
                "Nothing is proposed in tournament {id}. `!standings {id}` shows how it stands.",
                id
            )
        }
        Refusal::NotAwaited => {
            text!("The proposal in tournament {id} doesn't wait for a word from you.", id)
        }
    }
}

pub fn was_cancelled(id: TournamentId) -> Text {
    text!(
        "Tournament {id} was cancelled, so its games stay as they ended. `!new` opens another game.",
        id
    )
}

pub fn title_has_moved_on(id: TournamentId, newer: &Tournament) -> Text {
    text!(
        "That would reopen tournament {id}, and {newer} is now for the same title. Its results can't change until that is over or cancelled.",
        id,
        newer = heading(newer)
    )
}

pub fn bad_terms(error: &TermsError) -> Text {
    text!("I can't open that tournament: {cause}.", cause = own(error))
}

/// `why` is the platform's own sentences.
pub fn cannot_open(why: &str) -> Text {
    text!("I can't open that tournament. {why}", why = own(why))
}

/// The forum's rate limit leaves `room` for only that many more games.
pub fn no_room(terms: &Terms, room: usize) -> Text {
    let mut text = text!(
        "I can't open that tournament. It would have {games} going at once, and the forum's limit on my requests leaves room for {room}.",
        games = counted(terms.games_at_once(terms.entrants), "game"),
        room
    );
    let fits =
        |&entrants: &usize| terms.format.takes(entrants) && terms.games_at_once(entrants) <= room;
    text.add(match (terms.format, (0..terms.entrants).rfind(fits)) {
        (Format::Match, _) if room > 0 => text!("It would fit with `games={room}`.", room),
        (_, Some(entrants)) => text!("It would fit with `entrants={entrants}`.", entrants),
        _ => text!("Try slower games, or wait until some have ended."),
    });
    text
}

pub fn too_many(most: u32) -> Text {
    text!(
        "There are already {most} tournaments here, which is my limit. Wait for one to end, or close one with `!tournament cancel` and its number.",
        most
    )
}

pub fn title_is_at_stake(other: &Tournament) -> Text {
    text!(
        "{other} is already for the title in {game}. Wait until it is over, or close it with `!tournament cancel {id}`.",
        other = heading(other),
        game = other.terms.game.rules.in_a_sentence(),
        id = other.id
    )
}

pub fn no_such(id: TournamentId) -> Text {
    text!("I know of no tournament {id} here. `!tournaments` lists them.", id)
}

pub fn none_yet() -> Text {
    text!(
        "There has been no tournament here yet. A moderator can open one, as with `!tournament new round-robin`."
    )
}

pub fn none_fits() -> Text {
    text!("No tournament here is at a stage for that. `!tournaments` lists them.")
}

pub fn in_none() -> Text {
    text!("You aren't in any tournament.")
}

/// `verb` is the command's words before the number.
pub fn which(verb: &'static str, ids: &[TournamentId]) -> Text {
    let commands = ids.iter().map(|&id| text!("`!{verb} {id}`", verb, id));
    text!("Which tournament? Say {commands}.", commands = either(commands))
}
