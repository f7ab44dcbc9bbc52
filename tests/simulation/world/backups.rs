//! A host who makes a backup, and some steps later goes back to it.

use game::time::Period;

use super::World;
use crate::transcript::{JournalLine, Post, Trouble};

impl World<'_> {
    /// Each waits for a moment in which nothing else is wrong.
    pub(super) async fn back_up_or_restore(&mut self, step: usize) {
        let Some(steps) = self.plan.restore.clone().filter(|it| step >= it.start) else { return };
        self.wait(Period::ZERO).await;
        let is_ready = {
            let state = self.chat.state();
            let is_done = |post: &Post| post.turned_down || !post.shown.is_empty();
            state.troubles.is_empty()
                && state.transcript.times_of(|it| *it == Trouble::Restore).is_empty()
                && state.transcript.posts.iter().filter(|it| it.decided().is_some()).all(is_done)
        };
        match self.backed_up {
            _ if !is_ready => {}
            None => {
                self.chat.note(JournalLine::Aside("a backup is made".into()));
                self.host.back_up().await;
                self.backed_up = Some(self.clock.now());
                // So that its time tells which posts it knows of.
                self.wait(Period::from_millis(1)).await;
            }
            Some(_) if step < steps.end => {}
            Some(_) => self.restore().await,
        }
    }

    async fn restore(&mut self) {
        let saved = self.backed_up.take().expect("a backup");
        let length = self.dice.up_to(self.plan.tempo / 10) + Period::seconds(1);
        self.chat.note(JournalLine::Aside("the backup is restored".into()));
        self.host.restore().await;
        {
            let transcript = &mut self.chat.state().transcript;
            for post in &mut transcript.posts {
                post.is_undone = post.decided().is_some_and(|(_, at)| at > saved);
            }
            let place = transcript.troubles.partition_point(|(_, when)| when.start < saved);
            transcript.troubles.insert(place, (Trouble::Restore, saved..self.clock.now() + length));
        }
        self.crowd.read_afresh();
        self.begin_for(Trouble::Crash, length);
        self.wait(length).await;
    }
}
