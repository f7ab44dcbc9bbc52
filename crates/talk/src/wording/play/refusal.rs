//! Why a game turned something down, and what can be done instead.

use crate::wording::learning::practice;
use crate::wording::phrases::{
    by, either, few, how_to_sub, list, motion_name, own, position_after, round_name,
    standstill_reasons, tallies, thread, vote_command,
};
use crate::wording::{Span, Text, crowd, text};
use game::time::Period;
use game::{
    Action, Declaration, LONGEST_TERM, MOST_IN_A_CROWD, Motion, Occupant, Order, PersonId, Refusal,
    Stage, Table,
};
use rules::{IllegalMove, Seat};

pub fn explain(
    table: &Table,
    refusal: &Refusal,
    action: Option<&Action>,
    person: PersonId,
) -> Text {
    let (game, round, place) = (table.id, table.round_number(), thread(table.id));
    let (takes_turns, free) = (table.settings.rules.takes_turns(), free_seats(table));
    match *refusal {
        Refusal::NotNow(stage) => not_now(table, stage, action),
        Refusal::BeforeTheGame => {
            text!("That was sent before game {game} was opened, so it doesn't count.", game)
        }
        Refusal::OldButton => text!(
            "That button was for an earlier question, or for the other team, so I did nothing. `!status` has today's."
        ),
        Refusal::Overtaken => {
            text!("That reached me after something that you sent later, and the later one counts.")
        }
        Refusal::NotAPlayer => text!("You don't have a seat in game {game}. {free}", game, free),
        Refusal::NotAModerator => moderators_only(),
        Refusal::AlreadyComputer(seat) => text!("The computer already plays {seat}.", seat),
        Refusal::NeedsAPerson if !table.people().is_empty() => text!(
            "Where seats take turns, a person must have one, or the whole game would be posted in minutes."
        ),
        Refusal::NeedsAPerson => text!(
            "That would leave the computer in every seat. Someone has to `!join` first. To play it alone, send me `>practice`."
        ),
        Refusal::NotForComputer => {
            text!("The computer plays on boards up to 25x25, and takes no seat in Community Go.")
        }
        Refusal::NotInACrowd => text!(
            "Community Go has no empty seats and no substitutes. Whoever misses a round just passes, and anyone can `!join` or `!leave` at any time."
        ),
        Refusal::CrowdIsFull => text!(
            "Game {game} has {MOST_IN_A_CROWD} players, which is the most. Try again when someone has left. A moderator can `!vacate` an inactive player's seat.",
            game,
            MOST_IN_A_CROWD
        ),
        Refusal::NoMoreSeats => text!(
            "Game {game} has had as many players as its record can hold, so only those who have played can come back. `!new community` opens another.",
            game
        ),
        Refusal::OtherTeamIsSmaller(side) => text!(
            "{side} has fewer active players, so a newcomer goes there, and stays for the whole game. If that suits you, say `!join`.",
            side
        ),
        Refusal::TooFewToStart if table.is_crowd() => text!(
            "Each team needs a player first. {teams} `!join` adds one to the smaller team.",
            teams = crowd::teams(table)
        ),
        Refusal::TooFewToStart => {
            text!(
                "A game needs at least two players. `!join` takes a seat, and `!fill` gives the computer the rest."
            )
        }
        Refusal::SeatsAreRecords => text!(
            "Game {game} goes on from a record, which decides its seats, so each needs a player. `!fill` gives the computer the free ones.",
            game
        ),
        Refusal::Inactive => crowd::is_inactive(table),
        Refusal::OwnTeamIsLarger(team) => text!(
            "You joined {team} earlier, and nobody changes sides. It is the larger team now, so try again once the teams are level.",
            team
        ),
        Refusal::NotInThatRound(seat) => {
            text!("{seat} had no player in the last round, so it has no move to correct.", seat)
        }
        Refusal::AnswerProposalFirst(motion) => text!(
            "That could be for the count, or for the proposal to {what}, so I did nothing. Answer the proposal with `!agree` or `!disagree`. After that, `!accept` is for the count.",
            what = motion_name(motion)
        ),
        Refusal::ClearedTooOften => text!(
            "Your changes have already cleared the others' acceptances twice, so leave the next to a teammate. If your team's stones are marked wrongly, say `!disagree`."
        ),
        Refusal::MarksAreForTeammates if table.is_crowd() => {
            text!("You haven't played a move yet, so your teammates say which stones are dead.")
        }
        Refusal::AlreadyAgainst => {
            text!("I already know that you are against it. `!agree` changes your vote.")
        }
        Refusal::CountNeedsPasses => text!(
            "Only Community Go is stopped by a vote. Here, play stops when everyone says `>pass`."
        ),
        Refusal::NotTheOpener if action == Some(&Action::Start) => text!(
            "Only {opener}, who opened this lobby, or a moderator can start it.",
            opener = table.opener
        ),
        Refusal::NotInPractice => practice::not_part_of_it(),
        Refusal::SeatIsTournaments(id) => text!(
            "This game's players are set by tournament {id}. A player can `!resign` this game, or give up all of theirs with `!tournament leave {id}`.",
            id
        ),
        Refusal::SuggestionInPrivate => text!(
            "The computer gives no private hints. Once play has stopped, say `!dead suggest` in {place}, where everyone sees the answer.",
            place
        ),
        Refusal::NotTheOpener if action == Some(&Action::Fill) => text!(
            "Only {opener}, who opened this lobby, or a moderator can fill it.",
            opener = table.opener
        ),
        Refusal::NotTheOpener => text!(
            "Only {opener}, who opened this lobby, or a moderator can cancel it. `!leave` gives up your own seat.",
            opener = table.opener
        ),
        Refusal::NoSuchSeat(seat) => no_such_seat(table, seat),
        Refusal::OnVacation { until } => text!(
            "You are on vacation until {end}, and can't move in game {game} before then.",
            end = by(until),
            game
        ),

        Refusal::MoveInPublic => move_in_public(table, person),
        Refusal::Illegal(why) => illegal(why),
        Refusal::WrongRound(named) if table.settings.rules.takes_turns() => text!(
            "That was meant as move {named}, but game {game} is at move {round}. Look at the newest board first.",
            named,
            game,
            round
        ),
        Refusal::WrongRound(named) => text!(
            "You wrote round {named}, but game {game} is in round {round}. Send the move again for that round.",
            named,
            game,
            round
        ),
        Refusal::WrongSeat { named, own } => text!(
            "You wrote {named}, but your seat in game {game} is {own}. Send the move alone.",
            named,
            game,
            own
        ),
        Refusal::Late { deadline } if table.round().is_some() && !takes_turns => text!(
            "That was too late: round {round} closed at {time}. Send a move for the next round once its post is up.",
            round,
            time = Span::Date(deadline)
        ),
        Refusal::Late { deadline } => {
            text!("That was too late: time ran out at {time}.", time = Span::Date(deadline))
        }
        Refusal::NotOpenYet => text!(
            "Round {last} has closed, and round {round} opens only with its post, which I haven't been able to make yet. So that doesn't count: send your move once the post is up.",
            last = table.rounds_played,
            round
        ),
        Refusal::BetweenRounds if takes_turns => {
            text!("That was sent before your turn began. Look at the board, and send it again.")
        }
        Refusal::BetweenRounds if round == 1 => text!(
            "That was sent before round 1 opened, so it doesn't count. Look at {place}, then send your move again.",
            place
        ),
        Refusal::BetweenRounds => text!(
            "That was sent too late for round {last}, and before round {round} opened, so it doesn't count. Look at {place}, then send your move again.",
            last = table.rounds_played,
            round,
            place
        ),
        Refusal::RoundInDoubt => text!(
            "Game {game} is back in round {round}, from a backup. A move of yours may have been for a later round, so it doesn't count. Send it again if you mean it for this one.",
            game,
            round
        ),
        Refusal::EditedLate => text!(
            "That message was edited after the time was up, before I had read it, so it doesn't count."
        ),
        Refusal::UseSub(seat) => text!(
            "You are the substitute for {seat}, so its move must be public. {how}",
            seat,
            how = how_to_sub(table, seat)
        ),
        Refusal::Locked(seat) => text!(
            "{play} is locked for {seat} in round {round}, and can't be changed. That seat moves again next round.",
            play = table.lock(seat).map(|lock| lock.play),
            seat,
            round
        ),

        Refusal::SubInPrivate => text!(
            "A substitute's move must be public, so nothing is locked. Post it in {place}.",
            place
        ),
        Refusal::NothingToCover => text!(
            "Your team has no seat for you to cover, so nothing is locked. Send your own move to me in private."
        ),
        Refusal::NotCovering(seat) => {
            text!("{why} Nothing is locked.", why = not_covering(table, seat, person))
        }
        Refusal::WhichToCover(ref seats) => {
            let choices = either(seats.iter().map(|&seat| text!("`!sub {seat}`", seat)));
            text!(
                "Which seat is that for? Nothing is locked yet. Say {choices}, and the point.",
                choices
            )
        }
        Refusal::PastCutOff { cut_off } => text!(
            "That was too late: a substitute must move {notice} before the deadline, which was by {time}. Nothing is locked.{offer}",
            offer = (!table.seats_where(Occupant::is_on_offer).is_empty())
                .then_some(" A newcomer can still take the seat."),
            notice = table.settings.notice,
            time = Span::Date(cut_off)
        ),
        Refusal::ClockStopped => text!(
            "That move can't be taken now, as the clock stands still {reasons}. Post it when the clock runs again.",
            reasons = standstill_reasons(table)
        ),

        Refusal::KeptForOthers => text!(
            "{kept} `!new` in another place opens one that anyone can join.",
            kept = crate::wording::seats::friends::kept_for(table)
        ),
        Refusal::AlreadySeated(seat) => text!(
            "You already play {seat} in game {game}. `!status` shows the seats, and `!leave` gives yours up.",
            seat,
            game
        ),
        Refusal::SeatTaken(seat, who) if matches!(action, Some(Action::Order(_))) => {
            text!("{who} already plays {seat}, so nothing has changed.", who, seat)
        }
        Refusal::SeatTaken(seat, who) => {
            text!("{who} already plays {seat}. {free}", who, seat, free)
        }
        Refusal::NoFreeSeat(Some(side)) => text!("{side} has no seat free. {free}", side, free),
        Refusal::NoFreeSeat(None) => free,
        Refusal::PlayedForOtherTeam(who, side) => text!(
            "{who} has played for {side} in this game, and so can only take one of {side}'s seats.",
            who,
            side
        ),
        Refusal::NotTheirSeat(seat) => {
            text!(
                "You don't play {seat}. You play {own}.",
                seat,
                own = list(table.seats_of(person))
            )
        }
        Refusal::WhichToLeave(ref seats) => {
            let choices = seats.iter().map(|&seat| text!("`!leave {seat}`", seat));
            let choices = either(choices.chain([text!("`!leave all`")]));
            text!("You play more than one seat. Say {choices}.", choices)
        }
        Refusal::AlreadyEmpty(seat) if table.is_crowd() => text!("Nobody plays {seat} now.", seat),
        Refusal::AlreadyEmpty(seat) => {
            text!("{seat} is already empty. Anyone can take it with `!join {seat}`.", seat)
        }

        Refusal::AlreadyVoted => {
            text!("I already have that vote from you. `!unvote` takes it back.")
        }
        Refusal::NoMoreRounds => text!(
            "Game {game} is as long as a game can be, so it can only be counted. Mark any dead stones, and say `!accept`.",
            game
        ),
        Refusal::AlreadyUnrated => text!("Game {game} is already unrated.", game),
        Refusal::VoteOutdated => text!(
            "The seats, the marks or the proposal changed after you sent that. Look at `!status`, and say it again if you still mean it."
        ),
        Refusal::NothingProposed
            if action == Some(&Action::Agree) && !tallies(table).is_empty() =>
        {
            let votes = table.ballots().iter().map(|it| vote_command(it.motion));
            let votes = either(votes.map(|vote| text!("`!{vote}`", vote)));
            text!(
                "Nothing is proposed in game {game}, and I can't be sure which vote you mean. Say {votes}.",
                game,
                votes
            )
        }
        Refusal::NothingProposed if table.stage() == Stage::Counting => {
            text!("Nothing is proposed in game {game}. To agree to the count, say `!accept`.", game)
        }
        Refusal::NothingProposed => text!(
            "Nothing is proposed in game {game}: a proposal lapses at its deadline. `!status` shows the votes.",
            game
        ),
        Refusal::AlreadyProposed(motion) => text!(
            "There is already a proposal to {what}. It has to be settled first, with `!agree` or `!disagree`.",
            what = motion_name(motion)
        ),
        Refusal::OnlyTheyAgree => text!(
            "That is for those to decide whom the order could harm: {people}.",
            people = few(table.electorate(Motion::Order))
        ),
        Refusal::NoVeto => text!(
            "You have missed the last two rounds, so the others can decide that without you. Once a move of yours is played, they need you again."
        ),
        Refusal::HasNeverMoved => text!(
            "You have only just taken your seat, so you can't decide the game for your team yet. Play a move first, or `!leave`."
        ),
        Refusal::MarksAreForTeammates => text!(
            "You have only just taken your seat, so your teammates mark the stones. If your team's are marked wrongly, say `!disagree`."
        ),
        Refusal::HoldsUpTournament { most, left: Period::ZERO } => text!(
            "The tournament waits for this game, and its players have added the {most} that they can. A moderator who isn't playing can give more.",
            most
        ),
        Refusal::HoldsUpTournament { most, left } => text!(
            "The tournament waits for this game, so its players can add at most {most} to it in all, and {left} of that is left. A moderator who isn't playing can give more.",
            most,
            left
        ),
        Refusal::ProposalOutdated => text!(
            "The game has moved on since you sent that. Look at `!status`, and say it again if you still mean it."
        ),
        Refusal::SharedStone(point) => text!(
            "{point} belongs to both teams, so I can't tell which group you mean. Name another of its stones.",
            point
        ),
        Refusal::NoStone(point) => text!(
            "There is no stone at {point}, so no mark has changed. `!score` shows the board.",
            point
        ),
        Refusal::MarksUnchanged { dead: true } => {
            text!("That is already marked dead. `!accept` agrees to the marks.")
        }
        Refusal::MarksUnchanged { dead: false } => {
            text!("That isn't marked dead. `!score` shows the marks.")
        }

        Refusal::Setting(ref error) => text!("I can't change that: {cause}.", cause = own(error)),
        Refusal::ChangesNothing => {
            text!(
                "Game {game} has that already, or will from the next round. `!rules` shows its settings.",
                game
            )
        }
        Refusal::SettingsAreTournaments(id) => text!(
            "This game's settings are those of tournament {id}, and never change. `!propose extend` asks for more time.",
            id
        ),
        Refusal::NotAway => {
            text!(
                "You aren't away in game {game}, so nothing has changed. `>status` shows how it stands.",
                game
            )
        }
        Refusal::NotPaused => {
            text!("No moderator has paused game {game}. `!status` shows its clock.", game)
        }
        Refusal::NothingToUndo if table.settings.practice && table.is_under_way() => {
            text!("You haven't moved yet, so there is nothing to take back.")
        }
        Refusal::NothingToUndo if table.ending().is_some() => {
            text!("A cancelled lobby can't be brought back. `!new` opens another.")
        }
        Refusal::NothingToUndo => text!(
            "Nothing has been played in game {game} yet, so there is nothing to undo. `!declare void` ends it.",
            game
        ),
        Refusal::TooFarOff => {
            text!("That would put the deadline over a year away. Extend by less, or use `!pause`.")
        }
        Refusal::TooSoon { end, .. } if matches!(action, Some(Action::Away(_))) => {
            text!("{end} has already passed. Name a later date.", end = Span::Date(end))
        }
        Refusal::TooSoon { end, start } => text!(
            "{end} is no later than {start}, so it would add no time. Name a later date. A time with no zone is in UTC.",
            end = Span::Date(end),
            start = Span::Date(start)
        ),
        Refusal::TooLong { end } => text!(
            "{end} is over {LONGEST_TERM} more, which is the most at one time. Name an earlier date.",
            end = Span::Date(end),
            LONGEST_TERM
        ),
        Refusal::NoDeadline if table.is_idle() => text!(
            "The game is paused, so there is no deadline to move. Any move starts it again, and so does `!resume`."
        ),
        Refusal::NoDeadline => text!(
            "The clock stands still {reasons}, so there is no deadline to move. Extend by a length of time, or pause until that date.",
            reasons = standstill_reasons(table)
        ),

        Refusal::NothingToAmend => {
            text!("Nothing has been played in game {game} yet, so there is nothing to amend.", game)
        }
        Refusal::AmendsNothing => text!("That is what was played, so nothing has changed."),
        Refusal::IllegalThen(why) => text!(
            "That couldn't have been played in {last}. {why}",
            last = round_name(table, table.rounds_played),
            why = illegal(why)
        ),
        Refusal::SubstitutesMove(seat) => text!(
            "A substitute played {seat} in that round, and a substitute's move is never amended. Nothing has changed.",
            seat
        ),
        Refusal::NotTheLastTurn => text!(
            "Where seats take turns, only the last move can be amended, to a point or a pass. Name the seat that made it."
        ),
        Refusal::NobodyToAgree(side) => text!(
            "You have a stake in this game, so {side} must agree to that, and it has no players. Ask a moderator who isn't playing.",
            side
        ),

        Refusal::NotInTurns if matches!(action, Some(Action::Away(_) | Action::Back)) => text!(
            "Where seats take turns, nobody can play yours for you. `>help away` says how to stop the clock."
        ),
        Refusal::NotInTurns => {
            text!("In this game a move is played at once and is final, by whoever has the seat.")
        }
        Refusal::NotTheirTurn(seat)
            if table.empty_seat_to_move().is_some()
                && table.team_of(person) == Some(seat.team()) =>
        {
            text!(
                "It is the turn of {seat}, which is empty. To play it, say `!join {seat}` in {place}, and then send your move again.",
                seat,
                place
            )
        }
        Refusal::NotTheirTurn(seat) => text!(
            "It isn't your turn in game {game}: {seat} is to play. I'll mention you when it is. A move that has been played is final, unless a moderator amends it.",
            game,
            seat
        ),
        Refusal::NotExact if table.settings.practice => {
            text!("I wasn't sure of that. Send just the point, or `>pass`.")
        }
        Refusal::NotExact => {
            text!("A move in this game can't be taken back, so send it with nothing else.")
        }
        Refusal::BoardMayHaveChanged => text!(
            "A move was taken back or amended, so move {round} may not be on the board that you saw. Look at the newest one, and send the point alone.",
            round
        ),
        Refusal::Suicide(point) => text!(
            "{point} would be suicide, which ordinary Go doesn't allow. Choose another point.",
            point
        ),
        Refusal::Superko { point, repeats } if table.settings.rules.has_second_colours() => text!(
            "{point} would repeat {position} with the same seat to move, which the ko rule forbids. Play elsewhere first.",
            point,
            position = position_after(table, repeats)
        ),
        Refusal::Superko { point, repeats } => text!(
            "{point} would repeat {position}, which the ko rule forbids. Play elsewhere first.",
            point,
            position = position_after(table, repeats)
        ),
    }
}

pub fn moderators_only() -> Text {
    text!("Only a moderator can do that. To call one, say `!referee` and what is wrong.")
}

pub fn illegal(why: IllegalMove) -> Text {
    match why {
        IllegalMove::Occupied(point) => {
            text!("{point} is occupied: it already has a stone. Choose an empty point.", point)
        }
        IllegalMove::OffBoard(point, size) => {
            let last = size.last_point();
            text!("{point} is off the board, which runs from A1 to {last}.", point, last)
        }
    }
}

pub(crate) fn no_such_seat(table: &Table, seat: Seat) -> Text {
    let (game, seats) = (table.id, few(table.settings.seats.clone()));
    text!("Game {game} has no seat {seat}. Its seats are {seats}.", game, seat, seats)
}

/// Refuses a secret move that was sent in public, without repeating the move.
pub fn move_in_public(table: &Table, person: PersonId) -> Text {
    let mut text = crate::wording::hosting::service::move_in_public();
    if let (Some(&seat), Some(_)) = (table.covered_by(person).first(), table.round()) {
        text.add(text!("If you meant it as substitute for {seat}, it locks nothing.", seat));
        text.add(how_to_sub(table, seat));
    }
    text
}

fn not_covering(table: &Table, seat: Seat, person: PersonId) -> Text {
    match table.occupant(seat) {
        _ if table.team_of(person) != Some(seat.team()) => {
            text!("Only {side}'s players can substitute for {seat}.", side = seat.team(), seat)
        }
        Ok(Occupant::Player(who)) if who == person => {
            text!("{seat} is your own seat, so send its move to me in private.", seat)
        }
        Ok(Occupant::Player(who)) if table.away_until(seat).is_some() => {
            text!("{who} has already moved for {seat} in this round.", who, seat)
        }
        Ok(Occupant::Player(who)) => {
            text!("{who} plays {seat}, in private, and isn't away.", who, seat)
        }
        Ok(Occupant::Computer) => text!("The computer plays {seat}.", seat),
        Ok(Occupant::Substitute(who)) => text!("{who} is the substitute for {seat}.", who, seat),
        _ => text!("You have no seat of your own, so take {seat} with `!join {seat}`.", seat),
    }
}

fn free_seats(table: &Table) -> Text {
    let free = few(table.seats_where(Occupant::is_on_offer));
    if table.ending().is_some() {
        text!("It is over, and `!new` opens another.")
    } else if table.is_crowd() {
        text!("`!join` in {place} takes part.", place = thread(table.id))
    } else if !table.awaited().is_empty() && table.spare_seats() == 0 {
        crate::wording::seats::friends::kept_for(table)
    } else if let (true, Some(seat)) = (free.is_empty(), table.computer_seats().pop()) {
        text!("A newcomer can take over from the computer, as in `!join {seat}`.", seat)
    } else if free.is_empty() {
        text!("Every seat is taken. `!new` opens another game, and `!queue` waits for one.")
    } else {
        text!("On offer: {free}. `!join` takes a seat.", free)
    }
}

fn not_now(table: &Table, stage: Stage, action: Option<&Action>) -> Text {
    let game = table.id;
    match (stage, action) {
        (Stage::Over, _) if table.settings.practice => practice::is_over(),
        (Stage::Playing | Stage::Counting, Some(Action::Fill)) if !table.is_crowd() => text!(
            "Game {game} has begun. A moderator can give the computer a seat, with `!seat`, the seat and `computer`.",
            game
        ),
        (Stage::Lobby, Some(Action::Order(Order::Declare(_)))) => {
            text!("Game {game} hasn't started. `!cancel` closes its lobby.", game)
        }
        (Stage::Playing | Stage::Counting, Some(Action::Start)) => {
            text!("Game {game} has already begun. `!status` shows how it stands.", game)
        }
        (Stage::Counting, Some(Action::Propose(_))) => {
            text!("Play has already stopped in game {game}. `!accept` agrees to the count.", game)
        }
        (Stage::Lobby, _) if table.is_crowd() => {
            text!("Game {game} hasn't started. {how}", game, how = crowd::how_to_join(table))
        }
        (Stage::Lobby, _) => text!(
            "Game {game} hasn't started: it waits for its last seats to be taken. `!join` takes one, and `!leave` gives one up.",
            game
        ),
        (Stage::Playing | Stage::Counting, Some(Action::Cancel)) => text!(
            "Game {game} has begun, so it can't be cancelled. `>withdraw` takes back a secret move, `!leave` gives up a seat, and `!resign` starts a vote.",
            game
        ),
        (Stage::Playing, _) => text!(
            "That is for counting, and game {game} is still being played. `!score` shows the count so far, and `!resign` or `!tie` starts a vote.",
            game
        ),
        (Stage::Counting, _) => text!(
            "Play has stopped in game {game}, so it takes no moves. Mark stones with `!dead` or `!alive`, say `!accept` to agree to the count, or `!continue` to play on.",
            game
        ),
        (Stage::Over, Some(Action::Order(Order::Declare(Declaration::Marks)))) => {
            text!("Game {game} is over, and no marks were left out of its result.", game)
        }
        (Stage::Over, _) => text!(
            "Game {game} is over. `!new` opens another, and a moderator can `!undo` the ending.",
            game
        ),
    }
}
