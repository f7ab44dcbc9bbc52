//! A touch on the live board is a private message, whose answer goes back to its browser.

use super::context::{Context, Facts, Handled};
use crate::service::live::{Outcome, Subject};
use crate::service::work::Work;
use crate::service::{Arbiter, Inbound};
use crate::store::{Credential, Secret, StoreResult};
use game::{Action, Input, Table};
use talk::wording::live::shown;
use talk::wording::{Envelope, Kind, Text, trouble};

/// A browser that waits to hear what became of its touch.
pub struct Browser {
    cookie: Secret,
    outcome: Option<Outcome<Text>>,
}

impl Browser {
    /// This is asked in the touch's own transaction, so that none gets in after a `signout`.
    pub async fn is_signed_in(&mut self, work: &mut Work<'_>) -> StoreResult<bool> {
        let now = work.now;
        let owner = work.tx.owner_of(Credential::Browser, &self.cookie, now).await?;
        self.outcome = owner.is_none().then_some(Outcome::SignedOut);
        Ok(owner.is_some())
    }
}

/// Handles a touch as any other message, and returns once that is committed.
pub async fn receive(
    arbiter: &Arbiter,
    inbound: &Inbound,
    cookie: Secret,
) -> StoreResult<Outcome<Text>> {
    let mut facts = Facts::of_browser(Browser { cookie, outcome: None });
    super::receive_with(arbiter, inbound, &mut facts).await?;
    let outcome = facts.browser.and_then(|browser| browser.outcome);
    Ok(outcome.unwrap_or_else(|| Outcome::Refused { why: trouble::own_fault() }))
}

/// If the message is a touch, checks that its board was up to date, and gives the input to use.
pub fn check(cx: &Context<'_>, table: &Table, action: &Action, mut input: Input) -> Handled<Input> {
    let Some(touch) = cx.inbound.touch() else { return Ok(input) };
    if touch.is_out_of_date(table) {
        return Err(shown::out_of_date(table, touch).into());
    }
    // The board shows a round before its post is up. The touch names that round, so unlike a
    // message sent that early, it can't have been meant for the last one.
    if let Some(round) = table.round().filter(|_| is_move(action)) {
        input.sent = input.sent.max(round.opened.into());
    }
    Ok(input)
}

fn is_move(action: &Action) -> bool {
    matches!(action, Action::Move(_) | Action::Withdraw)
}

/// Called once the game has taken an action. If that was a touch, only this confirms it.
pub fn confirm(
    work: &Work<'_>,
    cx: &mut Context<'_>,
    table: &Table,
    action: &Action,
) -> Handled<()> {
    let (arbiter, Inbound { author, sent, .. }) = (work.arbiter, cx.inbound);
    let Some(browser) = &mut cx.facts.browser else { return Ok(()) };
    // A forum's own limits on each person apply to what is read there, so they never see a touch.
    let may_post =
        !is_move(action) || table.settings.rules.takes_turns() || table.settings.practice;
    if may_post
        && arbiter.platform.budget().is_some()
        && !arbiter.rates.admit_post(&author.id, sent.time)
    {
        return Err(shown::too_many_posts().into());
    }
    browser.outcome = Some(Outcome::Taken);
    Ok(())
}

/// Takes a touch's answers, and returns those that must go to the chat.
pub fn answer(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    mut answers: Vec<Envelope>,
    is_held: bool,
) -> Vec<Envelope> {
    let person = cx.person;
    let refusal = |answer: &Envelope| {
        answer
            .read_by(person)
            .filter(|it| matches!(it.kind, Kind::Refused | Kind::Trouble))
            .map(|it| it.text.clone())
    };
    work.changed.insert(Subject::Person(person));
    let Some(browser) = &mut cx.facts.browser else {
        // The touch was held, and its browser may be gone.
        answers.retain(|answer| refusal(answer).is_some());
        return answers;
    };
    browser.outcome = match answers.iter().find_map(refusal) {
        Some(why) => Some(Outcome::Refused { why }),
        None if is_held => Some(Outcome::Held),
        None => browser.outcome.take(),
    };
    // A practice game has no thread, so the chat still gets its end.
    answers.retain(|it| it.read_by(person).is_none_or(|it| it.kind == Kind::GameOver));
    answers
}
