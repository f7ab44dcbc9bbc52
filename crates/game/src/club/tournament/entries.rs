//! Who is in a tournament: entering, leaving and taking someone's place.

use std::collections::BTreeSet;

use super::{Entrant, Event, Format, Presence, Refusal, State, TITLE_ROUND, Tournament};
use crate::game::PersonId;
use crate::time::Time;
use rules::ByTeam;

impl Tournament {
    pub fn entrant(&self, person: PersonId) -> Option<&Entrant> {
        self.entrants.iter().find(|it| it.person == person)
    }

    /// Whether a person is in the tournament. A title holder is, even before they answer.
    pub fn has(&self, person: PersonId) -> bool {
        self.entrant(person).map_or(self.title_holder == Some(person), Entrant::is_in)
    }

    /// Everyone who is in the tournament, while it is live.
    pub fn people(&self) -> BTreeSet<PersonId> {
        let all = self.entrants.iter().map(|it| it.person).chain(self.title_holder);
        all.filter(|&person| self.is_live() && self.has(person)).collect()
    }

    /// Enters someone: on the list, or as the title holder, or in the place of a leaver who never
    /// moved. `asked` is when the request was sent, and `is_order` says that a moderator sent it.
    pub fn enter(&mut self, new: Entrant, asked: Time, is_order: bool) -> Result<(), Refusal> {
        let person = new.person;
        match (self.state, self.entrant(person)) {
            // The title holder's answer was sent in time, and read too late.
            (State::Over, None) if self.awaits(person, asked) => {
                self.state = State::Playing;
                return self.enter(new, asked, is_order);
            }
            (State::Over | State::Cancelled, _) => return Err(Refusal::HasEnded),
            (_, Some(known)) if known.is_in() => return Err(Refusal::AlreadyIn(person)),
            (_, Some(_)) if !is_order => return Err(Refusal::HasLeft),
            (_, Some(_)) => {
                // A title holder who left before answering has no rating at entry yet.
                if self.title_holder == Some(person) && self.round < TITLE_ROUND {
                    self.entrants.retain(|it| it.person != person);
                    self.entrants.push(new);
                }
                self.set_presence(person, Presence::In);
                self.events.push(Event::Returned(person));
            }
            (State::Playing, None) if self.title_holder == Some(person) => {
                self.entrants.push(new);
                self.events.push(Event::TitleHolderAnswered(person));
            }
            (State::Playing, None) => {
                return self.replace(self.vacancy().ok_or(Refusal::HasStarted)?, new, false);
            }
            (State::Entries, None) => {
                let is_title_holder = self.title_holder == Some(person);
                if self.is_full() && !is_title_holder {
                    return Err(Refusal::Full);
                } else if !self.terms.admits(new.rating) && !is_title_holder {
                    return Err(Refusal::Rank(person, new.rating));
                }
                self.entrants.push(new);
                self.events.push(Event::Entered(person));
                if self.is_full() && self.terms.format != Format::Championship {
                    self.begin()?;
                }
            }
        }
        Ok(())
    }

    /// Whether a person hasn't entered, and there may be a place for them.
    pub fn has_place_for(&self, person: PersonId) -> bool {
        let is_open = self.state == State::Entries || self.vacancy().is_some();
        self.entrant(person).is_none() && (is_open || self.title_holder == Some(person))
    }

    fn awaits(&self, person: PersonId, at: Time) -> bool {
        self.title_holder == Some(person) && self.answer_by.is_some_and(|end| at < end)
    }

    /// Every entrant but the title holder.
    pub fn candidates(&self) -> Vec<Entrant> {
        self.entrants.iter().copied().filter(|it| Some(it.person) != self.title_holder).collect()
    }

    fn is_full(&self) -> bool {
        self.candidates().len() >= self.terms.entrants
    }

    /// A leaver whose place anyone can take.
    pub fn vacancy(&self) -> Option<PersonId> {
        let vacant = self.candidates().into_iter().filter(|it| it.presence == Presence::Vacant);
        vacant.map(|it| it.person).find(|&person| self.has_play_left(person))
    }

    /// Whether someone who took this person's place would get a game.
    fn has_play_left(&self, person: PersonId) -> bool {
        let mut theirs = self.games_of(person).filter(|it| it.round == self.round);
        let is_round_open = self.pairings.iter().any(|it| it.round == self.round && !it.is_over());
        self.state == State::Playing
            && match self.terms.format {
                Format::Swiss if self.round < self.terms.length => true,
                Format::Championship if self.round == TITLE_ROUND => false,
                Format::Mixer => theirs.any(|it| !it.is_over()),
                _ => is_round_open && theirs.next().is_some(),
            }
    }

    /// Takes a person out of the tournament. The caller must forfeit their unfinished games.
    pub fn leave(&mut self, person: PersonId, has_moved: bool) -> Result<(), Refusal> {
        // A game that they forfeited may have been reopened.
        let is_in = self.has(person) || self.games_of(person).any(|it| !it.is_over());
        if !self.is_live() {
            return Err(Refusal::HasEnded);
        } else if !is_in || self.state == State::Entries && self.entrant(person).is_none() {
            return Err(Refusal::NotIn(person));
        } else if self.state == State::Entries {
            self.entrants.retain(|it| it.person != person);
            self.withdrawn.insert(person);
            self.events.push(Event::Withdrew(person));
            return Ok(());
        }
        if self.entrant(person).is_none() {
            self.entrants.push(Entrant::new(person, 0));
        }
        self.set_presence(person, if has_moved { Presence::Left } else { Presence::Vacant });
        self.events.push(Event::Left(person));
        Ok(())
    }

    fn set_presence(&mut self, person: PersonId, presence: Presence) {
        for entrant in self.entrants.iter_mut().filter(|it| it.person == person) {
            entrant.presence = presence;
        }
    }

    /// Gives a newcomer the place of someone who never moved. This round's games of one against
    /// one are paired afresh, and a mixer's go on.
    pub fn replace(&mut self, old: PersonId, new: Entrant, has_moved: bool) -> Result<(), Refusal> {
        if let Some(title_holder) = self.title_holder.filter(|it| [old, new.person].contains(it)) {
            return Err(Refusal::IsTitleHolder(title_holder));
        }
        let place = self.entrants.iter().position(|it| it.person == old);
        let place = place.ok_or(Refusal::NotIn(old))?;
        if !self.is_live() {
            return Err(Refusal::HasEnded);
        } else if self.entrant(new.person).is_some() {
            return Err(Refusal::AlreadyIn(new.person));
        } else if has_moved && self.entrants[place].presence != Presence::Vacant {
            return Err(Refusal::HasMoved(old));
        } else if self.entrants[place].presence == Presence::Left || !self.has_play_left(old) {
            return Err(Refusal::NothingToTakeOver);
        } else if !self.terms.admits(new.rating) {
            return Err(Refusal::Rank(new.person, new.rating));
        }

        let (goes_on, mut dropped) = (self.terms.format == Format::Mixer, Vec::new());
        for pairing in &mut self.pairings {
            if pairing.round < self.round || !pairing.has(old) || goes_on && pairing.is_over() {
                continue;
            }
            let ByTeam { black, white } = &mut pairing.teams;
            for person in black.iter_mut().chain(white).filter(|person| **person == old) {
                *person = new.person;
            }
            if !goes_on {
                dropped.extend(pairing.game.take());
                (pairing.outcome, pairing.walked_out) = (None, Vec::new());
                self.to_notify.extend(pairing.people());
            }
        }
        self.to_notify.insert(new.person);
        dropped.sort_unstable();
        self.unwanted.extend(&dropped);
        // An entrant with results that stand stays on the list.
        if self.games_of(old).next().is_some() || self.byes.iter().any(|&(_, it)| it == old) {
            self.set_presence(old, Presence::Left);
            self.entrants.push(new);
        } else {
            self.entrants[place] = new;
        }
        self.events.push(Event::Replaced { old, new: new.person, dropped });
        Ok(())
    }
}
