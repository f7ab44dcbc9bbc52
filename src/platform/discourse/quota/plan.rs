//! How a day's requests are shared between polling and games.

use super::Quota;
use crate::service::Budget;
use game::time::Period;
use game::{MOST_IN_A_CROWD, Pace, Settings, Threads};

const DAY: Period = Period::days(1);
/// One for each feed.
const REQUESTS_PER_POLL: i64 = 2;
/// In a round, a player sends two messages and gets one reminder. Each message costs a look at
/// who is in the thread, and each post another look and the post itself.
const REQUESTS_PER_SEAT: i64 = 2 * 3 + 2;
/// The topic and its new posts, at the deadline.
const REQUESTS_PER_TOPIC: i64 = 2;
/// Both feeds at the deadline, the players' names, the picture, the post and a warning.
const REQUESTS_PER_ROUND: i64 = 6;
/// In ordinary Go: the message, its confirmation, the next player's name, the picture and the post.
const REQUESTS_PER_TURN: i64 = 7;
/// However much time they have, players of ordinary Go are taken to move this often.
const SLOWEST_TURN: Period = Period::hours(6);
/// A practice game of 40 rounds, each a message and a post.
const REQUESTS_PER_PRACTICE: i64 = 40 * 3;
/// A player needs time to read a confirmation and to answer it.
const POLLS_PER_ROUND: i64 = 4;

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub quota: Quota,
    /// The time from one poll to the next while nobody writes.
    pub poll: Period,
    /// The idle time between polls while requests are being saved up for bursts.
    pub slow_poll: Period,
}

impl Plan {
    const QUICKEST_USUAL_POLL: Period = Period::seconds(20);
    const SLOWEST_RESERVE_POLL: Period = Period::minutes(10);

    /// Polling gets half of the day's requests unless `asked` otherwise, and at most two thirds.
    pub fn new(quota: Quota, asked: Option<Period>) -> Plan {
        let using_all = DAY * REQUESTS_PER_POLL / i64::from(quota.per_day);
        let usual = (using_all * 2).max(Plan::QUICKEST_USUAL_POLL);
        let poll = asked.unwrap_or(usual).max(using_all * 3 / 2).max(Period::seconds(1));
        let slower = (poll * 2).min(Plan::SLOWEST_RESERVE_POLL).max(poll);
        Plan { quota, poll, slow_poll: if asked.is_some() { poll } else { slower } }
    }

    /// The time between polls while only the reserve is left.
    pub fn poll_on_reserve(self) -> Period {
        (self.poll * 4).min(Plan::SLOWEST_RESERVE_POLL).max(self.poll)
    }

    /// The requests in a day that neither polling nor the reserve takes.
    fn for_games(self) -> i64 {
        (i64::from(self.quota.planned_per_day()) - per_day(REQUESTS_PER_POLL, self.poll)).max(0)
    }

    /// The daily requests for games that the running games leave unused.
    fn left(self, running: &[Settings]) -> i64 {
        (self.for_games() - running.iter().map(daily_cost).sum::<i64>()).max(0)
    }

    /// How many such games can run at once.
    pub fn room_for(self, game: &Settings) -> i64 {
        self.for_games() / daily_cost(game)
    }
}

impl Budget for Plan {
    fn room(&self, running: &[Settings], new: &Settings) -> Result<usize, String> {
        let shortest = self.poll * POLLS_PER_ROUND;
        if new.time_control.map_or(new.round, |time| time.start.min(time.max_move)) < shortest {
            return Err(format!(
                "I read this forum only every {}, so a move here needs at least {shortest}.",
                self.poll
            ));
        }
        Ok((self.left(running) / daily_cost(new)) as usize)
    }

    fn admit(&self, running: &[Settings], new: &Settings) -> Result<(), String> {
        if self.room(running, new)? > 0 {
            return Ok(());
        }
        let (left, needed) = (self.left(running), daily_cost(new));
        let lasting = |hours| Settings { round: Period::hours(hours), ..new.clone() };
        let mut longer = [1, 2, 3, 4, 6, 8, 12, 24, 48, 72, 96, 168].into_iter().map(lasting);
        let mend = match longer.find(|game| daily_cost(game) <= left) {
            Some(game) => format!("It would fit with rounds of {}.", game.round),
            None => "Try a slower game, or wait until one has ended.".to_owned(),
        };
        Err(format!(
            "The forum limits my requests. This game would need about {needed} a day, and I have \
             {left} to spare. {mend}"
        ))
    }

    fn most_players(&self, running: &[Settings], crowd: &Settings) -> usize {
        let left = self.left(running);
        (1..=MOST_IN_A_CROWD).take_while(|&seats| cost_of_rounds(crowd, seats) <= left).count()
    }

    fn admits_practice(&self, running: &[Settings]) -> bool {
        self.left(running) >= REQUESTS_PER_PRACTICE
    }
}

fn daily_cost(game: &Settings) -> i64 {
    if game.rules.takes_turns() {
        // The starting time is spread over a hundred moves.
        let on_clock = game.time_control.map(|it| (it.increment + it.start / 100).min(it.max_move));
        return per_day(REQUESTS_PER_TURN, on_clock.unwrap_or(game.round).min(SLOWEST_TURN));
    }
    cost_of_rounds(game, game.seats.len())
}

fn cost_of_rounds(game: &Settings, seats: usize) -> i64 {
    let topics = match game.threads {
        Threads::One => 1,
        Threads::Teams => 3,
    };
    // Rounds that can end early are taken to last half their length.
    let rounds_per_length = match game.pace {
        Pace::Fixed => 1,
        Pace::Early => 2,
    };
    let seats = seats as i64;
    let per_round = REQUESTS_PER_ROUND + topics * REQUESTS_PER_TOPIC + seats * REQUESTS_PER_SEAT;
    per_day(per_round * rounds_per_length, game.round)
}

fn per_day(requests: i64, every: Period) -> i64 {
    (requests * DAY.millis() / every.millis().max(1)).max(1)
}
