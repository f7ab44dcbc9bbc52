//! What a seed stands for.

use std::ops::Range;

use fastrand::Rng;
use game::time::{Period, Time};

use crate::board::Play;

/// Each seed leaves out some kinds of fault and deed, so that the others run deep.
#[derive(Clone)]
pub struct Plan {
    pub seed: u64,
    pub start: Time,
    /// The usual length of a round. Most other lengths of time are in proportion.
    pub tempo: Period,
    /// The people keep their Fractional games going, for about a round each step.
    pub is_long: bool,
    pub steps: usize,
    pub games_at_once: usize,
    pub on_file: bool,
    /// The steps at which a backup is made and restored, at the earliest. It takes a file.
    pub restore: Option<Range<usize>>,
    /// If not, nobody has a moderator's powers, and all games start from lobbies.
    pub has_moderators: bool,
    /// How long after a deadline the platform has the service wait before it reads.
    pub settle: Period,
    pub odds: Odds,
    /// Crashes at this one of the boundaries between a write and the platform.
    pub crash_at: Option<usize>,
    /// Crashes as each pause begins, and stays down for longer than any pause lasts.
    pub crash_in_pauses: bool,
    /// Posts to a lobby's thread fail while people join it.
    pub jam_lobbies: bool,
    pub has_live_board: bool,
    pub twin: Option<Twin>,
    pub sabotage: Option<Sabotage>,
}

/// How likely things are, from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Odds {
    /// For each live event: that it is late, doubled or lost.
    pub mishap: f64,
    /// For each step: that all its live events are lost.
    pub blackout: f64,
    /// For each call to the platform: that it fails.
    pub hiccup: f64,
    /// For each boundary.
    pub crash: f64,
    /// For each step: that some lasting trouble begins.
    pub trouble: f64,
    /// For each new game: that it is ordinary Go.
    pub classic: f64,
    /// For each step: that this goes on beside the play.
    pub reseating: f64,
    pub moderating: f64,
    pub club: f64,
    pub chatter: f64,
    /// For each step: that someone falls silent for a while, or that a count is left to its timer.
    pub silence: f64,
    /// For each step: that an outage of seconds or minutes comes, most often near a deadline.
    pub blip: f64,
    /// For each new game on a small board: that the computer gets seats.
    pub computer: f64,
}

/// The one message in which a run differs from its twin, and when to stop comparing them.
#[derive(Clone, Copy)]
pub struct Twin {
    pub message: usize,
    pub play: Play,
    pub until: Time,
}

/// Something done behind the service's back, which a check must notice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sabotage {
    LeakPrivateMessages,
    PostWithoutLooking,
    HideHistory,
    RewriteRounds,
    WipeOutages,
    DeleteTimers,
    RefundVacations,
    KeepUndoneRatings,
    ForgetOpenedGame,
    SwapWinners,
    DropMarks,
    ForgetWhoPlays,
    HideRestore,
}

impl Plan {
    pub fn from_seed(seed: u64) -> Plan {
        match seed % 20 {
            19 => Plan::long(seed),
            9 => Plan::restored(seed),
            4 | 14 => Plan::unmoderated(seed),
            _ => Plan::short(seed),
        }
    }

    /// With less other trouble, as the host waits for a quiet moment.
    pub fn restored(seed: u64) -> Plan {
        let (short, rng) = (Plan::short(seed), &mut Rng::with_seed(seed.rotate_left(32)));
        let odds = Odds { trouble: short.odds.trouble / 3.0, ..short.odds };
        let backup = rng.usize(1..5);
        let restore = Some(backup..backup + rng.usize(1..5));
        Plan { restore, on_file: true, steps: 11, odds, ..short }
    }

    /// With more steps, as a lobby takes some to fill.
    pub fn unmoderated(seed: u64) -> Plan {
        let short = Plan::short(seed);
        let odds = Odds { silence: 0.3, ..short.odds };
        Plan { has_moderators: false, steps: short.steps + 4, odds, ..short }
    }

    /// Games of dozens of rounds, with the same faults and deeds spread more thinly.
    pub fn long(seed: u64) -> Plan {
        let (short, rng) = (Plan::short(seed), &mut Rng::with_seed(seed.rotate_left(32)));
        let odds = Odds {
            blackout: short.odds.blackout / 2.0,
            crash: short.odds.crash / 4.0,
            trouble: short.odds.trouble / 3.0,
            classic: short.odds.classic / 3.0,
            reseating: short.odds.reseating / 2.0,
            moderating: short.odds.moderating / 4.0,
            club: short.odds.club / 3.0,
            chatter: short.odds.chatter / 2.0,
            silence: short.odds.silence / 8.0,
            blip: short.odds.blip / 3.0,
            computer: short.odds.computer / 2.0,
            ..short.odds
        };
        let games_at_once = if rng.u8(..6) == 0 { 2 } else { 1 };
        let steps = rng.usize(75..130) * games_at_once;
        Plan { is_long: true, odds, steps, games_at_once, ..short }
    }

    pub fn short(seed: u64) -> Plan {
        let rng = &mut Rng::with_seed(seed);
        let mut up_to = |most: f64| if rng.u8(..4) == 0 { 0.0 } else { most * rng.f64() };
        let odds = Odds {
            mishap: up_to(0.5),
            blackout: up_to(0.5),
            hiccup: up_to(0.2),
            crash: up_to(0.03),
            trouble: up_to(0.9),
            classic: up_to(0.8),
            reseating: up_to(0.5),
            moderating: up_to(0.6),
            club: up_to(0.6),
            chatter: up_to(0.5),
            silence: up_to(0.6),
            blip: up_to(0.4),
            computer: up_to(0.6),
        };
        Plan {
            odds,
            tempo: Period::minutes([20, 20, 60, 6 * 60, 48 * 60][rng.usize(..5)]),
            steps: if rng.u8(..30) == 0 { 30 } else { rng.usize(4..10) },
            games_at_once: rng.usize(1..=3),
            on_file: rng.u8(..12) == 0,
            settle: Period::seconds([0, 0, 2, 5][rng.usize(..4)]),
            ..Plan::calm(seed)
        }
    }

    /// One short game at a time, in which nothing goes wrong.
    pub fn calm(seed: u64) -> Plan {
        Plan {
            seed,
            // Long vacations reach into the next year's allowance.
            start: "2027-12-01T00:00:00Z".parse().expect("a time"),
            tempo: Period::hours(1),
            is_long: false,
            steps: 3,
            games_at_once: 1,
            on_file: false,
            restore: None,
            has_moderators: true,
            settle: Period::ZERO,
            odds: Odds::default(),
            crash_at: None,
            crash_in_pauses: false,
            jam_lobbies: false,
            has_live_board: false,
            twin: None,
            sabotage: None,
        }
    }
}
