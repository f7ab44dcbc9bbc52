//! Ratings, worked out again from the results that were posted and not undone.

use std::collections::{BTreeMap, BTreeSet};

use super::Checked;
use crate::board::{Play, team_of};
use crate::story::{Ending, Fact, Game, Page, Story, scan};
use crate::transcript::Name;

const RULES: [&str; 2] = ["Fractional Go", "ordinary Go"];
const MARGIN: f64 = 350.0;
/// A game on a board with a shorter side is unrated.
const SHORTEST_SIDE: usize = 9;

pub fn rules_of(game: &Game) -> &'static str {
    RULES[usize::from(game.is_classic)]
}

#[derive(Default)]
pub struct Ledger<'s>(Vec<(&'static str, Line<'s>)>);

enum Line<'s> {
    Set(&'s str, u32),
    Won(&'s Game, &'s str),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Standing {
    pub rating: u32,
    wins: u32,
    losses: u32,
}

impl<'s> Ledger<'s> {
    pub fn read(&mut self, page: &'s Page) {
        let text = &page.post.text;
        let imposed = scan::<5>(text, "Moderator {} made {} {}({}) in {}.");
        let set =
            imposed.map(|[_, set @ ..]| set).or_else(|| scan(text, "{} is now {}({}) in {},"));
        if let Some([name, _, rating, named]) = set {
            let line = |rules| (rules, Line::Set(name, rating.parse().expect("a rating")));
            self.0.extend(RULES.into_iter().filter(|&rules| named.contains(rules)).map(line));
        }
        for step in &page.steps {
            let game = &step.before;
            // Marks can be made to stand after the end, which takes the place of that result.
            if matches!(step.fact, Fact::Undone(None) | Fact::Ended(_)) {
                self.0.retain(
                    |(_, it)| !matches!(it, Line::Won(won, _) if won.number == game.number),
                );
            }
            if let Fact::Ended(Ending { winner: Some(team), .. }) = &step.fact
                && !game.had_computer
                && game.start.width.min(game.start.height) >= SHORTEST_SIDE
            {
                self.0.push((rules_of(game), Line::Won(game, team)));
            }
        }
    }

    pub fn standings(&self, rules: &str) -> BTreeMap<Name, Standing> {
        let mut all = BTreeMap::<Name, Standing>::new();
        for (_, line) in self.0.iter().filter(|(it, _)| *it == rules) {
            match *line {
                Line::Set(name, rating) => all.entry(name.into()).or_default().rating = rating,
                Line::Won(game, team) => rate(&mut all, game, team),
            }
        }
        all
    }
}

fn rate(all: &mut BTreeMap<Name, Standing>, game: &Game, winner: &str) {
    let seats = |won: bool| {
        game.seats.iter().map(|it| &it.0).filter(move |it| (team_of(it) == winner) == won)
    };
    let [winners, losers] =
        [true, false].map(|won| Vec::from_iter(seats(won).filter_map(|it| owner(game, it))));
    let [strength, opposition] = [&winners, &losers].map(|team| {
        let ratings = team.iter().map(|&name| all.get(name).map_or(0.0, |it| f64::from(it.rating)));
        ratings.sum::<f64>() / team.len() as f64
    });
    let moves = seats(false).map(|seat| {
        game.rounds.iter().filter(|it| matches!(it.moves.get(seat), Some(Play::At(_)))).count()
    });
    let was_fought = if game.is_classic { moves.sum() } else { moves.max().unwrap_or(0) } >= 10;
    let counts = !winners.is_empty() && !losers.is_empty() && strength - opposition <= MARGIN;

    for name in BTreeSet::from_iter(winners) {
        let standing = all.entry(name.clone()).or_default();
        standing.wins += 1;
        if counts && was_fought {
            let old = f64::from(standing.rating);
            let new = (8.0 * old + 2.0 * (opposition + MARGIN)) / 10.0;
            standing.rating = new.max(old).round() as u32;
        }
    }
    for name in BTreeSet::from_iter(losers) {
        let standing = all.entry(name.clone()).or_default();
        standing.losses += 1;
        if counts {
            let old = f64::from(standing.rating);
            let is_upset = opposition - strength > MARGIN;
            let opponent = if is_upset { strength.max(old - MARGIN) } else { strength };
            let new = (9.0 * old + opponent - MARGIN) / 10.0;
            standing.rating = new.clamp(0.0, old).round() as u32;
        }
    }
}

/// Whoever played most of a seat's rounds; or if that is level, held it for longest, or last.
fn owner<'g>(game: &'g Game, seat: &str) -> Option<&'g Name> {
    let mut service = BTreeMap::from_iter(game.holder(seat).map(|it| (&it.name, (0, 0, 0))));
    for (number, round) in game.rounds.iter().enumerate() {
        for (_, name) in round.asked.iter().filter(|(asked, _)| asked == seat) {
            let (played, held, last) = service.entry(name).or_default();
            (*played, *held, *last) =
                (*played + u32::from(round.moves.contains_key(seat)), *held + 1, number);
        }
    }
    service.into_iter().max_by_key(|&(_, service)| service).map(|(name, _)| name)
}

pub fn ratings_follow_from_results(story: &Story) -> Checked {
    let mut ledger = Ledger::default();
    for page in &story.pages {
        ledger.read(page);
        let text = &page.post.text;
        if !text.starts_with("Ratings in ") && !text.starts_with("Nobody has a rating") {
            continue;
        }
        // It may own up to being out of date.
        for rules in RULES.into_iter().filter(|_| !text.contains("still working some results in")) {
            let list = text.split("\n\n").find(|list| list.contains(rules)).unwrap_or_default();
            let mut listed: BTreeMap<_, _> = list.lines().filter_map(standing).collect();
            let mut right = ledger.standings(rules);
            for standings in [&mut listed, &mut right] {
                standings.retain(|_, it| *it != Standing::default());
            }
            require!(listed == right, page, "in {rules} it should be {right:?}");
        }
    }
    Ok(())
}

fn standing(line: &str) -> Option<(Name, Standing)> {
    let [name, _, numbers @ ..] = scan::<5>(line, "- {}, {}({}): {} won, {} lost")?;
    let [rating, wins, losses] = numbers.map(|it| it.parse().ok());
    Some((name.into(), Standing { rating: rating?, wins: wins?, losses: losses? }))
}
