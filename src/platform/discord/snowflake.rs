//! Discord's ids, which hold the time at which they were made.

use std::fmt::Display;
use std::str::FromStr;

use serenity::model::id::ChannelId;

use super::http::failure::Failure;
use crate::service::Receipt;
use game::time::{Stamp, Time};
use talk::identity;

const EPOCH_MILLIS: i64 = 1_420_070_400_000;
/// Below the milliseconds come a worker's number and its counter.
const SEQUENCE_BITS: u32 = 22;

/// One of the arbiter's ids as one of serenity's.
pub fn parse<T: FromStr>(id: &impl Display) -> Result<T, Failure> {
    id.to_string().parse().map_err(|_| Failure::ForeignId)
}

pub fn stamp(id: impl Into<u64>) -> Stamp {
    let id = id.into();
    let millis = (id >> SEQUENCE_BITS).cast_signed();
    Stamp { time: Time::from_millis(EPOCH_MILLIS + millis), sequence: id % (1 << SEQUENCE_BITS) }
}

pub fn receipt(channel: ChannelId, sent: Time) -> Receipt {
    Receipt { channel: identity::ChannelId(channel.to_string()), sent }
}

/// Every id made at `time` or later is greater than this.
pub fn just_before(time: Time) -> u64 {
    let millis = u64::try_from(time.millis() - EPOCH_MILLIS).unwrap_or(0);
    millis.saturating_mul(1 << SEQUENCE_BITS).saturating_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_ends_the_millisecond_before_its_time() {
        let time: Time = "2027-01-01T00:00:00Z".parse().unwrap();
        assert_eq!(stamp(just_before(time) + 1), Stamp::from(time));
        assert!(stamp(just_before(time)).time < time);
        assert_eq!(just_before(Time::MIN), 0);
    }
}
