//! The computer's thinking. It is done one seat at a time, for two people at once, on threads
//! of its own and outside any transaction.

use crate::service::jobs::agenda::{Setback, Sort};
use crate::service::work::Work;
use crate::service::{Arbiter, games};
use game::computer_view::{View, level_within};
use game::time::{Period, Time};
use game::{Game, GameId, Level, Task};

/// The most that someone at practice should wait for a round, by a cautious estimate.
const LONGEST_PRACTICE_WAIT: Period = Period::minutes(2);
/// Where seats take turns, a move may use the time that is left divided by this.
const PART_FOR_A_TURN: i64 = 20;
/// Asking again for the dead stones must give the same answer.
const SEED_FOR_DEAD_STONES: u64 = 0;

/// Works out the computer's next move in a game, or its dead stones. Saving the game schedules any
/// further task.
pub async fn think(arbiter: &Arbiter, id: GameId) -> Result<(), Setback> {
    let mut work = Work::in_background(arbiter).await?;
    // A practice game may have been replaced, and deleted.
    if !work.tx.is_live(id).await? {
        return Ok(());
    }
    let game = games::load(&mut work, id).await?.game;
    let level = level_for(arbiter, &game, work.now);
    work.commit().await?;
    let Some(task) = game.task_for_computer() else { return Ok(()) };

    // From here on the computer sees only the table, which holds no pending move.
    let shown = game.into_table();
    let past = match arbiter.store.past(&shown).await {
        Ok(past) => past,
        // An undo may have interrupted the read. Read again in one transaction, which fails only on
        // real damage, and then retry the job.
        Err(_) => {
            let mut work = Work::in_background(arbiter).await?;
            let stored = work.tx.game(id).await?;
            work.tx.past(stored.table()).await?;
            arbiter.agenda.think(games::thought_for(&shown));
            return Ok(());
        }
    };
    let view = View::of_table(&shown, past.history.clone());
    match task {
        Task::Move(seat) => {
            let seed = arbiter.platform.seed_for_a_move();
            let play = aside(move || view.choose(seat, level, seed)).await?;
            let mut work = Work::in_background(arbiter).await?;
            if !work.tx.is_live(id).await? {
                return Ok(());
            }
            let mut stored = games::load(&mut work, id).await?;
            let is_current = stored.table().has_same_past(&shown);
            let past = if is_current { past } else { work.tx.past(stored.table()).await? };
            stored.game.take_computer_move((seat, play), &shown, past, work.now);
            games::save(&mut work, &mut stored).await?;
            work.commit().await?;
        }
        Task::DeadStones => {
            let dead = aside(move || view.dead_stones(level, SEED_FOR_DEAD_STONES)).await?;
            let mut work = Work::in_background(arbiter).await?;
            if !work.tx.is_live(id).await? {
                return Ok(());
            }
            let mut stored = games::load(&mut work, id).await?;
            stored.game.take_suggestion(dead, &shown, work.now);
            games::save(&mut work, &mut stored).await?;
            work.commit().await?;
        }
    }
    Ok(())
}

/// The game's own level, unless there isn't time for that with all the games that are waiting.
fn level_for(arbiter: &Arbiter, game: &Game, now: Time) -> Level {
    let table = game.table();
    if table.round().is_none() {
        return Level::Three;
    }
    let time = match (table.settings.practice, table.settings.rules.takes_turns()) {
        (true, _) => LONGEST_PRACTICE_WAIT,
        (false, true) => table.clock.left(now) / PART_FOR_A_TURN,
        (false, false) => table.clock.left(now),
    };
    let games = 1 + arbiter.agenda.waiting(Sort::Thinking);
    level_within(table, games * game.seats_to_think_for().len(), time)
}

async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Setback> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Setback::Panic)
}
