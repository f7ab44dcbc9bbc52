//! What a game's thread is told.

use super::phrases::{
    button, list, motion, period, picture, pings, points, quote, roster, scene, standstill,
    tallies, team, timing, turn, unit, vote_button, vote_buttons,
};
use super::seating::{
    lobby, lobby_buttons, offer_button, on_offer, seats_left, substituted, summary,
};
use super::{Button, Kind, Message, Span, Text, Tone, ending, round, text};
use crate::game::{
    Declaration, Delay, Hold, Holder, Motion, News, Opening, Order, PersonId, Room, Stage, Table,
};
use crate::render::Overlay;
use crate::rules::{Move, Seat};

/// What happened, in a sentence. It starts the announcement, and is the line in the log.
pub fn headline(table: &Table, news: &News) -> Option<Text> {
    Some(match news {
        News::RepetitionWarning { .. } | News::OnOffer(_) => return None,
        News::LobbyOpened => text!("{} opened the lobby.", table.opener),
        News::RoundOpened { why: Opening::Start, .. } => {
            let seated = table
                .chairs
                .iter()
                .filter_map(|it| Some(text!("{} as {}", it.holder.person()?, it.seat)));
            text!("Play began, with {}.", list(seated))
        }
        News::RoundOpened { why: Opening::Continued, .. } => text!("Everyone agreed to play on."),
        News::RoundOpened { why: Opening::Resumed, .. } => {
            text!("The count wasn't agreed in time, so play resumes.")
        }
        News::RoundOpened { why: Opening::Undone, .. } => return None,
        News::Resolved { round, .. } => {
            let moves = round.asked.iter().map(|chair| match round.move_of(chair.seat) {
                Some(play) => text!("{} {}", chair.seat, play),
                None => text!("{} missed", chair.seat),
            });
            let name = if table.is_classic() { "Move" } else { "Round" };
            text!("{} {}: {}.", name, round.number, list(moves))
        }
        News::CountingOpened(repeat) => ending::stopped(table, *repeat),
        News::Ended(ending) => text!("The game ended. {}", ending::result(table, ending)),
        News::Joined { seat, holder, displaced } => joined(*seat, *holder, *displaced)?,
        News::Left { seat, person, willingly: true } => text!("{} left {}.", *person, *seat),
        News::Left { seat, person, .. } => {
            text!("{} no longer plays {}.", Span::Ping(*person), *seat)
        }
        News::Locked { seat, person, play } => {
            let round = table.round_number();
            text!(
                "{} locked **{}** for {} in round {}, as its substitute.",
                *person,
                *play,
                *seat,
                round
            )
        }
        News::Voted { person, motion: it } => text!("{} votes to {}.", *person, motion(*it)),
        News::Unvoted { person, motions } => {
            text!("{} no longer votes to {}.", *person, list(motions.iter().copied().map(motion)))
        }
        News::VotesCleared => text!("The seats changed, so all votes are cleared."),
        News::Marked { person, dead, points: marked, .. } => {
            text!("{} marked {} {}.", *person, points(marked), if *dead { "dead" } else { "alive" })
        }
        News::CountingLapsed => {
            text!("Time ran out before everyone had agreed, so any marks are dropped.")
        }
        News::RefereeNeeded => {
            text!("The count wasn't agreed a second time, so I have called a referee.")
        }
        News::Ordered { by, order } => ordered(table, *by, *order),
        News::Undone { round: Some(round) } => {
            text!(
                "That takes back {} {}, with any moves, votes and marks since.",
                unit(table),
                *round
            )
        }
        News::Undone { round: None } => text!("That takes back the ending."),
        News::Restored(saved) => {
            text!(
                "My host has restored a backup from {}. Anything that I posted after that is undone.",
                Span::Date(*saved)
            )
        }
        News::DeadlineMoved(why) => delayed(why)?,
        News::Held(Hold::Vacation(person)) => text!("{} is on vacation.", *person),
        News::Held(_) => return None,
        News::Released(Hold::Vacation(person)) => {
            text!("The game no longer waits for {}'s vacation.", *person)
        }
        News::Released(Hold::Thread) => text!("I can use the game's thread again."),
        News::Released(_) => text!("The pause is over."),
    })
}

fn joined(seat: Seat, holder: Holder, displaced: Option<PersonId>) -> Option<Text> {
    let instead = displaced.map(|other| text!(", in place of {}", Span::Ping(other)));
    Some(match holder {
        Holder::Substitute(person) => {
            text!("{} is the substitute for {}{}.", person, seat, instead)
        }
        holder => text!("{} takes {}{}.", holder.person()?, seat, instead),
    })
}

fn ordered(table: &Table, by: PersonId, order: Order) -> Text {
    let act = match order {
        Order::Declare(Declaration::Resign(side)) => text!("declared that {} resigns", team(side)),
        Order::Declare(Declaration::Tie) => text!("declared a tie"),
        Order::Declare(Declaration::Count) => text!("declared the game counted"),
        Order::Declare(Declaration::Void) => text!("declared the game void"),
        Order::Vacate(seat) => text!("vacated {}", seat),
        Order::Seat(seat, person) => text!("gave {} to {}", seat, person),
        Order::Extend(length) => text!("extended the deadline by {}", period(length)),
        Order::Pause(length) => text!("paused the game for {}", period(length)),
        Order::Resume => text!("resumed the game"),
        Order::Undo => text!("ordered an undo"),
    };
    let as_opener = table.stage() == Stage::Lobby && by == table.opener;
    text!("{}{} {}.", if as_opener { "" } else { "Moderator " }, by, act)
}

fn delayed(why: &Delay) -> Option<Text> {
    Some(match why {
        Delay::Extended => return None,
        Delay::Early => text!("Every seat that can move has moved, so the deadline comes forward."),
        Delay::Grace(people) => {
            let who = pings(people.iter().copied());
            text!("{} missed the deadline and spent a grace, so the round is extended, once.", who)
        }
        Delay::Outage(lost) => {
            let lost = period(*lost);
            text!(
                "I was out of reach for {}, so the deadline has moved. Moves sent meanwhile count.",
                lost
            )
        }
        Delay::LatePost => {
            text!("The round's post went out late, so the round is timed from there.")
        }
    })
}

/// `reason` is what a moderator gave for an order.
pub fn announce(table: &Table, news: &News, reason: Option<&str>) -> Message {
    let mut text = headline(table, news).unwrap_or_default();
    let (kind, rest, buttons) = match news {
        News::LobbyOpened => return lobby(table),
        News::RoundOpened { why, .. } => return opened(table, *why, text),
        News::Resolved { round, .. } => return round::post(table, round),
        News::RepetitionWarning { many_passed } => return round::warning(table, *many_passed),
        News::CountingOpened(repeat) => return ending::counting(table, *repeat),
        News::Ended(ending) => return ending::game_over(table, ending),
        News::Marked { cleared, .. } => return marked(table, text, *cleared),

        News::Joined { .. } | News::Left { .. } if table.stage() == Stage::Lobby => {
            (Kind::Lobby, seats_left(table), lobby_buttons(table))
        }
        News::Joined { seat, holder: Holder::Substitute(_), .. } => {
            (Kind::Seat, substituted(table, *seat), Vec::new())
        }
        News::Joined { .. } | News::Left { .. } => (Kind::Seat, Text::default(), Vec::new()),
        News::OnOffer(seat) => (Kind::Seat, on_offer(table, *seat), offer_button(table, *seat)),
        News::Locked { seat, play, .. } => {
            (Kind::Accepted, locked(table, *seat, *play), Vec::new())
        }
        News::Voted { motion, .. } => {
            (Kind::Vote, waiting_for(table, *motion), ballot_buttons(table, *motion))
        }
        News::Unvoted { .. } => (Kind::Vote, tallies(table), Vec::new()),
        News::VotesCleared => {
            (Kind::Seat, text!("Vote again if you still mean it."), vote_buttons(table))
        }
        News::RefereeNeeded => {
            (Kind::Clock, text!("You can still agree, with `!accept`."), vote_buttons(table))
        }
        News::Ordered { .. } => (Kind::Moderator, because(reason), Vec::new()),
        News::CountingLapsed | News::Restored(_) => (Kind::Clock, Text::default(), Vec::new()),
        News::Undone { .. } => (Kind::Moderator, Text::default(), Vec::new()),
        News::Held(_) => (Kind::Clock, held(table), Vec::new()),
        News::DeadlineMoved(_) | News::Released(_) => (Kind::Clock, timing(table), Vec::new()),
    };
    text.add(rest);
    Message::new(kind, text).with_buttons(buttons)
}

pub(super) fn because(reason: Option<&str>) -> Text {
    reason.map_or(Text::default(), |reason| text!("Reason: {}", quote(reason)))
}

fn opened(table: &Table, why: Opening, headline: Text) -> Message {
    let mut text = match why {
        Opening::Start => text!("**Game {} has begun**: {}", table.id, summary(table)),
        _ => headline,
    };
    text.line(roster(table, true, |_| Text::default()));
    text.paragraph(table.to_move().map_or(timing(table), |seat| turn(table, seat, Span::Name)));
    if why == Opening::Start {
        text.line(match table.turns {
            Some(_) => text!("Move here with `!move POINT`, or in private. `!rules` has the rest."),
            None => text!("Send me your moves in private, and discuss them in public only. `!rules` has the rest."),
        });
        let rooms = table.settings.rooms().into_iter().filter(|&room| room != Room::Main);
        let rooms = list(rooms.map(|room| Span::Thread(table.id, room)));
        text.line((!rooms.is_empty()).then(|| text!("The teams can talk in {}.", rooms)));
    }
    let name = format!("{}-{}-open", unit(table), table.round_number());
    let subtitle = format!("before {} {}", unit(table), table.round_number());
    Message::new(Kind::Started, text).with(picture(
        table,
        &name,
        scene(table, &subtitle, Overlay::None),
    ))
}

fn locked(table: &Table, seat: Seat, play: Move) -> Text {
    let mut text = text!("It can't be changed, even by editing or deleting the post.");
    text.line(super::note::caution(table, play, table.caution(seat, play)));
    text
}

fn waiting_for(table: &Table, motion: Motion) -> Text {
    let Some(ballot) = table.ballot(motion) else { return Text::default() };
    let mut silent = table.electorate(motion);
    let mut text = text!("That is {} of {}.", ballot.voters.len(), silent.len());
    silent.retain(|person| !ballot.voters.contains_key(person));
    let word = match motion {
        Motion::Resign(_) => "resign",
        Motion::Tie => "tie",
        Motion::Continue => "continue",
        Motion::Accept => "accept",
    };
    text.add((!silent.is_empty()).then(|| text!("It needs `!{}` from {}.", word, list(silent))));
    text.add((!table.is_quorate(motion)).then(|| text!("It also needs a player on each team.")));
    text.add(text!("`!unvote` takes a vote back."));
    text
}

fn ballot_buttons(table: &Table, motion: Motion) -> Vec<Button> {
    let undo = table
        .ballot(motion)
        .map(|it| button(table, it.question, "unvote", "Take my vote back", Tone::Neutral));
    vote_button(table, motion).into_iter().chain(undo).collect()
}

fn marked(table: &Table, mut text: Text, cleared: bool) -> Message {
    text.add(cleared.then(|| text!("That clears the acceptances so far.")));
    text.line(ending::provisional(table));
    text.paragraph(text!("To agree to these marks, say `!accept`."));
    let picture = ending::territory(table, "provisional count", table.dead());
    Message::new(Kind::Counting, text).with(picture).with_buttons(vote_buttons(table))
}

fn held(table: &Table) -> Text {
    let left = period(table.clock.left(table.as_of));
    let mut text = text!("With {} left, {}", left, standstill(table));
    if !table.is_classic() {
        text.add(text!("Secret moves and votes are still taken, and nothing resolves."));
    }
    text
}
