//! What goes wrong in the world, and for how long.

use arbiter::service::Redelivery;
use game::time::{Period, Time};

use super::chat::State;
use super::host::WriteFault;
use super::{Due, World};
use crate::transcript::{Channel, JournalLine, Name, Trouble};

/// Trouble that is met with retries is kept this short, as each retry takes real time.
const LONGEST_SQUALL: Period = Period::minutes(40);

impl World<'_> {
    /// After how long each copy of a live event arrives.
    pub(super) fn delays(&mut self, calmed: bool) -> Vec<Period> {
        if self.blacked_out {
            return Vec::new();
        } else if calmed || !self.dice.chance(self.plan.odds.mishap) {
            return vec![Period::ZERO];
        }
        let most = self.dice.pick([self.plan.tempo / 20, self.plan.tempo * 2]);
        let (now, late) = (Period::ZERO, self.dice.up_to(most));
        self.dice.pick([vec![], vec![late], vec![late], vec![now, now], vec![now, late]])
    }

    pub(super) async fn make_trouble(
        &mut self,
        (thread, person): (Channel, Name),
        writes: &[WriteFault],
    ) {
        let trouble = self.dice.pick([
            Trouble::Crash,
            Trouble::Disconnection,
            Trouble::SendsFail,
            Trouble::ReadsFail,
            Trouble::WritesFail,
            Trouble::ThreadJammed(thread.clone()),
            Trouble::ThreadJammed(thread.clone()),
            Trouble::ThreadLost(thread),
            Trouble::InboxClosed(person.clone()),
            Trouble::InboxFailing(person),
        ]);
        if self.chat.suffers(&trouble) {
            return;
        }
        match (&trouble, &self.host.arbiter) {
            (Trouble::Crash, _) => return self.crash(),
            (Trouble::Disconnection, None) => return,
            (Trouble::Disconnection, Some(arbiter)) => arbiter.disconnected(),
            (Trouble::WritesFail, _) => {
                self.host.set_write_fault(self.dice.any(writes.iter().copied())).await;
            }
            _ => {}
        }
        self.begin(trouble);
    }

    /// Two people ask something in private just as their channels begin to fail. While nothing
    /// else is posted, that looks as if the whole platform were failing.
    pub(super) async fn fail_two_inboxes(&mut self) {
        self.wait(Period::ZERO).await;
        let people = self.crowd.two_people();
        for person in &people {
            let trouble = Trouble::InboxFailing(person.clone());
            if !self.chat.suffers(&trouble) {
                self.begin(trouble);
            }
        }
        let deeds = self.crowd.ask_in_private(&people);
        self.perform(deeds).await;
    }

    /// An outage of seconds or minutes, just before the next deadline if that is near.
    pub(super) async fn blip(&mut self) {
        let most = self.dice.pick([Period::seconds(10), Period::minutes(1), Period::minutes(4)]);
        let (length, lead) = (self.dice.up_to(most), self.dice.up_to(most * 2));
        let deadline = self.crowd.next_deadline(&self.chat.state().transcript, self.clock.now());
        let wait = deadline.map(|it| it - lead - self.clock.now());
        let is_near = |wait: &Period| (Period::ZERO..=self.plan.tempo).contains(wait);
        self.wait(wait.filter(is_near).unwrap_or(Period::ZERO)).await;
        let Some(arbiter) = &self.host.arbiter else { return };
        if self.chat.suffers(&Trouble::Disconnection) {
            return;
        } else if self.dice.chance(0.5) {
            arbiter.disconnected();
            self.begin_for(Trouble::Disconnection, length);
        } else {
            self.host.arbiter = None;
            self.begin_for(Trouble::Crash, length);
        }
        self.wait(length / 2).await;
    }

    pub(super) fn crash(&mut self) {
        assert!(
            !self.chat.is_runaway(),
            "{}\nThe service calls the platform without end.",
            self.chat.state().transcript
        );
        self.host.arbiter = None;
        self.begin(Trouble::Crash);
    }

    pub(super) async fn sleep_through_any_pause(&mut self) {
        self.wait(Period::ZERO).await;
        let last = self.chat.state().transcript.posts.last().map(|post| post.text.clone());
        if last.is_some_and(|text| text.contains("for a pause")) {
            let length = self.plan.tempo * 2;
            self.host.arbiter = None;
            self.begin_for(Trouble::Crash, length);
            self.wait(length).await;
        }
    }

    pub(super) fn jam_any_lobby(&mut self) {
        let lobby = self.crowd.lobby(&self.chat.state().transcript);
        if let Some(jam) = lobby.map(Trouble::ThreadJammed).filter(|it| !self.chat.suffers(it)) {
            self.begin_for(jam, self.plan.tempo / 4);
        }
    }

    fn begin(&mut self, trouble: Trouble) {
        let tempo = self.plan.tempo;
        let most = match trouble {
            Trouble::Crash | Trouble::Disconnection => {
                self.dice.pick([Period::ZERO, Period::minutes(20), tempo / 2, tempo * 3])
            }
            Trouble::InboxClosed(_) => tempo * 2,
            _ => tempo.min(LONGEST_SQUALL),
        };
        let length = self.dice.up_to(most);
        self.begin_for(trouble, length);
    }

    pub(super) fn begin_for(&mut self, trouble: Trouble, length: Period) {
        self.chat.note(JournalLine::Aside(format!("{trouble:?} for {length}")));
        self.chat.state().transcript.troubles.push((trouble.clone(), self.clock.now()..Time::MAX));
        self.chat.state().troubles.push(trouble.clone());
        self.schedule(length, Due::Mend(trouble));
    }

    pub(super) async fn mend(&mut self, trouble: Trouble) {
        self.chat.note(JournalLine::Aside(format!("{trouble:?} is over")));
        let (dead, disconnected) = {
            let State { transcript, troubles, .. } = &mut *self.chat.state();
            troubles.retain(|it| *it != trouble);
            let latest = transcript.troubles.iter_mut().rfind(|(it, _)| *it == trouble);
            latest.expect("it began").1.end = self.clock.now();
            (troubles.contains(&Trouble::Crash), troubles.contains(&Trouble::Disconnection))
        };
        if trouble == Trouble::WritesFail {
            self.host.set_write_fault(None).await;
        } else if trouble.is_downtime() && !dead && !disconnected {
            match &self.host.arbiter {
                Some(arbiter) => arbiter.connected(Redelivery::None),
                None => self.host.start(&self.chat, &self.clock).await,
            }
        }
    }
}
