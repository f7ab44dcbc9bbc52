//! What a tournament's thread is told.

use super::standings::title_holder_asked;
use super::{fixture, heading, invitation, join_button, points, standings, venue};
use crate::wording::phrases::{because, bullets, counted, deadline_of, few, list, pings, thread};
use crate::wording::{Kind, Message, Span, Text, text};
use game::club::tournament::{
    CANDIDATES, Event, Format, Order, Outcome, Pairing, Proposal, State, Tournament,
};
use game::time::Time;
use game::{GameId, PersonId, Table};
use rules::Team;

/// The most games that a post lists: as many as a championship's round-robin has.
const MOST_FIXTURES: usize = 36;

/// One post for events that happened together, if any of them is news. `order` comes from
/// [`by_order`].
pub fn post(tournament: &Tournament, events: &[Event], order: Option<Text>) -> Option<Message> {
    let mut text = Text::default();
    for event in events {
        match event {
            Event::RoundBegan | Event::TitleHolderAsked | Event::Finished => {
                text.paragraph(line(tournament, event));
            }
            _ => text.line(line(tournament, event)),
        }
    }
    text.line(order);
    let button = events.iter().find_map(|event| match event {
        Event::Opened => Some("Join"),
        Event::TitleHolderAsked => Some("Defend the title"),
        Event::Left(person) if tournament.vacancy() == Some(*person) => Some("Take their place"),
        _ => None,
    });
    let button = button.map(|label| join_button(tournament.id, label));
    (!text.is_empty()).then(|| Message::new(Kind::Tournament, text).with_buttons(button))
}

pub fn by_order(moderator: PersonId, reason: Option<&str>) -> Text {
    let mut text = text!("By order of moderator {moderator}.", moderator);
    text.add(because(reason));
    text
}

/// The reply to whoever caused the events, outside the tournament's thread. `as_you` is set if the
/// events are about that person alone.
pub fn receipt(tournament: &Tournament, events: &[Event], as_you: bool) -> Message {
    let (id, count) = (tournament.id, count(tournament));
    let text = match events {
        [Event::Entered(_)] if as_you => {
            text!(
                "You have entered tournament {id}. {count} I'll write when your games begin.",
                id,
                count
            )
        }
        [Event::Withdrew(_)] if as_you => text!("You have withdrawn from tournament {id}.", id),
        [Event::Left(_)] if as_you => {
            text!("You have left tournament {id}, and any unfinished games with it.", id)
        }
        _ => {
            let mut text = text!("Tournament {id}:", id);
            events.iter().for_each(|event| text.add(line(tournament, event).hushed()));
            text
        }
    };
    let mut linked = text.clone();
    linked.add(text!("See {place}.", place = venue(id)));
    Message { without_link: Some(text), ..Message::new(Kind::Tournament, linked) }
}

fn line(tournament: &Tournament, event: &Event) -> Text {
    let id = tournament.id;
    // When several people are added at once, only the last line gives the count.
    let is_followed = |who| {
        tournament.state == State::Entries
            && tournament.entrants.last().is_some_and(|it| it.person != who)
    };
    match *event {
        Event::Opened => invitation(tournament),
        Event::Entered(who) if tournament.title_holder == Some(who) => {
            text!("{who} will defend the title.", who)
        }
        Event::Entered(who) if is_followed(who) => text!("{who} has entered.", who),
        Event::Entered(who) => text!("{who} has entered. {count}", who, count = count(tournament)),
        Event::Withdrew(who) => {
            text!("{who} has withdrawn. {count}", who, count = count(tournament))
        }
        Event::Started => text!("Entries have closed, and play begins."),
        Event::LeftOut(ref people) if tournament.terms.format == Format::Mixer => text!(
            "A mixer needs even teams, so there is no place this time for {people}.",
            people = pings(people.iter().copied())
        ),
        Event::Proposed(ref proposal) => proposed(tournament, proposal),
        Event::Agreed { person, ref awaits } => {
            let mut text = text!("{person} agrees.", person);
            let others = few(awaits.iter().copied());
            text.add((!awaits.is_empty()).then(|| text!("It still needs {others}.", others)));
            text
        }
        Event::TurnedDown(who) => text!("{who} turns down the proposal.", who),
        Event::Restored(saved) => restored(tournament, saved),
        Event::TooFewEntered => text!(
            "Entries have closed with too few to play, so the tournament is cancelled. {entrants}",
            entrants = pings(tournament.entrants.iter().map(|it| it.person))
        ),
        Event::LeftOut(ref people) => text!(
            "The {CANDIDATES} highest-rated entrants play, so there is no place this time for {people}.",
            CANDIDATES,
            people = pings(people.iter().copied())
        ),
        Event::RoundBegan => round_began(tournament),
        Event::GamesFor(_) | Event::Stray(_) => Text::default(),
        Event::Result(game) => tournament.pairing(game).map(|it| result(game, it)).into(),
        Event::Reopened { game, pairings_stand } => {
            let mut text = text!("Game {game}'s result has been taken back.", game);
            text.add(pairings_stand.then_some(PAIRINGS_STAND));
            text
        }
        Event::Left(who) if tournament.title_holder == Some(who) => {
            text!("{who} has left, and gives up the title.", who)
        }
        Event::Left(who) => {
            let mut text = text!("{who} has left.", who);
            text.add((tournament.vacancy() == Some(who)).then(|| {
                text!("They never moved, so anyone can take their place with `!tournament join {id}`.", id)
            }));
            text.add(title_holder_asked(tournament, Span::Name));
            text
        }
        Event::Returned(who) if tournament.terms.format == Format::Mixer => {
            text!("{who} is back, and has their seats again.", who)
        }
        Event::Returned(who) if tournament.games_of(who).all(|it| !it.is_over()) => {
            text!("{who} is back.", who)
        }
        Event::Returned(who) => text!(
            "{who} is back. What they forfeited stands, unless a moderator says `!undo` in that game.",
            who
        ),
        Event::Replaced { old, new, ref dropped } => {
            let (mut text, games) =
                (text!("{new} takes the place of {old}.", new, old), list(dropped.clone()));
            text.add(match dropped.len() {
                0 => Text::default(),
                1 => text!("Game {games} no longer counts, and is played afresh.", games),
                _ => text!("Games {games} no longer count, and are played afresh.", games),
            });
            text
        }
        Event::TitleHolderAsked => title_holder_asked(tournament, Span::Ping).unwrap_or_default(),
        Event::TitleHolderAnswered(who) => text!("{who} will defend the title.", who),
        Event::Finished => {
            let mut text = verdict(tournament);
            text.paragraph(standings::tables(tournament));
            text
        }
        Event::Cancelled => {
            let mut text = text!("The tournament is cancelled.");
            text.add((!tournament.pairings.is_empty()).then_some(
                "Its unfinished games are void, and the finished ones keep their results.",
            ));
            text
        }
    }
}

fn proposed(tournament: &Tournament, proposal: &Proposal) -> Text {
    let deed = match proposal.order {
        Order::Add(ref people) => text!("add {people}", people = few(people.iter().copied())),
        Order::Remove(ref people) => text!("remove {people}", people = few(people.iter().copied())),
        Order::Replace { old, new } => text!("give {new} the place of {old}", new, old),
        Order::Start => text!("start the tournament"),
        Order::Cancel => text!("cancel the tournament"),
    };
    text!(
        "Moderator {who} proposes to {deed}. As {who} has entered, it needs `!tournament agree {id}` from {people}, or a moderator who isn't playing. `!tournament disagree {id}` turns it down, and it lapses at {end}.",
        who = proposal.by,
        deed,
        id = tournament.id,
        people = few(proposal.awaits.iter().copied().map(Span::Ping)),
        end = Span::Date(proposal.lapses)
    )
}

fn restored(tournament: &Tournament, saved: Time) -> Text {
    text!(
        "My host has put tournament {id} back as it was at {date}. Any games that I opened for it after that are lost, with their moves, and will start afresh. If you entered or left since then, check `!standings {id}`.",
        id = tournament.id,
        date = Span::Date(saved)
    )
}

/// What the tournament's thread is told of an event, as a private message for an entrant.
pub fn letter(tournament: &Tournament, event: &Event) -> Message {
    Message::new(Kind::Tournament, line(tournament, event).hushed())
}

/// Tells the tournament's thread that a game has paused, as the round waits for that game.
pub fn game_paused(table: &Table) -> Message {
    let mut text = text!("Game {game}, in {place}:", game = table.id, place = thread(table.id));
    text.add(deadline_of(table, "its round"));
    Message::new(Kind::Tournament, text)
}

const PAIRINGS_STAND: &str =
    "That changes the standings, and not the pairings that were made since.";

pub fn in_reopened_game(tournament: &Tournament, pairings_stand: bool) -> Message {
    let mut text = text!("The old result no longer counts in tournament {id}.", id = tournament.id);
    text.add(pairings_stand.then_some(PAIRINGS_STAND));
    Message::new(Kind::Tournament, text)
}

pub fn in_dropped_game(tournament: &Tournament) -> Message {
    let text = text!(
        "This game no longer counts in tournament {id}, as one of its players was replaced.",
        id = tournament.id
    );
    Message::new(Kind::Tournament, text)
}

fn count(tournament: &Tournament) -> Text {
    let (n, all) = (tournament.candidates().len(), tournament.terms.entrants);
    match (tournament.state, tournament.terms.format) {
        (State::Entries, Format::Championship) => text!("The list now has {n}.", n),
        (State::Entries, _) => text!("That makes {n} of {all}.", n, all),
        _ => text!("It is full, so play begins."),
    }
}

fn round_began(tournament: &Tournament) -> Text {
    let (heading, round, rounds) = (heading(tournament), tournament.round, tournament.terms.length);
    let games = Vec::from_iter(tournament.pairings.iter().filter(|it| it.round == round));
    let mut text = match tournament.terms.format {
        Format::Swiss => text!("**Round {round} of {rounds} has begun.**", round, rounds),
        _ if round > 1 => text!("**The match for the title has begun.**"),
        _ => text!(
            "**{heading} has begun**, with {games}.",
            heading,
            games = counted(games.len(), "game")
        ),
    };
    text.add("Black is named first.");
    let fixtures = Vec::from_iter(games.into_iter().filter_map(fixture));
    text.line(bullets(fixtures.into_iter(), MOST_FIXTURES));
    let bye = tournament.byes.iter().find(|&&(when, _)| when == round);
    text.line(bye.map(|&(_, who)| text!("- {who} has the bye, which is 1 point.", who)));
    text
}

fn result(game: GameId, pairing: &Pairing) -> Text {
    let side = |team: Team| match list(pairing.scorers_on(team)) {
        nobody if nobody.is_empty() => team.into(),
        names => names,
    };
    let sides = |winner: Team| (side(winner), side(winner.other()));
    let mut text = match pairing.outcome {
        Some(Outcome::Won(team)) => {
            let (winner, loser) = sides(team);
            text!("Game {game}: {winner} beat {loser}.", game, winner, loser)
        }
        Some(Outcome::WonByForfeit(team)) => {
            let (winner, loser) = sides(team);
            text!("Game {game}: {winner} beat {loser} by forfeit.", game, winner, loser)
        }
        Some(Outcome::Tie) => {
            let all = Team::BOTH.into_iter().flat_map(|team| pairing.scorers_on(team));
            text!("Game {game}: {all} tied.", game, all = list(all))
        }
        Some(Outcome::Void) => return text!("Game {game} is void, so nobody scores for it.", game),
        None => return Text::default(),
    };
    if !pairing.walked_out.is_empty() {
        let who = list(pairing.walked_out.iter().copied());
        text.add(text!("{who} had no seat at its end, and scored nothing.", who));
    }
    text
}

fn verdict(tournament: &Tournament) -> Text {
    let (terms, winners) = (&tournament.terms, tournament.winners());
    let mut text = text!("**{heading} is over.**", heading = heading(tournament));
    if terms.format == Format::Swiss && tournament.round < terms.length {
        text.add("It ends early, as no new pairing is left for those who are still in.");
    }
    let best = points(tournament.standings().lines.first().map(|it| it.points).unwrap_or_default());
    let (who, game) = (pings(winners.iter().copied()), terms.game.rules.in_a_sentence());
    text.add(match (terms.format, &winners[..]) {
        (_, []) => text!("It has no winner."),
        (Format::Championship, &[winner]) if tournament.title_holder == Some(winner) => {
            text!("{who} wins this championship of {game}, and keeps the title.", who, game)
        }
        (Format::Championship, _) => {
            text!("{who} wins this championship of {game}, and takes the title.", who, game)
        }
        (_, [_]) => text!("{who} wins, with {best}.", who, best),
        _ => text!(
            "{who} share first place, with {best} each.",
            who = few(winners.into_iter().map(Span::Ping)),
            best
        ),
    });
    if let (Some(title_holder), None, [_]) =
        (tournament.title_holder, tournament.title_standings(), tournament.winners().as_slice())
    {
        text.add(text!("{title_holder} didn't defend the title.", title_holder));
    }
    text
}
