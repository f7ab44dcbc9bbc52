//! Tournaments on their own, with no service: whole ones from seeds, and some worked by hand.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use fractional_go_game::club::tournament::{
    Asked, Entrant, Format, Outcome, Pairing, Points, State, Terms, TieBreak, Tournament, schedule,
};
use fractional_go_game::time::Time;
use fractional_go_game::{GameId, Options, PersonId, TournamentId};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules::Team;

const NOW: Time = Time::MIN;

/// Started, with entrants numbered from 1.
fn started(format: Format, ratings: &[u32], rounds: Option<usize>) -> Tournament {
    let mut asked = Asked::new(format);
    asked.set("entrants", &ratings.len().to_string()).unwrap();
    if let Some(rounds) = rounds {
        asked.set("rounds", &rounds.to_string()).unwrap();
    }
    let terms = Terms::new(&asked, &Options::default()).unwrap();
    let mut tournament = Tournament::open(TournamentId(1), terms, PersonId(0));
    for (person, &rating) in (1..).zip(ratings) {
        tournament.enter(Entrant::new(PersonId(person), rating), NOW, false).unwrap();
    }
    if format == Format::Championship {
        tournament.start().unwrap();
    }
    tournament
}

/// Opens the games that are due, as the service would, and gives those that aren't over.
fn open_games(tournament: &mut Tournament) -> Vec<Pairing> {
    while tournament.due().is_some() {
        let last = tournament.pairings.iter().filter_map(|it| it.game).max().map_or(0, |it| it.0);
        match tournament.unopened() {
            Some(pairing) => pairing.game = Some(GameId(last + 1)),
            None => tournament.advance(NOW),
        }
    }
    tournament.pairings.iter().filter(|it| !it.is_over()).cloned().collect()
}

fn end(tournament: &mut Tournament, game: &Pairing, outcome: Outcome) {
    tournament.set_outcome(game.game.unwrap(), Some(outcome));
}

/// Plays to the end with random results. `leaving` is the chance that someone leaves before a game
/// ends. `each_round` sees the tournament as each round begins.
fn play_out(
    tournament: &mut Tournament,
    rng: &mut Rng,
    leaving: f64,
    mut each_round: impl FnMut(&Tournament),
) {
    loop {
        let games = open_games(tournament);
        if games.is_empty() {
            return assert_eq!(tournament.state, State::Over);
        }
        each_round(tournament);
        for game in games {
            let side = rng.choice(Team::BOTH).unwrap();
            if rng.f64() < leaving && tournament.has(game.teams[side][0]) {
                tournament.leave(game.teams[side][0], true).unwrap();
            }
            let gone = game.people().find(|&person| !tournament.has(person));
            let outcome = match (gone.and_then(|it| game.team_of(it)), rng.u8(..12)) {
                (Some(team), _) => Outcome::WonByForfeit(team.other()),
                (None, 0) => Outcome::Void,
                (None, 1 | 2) => Outcome::Tie,
                (None, _) => Outcome::Won(side),
            };
            end(tournament, &game, outcome);
        }
    }
}

fn ratings(count: usize, rng: &mut Rng) -> Vec<u32> {
    (0..count).map(|_| rng.u32(..30) * 100).collect()
}

/// Points and Sonneborn-Berger, worked out afresh from each game's outcome.
fn scores(tournament: &Tournament) -> BTreeMap<PersonId, (f64, f64)> {
    let mut results: Vec<(PersonId, f64, &[PersonId])> = Vec::new();
    for game in &tournament.pairings {
        for team in Team::BOTH {
            let score = match game.outcome {
                Some(Outcome::Won(winner) | Outcome::WonByForfeit(winner)) if winner == team => 1.0,
                Some(Outcome::Tie) => 0.5,
                _ => 0.0,
            };
            results.extend(
                game.teams[team].iter().map(|&it| (it, score, &game.teams[team.other()][..])),
            );
        }
    }
    results.extend(tournament.byes.iter().map(|&(_, person)| (person, 1.0, &[][..])));
    let of = |person: PersonId| results.iter().filter(move |it| it.0 == person);
    let points = |person: &PersonId| of(*person).map(|it| it.1).sum::<f64>();
    let sb = |person| of(person).map(|it| it.1 * it.2.iter().map(points).sum::<f64>()).sum::<f64>();
    tournament.entrants.iter().map(|it| (it.person, (points(&it.person), sb(it.person)))).collect()
}

/// Everyone is listed once, by their right scores, and placed one below all who are ahead by `key`.
fn check_standings(tournament: &Tournament, key: impl Fn(PersonId) -> (f64, f64, f64)) {
    let (lines, scores) = (tournament.standings().lines, scores(tournament));
    assert_eq!(BTreeSet::from_iter(lines.iter().map(|it| it.person)).len(), scores.len());
    assert!(lines.is_sorted_by_key(|it| it.place));
    for line in &lines {
        assert_eq!((line.points.into(), line.sonneborn_berger.into()), scores[&line.person]);
        let ahead = lines.iter().filter(|it| key(it.person) > key(line.person)).count();
        assert_eq!(line.place, ahead + 1, "{line:?} in {lines:#?}");
    }
}

fn colour_balance(tournament: &Tournament, person: PersonId) -> i32 {
    let sign = |game: &Pairing| if game.team_of(person) == Some(Team::Black) { 1 } else { -1 };
    tournament.games_of(person).map(sign).sum()
}

fn meetings(tournament: &Tournament) -> BTreeSet<BTreeSet<PersonId>> {
    tournament.pairings.iter().map(|it| it.people().collect()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn in_a_round_robin_all_meet_once_and_are_placed_by_the_rules(count in 3..=13_usize, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut tournament = started(Format::RoundRobin, &ratings(count, rng), None);
        play_out(&mut tournament, rng, 0.03, |_| {});
        let all = count * (count - 1) / 2;
        prop_assert_eq!((tournament.pairings.len(), meetings(&tournament).len()), (all, all));
        prop_assert_eq!(Vec::from_iter(tournament.pairings[0].people()), [PersonId(1), PersonId(2)]);
        for entrant in &tournament.entrants {
            prop_assert_eq!(colour_balance(&tournament, entrant.person).abs(), (count as i32 - 1) % 2);
        }
        let scores = scores(&tournament);
        check_standings(&tournament, |person| {
            let is_level = |game: &&Pairing| scores[&game.rivals(person)[0]].0 == scores[&person].0;
            let among = tournament.games_of(person).filter(is_level).map(|it| f64::from(it.points(person)));
            (scores[&person].0, among.sum(), scores[&person].1)
        });
    }

    #[test]
    fn a_swiss_never_repeats_a_meeting_or_a_bye(
        count in 3..=64_usize, rounds in 1..=9_usize, leaving in 0.0..0.2, seed: u64
    ) {
        let rng = &mut Rng::with_seed(seed);
        let mut tournament = started(Format::Swiss, &ratings(count, rng), Some(rounds));
        play_out(&mut tournament, rng, leaving, |now| {
            let games = now.pairings.iter().filter(|it| it.round == now.round);
            let byes = now.byes.iter().filter(|it| it.0 == now.round).map(|it| it.1);
            let mut paired = Vec::from_iter(games.flat_map(Pairing::people).chain(byes));
            paired.sort();
            assert_eq!(paired, Vec::from_iter(now.people()), "everyone who is in, once each");
        });
        prop_assert_eq!(meetings(&tournament).len(), tournament.pairings.len());
        let byes = BTreeSet::from_iter(tournament.byes.iter().map(|it| it.1));
        prop_assert_eq!(byes.len(), tournament.byes.len());
        prop_assert!(tournament.round <= rounds.min(count.next_multiple_of(2) - 1));
        // With under half of the others met, a pairing is always left (Dirac's theorem).
        let left = tournament.entrants.iter().filter(|it| it.is_in()).count();
        prop_assert!(tournament.round == tournament.terms.length || tournament.round >= left / 2);
        let scores = scores(&tournament);
        check_standings(&tournament, |person| (scores[&person].0, scores[&person].1, 0.0));
    }

    #[test]
    fn in_a_roomy_swiss_like_scores_meet_and_colours_balance(count in 20..=64_usize, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut tournament = started(Format::Swiss, &ratings(count, rng), None);
        play_out(&mut tournament, rng, 0.01, |now| {
            let mut scores = scores(now);
            let bye = now.byes.iter().find(|it| it.0 == now.round).map(|it| it.1);
            bye.inspect(|it| scores.get_mut(it).unwrap().0 -= 1.0);
            let gap = |game: &Pairing| (scores[&game.teams.black[0]].0 - scores[&game.teams.white[0]].0).abs();
            let gaps = Vec::from_iter(now.pairings.iter().filter(|it| it.round == now.round).map(gap));
            assert!(gaps.iter().sum::<f64>() <= now.round as f64, "{gaps:?} in round {}", now.round);
            for person in now.people() {
                let is_below_the_bye = bye.is_some_and(|bye| scores[&person].0 < scores[&bye].0);
                assert!(!is_below_the_bye || now.byes.iter().any(|it| it.1 == person));
                assert!(colour_balance(now, person).abs() <= 2);
            }
        });
        prop_assert_eq!(tournament.round, 6);
    }

    #[test]
    fn the_nine_highest_rated_play_for_a_title_that_is_never_shared(count in 3..=64_usize, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut ratings = ratings(count, rng);
        let mut tournament = started(Format::Championship, &ratings, None);
        play_out(&mut tournament, rng, 0.01, |_| {});
        let mut playing = Vec::from_iter(tournament.entrants.iter().map(|it| it.rating));
        playing.sort();
        ratings.sort();
        prop_assert_eq!(playing, &ratings[count.saturating_sub(9)..]);
        let scores = scores(&tournament);
        check_standings(&tournament, |person| {
            (scores[&person].0, tournament.entrant(person).unwrap().rating.into(), -person.0 as f64)
        });
        let best = tournament.standings().lines.into_iter().find(|it| tournament.has(it.person));
        prop_assert_eq!(tournament.winners(), Vec::from_iter(best.map(|it| it.person)));
    }
}

#[test]
fn in_a_mixer_every_two_are_teammates_equally_often_and_colours_rotate() {
    for (count, games, together) in [(4, 3, 1), (6, 10, 4), (8, 7, 3)] {
        let all = schedule::mixer(count);
        assert_eq!(all.len(), games);
        let teams = || all.iter().flat_map(|game| [&game.black, &game.white]);
        assert!(teams().all(|team| team.len() == count / 2));
        for one in 0..count {
            for other in one + 1..count {
                let both = teams().filter(|team| team.contains(&one) && team.contains(&other));
                assert_eq!(both.count(), together, "{one} and {other} of {count}");
            }
            let times = (0..count / 2).map(|seat| teams().filter(|team| team[seat] == one).count());
            let (least, most) = (times.clone().min().unwrap(), times.max().unwrap());
            assert!(most - least <= 1, "the second colours of {one} of {count}");
        }
    }
}

#[test]
fn a_swiss_ends_early_when_no_pairing_is_left() {
    let mut tournament = started(Format::Swiss, &[0; 4], Some(3));
    let first = open_games(&mut tournament);
    first[1].people().for_each(|person| tournament.leave(person, true).unwrap());
    first.iter().for_each(|game| end(&mut tournament, game, Outcome::Won(Team::Black)));
    assert_eq!(open_games(&mut tournament), []);
    assert_eq!((tournament.state, tournament.round), (State::Over, 1));
}

/// 1, 2 and 3 beat each other in a ring and have 2 points each. Only 3 beat the winner, 5.
#[test]
fn a_ring_of_wins_is_settled_by_sonneborn_berger() {
    let wins = [(1, 2), (2, 3), (3, 1), (1, 4), (2, 4), (3, 5), (4, 3), (5, 1), (5, 2), (5, 4)];
    let mut tournament = started(Format::RoundRobin, &[0; 5], None);
    for game in open_games(&mut tournament) {
        let black_won = wins.contains(&(game.teams.black[0].0, game.teams.white[0].0));
        end(
            &mut tournament,
            &game,
            Outcome::Won(if black_won { Team::Black } else { Team::White }),
        );
    }
    let standings = tournament.standings();
    let lines = standings.lines.iter().map(|it| (it.place, it.person.0, it.sonneborn_berger));
    let expected = [(1, 5, 5), (2, 3, 5), (3, 1, 3), (3, 2, 3), (5, 4, 2)];
    assert!(lines.eq(expected.map(|(place, person, sb)| (place, person, Points(4 * sb)))));
    let reasons = Vec::from_iter(standings.ties.iter().map(|it| it.broken_by));
    assert_eq!(reasons, [Some(TieBreak::SonnebornBerger), None]);
}

/// Three rounds of six can leave two triangles unplayed, from which no round can be made.
#[test]
fn a_small_swiss_is_not_paired_into_a_corner() {
    for (count, seed) in (5..=8).flat_map(|count| (0..100).map(move |seed| (count, seed))) {
        let rng = &mut Rng::with_seed(seed);
        let mut tournament = started(Format::Swiss, &ratings(count, rng), None);
        play_out(&mut tournament, rng, 0.0, |_| {});
        assert_eq!(tournament.round, tournament.terms.length, "{count} entrants, seed {seed}");
    }
}
