//! A moderator who plays is a player: no order that could help them stands on their word alone.

use std::collections::BTreeSet;

use game::time::{Period, Time};

use super::Checked;
use crate::board::rival_of;
use crate::story::{Fact, Game, GameHistory, Stage, period, scan};

pub(super) const ALLOW: &str = "allow the moderator's order";
/// The extra time that they can give alone, in one round.
const MOST_ALONE: Period = Period::days(7);

struct Proposal<'s> {
    by: &'s str,
    at: Time,
    agreed: BTreeSet<&'s str>,
}

pub fn no_order_stands_on_a_players_word(history: &GameHistory) -> Checked {
    let (mut proposal, mut given, mut is_own_pause) = (None::<Proposal>, Period::ZERO, false);
    for (index, step) in history.steps.iter().enumerate() {
        let game = &step.before;
        match &step.fact {
            Fact::Proposed { by, .. } => {
                require!(game.has_played(by), step, "a moderator who isn't playing needs nobody");
                proposal = Some(Proposal { by, at: step.at, agreed: BTreeSet::new() });
            }
            Fact::Voted { by, motion } if motion == ALLOW => {
                require!(proposal.is_some(), step, "nothing was proposed");
                proposal.iter_mut().for_each(|it| it.agreed.extend([&**by]));
            }
            Fact::Unvoted { by, motions } if motions.contains(ALLOW) => {
                proposal.iter_mut().for_each(|it| it.agreed.retain(|it| it != by));
            }
            Fact::ProposalDropped | Fact::Reseated(..) => proposal = None,
            Fact::Ordered { by, act, .. } if game.stage != Stage::Lobby && game.has_played(by) => {
                let cause = history.leading_to(index).next().map(|it| &it.fact);
                let (harmed, open) = (harmed(game, by, act), proposal.as_ref());
                let open = open.filter(|it| it.by == by);
                let is_allowed = match (cause, extra_time(act)) {
                    (Some(Fact::Voted { motion, .. }), _) if motion == ALLOW => {
                        open.is_some_and(|it| harmed.is_subset(&it.agreed))
                    }
                    (Some(Fact::Unopposed), _) => {
                        let due = open.map(|it| it.at + history.setting::<Period>("round"));
                        act.starts_with("declared") && due.is_some_and(|due| due <= step.at)
                    }
                    _ if harmed.is_empty() && game.is_manned(harmed_team(game, by, act)) => true,
                    (_, Some(more)) => {
                        given += more;
                        given <= MOST_ALONE && !is_for_own_clock(game, by, act)
                    }
                    _ if act.starts_with("resumed") => {
                        let next = history.steps.get(index + 1);
                        is_own_pause || next.is_some_and(|it| it.fact == Fact::Restarted)
                    }
                    _ => act.strip_prefix("vacated ").is_some_and(|it| game.has_missed_two(it)),
                };
                require!(is_allowed, step, "{by} plays, and needed the consent of {harmed:?}");
            }
            fact if fact.is_turning_point() => given = Period::ZERO,
            _ => {}
        }
        if let Fact::Ordered { act, .. } | Fact::Agreed(act) = &step.fact
            && act.starts_with("pause")
        {
            is_own_pause = matches!(&step.fact, Fact::Ordered { by, .. } if game.has_played(by));
        }
    }
    Ok(())
}

fn extra_time(act: &str) -> Option<Period> {
    let length = scan(act, "extended the deadline by {}").or(scan(act, "paused the game for {}"));
    length.map(|[it]| period(it))
}

/// In ordinary Go an extension goes to the side that is to move.
fn is_for_own_clock(game: &Game, by: &str, act: &str) -> bool {
    (game.is_classic && game.stage == Stage::Playing && act.starts_with("extended"))
        && game.team_of(by).is_some_and(|team| game.seat_to_move().starts_with(team))
}

fn harmed_team(game: &Game, by: &str, act: &str) -> &'static str {
    match scan(act, "declared that {} resigns") {
        Some(["Black"]) => "black",
        Some(_) => "white",
        None => rival_of(game.team_of(by).expect("they have played")),
    }
}

/// The other team, or the one that is made to resign, and whoever would lose a seat.
fn harmed<'g>(game: &'g Game, by: &str, act: &str) -> BTreeSet<&'g str> {
    let seat = scan(act, "vacated {}").or(scan(act, "gave {} to "));
    let unseated = game.seated().find(|(it, _)| seat == Some([it])).map(|(_, name)| &**name);
    let team = game.people_of(harmed_team(game, by, act));
    team.into_iter().chain(unseated).filter(|&it| it != by).collect()
}
