//! The commands for tournaments.

use super::context::{Context, Handled};
use super::reply::Reply;
use super::{budget, opening, shares};
use crate::service::club::tournaments::{self, MOST_LIVE};
use crate::service::work::Work;
use crate::store::{StoredGame, StoredTournament};
use game::club::tournament::{Asked, Entrant, Order, Refusal, State, Terms, Tournament};
use game::{Action, PersonId, TournamentId, Vote};
use talk::command::{Command, Look, TournamentCommand, Verb};
use talk::identity::ServerId;
use talk::wording::tournament::{listing, news, pointer, refusal, slow_start, standings};
use talk::wording::{self, Lane};

/// How many finished tournaments are listed after the live ones.
const MOST_ENDED: u32 = 3;

/// After an inner `Err`, the caller must roll back the transaction.
type Obeyed = Handled<Result<(), Refusal>>;

/// What a game's command means in a tournament's thread, where there is no game.
pub fn in_its_thread(cx: &Context<'_>, command: &Command) -> Option<TournamentCommand> {
    let verb = match command {
        _ if cx.named.is_some() => return None,
        Command::Act { action: Action::Join(_) | Action::Vote(Vote::Accept), .. } => Verb::Join,
        Command::Act { action: Action::Leave(_), .. } => Verb::Leave,
        Command::Act { action: Action::Agree, .. } => Verb::Agree,
        Command::Act { action: Action::Disagree, .. } => Verb::Disagree,
        Command::Act { action: Action::Cancel, .. } => Verb::Cancel,
        Command::Look(Look::Status) => Verb::Standings,
        Command::Look(Look::Rules) => Verb::Terms,
        _ => return None,
    };
    Some(TournamentCommand::About { id: Some(cx.venue?), verb, reason: None })
}

pub async fn carry_out(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    command: &TournamentCommand,
) -> Handled<Reply> {
    match command {
        TournamentCommand::New(asked) => open(work, cx, asked).await,
        TournamentCommand::List => {
            let server = server(work, cx).await?;
            let mut all = tournaments::live(work, &server).await?;
            for id in work.tx.tournaments(&server, false, MOST_ENDED).await? {
                all.push(work.tx.tournament(id).await?.tournament);
            }
            Ok(listing(&all).into())
        }
        TournamentCommand::About { id, verb, reason } => {
            let id = match *id {
                Some(id) if may_see(work, cx, id).await? => id,
                Some(id) => return Err(refusal::no_such(id).into()),
                None => meant(work, cx, verb).await?,
            };
            act(work, cx, id, verb, reason.as_deref()).await
        }
    }
}

async fn open(work: &mut Work<'_>, cx: &Context<'_>, asked: &Asked) -> Handled<Reply> {
    let (arbiter, server) = (work.arbiter, cx.server_here()?);
    cx.require_moderator(&server)?;
    let home = opening::home(work, cx)?;
    let terms = Terms::new(asked, arbiter.config.defaults.on(Some(&server)));
    let mut terms = terms.map_err(|error| refusal::bad_terms(&error))?;
    terms.name = cx.name_as_spoken(terms.name);

    let live = tournaments::live(work, &server).await?;
    if live.len() >= MOST_LIVE as usize {
        return Err(refusal::too_many(MOST_LIVE).into());
    } else if let Some(other) = live.iter().find(|it| it.terms.is_for_same_title(&terms)) {
        return Err(refusal::title_is_at_stake(other).into());
    } else if let Some(budget) = arbiter.platform.budget() {
        let running = budget::running(work, &server, None).await?;
        let room = budget.room(&running, &terms.game).map_err(|why| refusal::cannot_open(&why))?;
        if room < terms.games_at_once(terms.entrants) {
            return Err(refusal::no_room(&terms, room).into());
        }
    }
    let mut stored = tournaments::open(work, home, terms, cx.person).await?;
    tournaments::save(work, &mut stored, None).await?;
    let (mut pointer, per_day) = (pointer(&stored.tournament), arbiter.platform.threads_per_day());
    pointer.text.paragraph(per_day.and_then(|most| slow_start(&stored.tournament.terms, most)));
    Ok(pointer.into())
}

async fn act(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    id: TournamentId,
    verb: &Verb,
    reason: Option<&str>,
) -> Handled<Reply> {
    let mut stored = tournaments::load(work, id).await?;
    if verb.is_order() {
        cx.require_moderator(&stored.home.server)?;
    }
    let mut mentioned = Vec::new();
    for user in verb.users() {
        let user = cx.user(user)?;
        mentioned.push((work.tx.meet(user, None).await?, user.name.as_str()));
    }
    let (who, sent) = (cx.person, cx.inbound.sent.time);
    let people = Vec::from_iter(mentioned.iter().map(|&(person, _)| person));
    let order = match verb {
        Verb::Add(_) => Some(Order::Add(people)),
        Verb::Remove(_) => Some(Order::Remove(people)),
        Verb::Replace { .. } => Some(Order::Replace { old: people[0], new: people[1] }),
        Verb::Start => Some(Order::Start),
        Verb::Cancel => Some(Order::Cancel),
        _ => None,
    };
    let earlier = stored.tournament.events().len();
    // The moderator whose order takes effect, if one does.
    let mut ordered_by = None;
    let done = match (verb, order) {
        (_, Some(order)) if needs_consent(work, &stored.tournament, &order, who).await? => {
            try_out(&stored.tournament, &order)
                .map(|()| stored.tournament.propose(who, order, work.now.min(sent)))
        }
        (_, Some(order)) => {
            ordered_by = Some(who);
            obey(work, cx, &mut stored, &order).await?
        }
        (Verb::Agree, _) => match stored.tournament.agree(who, sent) {
            Ok(Some(agreed)) => {
                ordered_by = Some(agreed.by);
                obey(work, cx, &mut stored, &agreed.order).await?
            }
            waiting => waiting.map(drop),
        },
        (Verb::Disagree, _) => stored.tournament.disagree(who, sent),
        (Verb::Join, _) => join(work, cx, &mut stored).await?,
        (Verb::Leave, _) => tournaments::leave(work, &mut stored.tournament, who).await?,
        _ => Ok(()),
    };
    let tournament = &stored.tournament;
    done.map_err(|why| refusal::explain(tournament, why, who, &mentioned))?;

    // An entrant who is sent a letter that lists their games needs no other reply.
    let gets_letter = *verb == Verb::Join && tournament.has_games_to_tell(who);
    let is_told = cx.lane() == Lane::Tournament(id) || cx.is_private() && gets_letter;
    let reply = match &tournament.events()[earlier..] {
        [] if *verb == Verb::Terms => wording::tournament::terms(tournament).into(),
        [] => standings::message(tournament).into(),
        _ if is_told && cx.inbound.ticket.is_none() => Reply::none(),
        events => {
            let shown = &events[..mentioned.len().clamp(1, events.len())];
            news::receipt(tournament, shown, cx.is_private() && !verb.is_order()).into()
        }
    };
    let reason = reason.map(|words| cx.spoken(words));
    let signature = ordered_by.map(|by| news::by_order(by, reason.as_deref()));
    tournaments::save(work, &mut stored, signature).await?;
    Ok(reply)
}

async fn join(work: &mut Work<'_>, cx: &Context<'_>, stored: &mut StoredTournament) -> Obeyed {
    let (tournament, who) = (&stored.tournament, cx.person);
    // A newcomer to a reopened tournament may be someone who was forgotten in it.
    if tournament.vacancy().is_some()
        && !tournament.is_stake_of(who)
        && work.tx.has_unknown_entrant(tournament.id).await?
    {
        return Ok(Err(Refusal::NeedsModerator));
    }
    shares::check_entry(work, cx, tournament, who).await?;
    let (new, asked) = (entrant(work, stored, who).await?, cx.input(work).written());
    Ok(tournaments::enter(work, &mut stored.tournament, new, asked, false).await?)
}

async fn needs_consent(
    work: &mut Work<'_>,
    tournament: &Tournament,
    order: &Order,
    by: PersonId,
) -> Handled<bool> {
    let has_stake = tournament.is_stake_of(by) || work.tx.was_entrant(tournament.id, by).await?;
    Ok(has_stake && !tournament.harmed_by(order, by).is_empty())
}

/// Tries a proposed order on a copy of the tournament, so that an impossible one is refused at
/// once.
fn try_out(tournament: &Tournament, order: &Order) -> Result<(), Refusal> {
    let mut trial = tournament.clone();
    match *order {
        Order::Remove(ref people) => people.iter().try_for_each(|&it| trial.leave(it, true)),
        Order::Replace { old, .. } => trial.entrant(old).map(drop).ok_or(Refusal::NotIn(old)),
        _ => trial.cancel(),
    }
}

/// Carries out an order for everyone named in one step, so that no round is paired in between.
async fn obey(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    stored: &mut StoredTournament,
    order: &Order,
) -> Obeyed {
    stored.tournament.drop_proposal_of(order);
    let mut done = Ok(());
    match *order {
        Order::Add(ref people) => {
            for &person in people {
                shares::check_entry(work, cx, &stored.tournament, person).await?;
                let (new, asked) = (entrant(work, stored, person).await?, cx.input(work).written());
                done = done
                    .and(tournaments::enter(work, &mut stored.tournament, new, asked, true).await?);
            }
        }
        Order::Remove(ref people) => {
            for &person in people {
                done = done.and(tournaments::leave(work, &mut stored.tournament, person).await?);
            }
        }
        Order::Replace { old, new } => {
            shares::check_entry(work, cx, &stored.tournament, new).await?;
            let new = entrant(work, stored, new).await?;
            done = tournaments::replace(work, &mut stored.tournament, old, new).await?;
        }
        Order::Start => done = stored.tournament.start(),
        Order::Cancel => done = stored.tournament.cancel(),
    }
    Ok(done)
}

/// Refuses to reopen a game of a tournament that can't go on.
pub async fn check_result_may_change(work: &mut Work<'_>, game: &StoredGame) -> Handled<()> {
    let Some(id) = game.table().settings.tournament else { return Ok(()) };
    let tournament = work.tx.tournament(id).await?.tournament;
    let live = tournaments::live(work, &game.home.server).await?;
    let rival = live.iter().find(|it| it.id != id && it.terms.is_for_same_title(&tournament.terms));
    match rival {
        _ if tournament.state == State::Cancelled => Err(refusal::was_cancelled(id).into()),
        Some(newer) => Err(refusal::title_has_moved_on(id, newer).into()),
        None => Ok(()),
    }
}

/// Makes an entrant of `person`, with their current rating.
async fn entrant(
    work: &mut Work<'_>,
    stored: &StoredTournament,
    person: PersonId,
) -> Handled<Entrant> {
    let terms = &stored.tournament.terms;
    let list = work.tx.rating_list(&stored.home.server, terms.game.rules).await?;
    if list.is_stale && terms.needs_ranks() {
        return Err(wording::club::still_rating().into());
    }
    // Read only to check the row: damage must refuse this entry, and not hold up the start later.
    work.tx.vacations(person).await?;
    Ok(Entrant::new(person, work.tx.standing(list, person).await?.unwrap_or_default().rating))
}

/// A tournament is hidden on other servers, and in private from people with no tie to it.
async fn may_see(work: &mut Work<'_>, cx: &Context<'_>, id: TournamentId) -> Handled<bool> {
    let Some(venue) = work.tx.venue(id).await? else { return Ok(false) };
    let server: &ServerId = &venue.home.server;
    if let Ok(here) = cx.server_here() {
        return Ok(here == *server);
    }
    Ok(work.arbiter.platform.is_open()
        || work.tx.tournaments_of(cx.person).await?.contains(&id)
        || work.tx.recent_games_of(cx.person).await?.iter().any(|(_, theirs)| theirs == server)
        || cx.is_moderator(server)?)
}

/// The server that a command is about. In private, that is the server of a tournament that the
/// sender is in, or of the latest tournament if the platform lets anyone see it.
async fn server(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<ServerId> {
    let known = match work.tx.tournaments_of(cx.person).await?.pop() {
        None if work.arbiter.platform.is_open() => Some(work.tx.last_tournament().await?),
        own => own,
    };
    if let (Err(_), Some(id)) = (cx.server_here(), known)
        && let Some(venue) = work.tx.venue(id).await?
    {
        return Ok(venue.home.server);
    }
    cx.server(work).await
}

/// The tournament whose thread or game this is, or else the only one that the verb fits.
async fn meant(work: &mut Work<'_>, cx: &Context<'_>, verb: &Verb) -> Handled<TournamentId> {
    let here = match cx.here {
        Some((game, _)) => work.tx.game(game).await?.table().settings.tournament,
        None => cx.venue,
    };
    if let Some(id) = here {
        return Ok(id);
    }
    let server = server(work, cx).await?;
    let live = tournaments::live(work, &server).await?;
    let fits = |it: &&Tournament| match verb {
        Verb::Join => it.has_place_for(cx.person),
        Verb::Leave | Verb::Agree | Verb::Disagree => it.has(cx.person),
        Verb::Start => it.state == State::Entries,
        Verb::Add(_) | Verb::Remove(_) | Verb::Cancel | Verb::Terms => true,
        Verb::Replace { .. } | Verb::Standings => it.state == State::Playing,
    };
    let mut ids = Vec::from_iter(live.iter().filter(fits).map(|it| it.id));
    if *verb == Verb::Leave && cx.server_here().is_err() {
        ids = work.tx.tournaments_of(cx.person).await?;
    } else if ids.is_empty() && (*verb == Verb::Standings || live.len() == 1) {
        // Pick it anyway, so that the tournament itself explains why the verb doesn't fit.
        ids.extend(live.iter().map(|it| it.id));
    }
    let latest = work.tx.tournaments(&server, false, 1).await?.pop();
    match (&ids[..], verb, latest) {
        (&[id], _, _) | ([], Verb::Standings, Some(id)) => Ok(id),
        ([], Verb::Leave, _) => Err(refusal::in_none().into()),
        ([], _, None) if live.is_empty() => Err(refusal::none_yet().into()),
        ([], _, _) => Err(refusal::none_fits().into()),
        _ => Err(refusal::which(verb.words(), &ids).into()),
    }
}
