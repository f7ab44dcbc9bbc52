//! The real service and store, in a made-up world that is the same for the same plan.

mod backups;
mod chat;
mod community;
mod crowd;
mod dice;
mod host;
mod live;
mod log;
mod plan;
mod tournament;
mod weather;
mod wire;

use std::collections::BTreeMap;
use std::sync::Arc;

use arbiter::service::{Clock, Inbound};
use game::time::{Period, Time};

pub use community::{COMMUNITY_SIZE, SPARE_POINT, collision_of};
pub use dice::Dice;
pub use live::{Browsing, Touched};
pub use plan::{Odds, Plan, Sabotage, Twin};

use crate::transcript::{JournalLine, Said, Transcript, Trouble};
use chat::{Chat, State};
use crowd::{Crowd, Deed};
use host::{Host, WRITE_FAULTS};

/// One of them plays too.
pub const MODERATORS: [&str; 2] = ["mod", "ann"];
/// The server's default board. Nobody asks for it, so it marks the games from a waiting list.
pub const QUEUED_SIZE: (usize, usize) = (3, 4);
/// Longer than the service waits before it tries anything again.
pub const LONGEST_RETRY: Period = Period::minutes(16);
/// Longer than the service waits after one more failed call.
pub const LONGEST_BACKOFF: Period = Period::minutes(6);
/// Longer than a game can last with nobody there: two years' vacations, a pause and a dispute, or
/// the computer's playing it out.
const LONGEST_SILENCE: Period = Period::days(500);

pub struct Run {
    pub transcript: Transcript,
    /// How many places there were at which the service could have been killed.
    pub boundaries: usize,
}

pub fn run(plan: &Plan) -> Run {
    run_with(plan, async |world| world.live().await).0
}

/// One whole tournament in place of the usual crowd. Also gives its export.
pub fn run_tournament(plan: &Plan) -> (Run, String) {
    run_with(plan, async |world| world.hold_a_tournament().await)
}

/// One game of Community Go in place of the usual crowd.
pub fn run_community(plan: &Plan) -> Run {
    run_with(plan, async |world| world.play_community_go().await).0
}

/// One game on the live board in place of the usual crowd. Also gives what its browsers did and saw.
pub fn run_live(plan: &Plan) -> (Transcript, Browsing) {
    let plan = &Plan { has_live_board: true, ..plan.clone() };
    let (mut run, browsing) = run_with(plan, async |world| world.play_on_the_live_board().await);
    live::drop_addresses(&mut run.transcript);
    (run.transcript, browsing)
}

fn run_with<T>(plan: &Plan, life: impl AsyncFnOnce(&mut World<'_>) -> T) -> (Run, T) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    runtime.expect("a runtime").block_on(async {
        let mut world = World::new(plan).await;
        let _log = log::capture(&world.chat);
        let outcome = life(&mut world).await;
        assert!(!log::saw_a_panic(), "a job of the service panicked");
        world.host.shut_down().await;
        let mut state = world.chat.state();
        let transcript = std::mem::take(&mut state.transcript);
        (Run { transcript, boundaries: state.boundaries }, outcome)
    })
}

struct World<'a> {
    plan: &'a Plan,
    clock: Clock,
    dice: Dice,
    chat: Arc<Chat>,
    host: Host,
    crowd: Crowd<'a>,
    agenda: BTreeMap<Time, Vec<Due>>,
    /// No live event comes of what is being said.
    blacked_out: bool,
    /// When the backup was made, if there is one to restore.
    backed_up: Option<Time>,
}

enum Due {
    Event(LiveEvent),
    Mend(Trouble),
}

#[derive(Clone)]
enum LiveEvent {
    Message(Box<Inbound>),
    Deletion(usize),
}

impl<'a> World<'a> {
    async fn new(plan: &'a Plan) -> World<'a> {
        let (clock, mut dice) = (Clock::stopped(plan.start), Dice::new(!plan.seed));
        World {
            chat: Arc::new(Chat::new(plan, clock.clone(), dice.fork())),
            host: Host::new(plan).await,
            crowd: Crowd::new(plan, dice.fork()),
            agenda: BTreeMap::new(),
            blacked_out: false,
            backed_up: None,
            plan,
            clock,
            dice,
        }
    }

    async fn live(&mut self) {
        self.host.start(&self.chat, &self.clock).await;
        for step in 0..self.plan.steps {
            self.back_up_or_restore(step).await;
            if self.plan.twin.is_some_and(|twin| self.clock.now() > twin.until) {
                return;
            } else if self.dice.chance(self.plan.odds.trouble) {
                let victims = self.crowd.victims();
                self.make_trouble(victims, &WRITE_FAULTS).await;
            }
            if self.plan.jam_lobbies {
                self.jam_any_lobby();
            }
            let deeds = self.crowd.next(&self.chat.state().transcript);
            self.blacked_out = self.dice.chance(self.plan.odds.blackout);
            self.perform(deeds).await;
            self.blacked_out = false;
            if self.dice.chance(self.plan.odds.trouble / 4.0) {
                self.fail_two_inboxes().await;
            }
            self.host.meddle().await;
            if self.plan.crash_in_pauses {
                self.sleep_through_any_pause().await;
            }
            if self.dice.chance(self.plan.odds.blip) {
                self.blip().await;
            }
            let pause = self.crowd.pause(&self.chat.state().transcript, self.clock.now());
            self.wait(pause).await;
        }
        self.wind_up().await;
    }

    /// Lets all trouble pass and the open rounds close, asks for the records, and falls silent.
    async fn wind_up(&mut self) {
        self.chat.state().calmed = true;
        self.wait(self.plan.tempo).await;
        self.wait_for_calm().await;
        if self.plan.odds.silence > 0.0 {
            self.reach_the_count().await;
        }
        let deeds = self.crowd.farewell(&self.chat.state().transcript);
        self.perform(deeds).await;
        self.wait_for_calm().await;
        self.host.meddle().await;
        self.wait_for_every_game().await;
    }

    /// Too few games get there by chance.
    async fn reach_the_count(&mut self) {
        for _ in 0..2 {
            let deeds = self.crowd.last_passes(&self.chat.state().transcript);
            self.perform(deeds).await;
            self.wait(Period::ZERO).await;
            let now = self.clock.now();
            let next = self.crowd.next_round_to_close(&self.chat.state().transcript);
            let Some(next) = next.filter(|&it| now <= it) else { return };
            self.wait(next - now + self.plan.settle).await;
        }
    }

    /// Leaves the games alone until all have ended.
    async fn wait_for_every_game(&mut self) {
        let (start, mut period) = (self.clock.now(), self.plan.tempo / 2);
        while self.clock.now() - start < LONGEST_SILENCE {
            if !self.crowd.has_games_under_way(&self.chat.state().transcript) {
                return;
            }
            assert!(!log::saw_a_panic(), "a job of the service panicked");
            self.wait(period).await;
            period = period.max((self.clock.now() - start) / 2);
        }
    }

    async fn wait_for_calm(&mut self) {
        while let Some((&last, _)) = self.agenda.last_key_value() {
            self.wait(last - self.clock.now()).await;
        }
        self.wait(LONGEST_RETRY).await;
    }

    async fn perform(&mut self, deeds: Vec<Deed>) {
        for deed in deeds {
            self.enact(deed);
            // Otherwise the next is sent in the same millisecond.
            if self.dice.chance(0.5) {
                let pause = self.dice.up_to(self.plan.tempo / 50);
                self.wait(pause).await;
            }
        }
    }

    fn enact(&mut self, deed: Deed) {
        let (chat, at) = (self.chat.clone(), self.clock.now());
        let State { transcript, calmed, .. } = &mut *chat.state();
        let message = |index: usize, said: &Said| wire::inbound(index, said).into();
        let (line, event) = match deed {
            Deed::Say { author, channel, form, words } => {
                let said = Said {
                    at,
                    author,
                    channel,
                    form,
                    words,
                    edit: None,
                    deleted: false,
                    may_confirm: Vec::new(),
                };
                let index = transcript.add_message(said);
                let event = LiveEvent::Message(message(index, &transcript.said[index]));
                (JournalLine::Said(index), event)
            }
            Deed::Edit(index, words) => {
                let line = JournalLine::Aside(format!("[{index}] is edited to: {}", words.text));
                transcript.said[index].edit = Some((at, words));
                (line, LiveEvent::Message(message(index, &transcript.said[index])))
            }
            Deed::Delete(index) => {
                transcript.said[index].deleted = true;
                (JournalLine::Aside(format!("[{index}] is deleted")), LiveEvent::Deletion(index))
            }
        };
        transcript.journal.push((at, line));
        for delay in self.delays(*calmed) {
            self.schedule(delay, Due::Event(event.clone()));
        }
    }

    fn schedule(&mut self, delay: Period, due: Due) {
        self.agenda.entry(self.clock.now() + delay).or_default().push(due);
    }

    async fn wait(&mut self, period: Period) {
        let end = self.clock.now() + period;
        loop {
            let next = self.agenda.keys().next().copied().filter(|&next| next <= end);
            if !self.serve_until(next.unwrap_or(end)).await {
                self.crash();
            } else if let Some(all_due) = next.and_then(|next| self.agenda.remove(&next)) {
                for due in all_due {
                    self.happen(due).await;
                }
            } else {
                return;
            }
        }
    }

    /// Says whether the service lived that long. If not, the clock shows when it was killed.
    async fn serve_until(&self, time: Time) -> bool {
        let disconnected = self.chat.suffers(&Trouble::Disconnection);
        let serve = async {
            match &self.host.arbiter {
                Some(arbiter) if !disconnected => arbiter.pass_time(time).await,
                // Days of retries, each at its own time, would show nothing more.
                Some(arbiter) => arbiter.settle().await,
                None => {}
            }
            self.clock.set(time);
        };
        tokio::select! {
            () = serve => true,
            () = self.chat.kill.notified() => false,
        }
    }

    async fn happen(&mut self, due: Due) {
        let disconnected = self.chat.suffers(&Trouble::Disconnection);
        match (due, self.host.arbiter.as_ref().filter(|_| !disconnected)) {
            (Due::Mend(trouble), _) => self.mend(trouble).await,
            (Due::Event(LiveEvent::Message(inbound)), Some(arbiter)) => {
                self.chat.note(JournalLine::Aside(format!("[{}] arrives", inbound.id)));
                arbiter.submit(*inbound);
            }
            (Due::Event(LiveEvent::Deletion(index)), Some(arbiter)) => {
                arbiter.submit_deletion(wire::message_id(index));
            }
            (Due::Event(_), None) => {}
        }
    }
}
