//! Votes in a crowd, which need two thirds of the active players of each team concerned.

use std::collections::BTreeSet;

use crate::game::{Game, Input, Motion, News, PersonId, Refusal, Table};
use rules::Team;

/// How one team of a crowd stands on a motion.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Support {
    pub team: Team,
    pub votes: usize,
    pub needed: usize,
    /// The most votes that the motion could get, as some have said `disagree`.
    possible: usize,
}

fn two_thirds(players: usize) -> usize {
    (2 * players).div_ceil(3)
}

impl Table {
    /// Each team that has a vote on a crowd's motion, and a player to cast it.
    pub fn support(&self, motion: Motion) -> Vec<Support> {
        let (electorate, voters) = (self.electorate(motion), self.voters_for(motion));
        let against = self.ballot(motion).map(|it| it.against.clone()).unwrap_or_default();
        let of_team = |team: Team| {
            let theirs: BTreeSet<PersonId> = &self.people_of(team) & &electorate;
            // It takes two thirds of those who have moved as well, or strangers could join to resign.
            let (old, new) = (&theirs - &self.newcomers, &theirs & &self.newcomers);
            let besides_newcomers = two_thirds(old.len()) + new.intersection(&voters).count();
            (!theirs.is_empty()).then(|| Support {
                team,
                votes: theirs.intersection(&voters).count(),
                needed: two_thirds(theirs.len()).max(besides_newcomers),
                possible: theirs.difference(&against).count(),
            })
        };
        Team::BOTH.into_iter().filter_map(of_team).collect()
    }

    pub(super) fn has_two_thirds(&self, motion: Motion) -> bool {
        let support = self.support(motion);
        !support.is_empty() && support.iter().all(|team| team.votes >= team.needed)
    }

    pub(crate) fn check_active(&self, person: PersonId) -> Result<(), Refusal> {
        if self.active_people().contains(&person) { Ok(()) } else { Err(Refusal::Inactive) }
    }
}

impl Game {
    /// Notes a vote against a proposal, which ends once it can no longer be carried.
    pub(super) fn vote_against(&mut self, motion: Motion, person: PersonId) -> Result<(), Refusal> {
        let table = &mut self.table;
        for ballot in table.votes.ballots.iter_mut().filter(|it| it.motion == motion) {
            ballot.voters.remove(&person);
            if !ballot.against.insert(person) {
                return Err(Refusal::AlreadyAgainst);
            }
        }
        let is_lost = table.support(motion).iter().any(|team| team.possible < team.needed);
        if is_lost || motion != Motion::Order && table.voters_for(motion).is_empty() {
            table.votes.close_proposal();
            self.announce(News::TurnedDown { person, motion });
        } else {
            self.announce(News::VotedAgainst { person, motion });
        }
        Ok(())
    }

    /// Drops the votes of those who have left, and carries any motion that now has enough. An order
    /// may need the game's past, so it waits for someone to `agree` again.
    pub(crate) fn recount_votes(&mut self, input: &Input) {
        let people = self.table.people();
        for ballot in &mut self.table.votes.ballots {
            ballot.voters.retain(|voter, _| people.contains(voter));
        }
        self.table.votes.drop_unsupported();
        for motion in Vec::from_iter(self.table.ballots().iter().map(|it| it.motion)) {
            if motion != Motion::Order && self.table.is_under_way() && self.table.is_carried(motion)
            {
                let mut carried = self.clone();
                carried.announce(News::Recounted(motion));
                // A proposal that has become impossible, such as a date that has passed, just lapses.
                if carried.carry(motion, input, None).is_ok() {
                    *self = carried;
                }
            }
        }
    }
}
