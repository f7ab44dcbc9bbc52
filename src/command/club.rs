//! What follows one of the club's commands.

use super::arguments::Arguments;
use super::words::Words;
use super::{Club, Problem};
use crate::club::Rank;
use crate::game::RuleSet;

impl Arguments<'_> {
    pub(super) fn club(&mut self) -> Result<Club, Problem> {
        Ok(match self.entry.name {
            "referee" => Club::Referee(self.need(|words| words.take_rest())?),
            "answer" => Club::Answer(self.need(|words| words.take_rest())?),
            "calls" => Club::Calls,
            "vacation" => Club::Vacation(self.words.take_period()),
            "queue" if self.words.take_word("leave") || self.words.take_word("off") => {
                Club::Unqueue
            }
            "queue" => Club::Queue(self.words.take_as(RuleSet::named)),
            "unqueue" => Club::Unqueue,
            "rating" => Club::Rating(self.words.take_user()),
            "ratings" => Club::Ratings(self.words.take_as(RuleSet::named)),
            "rank" => {
                let (first, user) = (self.words.take_as(RuleSet::named), self.words.take_user());
                let rating = self.need(rank)?.rating();
                let rules = first.or_else(|| self.words.take_as(RuleSet::named));
                let user = user.or_else(|| self.words.take_user());
                Club::Rank {
                    rating,
                    rules: rules.or_else(|| self.words.take_as(RuleSet::named)),
                    user,
                }
            }
            _ => return Err(self.usage()),
        })
    }
}

/// `15k`, or `15 kyu`.
fn rank(words: &mut Words<'_>) -> Option<Rank> {
    words.take_as(Rank::named).or_else(|| {
        let rank = Rank::named(&format!("{}{}", words.peek(0)?, words.peek(1)?))?;
        words.take().and(words.take()).and(Some(rank))
    })
}
