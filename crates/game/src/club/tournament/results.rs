//! What a tournament's games come to: its tables, its challenger and its winners.

use super::{
    Entrant, Format, Line, Outcome, Pairing, Points, Standings, State, TITLE_GAMES, TITLE_ROUND,
    TieBreak, Tournament,
};
use crate::game::{GameId, PersonId};

impl Tournament {
    pub fn pairing(&self, game: GameId) -> Option<&Pairing> {
        self.pairings.iter().find(|it| it.game == Some(game))
    }

    pub fn games_of(&self, person: PersonId) -> impl Iterator<Item = &Pairing> {
        self.pairings.iter().filter(move |it| it.has(person))
    }

    /// The games that decide [`Tournament::standings`]: all but a title match's.
    pub fn main_games(&self) -> Vec<&Pairing> {
        self.pairings.iter().filter(|it| !self.is_for_title(it)).collect()
    }

    pub fn title_games(&self) -> Vec<&Pairing> {
        self.pairings.iter().filter(|it| self.is_for_title(it)).collect()
    }

    fn is_for_title(&self, pairing: &Pairing) -> bool {
        self.terms.format == Format::Championship && pairing.round == TITLE_ROUND
    }

    /// The main standings. In a championship, these are its round-robin's.
    pub fn standings(&self) -> Standings {
        let tie_breaks: &[TieBreak] = match self.terms.format {
            Format::RoundRobin => &[TieBreak::EachOther, TieBreak::SonnebornBerger],
            Format::Swiss => &[TieBreak::SonnebornBerger],
            Format::Championship => &[TieBreak::RatingAtEntry, TieBreak::Order],
            Format::Match | Format::Mixer => &[],
        };
        let byes = Vec::from_iter(self.byes.iter().map(|&(_, person)| person));
        let mut field = self.candidates();
        for &(person, _) in self.pairings.iter().flat_map(|it| &it.stand_ins) {
            if field.iter().all(|it| it.person != person) {
                field.push(Entrant::new(person, 0));
            }
        }
        Standings::new(&field, &self.main_games(), &byes, tie_breaks)
    }

    /// The title match's standings, once it has been paired. If nothing else decides the match, the
    /// title holder keeps the title.
    pub fn title_standings(&self) -> Option<Standings> {
        let games = self.title_games();
        let both =
            Vec::from_iter(games.first()?.people().filter_map(|it| self.entrant(it).copied()));
        Some(Standings::new(&both, &games, &[], &[TieBreak::RatingAtEntry, TieBreak::Order]))
    }

    /// Everyone, with their points from all games. A title match decides the first two places.
    pub fn overall(&self) -> Vec<Line> {
        let lines = self.standings().lines;
        let Some(title) = self.title_standings() else { return lines };
        let all = Standings::new(&self.entrants, &Vec::from_iter(&self.pairings), &[], &[]).lines;
        let others =
            lines.iter().filter(|it| title.lines.iter().all(|top| top.person != it.person));
        let order = title.lines.iter().chain(others);
        let order = order.filter_map(|line| all.iter().find(|it| it.person == line.person));
        order.zip(1..).map(|(&line, place)| Line { place, ..line }).collect()
    }

    /// The best placed in a championship's round-robin who hasn't left. Void games earn no title.
    pub fn challenger(&self) -> Option<PersonId> {
        let games = self.main_games();
        let has_earned_it = |line: &Line| {
            let mut theirs = games.iter().filter(|game| game.has(line.person));
            games.is_empty() || theirs.any(|game| game.outcome != Some(Outcome::Void))
        };
        let lines = self.standings().lines.into_iter();
        lines.filter(has_earned_it).map(|it| it.person).find(|&person| self.has(person))
    }

    /// Empty until the tournament is over, or if nobody scored.
    pub fn winners(&self) -> Vec<PersonId> {
        match (self.state, self.terms.format, self.title_standings()) {
            (State::Over, Format::Championship, None) => Vec::from_iter(self.challenger()),
            (State::Over, _, title) => {
                let lines = title.unwrap_or_else(|| self.standings()).lines.into_iter();
                let first = lines.filter(|it| it.place == 1 && it.points > Points::NONE);
                first.map(|it| it.person).collect()
            }
            _ => Vec::new(),
        }
    }

    /// How many more simultaneous games the tournament may need than it has open.
    pub fn games_to_come(&self) -> usize {
        let unfinished = Vec::from_iter(self.pairings.iter().filter(|it| !it.is_over()));
        let later = match (self.state, self.terms.format) {
            (State::Entries, _) => self.terms.games_at_once(self.terms.entrants),
            (State::Playing, Format::Swiss) if self.round < self.terms.length => {
                self.entrants.len() / 2
            }
            (State::Playing, _) if self.title_holder.is_some() && self.round < TITLE_ROUND => {
                TITLE_GAMES
            }
            _ => 0,
        };
        more_than_open(later, &unfinished)
    }

    /// [`Tournament::games_to_come`] for one person, who has entered or is about to.
    pub fn games_to_come_for(&self, person: PersonId) -> usize {
        let unfinished = Vec::from_iter(self.games_of(person).filter(|it| !it.is_over()));
        let later = match (self.state, self.terms.format) {
            (State::Over | State::Cancelled, _) => return 0,
            (State::Entries, _) => self.terms.games_each(),
            _ if !self.has(person) => self.terms.games_each(),
            (_, Format::Swiss) if self.round < self.terms.length => 1,
            _ if self.title_holder.is_some() && self.round < TITLE_ROUND => TITLE_GAMES,
            _ => 0,
        };
        more_than_open(later, &unfinished)
    }
}

/// The peak number of simultaneous games, now or `later`, less those that are already open.
fn more_than_open(later: usize, unfinished: &[&Pairing]) -> usize {
    later.max(unfinished.len()) - unfinished.iter().filter(|it| it.game.is_some()).count()
}
