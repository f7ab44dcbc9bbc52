//! Why a game turned something down, and what can be done instead.

use super::phrases::{
    by, either, how_to_sub, list, period, position_after, standstill, team, thread,
};
use super::{Span, Text, text};
use crate::game::{Action, Holder, Order, PersonId, Refusal, Stage, Table};
use crate::rules::{IllegalMove, Seat};

pub fn explain(
    table: &Table,
    refusal: &Refusal,
    action: Option<&Action>,
    person: PersonId,
) -> Text {
    let (game, round) = (table.id, table.round_number());
    match refusal {
        Refusal::NotNow(stage) => not_now(table, *stage, action),
        Refusal::BeforeTheGame => {
            text!("That was sent before game {} was opened, so it doesn't count.", game)
        }
        Refusal::OldButton => text!(
            "That button was for an earlier question, or for the other team, so I did nothing. `!status` has today's."
        ),
        Refusal::Overtaken => {
            text!("That reached me after something that you sent later, and the later one counts.")
        }
        Refusal::NotAPlayer => {
            text!("You don't have a seat in game {}. {}", game, free_seats(table))
        }
        Refusal::NotAModerator => moderators_only(),
        Refusal::NotTheOpener => text!(
            "Only {}, who opened this lobby, or a moderator can cancel it. `!leave` gives up your own seat.",
            table.opener
        ),
        Refusal::NoSuchSeat(seat) => no_such_seat(table, *seat),
        Refusal::OnVacation { until } => text!(
            "You are on vacation until {}, and can't move in game {} before then.",
            by(*until),
            game
        ),

        Refusal::MoveInPublic => move_in_public(table, person),
        Refusal::Illegal(why) => illegal(*why),
        Refusal::WrongRound(named) => text!(
            "You wrote round {}, but game {} is in round {}. Send the move again for that round.",
            *named,
            game,
            round
        ),
        Refusal::WrongSeat { named, own } => text!(
            "You wrote {}, but your seat in game {} is {}. Send the move alone.",
            *named,
            game,
            *own
        ),
        Refusal::Late { deadline } if table.round().is_some() && !table.is_classic() => {
            text!(
                "That was too late: round {} closed at {}. Send a move for the next round once its post is up.",
                round,
                Span::Date(*deadline)
            )
        }
        Refusal::Late { deadline } => {
            text!("That was too late: time ran out at {}.", Span::Date(*deadline))
        }
        Refusal::BetweenRounds if table.is_classic() => {
            text!("That was sent before your turn began. Look at the board, and send it again.")
        }
        Refusal::BetweenRounds => {
            let late =
                (round > 1).then(|| text!("too late for round {}, and ", table.rounds_played));
            text!(
                "That was sent {}before round {} opened, so it doesn't count. Look at {}, then send your move again.",
                late,
                round,
                thread(game)
            )
        }
        Refusal::RoundInDoubt => {
            text!(
                "Game {} is back in round {}, from a backup. A move of yours may have been for a later round, so it doesn't count. Send it again if you mean it for this one.",
                game,
                round
            )
        }
        Refusal::EditedLate => text!(
            "That message was edited after the time was up, before I had read it, so it doesn't count."
        ),
        Refusal::UseSub(seat) => text!(
            "You are the substitute for {}, so its move must be public. {}",
            *seat,
            how_to_sub(table, *seat)
        ),
        Refusal::Locked(seat) => {
            let play = table.lock(*seat).map(|lock| Text::from(lock.play));
            text!(
                "{} is locked for {} in round {}, and can't be changed. That seat moves again next round.",
                play,
                *seat,
                round
            )
        }

        Refusal::SubInPrivate => text!(
            "A substitute's move must be public, so nothing is locked. Post it in {}.",
            thread(game)
        ),
        Refusal::NothingToCover => text!(
            "Your team has no seat for you to cover, so nothing is locked. Send your own move to me in private."
        ),
        Refusal::NotCovering(seat) => not_covering(table, *seat, person),
        Refusal::WhichToCover(seats) => {
            text!(
                "Which seat is that for? Nothing is locked yet. Say {}.",
                either(seats.iter().map(|&seat| text!("`!sub {} POINT`", seat)))
            )
        }
        Refusal::PastCutOff { cut_off } => {
            let notice = period(table.settings.notice);
            text!(
                "That was too late: a substitute must move {} before the deadline, which was by {}. Nothing is locked. A newcomer can still take the seat.",
                notice,
                Span::Date(*cut_off)
            )
        }
        Refusal::ClockStopped => text!(
            "That move can't be taken now, as {} Post it when the clock runs again.",
            standstill(table)
        ),

        Refusal::AlreadySeated(seat) => text!(
            "You already play {} in game {}. `!status` shows the seats, and `!leave` gives yours up.",
            *seat,
            game
        ),
        Refusal::SeatTaken(seat, holder) if matches!(action, Some(Action::Order(_))) => {
            text!("{} already plays {}, so nothing has changed.", *holder, *seat)
        }
        Refusal::SeatTaken(seat, holder) => {
            text!("{} already plays {}. {}", *holder, *seat, free_seats(table))
        }
        Refusal::NoFreeSeat(Some(side)) => {
            text!("{} has no seat free. {}", team(*side), free_seats(table))
        }
        Refusal::NoFreeSeat(None) => free_seats(table),
        Refusal::PlayedForOtherTeam(who, side) => {
            text!(
                "{} has played for {} in this game, and so can only take one of {}'s seats.",
                *who,
                team(*side),
                team(*side)
            )
        }
        Refusal::NotTheirSeat(seat) => {
            text!("You don't play {}. You play {}.", *seat, list(table.seats_of(person)))
        }
        Refusal::WhichToLeave(seats) => {
            let choices =
                seats.iter().map(|&seat| text!("`!leave {}`", seat)).chain([text!("`!leave all`")]);
            text!("You play more than one seat. Say {}.", either(choices))
        }
        Refusal::AlreadyEmpty(seat) => {
            text!("{} is already empty. Anyone can take it with `!join {}`.", *seat, *seat)
        }

        Refusal::AlreadyVoted => {
            text!("I already have that vote from you. `!unvote` takes it back.")
        }
        Refusal::VoteOutdated => text!(
            "The seats or the marks changed after you sent that. Look at `!status`, and say it again if you still mean it."
        ),
        Refusal::NoStone(point) => text!(
            "There is no stone at {}, so no mark has changed. `!score` shows the board.",
            *point
        ),
        Refusal::MarksUnchanged { dead: true } => {
            text!("That is already marked dead. `!accept` agrees to the marks.")
        }
        Refusal::MarksUnchanged { dead: false } => {
            text!("That isn't marked dead. `!score` shows the marks.")
        }

        Refusal::NotPaused => {
            text!("No moderator has paused game {}. `!status` shows its clock.", game)
        }
        Refusal::NothingToUndo if table.ending().is_some() => {
            text!("A cancelled lobby can't be brought back. `!new` opens another.")
        }
        Refusal::NothingToUndo => text!(
            "Nothing has been played in game {} yet, so there is nothing to undo. `!declare void` ends it.",
            game
        ),
        Refusal::TooFarOff => {
            text!("That would put the deadline over a year away. Extend by less, or use `!pause`.")
        }

        Refusal::NotInOrdinaryGo => text!(
            "In ordinary Go a move is played at once and is final, by whoever has the seat: `!move POINT`."
        ),
        Refusal::NotTheirTurn(seat) => text!(
            "It isn't your turn in game {}: {} is to play. I'll mention you when it is.",
            game,
            *seat
        ),
        Refusal::NotExact => text!(
            "A move in ordinary Go can't be taken back, so send it with nothing else: `>move POINT` or `>pass`."
        ),
        Refusal::Suicide(point) => text!(
            "{} would be suicide, which ordinary Go doesn't allow. Choose another point.",
            *point
        ),
        Refusal::Superko { point, repeats } => {
            text!(
                "{} would repeat {}, which the ko rule forbids. Play elsewhere first.",
                *point,
                position_after(table, *repeats)
            )
        }
    }
}

pub fn moderators_only() -> Text {
    text!("Only a moderator can do that. `!referee REASON` calls one to a game.")
}

pub(super) fn illegal(why: IllegalMove) -> Text {
    match why {
        IllegalMove::Occupied(point) => {
            text!("{} is occupied: it already has a stone. Choose an empty point.", point)
        }
        IllegalMove::OffBoard(point, size) => {
            text!("{} is off the board, which runs from A1 to {}.", point, size.last_point())
        }
    }
}

pub(super) fn no_such_seat(table: &Table, seat: Seat) -> Text {
    text!(
        "Game {} has no seat {}. Its seats are {}.",
        table.id,
        seat,
        list(table.settings.seats.clone())
    )
}

/// It never repeats the move.
pub fn move_in_public(table: &Table, person: PersonId) -> Text {
    let mut text = super::service::move_in_public();
    if let (Some(&seat), Some(_)) = (table.covered_by(person).first(), table.round()) {
        text.add(text!(
            "If you meant it as substitute for {}, it locks nothing. {}",
            seat,
            how_to_sub(table, seat)
        ));
    }
    text
}

fn not_covering(table: &Table, seat: Seat, person: PersonId) -> Text {
    let why = match table.holder(seat) {
        _ if table.team_of(person) != Some(seat.team()) => {
            text!("Only {}'s players can substitute for {}", team(seat.team()), seat)
        }
        Ok(Holder::Player(player)) => text!("{} plays {}, in private", player, seat),
        Ok(Holder::Substitute(other)) => text!("{} is the substitute for {}", other, seat),
        _ => text!("You have no seat of your own, so take {} with `!join {}`", seat, seat),
    };
    text!("{}. Nothing is locked.", why)
}

fn free_seats(table: &Table) -> Text {
    match table.seats_where(Holder::is_on_offer)[..] {
        _ if table.ending().is_some() => text!("It is over, and `!new` opens another."),
        [] => text!("Every seat is taken. `!new` opens another game, and `!queue` waits for one."),
        ref seats => text!("On offer: {}. `!join` takes a seat.", list(seats.iter().copied())),
    }
}

fn not_now(table: &Table, stage: Stage, action: Option<&Action>) -> Text {
    let game = table.id;
    match (stage, action) {
        (Stage::Lobby, Some(Action::Order(Order::Declare(_)))) => {
            text!("Game {} hasn't started. `!cancel` closes its lobby.", game)
        }
        (Stage::Lobby, _) => text!(
            "Game {} hasn't started: it waits for its last seats to be taken. `!join` takes one, and `!leave` gives one up.",
            game
        ),
        (Stage::Playing | Stage::Counting, Some(Action::Cancel)) => {
            text!(
                "Game {} has begun, so it can't be cancelled. `>withdraw` takes back a secret move, `!leave` gives up a seat, and `!resign` starts a vote.",
                game
            )
        }
        (Stage::Playing, _) => text!(
            "That is for counting, and game {} is still being played. `!score` shows the count so far, and `!resign` or `!tie` starts a vote.",
            game
        ),
        (Stage::Counting, _) => text!(
            "Play has stopped in game {}, so it takes no moves. Say `!accept` to agree to the count, or `!continue` to play on.",
            game
        ),
        (Stage::Over, _) => text!(
            "Game {} is over. `!new` opens another, and a moderator can `!undo` the ending.",
            game
        ),
    }
}
