//! Applies the ledger's stale lines to the standings, one line to a transaction. So removing an old
//! result holds nobody up, however many results came after it.

use crate::service::Arbiter;
use crate::service::work::Work;
use crate::store::{StaleLine, StoreError, StoreResult};
use game::club::LedgerLine;

pub async fn bring_up_to_date(arbiter: &Arbiter) -> StoreResult<()> {
    let mut passed_over = 0;
    loop {
        let mut work = Work::in_background(arbiter).await?;
        let Some(stale) = work.tx.next_stale_line(passed_over).await? else { return Ok(()) };
        match rate(work, &stale).await {
            // The line stays stale, so its rating list reports the error. Other lists go on.
            Err(error) if error.is_one_row() => {
                arbiter.monitor.report(error);
                passed_over = stale.id;
            }
            rated => rated?,
        }
    }
}

async fn rate(mut work: Work<'_>, stale: &StaleLine) -> StoreResult<()> {
    let line = match (stale.line()?, stale.game) {
        (Some(line), _) => line,
        (None, None) => return Err(StoreError::unreadable("ledger", stale.id)),
        (None, Some(game)) => {
            let (arbiter, ended) = (work.arbiter, work.tx.game(game).await?);
            drop(work);
            let line =
                LedgerLine::of_game(ended.table(), &arbiter.store.rounds(ended.table()).await?);
            work = Work::in_background(arbiter).await?;
            // Meanwhile a moderator may have undone the result, or made the game unrated.
            let now = work.tx.game(game).await?;
            if !now.table().has_same_past(ended.table())
                || now.table().settings != ended.table().settings
            {
                return Ok(());
            }
            line
        }
    };
    work.tx.rate_line(stale, &line).await?;
    work.commit().await
}
