//! Every change to a game goes through here. Callers pass plain arguments and are told what
//! happened, so none of this needs a chat message.

pub mod deadline;
pub mod import;
pub mod reading;
pub mod records;
pub mod reminders;
pub mod thinking;

use super::jobs::agenda::{Job, Thought};
use super::work::Work;
use super::{Arbiter, Inbound, club, live};
use crate::store::{Home, Listed, StoreError, StoreResult, StoredGame};
use game::computer_view::cost_of_a_move;
use game::time::Time;
use game::{
    Action, Ending, Event, Game, GameId, Input, News, Note, Opening, Order, Past, PersonId,
    Refusal, Reminder, Room, Seating, Serial, Settings, Start, Table,
};
use talk::identity::ChannelId;
use talk::wording::note::{self, Reader};
use talk::wording::{
    self, Enclosure, Envelope, Kind, Lane, Message, Private, news, practice, threads,
};

pub struct NewGame<'a> {
    pub home: Home,
    pub settings: Settings,
    /// Black's seats and then White's. If any is left empty, the game opens as a lobby.
    pub seating: Vec<Seating>,
    /// The thread to play in, or `None` to open a new one.
    pub thread: Option<&'a ChannelId>,
    /// For an imported game: the number that its rounds are stored under, and its starting state.
    pub begun: Option<&'a (GameId, Start)>,
}

/// The messages that follow from a change to a game. The change is saved, but they are unsent.
#[derive(Default)]
#[must_use = "its letters have yet to be sent"]
pub struct Happened {
    /// For whoever acted, if they did so in private.
    pub answers: Vec<Private>,
    /// For whoever acted, wherever that was.
    pub remark: Option<Message>,
    /// The posts for the game's thread, and after them the letters to anyone else.
    pub letters: Vec<Envelope>,
}

impl Happened {
    /// Queues only the letters, for a caller that has nobody to answer.
    pub fn send(self, work: &mut Work<'_>) {
        work.letters.extend(self.letters);
    }
}

pub async fn open_game(
    work: &mut Work<'_>,
    new: NewGame<'_>,
    by: &Input,
) -> StoreResult<(StoredGame, Happened)> {
    for &seating in &new.seating {
        if let Seating::Player(person) = seating {
            check_newcomer(work, &new.settings, person).await?;
        }
    }
    let (id, start) = match new.begun {
        Some((id, start)) => (*id, start),
        None => (work.tx.reserve_game(&new.home, by.person).await?, &Start::fresh(&new.settings)),
    };
    work.tx.add_start(id, &start.past.history).await?;
    let game = Game::open(id, new.settings, &new.seating, start, by);
    let mut stored = StoredGame::new(game, new.home, work.arbiter.connection.last_outage());
    if !stored.home.is_practice() {
        place_rooms(work, stored.table(), new.thread, by.sent.time, None).await?;
    }
    let happened = publish(work, &mut stored, Some(by), None).await?;
    Ok((stored, happened))
}

/// Applies an action and saves the game, or refuses and changes nothing. `reason` is a moderator's
/// reason for an order. `past` is read here if it is needed and not given.
pub async fn act(
    work: &mut Work<'_>,
    stored: &mut StoredGame,
    (action, reason): (&Action, Option<&str>),
    by: &Input,
    past: Option<Past>,
) -> StoreResult<Result<Happened, Refusal>> {
    let seated = match action {
        Action::Join(_) => Some(by.person),
        Action::Order(Order::Seat(_, person)) => Some(*person),
        _ => None,
    };
    if let Some(person) = seated {
        check_newcomer(work, &stored.table().settings, person).await?;
    }
    let mut by = *by;
    for person in seated.into_iter().chain(by.moderator.then_some(by.person)) {
        recognise(work, stored, person).await?;
    }
    if let (Some(id), true) = (stored.table().settings.tournament, by.moderator) {
        by.entrant = work.tx.tournament(id).await?.tournament.is_stake_of(by.person)
            || work.tx.was_entrant(id, by.person).await?;
    }
    let (by, was_over) = (&by, stored.table().ending().is_some());
    let past = match past {
        None if stored.game.needs_past(action) => Some(work.tx.past(stored.table()).await?),
        given => given,
    };
    if let Err(refusal) = stored.game.act(action, by, past) {
        return Ok(Err(refusal));
    }
    if was_over && stored.table().is_under_way() {
        unseat_the_forgotten(work, &mut stored.game).await?;
    }
    publish(work, stored, Some(by), reason).await.map(Ok)
}

/// Links a person to who they were in this game before `forget me`, so that being forgotten lets
/// nobody change sides, or give orders in a game that they played in.
pub async fn recognise(
    work: &mut Work<'_>,
    stored: &mut StoredGame,
    person: PersonId,
) -> StoreResult<()> {
    if let Some(former) = work.tx.former_self(stored.id(), person).await? {
        stored.game.recognise(former, person);
    }
    Ok(())
}

/// Checks that a newcomer's row can be read. Damage must refuse them the seat, and not stop the
/// game later.
async fn check_newcomer(
    work: &mut Work<'_>,
    settings: &Settings,
    person: PersonId,
) -> StoreResult<()> {
    if settings.vacation {
        work.tx.vacations(person).await?;
    }
    Ok(())
}

/// Unseats anyone who was forgotten while the game was over or damaged.
async fn unseat_the_forgotten(work: &mut Work<'_>, game: &mut Game) -> StoreResult<()> {
    for person in game.table().people() {
        if work.tx.person(person).await?.is_none() {
            game.unseat(person, work.now);
        }
    }
    Ok(())
}

/// Loads a game and brings it up to date: makes up for any time that it has lost, and ends the
/// holds that have expired.
pub async fn load(work: &mut Work<'_>, id: GameId) -> StoreResult<StoredGame> {
    let (mut stored, now, connection) =
        (work.tx.game(id).await?, work.now, &work.arbiter.connection);
    let was_failing_since = stored.table().posts_failing_since;
    for outage in connection.outages_after(stored.last_outage) {
        if outage.restored {
            stored.game.restore(outage.began, outage.ended);
        }
        stored.game.make_up(outage.began, outage.ended);
        stored.last_outage = outage.id;
    }
    if let Some(since) = stored.set_aside.take() {
        work.tx.past(stored.table()).await?;
        work.tx.held::<Inbound>(id).await?;
        club::vacations_in(work, stored.table()).await?;
        stored.game.make_up(since, now);
        stored.game.stop_awaiting_post(now);
        unseat_the_forgotten(work, &mut stored.game).await?;
    }
    stored.game.set_posts_failing(connection.posts_failing_since(stored.table()), now);
    stored.game.advance(now);
    if !stored.is_indexed()
        || stored.game.has_events()
        || stored.table().posts_failing_since != was_failing_since
    {
        save(work, &mut stored).await?;
    }
    Ok(stored)
}

/// Like [`load`], but a damaged game is set aside and returned as `None`.
pub async fn load_if_sound(work: &mut Work<'_>, id: GameId) -> StoreResult<Option<StoredGame>> {
    match load(work, id).await {
        Err(StoreError::DamagedGame { why, .. }) => set_aside(work, id, &why).await.map(|()| None),
        loaded => loaded.map(Some),
    }
}

/// Games loaded together, in the order asked for, with the damaged ones apart.
#[derive(Default)]
pub struct Loaded {
    pub sound: Vec<StoredGame>,
    pub damaged: Vec<GameId>,
}

pub async fn load_all(work: &mut Work<'_>, games: Vec<GameId>) -> StoreResult<Loaded> {
    let mut loaded = Loaded::default();
    for game in games {
        match load_if_sound(work, game).await? {
            Some(stored) => loaded.sound.push(stored),
            None => loaded.damaged.push(game),
        }
    }
    Ok(loaded)
}

/// Those of someone's games that aren't over and are `wanted`, oldest first.
pub async fn of_person(
    work: &mut Work<'_>,
    person: PersonId,
    wanted: fn(&Listed) -> bool,
) -> StoreResult<Loaded> {
    let listed = work.tx.live_games_of(person).await?;
    load_all(work, listed.iter().rev().filter(|it| wanted(it)).map(|it| it.id).collect()).await
}

/// Saves and announces a change that time or the platform has made.
pub async fn save(work: &mut Work<'_>, stored: &mut StoredGame) -> StoreResult<()> {
    publish(work, stored, None, None).await?.send(work);
    Ok(())
}

/// Stops a damaged game from holding up the others, and tells its moderators once.
pub async fn set_aside(work: &mut Work<'_>, game: GameId, why: &str) -> StoreResult<()> {
    if work.tx.set_aside(game, work.now).await? {
        tracing::error!("game {game} is set aside, as {why}. Run `arbiter check`");
        let report = Message::new(Kind::Trouble, wording::trouble::game_unreadable(game));
        work.tell_moderators(game, report).await?;
    }
    Ok(())
}

/// Stops a game whose thread can't be used, and the first time tells its moderators and players.
pub async fn lose_thread(
    work: &mut Work<'_>,
    stored: &mut StoredGame,
    why: &str,
) -> StoreResult<()> {
    if stored.game.thread_lost(work.now) {
        tracing::warn!("game {}'s thread can't be used: {why}", stored.id());
        let report = wording::trouble::thread_lost(stored.id(), why);
        work.tell_moderators(stored.id(), report.clone()).await?;
        for person in stored.table().people() {
            work.send(Lane::Person(person), report.clone());
        }
    }
    save(work, stored).await
}

/// Puts the main room in `thread`, or has one opened. The teams' rooms always get new ones.
/// `moved` is when the game was relocated, if it was.
pub async fn place_rooms(
    work: &mut Work<'_>,
    table: &Table,
    thread: Option<&ChannelId>,
    since: Time,
    moved: Option<Time>,
) -> StoreResult<()> {
    for room in table.settings.rooms() {
        let (lane, title) = (Lane::Room(table.id, room), threads::title(table, room, moved));
        if moved.is_some() {
            work.hurry.push(Job::Deliver(lane.clone()));
        }
        match room {
            Room::Main => work.tx.place_room((table.id, room), &title, thread, since).await?,
            Room::Team(team) => {
                work.tx.place_room((table.id, room), &title, None, since).await?;
                work.send(lane, threads::team_room(table, team));
            }
        }
    }
    Ok(())
}

pub fn thought_for(table: &Table) -> Thought {
    Thought { game: table.id, opener: table.opener, cost: cost_of_a_move(table) }
}

/// Notes the players who can read the arbiter's private messages. This happens only along with
/// other public news, so that it can't reveal that one of them has just moved.
async fn note_insiders(work: &mut Work<'_>, game: &mut Game, events: &[Event]) -> StoreResult<()> {
    let has_news = events.iter().any(|event| matches!(event, Event::Public(_)));
    if has_news && !game.table().settings.practice {
        for user in work.arbiter.platform.insiders() {
            if let Some(person) = work.tx.find_person(&user).await? {
                game.note_insider(person);
            }
        }
    }
    Ok(())
}

/// Saves a game, and turns its events into stored rounds, log lines and letters.
async fn publish(
    work: &mut Work<'_>,
    stored: &mut StoredGame,
    by: Option<&Input>,
    reason: Option<&str>,
) -> StoreResult<Happened> {
    let mut events = stored.game.take_events();
    let since = by.map_or(work.now, |by| by.sent.time);
    club::honour_vacations(work, &mut stored.game, &events, since).await?;
    note_insiders(work, &mut stored.game, &events).await?;
    events.extend(stored.game.take_events());
    if let Some(due) = work.tx.save_game(stored, work.arbiter.profile().read_delay, since).await? {
        work.next_due = work.next_due.min(due);
        work.retimed.insert(stored.id());
    }
    let is_retimed = work.retimed.contains(&stored.id());
    work.changed.extend(live::changed_by(stored.table(), &events, is_retimed));

    if stored.game.task_for_computer().is_some() {
        work.thinking.push(thought_for(stored.table()));
    }
    if stored.home.is_practice() {
        return publish_practice(work, stored.table(), &events, by).await;
    }

    let (table, mut happened, mut others) = (stored.game.table(), Happened::default(), Vec::new());
    let mut posts = Vec::new();
    for event in &events {
        match event {
            Event::Public(news) => {
                store_news(work, table, news, reason, since).await?;
                add_post(&mut posts, news::announce(table, news, reason), opening_post(news));
                others.extend(club::react(work, stored, news, &events).await?);
                others.extend(closing_record(table, news));
            }
            Event::Private(person, note) => {
                let letter = write_note(work, table, *person, note).await?;
                if by.is_some_and(|by| by.person == *person && !by.public) {
                    happened.answers.extend(letter);
                } else {
                    others.extend(letter.map(Envelope::from));
                }
            }
            Event::NothingToUnvote => happened.remark = Some(wording::service::nothing_to_unvote()),
        }
    }
    for (post, _) in &mut posts {
        add_board(work.arbiter, table, post);
    }
    let posts = posts.into_iter().map(|(post, opens)| Envelope::post(table.id, post, opens));
    happened.letters = posts.chain(others).collect();

    Ok(happened)
}

/// Leads from a post that changes the position or the marks to the board page.
fn add_board(arbiter: &Arbiter, table: &Table, post: &mut Message) {
    use Kind::{Accepted, Counting, GameOver, Repetition, Round, Started};
    let is_live = arbiter.config.public_url.is_some();
    // The only move that is accepted in public is a substitute's, which the page shows.
    if !matches!(post.kind, Started | Accepted | Round | Repetition | Counting | GameOver)
        || table.ending().is_some_and(Ending::is_cancelled)
    {
        return;
    }
    if is_live || arbiter.config.board_url.is_some() {
        post.enclosures.push(Enclosure::PageLink { table: Box::new(table.clone()) });
    }
    if is_live && table.is_under_way() && arbiter.platform.has_forms() {
        post.buttons.push(wording::live::signing::sign_in_button(table));
    }
}

/// A practice game has no thread and no part in the club. All that is said goes to its player.
async fn publish_practice(
    work: &mut Work<'_>,
    table: &Table,
    events: &[Event],
    by: Option<&Input>,
) -> StoreResult<Happened> {
    for event in events {
        if let Event::Public(news) = event {
            store_news(work, table, news, None, work.now).await?;
        }
    }
    let has_real_game = work.tx.has_real_game(table.opener).await?;
    let told = practice::tell(table, events, has_real_game);
    Ok(if by.is_some_and(|by| !by.public) {
        Happened { answers: told, ..Happened::default() }
    } else {
        Happened { letters: told.into_iter().map(Envelope::from).collect(), ..Happened::default() }
    })
}

/// Writes a piece of news into the game's log and its rounds.
async fn store_news(
    work: &mut Work<'_>,
    table: &Table,
    news: &News,
    reason: Option<&str>,
    since: Time,
) -> StoreResult<()> {
    if let Some(line) = news::headline(table, news) {
        let author = match *news {
            News::Ordered { by, .. } | News::Voted { person: by, .. } => Some(by),
            News::OrderProposed { ref proposed, .. } => Some(proposed.by),
            _ => None,
        };
        work.tx.log(table.id, work.now, &line, author.zip(reason)).await?;
    }
    match news {
        News::Resolved { round, .. } => {
            work.rounds_resolved += 1;
            work.tx.add_round(table.id, round, &table.position).await?;
        }
        News::RoundOpened { why: Opening::Start, .. } if table.settings.fits_board => {
            work.tx.replace_start(table).await?;
        }
        News::Undone { round: Some(round) } => work.tx.take_back_round(table, *round).await?,
        News::Amended { round, .. } => {
            work.tx.take_back_round(table, round.number).await?;
            work.tx.add_round(table.id, round, &table.position).await?;
        }
        // Other games may have used the thread since this one ended, so it reclaims the thread.
        News::Undone { round: None } => {
            if let Some(main) = work.tx.room(table.id, Room::Main).await?
                && main.channel.is_some()
            {
                work.tx
                    .place_room((table.id, Room::Main), &main.title, main.channel.as_ref(), since)
                    .await?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// Returns `None` for a reminder that the person has turned off, or has just had with another game's.
async fn write_note(
    work: &mut Work<'_>,
    table: &Table,
    person: PersonId,
    note: &Note,
) -> StoreResult<Option<Private>> {
    if matches!(note, Note::Reminder(_) | Note::Unanswered { .. })
        && work.tx.person(person).await?.is_none_or(|it| !it.reminders)
    {
        return Ok(None);
    }
    let (games, profile) = (work.tx.live_games_of(person).await?, work.arbiter.profile());
    let reader = Reader {
        person,
        has_other_games: games.iter().any(|game| game.is_under_way && game.id != table.id),
        caveat: profile.caveat,
        lost_in_restore: profile.lost_in_restore,
        has_live_board: work.arbiter.config.public_url.is_some(),
    };
    let letter = note::write(table, note, reader);
    match note {
        Note::Reminder(Reminder::Move(_)) => {
            reminders::join(work, table, (person, &games), letter).await
        }
        _ => Ok(Some(letter)),
    }
}

fn closing_record(table: &Table, news: &News) -> Option<Envelope> {
    let was_played = matches!(news, News::Ended(ending) if !ending.is_cancelled());
    was_played.then(|| {
        Envelope::post(
            table.id,
            wording::look::record(table, table.rounds_played > table.rounds_before()),
            None,
        )
    })
}

fn opening_post(news: &News) -> Option<Serial> {
    match news {
        News::RoundOpened { post, .. } => Some(*post),
        News::Resolved { post, .. } => *post,
        _ => None,
    }
}

/// Brief news goes out in one post with what follows it.
fn add_post(posts: &mut Vec<(Message, Option<Serial>)>, message: Message, opens: Option<Serial>) {
    let Some((last, last_opens)) = posts.last_mut() else { return posts.push((message, opens)) };
    match last.merge(message) {
        None => *last_opens = last_opens.or(opens),
        Some(message) => posts.push((message, opens)),
    }
}
