//! What a tournament's players are told in private.

use super::standings::title_holder_asked;
use super::{heading, join_button, venue};
use crate::wording::phrases::{example_point, list, mover, thread};
use crate::wording::{Envelope, Kind, Lane, Message, Private, Span, Text, text};
use game::club::tournament::{Format, Pairing, Tournament};
use game::{PersonId, Settings};

/// One letter for all of someone's new games, in place of a welcome to each.
/// `caveat` is what else a new player needs to know on this platform.
pub fn games(tournament: &Tournament, person: PersonId, caveat: &'static str) -> Private {
    let (heading, terms, round) = (heading(tournament), &tournament.terms, tournament.round);
    let place = venue(tournament.id);
    let mut text = match terms.format {
        Format::Swiss => text!("**{heading}, round {round}**, in {place}.", heading, round, place),
        _ if round > 1 => {
            text!("**{heading}, the match for the title**, in {place}.", heading, place)
        }
        _ => text!("**{heading}**, in {place}.", heading, place),
    };
    let own = tournament.games_of(person).filter(|it| it.round == round && !it.is_over());
    let own = Vec::from_iter(own.filter_map(|it| it.game.zip(line(it, person, &terms.game))));
    let first = own.first().map(|&(game, _)| game);
    text.add(match own.len() {
        0 if tournament.byes.contains(&(round, person)) => "You have the bye, which is 1 point.",
        0 => "You have no game to play in this round.",
        1 => "Your game is open:",
        _ => "Your games are open:",
    });
    own.into_iter().for_each(|(_, line)| text.line(line));

    let is_their_first = tournament.games_of(person).all(|it| it.round == round);
    if let (Some(game), true) = (first, is_their_first) {
        let point = example_point(terms.game.size);
        text.paragraph(match terms.game.rules.has_secret_moves() {
            true => text!("Each round, send me the game and a point here, such as `>#{game} {point}`. It stays secret until the deadline, and you can change it by sending another.", game, point),
            false => text!("On your turn, say `!move` and a point in the game's thread. Or send me the game and the point here, such as `>#{game} {point}`.", game, point),
        });
        text.add(text!("`>games` shows where you have to move."));
        text.add(caveat);
    }
    let instead = text!(
        "{who}, I can't write to you in private. Your games are listed in {place}.",
        who = Span::Ping(person),
        place = venue(tournament.id)
    );
    let otherwise = first.map(|game| (game, Message::new(Kind::Trouble, instead)));
    Private { reader: person, message: Message::new(Kind::Started, text), otherwise }
}

fn line(pairing: &Pairing, person: PersonId, settings: &Settings) -> Option<Text> {
    let (game, team) = (pairing.game?, pairing.team_of(person)?);
    let &seat = settings.seats.get(pairing.people().position(|it| it == person)?)?;
    let mates = Vec::from_iter(pairing.teams[team].iter().copied().filter(|&it| it != person));
    let (seat, place, rival) =
        (mover(seat), thread(game), list(pairing.rivals(person).iter().copied()));
    Some(match mates.is_empty() {
        true => {
            text!("- Game {game}: {seat} against {rival}, in {place}", game, seat, rival, place)
        }
        false => text!(
            "- Game {game}: {seat} with {mates}, in {place}",
            game,
            seat,
            mates = list(mates),
            place
        ),
    })
}

/// Asks the title holder to defend the title.
pub fn summons(tournament: &Tournament) -> Option<Envelope> {
    let mut text = text!("**{heading}**:", heading = heading(tournament));
    text.add(title_holder_asked(tournament, Span::Name)?);
    let button = join_button(tournament.id, "Defend the title");
    let message = Message::new(Kind::Tournament, text).with_buttons([button]);
    Some(Envelope::new(Lane::Person(tournament.title_holder?), message))
}
