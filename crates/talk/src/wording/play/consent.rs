//! An order from a moderator who plays, while it waits for those whom it could harm.

use super::{amending, changes};
use crate::wording::phrases::{by, list, pings, respite_name, round_name, thread, vote_button};
use crate::wording::{Kind, Message, Text, text};
use game::{Declaration, Motion, Order, ProposedOrder, Table};

/// What follows "proposes to".
fn deed(table: &Table, order: &Order) -> Text {
    let last = round_name(table, table.rounds_played);
    match *order {
        Order::Declare(Declaration::Resign(side)) => text!("declare that {side} resigns", side),
        Order::Declare(Declaration::Tie) => text!("declare a tie"),
        Order::Declare(Declaration::Count) => text!("declare the game counted"),
        Order::Declare(Declaration::Marks) => text!("declare that the marks stand"),
        Order::Declare(Declaration::Void) => text!("declare the game void"),
        Order::Vacate(seat) => text!("vacate {seat}", seat),
        Order::Seat(seat, person) => text!("give {seat} to {person}", seat, person),
        Order::SeatComputer(seat) => text!("give {seat} to the computer", seat),
        Order::Grant(respite) => respite_name(respite),
        Order::Set(ref made) => text!("change to {changes}", changes = changes::listed(made)),
        Order::Resume => text!("end the pause"),
        Order::Undo if table.ending().is_some() => text!("undo the ending"),
        Order::Undo => text!("undo {last}", last),
        Order::Amend(ref corrections) => {
            let changes = corrections.iter().map(|&(seat, play)| {
                text!("**{deed}** for {seat}", deed = amending::deed(play), seat)
            });
            text!("amend {last} to {changes}", last, changes = list(changes))
        }
        Order::Unrate => text!("make the game unrated"),
    }
}

pub fn headline(table: &Table, proposed: &ProposedOrder) -> Text {
    let deed = deed(table, &proposed.order);
    text!("Moderator {who} proposes to {deed}.", who = proposed.by, deed)
}

fn deciders(table: &Table, proposed: &ProposedOrder) -> Text {
    if !table.is_crowd() {
        return pings(proposed.needs.iter().copied());
    }
    let support = table.support(Motion::Order).into_iter();
    list(
        support.map(|it| text!("{needed} of {team}'s players", needed = it.needed, team = it.team)),
    )
}

/// Says whose consent the order waits for, and for how long.
pub fn terms(table: &Table, proposed: &ProposedOrder) -> Text {
    let (who, people) = (proposed.by, deciders(table, proposed));
    let mut text = match table.veterans.contains_key(&who) {
        true => text!("As {who} has played in this game,", who),
        false => text!("As {who} has entered this tournament,", who),
    };
    text.add(match people.is_empty() {
        true => text!("it needs a moderator who isn't playing."),
        false => {
            text!("it needs `!agree` from {people}, or a moderator who isn't playing.", people)
        }
    });
    text.add(match proposed.due {
        Some(_) if table.clock.deadline().is_none() => text!(
            "**It also takes effect once the clock has run again for a round's time**, unless a player says `!disagree` or plays on."
        ),
        Some(due) => text!(
            "**It also takes effect at {due}**, unless a player says `!disagree` or plays on.",
            due = by(due)
        ),
        None if table.is_under_way() => text!(
            "Until then nothing changes. `!disagree` turns it down, and it lapses at the deadline."
        ),
        None => text!("Until then nothing changes. `!disagree` turns it down."),
    });
    text
}

/// The proposed order and its terms, for `status`.
pub fn awaited(table: &Table) -> Option<Text> {
    let proposed = table.proposed_order()?;
    let mut text = headline(table, proposed);
    text.add(terms(table, proposed));
    Some(text.hushed())
}

/// The private warning for each player whom a declaration would harm, as their silence would let it
/// through.
pub fn warning(table: &Table) -> Message {
    let mut text = text!("Game {game}, in {place}:", game = table.id, place = thread(table.id));
    text.add(awaited(table));
    Message::new(Kind::Vote, text).with_buttons(vote_button(table, Motion::Order))
}
