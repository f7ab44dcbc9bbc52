//! What a game's thread is told.

use super::{amending, changes, consent, idleness, repetition, round};
use crate::wording::counting::{ending, marks};
use crate::wording::hosting::form::round_button;
use crate::wording::phrases::{
    because, button, few, game_title, list, motion_name, occupant_name, open_motion, picture,
    pings, points, respite_name, roster, round_name, scene, standstill_reasons, tallies, timing,
    unit, vote_button, vote_buttons, vote_command, who_plays,
};
use crate::wording::seats::seating::{
    lobby, lobby_buttons, offer_button, on_offer, seats_left, substituted, summary, unusual,
};
use crate::wording::seats::{away, computer_seats, crowd, starting};
use crate::wording::{Button, Kind, Message, Span, Text, Tone, text};
use draw::Overlay;
use game::{
    Declaration, Delay, Hold, Motion, News, Occupant, Opening, Order, PersonId, Respite, Room,
    Stage, Table, Term,
};
use rules::{Move, Seat};

/// What happened, in a sentence, which starts the announcement and is the line in the log.
pub fn headline(table: &Table, news: &News) -> Option<Text> {
    Some(match *news {
        News::RepetitionWarning { .. } | News::OnOffer(_) => return None,
        News::LobbyOpened => text!("{opener} opened the lobby.", opener = table.opener),
        News::Declined(person) => text!("{person} declines.", person),
        News::StartedBy(person) => {
            text!("{person} starts the game with those who are seated.", person)
        }
        News::LeftOut(person) => text!(
            "{person} is the odd one out, and is offered the first seat that falls empty.",
            person = Span::Ping(person)
        ),
        News::RoundOpened { why: Opening::Start, .. } if table.is_crowd() => {
            text!(
                "Play began, on {size}. {teams}",
                size = table.settings.size,
                teams = crowd::teams(table)
            )
        }
        News::RoundOpened { why: Opening::Start, .. } => {
            let players = table.roster.iter().filter_map(|entry| {
                Some(text!(
                    "{who} as {seat}",
                    who = occupant_name(entry.occupant)?,
                    seat = entry.seat
                ))
            });
            text!("Play began, with {players}.", players = list(players))
        }
        News::RoundOpened { why: Opening::Continued, .. } => {
            text!("The players agreed to play on.")
        }
        News::RoundOpened { why: Opening::Resumed, .. } => {
            text!(
                "The count wasn't agreed in time, so play resumes. Any marks are cleared, so mark those stones again at the next count."
            )
        }
        News::RoundOpened { why: Opening::Undone | Opening::Amended, .. } => return None,
        News::Resolved { ref round, .. } => round::summary(table, round),
        News::CountingOpened(repeat) => ending::stopped(table, repeat),
        News::Ended(ref ending) => {
            text!("The game ended. {result}", result = ending::result(table, ending))
        }
        News::Joined { seat, occupant, .. } if table.is_crowd() => {
            text!(
                "{who} joins {team}, as {seat}.",
                who = occupant.person(),
                team = seat.team(),
                seat
            )
        }
        News::Joined { seat, occupant, displaced } => joined(seat, occupant, displaced)?,
        News::Filled { by, ref seats } => computer_seats::filled(by, seats),
        News::Suggested { person, .. } => computer_seats::suggested(table, person),
        News::Left { seat, person, willingly: true } => {
            text!("{person} left {seat}.", person, seat)
        }
        News::Left { seat, person, .. } => {
            text!("{person} no longer plays {seat}.", person = Span::Ping(person), seat)
        }
        News::Locked { seat, person, play } => text!(
            "{person} locked **{play}** for {seat} in round {round}, as its substitute.",
            person,
            play,
            seat,
            round = table.round_number()
        ),
        News::Voted { person, motion } => {
            text!("{person} votes to {motion}.", person, motion = open_motion(table, motion))
        }
        News::Unvoted { person, ref motions } => {
            let motions = list(motions.iter().copied().map(motion_name));
            text!("{person} no longer votes to {motions}.", person, motions)
        }
        News::VotesCleared => text!("The seats changed, so all votes are cleared."),
        News::MarksOpposed(person) => text!(
            "{person} opposes the marks. `!alive` and a point says which is wrong, and `!accept` takes that back.",
            person
        ),
        News::TieDeclined(person) => {
            text!("{person} played on, which declines the offer of a tie.", person)
        }
        News::ProposalReplaced(old) => {
            text!("The earlier proposal is dropped, which was to {what}.", what = motion_name(old))
        }
        News::TurnedDown { person, motion } => {
            text!("{person} turns down the proposal to {what}.", person, what = motion_name(motion))
        }
        News::VotedAgainst { person, motion } => {
            text!("{person} is against the proposal to {what}.", person, what = motion_name(motion))
        }
        News::AgreedToSet => text!("The players agreed to change the settings."),
        News::SettingsChanged { changes: ref made, from } => changes::made(table, made, from),
        News::Away { seat, person, until } => away::headline(person, seat, until),
        News::Back { seat, person } => away::back(table, person, seat),
        News::Recounted(motion) => {
            text!(
                "With fewer active players, there are now enough votes to {motion}.",
                motion = motion_name(motion)
            )
        }
        News::AgreedToCount => {
            text!(
                "The players agreed to stop play and count. Moves sent for this round aren't played."
            )
        }
        News::Agreed(respite) => {
            text!("The players agreed to {what}.", what = respite_name(respite))
        }
        News::OrderProposed { ref proposed, .. } => consent::headline(table, proposed),
        News::DeclarationUnopposed => text!("Nobody opposed the proposal in time."),
        News::DeclarationOpposed => {
            text!(
                "The proposed declaration lapses, as a player's move, vote or marks speak against it."
            )
        }
        News::Amended { ref was, ref round, .. } => amending::headline(table, was, round),
        News::MarksUnopposed => {
            text!(
                "Time ran out. The team that the marks count against hadn't opposed them, so they stand."
            )
        }
        News::MarksUnanswered(ref teams) => marks::unanswered(teams),
        News::MarksMayLapse => text!(
            "Not everyone has accepted the marks yet, so I have called the moderators, who can make them stand."
        ),
        News::Marked { person, dead, points: ref marked, .. } => match dead {
            true => text!("{person} marked {stones} dead.", person, stones = points(marked)),
            false => text!("{person} marked {stones} alive.", person, stones = points(marked)),
        },
        News::CountingLapsed if table.marks_left_out.is_empty() => {
            text!("Time ran out before everyone had accepted the count.")
        }
        News::CountingLapsed | News::NoRuling if !table.dead().is_empty() => {
            text!("Time ran out with no agreement, so only the marks that nobody opposed stand.")
        }
        News::CountingLapsed => {
            text!("Time ran out before everyone had agreed, so the marks are dropped.")
        }
        News::RefereeNeeded => text!("The marks are in dispute, so I have called a referee."),
        News::NoRuling => text!("Time ran out with no ruling, so every stone counts."),
        News::NobodyMoved => idleness::nobody_moved(table),
        News::PausedForWantOfMoves => idleness::paused(table),
        News::Restarted => text!("The game goes on, with a full round."),
        News::Abandoned => idleness::abandoned(),
        News::ComputerIsBack(seat) => text!("The computer plays {seat} again.", seat),
        News::InsiderSeated(person) => text!(
            "So that everyone knows: {person} has access to my messages, as my owner or an admin, and so plays on their honour not to read your moves.",
            person
        ),
        News::KeyLost => text!(
            "My host has lost the key to this round's secret moves. I have read your messages again, and told each of you which move stands."
        ),
        News::Ordered { by, ref order } => ordered(table, by, order),
        News::Undone { round: Some(number) } => {
            let round = round_name(table, number);
            text!("That takes back {round}, with any moves, votes and marks since.", round)
        }
        News::Undone { round: None } => text!("That takes back the ending."),
        News::Restored(saved) => text!(
            "My host has restored a backup from {date}. Anything that I posted after that is undone.",
            date = Span::Date(saved)
        ),
        News::DeadlineMoved(ref why) => delayed(why)?,
        News::Held(Hold::Vacation(person)) => text!("{person} is on vacation.", person),
        News::Held(_) => return None,
        News::Released(Hold::Vacation(person)) => {
            text!("The game no longer waits for {person}'s vacation.", person)
        }
        News::Released(Hold::Thread) => text!("I can use the game's thread again."),
        News::Released(_) => text!("The pause is over."),
    })
}

fn joined(seat: Seat, occupant: Occupant, displaced: Option<PersonId>) -> Option<Text> {
    if occupant == Occupant::Computer {
        return displaced
            .map(|it| text!("{who} no longer plays {seat}.", who = Span::Ping(it), seat));
    }
    let who = occupant.person()?;
    Some(match (occupant, displaced.map(Span::Ping)) {
        (Occupant::Substitute(_), None) => text!("{who} is the substitute for {seat}.", who, seat),
        (Occupant::Substitute(_), Some(other)) => {
            text!("{who} is the substitute for {seat}, in place of {other}.", who, seat, other)
        }
        (_, None) => text!("{who} takes {seat}.", who, seat),
        (_, Some(other)) => text!("{who} takes {seat}, in place of {other}.", who, seat, other),
    })
}

fn ordered(table: &Table, by: PersonId, order: &Order) -> Text {
    let as_opener = table.stage() == Stage::Lobby && by == table.opener || table.settings.practice;
    let who = if as_opener { by.into() } else { text!("Moderator {by}", by) };
    match *order {
        Order::Declare(Declaration::Resign(side)) => {
            text!("{who} declared that {side} resigns.", who, side)
        }
        Order::Declare(Declaration::Tie) => text!("{who} declared a tie.", who),
        Order::Declare(Declaration::Count) => text!("{who} declared the game counted.", who),
        Order::Declare(Declaration::Marks) => text!("{who} declared that the marks stand.", who),
        Order::Declare(Declaration::Void) => text!("{who} declared the game void.", who),
        Order::Vacate(seat) => text!("{who} vacated {seat}.", who, seat),
        Order::Seat(seat, person) => text!("{who} gave {seat} to {person}.", who, seat, person),
        Order::SeatComputer(seat) => text!("{who} gave {seat} to the computer.", who, seat),
        Order::Grant(Respite::Extend(Term::For(length))) => {
            text!("{who} extended the deadline by {length}.", who, length)
        }
        Order::Grant(Respite::Extend(Term::Until(end))) => {
            text!("{who} extended the deadline to {end}.", who, end = Span::Date(end))
        }
        Order::Grant(Respite::Pause(Term::For(length))) => {
            text!("{who} paused the game for {length}.", who, length)
        }
        Order::Grant(Respite::Pause(Term::Until(end))) => {
            text!("{who} paused the game until {end}.", who, end = Span::Date(end))
        }
        Order::Set(_) => text!("{who} changed the settings.", who),
        Order::Amend(_) => text!("{who} ordered an amendment.", who),
        Order::Resume => text!("{who} resumed the game.", who),
        Order::Undo => text!("{who} ordered an undo.", who),
        Order::Unrate => text!("{who} made game {game} unrated.", who, game = table.id),
    }
}

fn delayed(why: &Delay) -> Option<Text> {
    Some(match *why {
        Delay::Extended => return None,
        Delay::Early => text!("Every seat that can move has moved, so the deadline comes forward."),
        Delay::Grace(ref people) => text!(
            "{people} missed the deadline and spent a grace, so the round is extended, once.",
            people = pings(people.iter().copied())
        ),
        Delay::Outage(lost) => text!(
            "I was out of reach for {lost}, so the deadline has moved. Moves sent meanwhile count.",
            lost
        ),
        Delay::LatePost => {
            text!("The round's post went out late, so the round is timed from there.")
        }
    })
}

/// `reason` is what was given for an order or a proposal.
pub fn announce(table: &Table, news: &News, reason: Option<&str>) -> Message {
    let mut text = headline(table, news).unwrap_or_default();
    let (kind, rest, buttons) = match news {
        News::LobbyOpened => return lobby(table),
        News::RoundOpened { why, .. } => return opened(table, *why, text),
        News::Resolved { round, .. } => return round::post(table, round),
        News::RepetitionWarning { many_passed, as_before } => {
            return repetition::warning(table, *many_passed, *as_before);
        }
        News::OrderProposed { proposed, amended } => {
            text.add(because(reason));
            text.line(consent::terms(table, proposed));
            let post =
                Message::new(Kind::Vote, text).with_buttons(vote_button(table, Motion::Order));
            let Some((round, position)) = amended else { return post };
            return amending::with_preview(post, table, round, position);
        }
        News::Amended { was, old_position, round } => {
            return amending::amended(table, was, old_position, round);
        }
        News::CountingOpened(repeat) => return ending::counting(table, *repeat),
        News::Ended(ending) => return ending::game_over(table, ending),
        News::Marked { cleared, .. } => return marked(table, text, *cleared),
        News::Suggested { cleared, .. } => {
            text.add(computer_seats::may_be_wrong());
            return marked(table, text, *cleared);
        }

        News::Joined { .. } | News::Left { .. }
            if table.is_crowd() && !table.has_just_started() =>
        {
            let kind = if table.stage() == Stage::Lobby { Kind::Lobby } else { Kind::Seat };
            (kind, crowd::teams(table), Vec::from_iter(crowd::join_button(table)))
        }
        News::Joined { .. } | News::Left { .. } | News::Declined(_)
            if table.stage() == Stage::Lobby =>
        {
            (Kind::Lobby, seats_left(table), lobby_buttons(table))
        }
        // If this seat starts the game, the first post gives the computer's terms instead.
        News::Joined { occupant: Occupant::Computer, .. } if !table.has_just_started() => {
            (Kind::Seat, computer_seats::terms(table).into(), Vec::new())
        }
        News::Joined { seat, occupant: Occupant::Substitute(_), .. } => {
            (Kind::Seat, substituted(table, *seat), Vec::new())
        }
        News::Joined { seat, .. } => (
            Kind::Seat,
            table.entry(*seat).and_then(|it| round::misses(table, it)).into(),
            Vec::new(),
        ),
        News::Left { .. }
        | News::Filled { .. }
        | News::StartedBy(_)
        | News::Back { .. }
        | News::LeftOut(_)
        | News::Declined(_)
        | News::ComputerIsBack(_)
        | News::InsiderSeated(_) => (Kind::Seat, Text::default(), Vec::new()),
        News::OnOffer(seat) if table.settings.has_fixed_seats() => {
            (Kind::Seat, text!("**{seat} is empty.**", seat = *seat), Vec::new())
        }
        News::OnOffer(seat) => (Kind::Seat, on_offer(table, *seat), offer_button(table, *seat)),
        News::Away { seat, .. } => (Kind::Seat, away::terms(table, *seat), Vec::new()),
        News::Locked { seat, play, .. } => {
            (Kind::Accepted, locked(table, *seat, *play), Vec::new())
        }
        News::Voted { motion, .. } => {
            text.add(because(reason));
            (Kind::Vote, waiting_for(table, *motion), ballot_buttons(table, *motion))
        }
        News::VotedAgainst { motion, .. } => {
            (Kind::Vote, crowd::so_far(table, *motion), Vec::new())
        }
        News::Unvoted { .. } => (Kind::Vote, tallies(table), Vec::new()),
        News::VotesCleared => {
            (Kind::Seat, text!("Vote again if you still mean it."), vote_buttons(table))
        }
        News::RefereeNeeded => (Kind::Clock, marks::awaiting_ruling(table), vote_buttons(table)),
        News::MarksUnanswered(teams) => {
            (Kind::Clock, marks::last_call(table, teams), vote_buttons(table))
        }
        News::NobodyMoved | News::PausedForWantOfMoves => {
            text.add(timing(table));
            text.line(idleness::summons(table));
            (Kind::Clock, Text::default(), Vec::from_iter(round_button(table)))
        }
        News::Ordered { .. } => (Kind::Moderator, because(reason).into(), Vec::new()),
        News::MarksMayLapse => (Kind::Clock, Text::default(), vote_buttons(table)),
        News::CountingLapsed
        | News::MarksUnopposed
        | News::NoRuling
        | News::Abandoned
        | News::Restored(_) => (Kind::Clock, Text::default(), Vec::new()),
        News::DeclarationUnopposed
        | News::DeclarationOpposed
        | News::MarksOpposed(_)
        | News::TieDeclined(_)
        | News::ProposalReplaced(_)
        | News::TurnedDown { .. }
        | News::AgreedToCount
        | News::Recounted(_)
        | News::AgreedToSet
        | News::SettingsChanged { .. }
        | News::Agreed(_) => (Kind::Vote, Text::default(), Vec::new()),
        News::Undone { .. } => (Kind::Moderator, Text::default(), Vec::new()),
        News::Held(_) => (Kind::Clock, held(table), Vec::new()),
        News::DeadlineMoved(_) | News::Released(_) | News::Restarted | News::KeyLost => {
            (Kind::Clock, timing(table), Vec::new())
        }
    };
    text.add(rest);
    Message::new(kind, text).with_buttons(buttons)
}

fn opened(table: &Table, why: Opening, mut text: Text) -> Message {
    let (game, settings) = (table.id, &table.settings);
    if why == Opening::Start {
        text = text!(
            "**{title} has begun**: {about}.",
            title = game_title(table),
            about = summary(table)
        );
        text.line(unusual(&table.settings));
        text.line(starting::how_it_starts(table));
    }
    // A tournament sends each player one letter, so its games needn't ping them.
    let tournament = if why == Opening::Start { settings.tournament } else { None };
    text.line(tournament.map(|id| {
        text!("It counts in tournament {id}, in {place}.", id, place = Span::TournamentThread(id))
    }));
    text.line(roster(table, tournament.is_none(), |_| None));
    text.paragraph(if why == Opening::Start { computer_seats::terms(table) } else { None });
    if table.stage() == Stage::Counting {
        // The count follows, with this board.
        return Message::new(Kind::Started, text);
    }
    text.paragraph(timing(table));
    if why == Opening::Start {
        text.line(match settings.rules.has_secret_moves() {
            true => text!("Send me your moves in private, and discuss them in public only."),
            false => text!("Move here with `!move` and a point, or in private."),
        });
        text.add(table.is_crowd().then(|| text!("Anyone can still `!join`.")));
        text.add(text!("`!rules` has the rest."));
        let rooms = settings.rooms().into_iter().filter(|&room| room != Room::Main);
        let rooms = list(rooms.map(|room| Span::Thread(game, room)));
        text.line((!rooms.is_empty()).then(|| text!("The teams can talk in {rooms}.", rooms)));
    }
    let message = Message::new(Kind::Started, text)
        .with_buttons(round_button(table))
        .with_buttons(crowd::join_button(table));
    if why == Opening::Amended {
        // The amendment, which starts the same post, shows this board.
        return message;
    }
    let (unit, number) = (unit(table), table.round_number());
    let scene = scene(table, &format!("before {unit} {number}"), Overlay::None);
    let picture = picture(table, &format!("{unit}-{number}-open"), scene);
    message.with(picture)
}

fn locked(table: &Table, seat: Seat, play: Move) -> Text {
    let mut text = text!("It can't be changed, even by editing or deleting the post.");
    text.line(repetition::caution(table, play, table.caution(seat, play)));
    text
}

fn waiting_for(table: &Table, motion: Motion) -> Text {
    let Some(ballot) = table.ballot(motion) else { return Text::default() };
    if table.is_crowd() {
        let mut text = crowd::so_far(table, motion);
        text.add(
            (!table.is_quorate(motion)).then_some("It also needs an active player on each team."),
        );
        return text;
    }
    let mut silent = table.electorate(motion);
    let mut text = text!("That is {n} of {all}.", n = ballot.voters.len(), all = silent.len());
    silent.retain(|person| !ballot.voters.contains_key(person));
    if !silent.is_empty() {
        let vote = vote_command(motion);
        // A proposal is of no use unless they hear of it in time.
        let is_news =
            matches!(motion, Motion::Respite(_) | Motion::Set) && ballot.voters.len() == 1;
        let people = if is_news { pings(silent) } else { few(silent) };
        text.add(match motion {
            Motion::Accept => text!("To end now, it needs `!{vote}` from {people}.", vote, people),
            _ => text!("It needs `!{vote}` from {people}.", vote, people),
        });
        text.add(is_news.then(|| match motion {
            Motion::Set => text!(
                "It would apply from the next {unit}, and lapses at that one's deadline.",
                unit = unit(table)
            ),
            _ => text!("It lapses at the deadline."),
        }));
    }
    text.add((!table.is_quorate(motion)).then_some("It also needs a player on each team."));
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
    text.add(cleared.then_some("That clears the acceptances so far."));
    text.line(ending::provisional(table));
    text.paragraph(text!("To agree to these marks, say `!accept`."));
    text.line(who_plays(table));
    let picture = ending::territory(table, "provisional count", table.dead());
    Message::new(Kind::Counting, text).with(picture).with_buttons(vote_buttons(table))
}

fn held(table: &Table) -> Text {
    let (left, reasons) = (table.clock.left(table.as_of), standstill_reasons(table));
    let mut text = text!("With {left} left, the clock stands still {reasons}.", left, reasons);
    if table.settings.rules.has_secret_moves() {
        text.add("Secret moves and votes are still taken, and nothing resolves.");
    }
    text
}
