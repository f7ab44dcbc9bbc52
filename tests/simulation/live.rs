//! The live board under the same faults. Its answers go to browsers and not into posts, so each
//! round's moves are held against what the browsers were told.

use game::time::Time;

use crate::audit::{self, Promise, Secret, look_the_same};
use crate::board::Play;
use crate::check_seeds;
use crate::story::{Fact, Step, Story};
use crate::transcript::{Intent, Transcript};
use crate::world::{self, Browsing, Dice, Plan, SPARE_POINT, Sabotage, Touched, Twin};

/// Each move or miss that a round's post shows: the post, its round, the player, and the move.
fn posted_moves<'s>(story: &'s Story) -> Vec<(&'s Step<'s>, usize, &'s str, Option<Play>)> {
    let mut all = Vec::new();
    for step in &story.games[0].steps {
        if let Fact::Resolved { round, moves, .. } = &step.fact {
            let seated = step.before.seated();
            all.extend(
                seated.map(|(seat, name)| (&**step, *round, &name[..], moves.get(seat).copied())),
            );
        }
    }
    all
}

/// The last touch that was taken stands, unless a held touch or a message came after it.
fn audit(transcript: &Transcript, touches: &[Touched]) -> Result<(), String> {
    let story = Story::of(transcript);
    for (step, round, name, played) in posted_moves(&story) {
        let own = touches.iter().filter(|it| it.by == name && it.round == round);
        let taken = own.clone().rfind(|it| it.outcome == "taken");
        if taken.is_some_and(|it| it.at > step.at) {
            return Err(format!("a stale tab moves nothing: {name} in round {round}"));
        }
        let since = taken.map_or(Time::MIN, |it| it.at);
        let held = own.filter(|it| it.outcome == "held" && it.at > since).map(|it| it.play);
        let said = transcript.said_by(name, since..step.at).filter_map(|(_, said)| {
            match said.words.intent {
                Intent::Move(play) => Some(Some(play)),
                _ => None,
            }
        });
        let possible = Vec::from_iter(held.chain(said).chain([taken.and_then(|it| it.play)]));
        if !possible.contains(&played) {
            return Err(format!(
                "a confirmed touch is played: {name} had {possible:?}\n{}",
                step.post
            ));
        }
    }
    let is_about_messages = |it: &Promise| {
        matches!(it, Promise::NoConfirmedMoveIsLost | Promise::EachRoundResolvesOnce)
    };
    let breach = audit::audit(&story).into_iter().find(|(it, _)| !is_about_messages(it));
    breach.map_or(Ok(()), |(promise, breach)| Err(format!("{promise:?}: {breach}")))
}

/// Runs the plan again with one played touch changed, and says whether there was such a touch.
fn twin_shows_the_same(
    plan: &Plan,
    (transcript, browsing): &(Transcript, Browsing),
    meddle: impl Fn(&mut Browsing),
) -> Result<bool, String> {
    let story = Story::of(transcript);
    let secrets = posted_moves(&story).into_iter().filter_map(|(step, round, owner, play)| {
        let is_it = |it: &Touched| (it.by, it.round, it.outcome) == (owner, round, "taken");
        let message = browsing.touches.iter().rposition(is_it)?;
        let twin = Twin { message, play: Play::read(SPARE_POINT)?, until: step.at };
        let secret = Secret { owner, twin, revealed_by: step.post.decided() };
        (play.is_some() && browsing.touches[message].play == play).then_some(secret)
    });
    let Some(secret) = Dice::new(plan.seed).any(secrets) else { return Ok(false) };
    let mut twin = world::run_live(&Plan { twin: Some(secret.twin), ..plan.clone() });
    meddle(&mut twin.1);
    look_the_same([transcript, &twin.0], &secret)?;
    let [ours, theirs] = [browsing, &twin.1].map(|it| {
        it.sights
            .iter()
            .filter(|(at, viewer, _)| *at < secret.twin.until && *viewer != secret.owner)
    });
    match ours.eq(theirs) {
        true => Ok(true),
        false => Err(format!("other browsers see touch {}", secret.twin.message)),
    }
}

#[test]
fn the_live_board_keeps_its_promises() {
    check_seeds(&["taken", "held", "That board showed", ": null", "killed"], |plan| {
        let run = world::run_live(plan);
        let checked =
            audit(&run.0, &run.1.touches).and_then(|()| twin_shows_the_same(plan, &run, |_| {}));
        (run.0.to_string(), checked)
    });
}

#[test]
fn planted_faults_on_the_live_board_are_noticed() {
    let plan = Plan { steps: 6, ..Plan::calm(0) };
    let run = world::run_live(&plan);
    let breach_if = |from: &str, to: &'static str| {
        let relabel = |it: &Touched| Touched {
            outcome: if it.outcome == from { to } else { it.outcome },
            ..it.clone()
        };
        audit(&run.0, &Vec::from_iter(run.1.touches.iter().map(relabel))).expect_err(to)
    };
    assert!(breach_if("taken", "failed").starts_with("a confirmed touch is played"));
    assert!(breach_if("refused", "taken").starts_with("a stale tab moves nothing"));

    let leak = |twin: &mut Browsing| twin.sights[0].2.push_str(SPARE_POINT);
    assert!(
        twin_shows_the_same(&plan, &run, leak).is_err_and(|it| it.starts_with("other browsers"))
    );
    let (transcript, browsing) =
        world::run_live(&Plan { sabotage: Some(Sabotage::DeleteTimers), ..plan });
    assert!(audit(&transcript, &browsing.touches).is_err());
}
