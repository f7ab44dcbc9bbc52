//! Community Go under the same faults, while people come and go. Its posts name no moves, so each
//! round's diagram is held against the moves that were confirmed in private.

use std::collections::BTreeMap;
use std::ops::Range;

use game::time::Time;
use talk::wording::Kind;

use crate::audit::{Secret, look_the_same};
use crate::board::{Board, Moves, Play, Seat, rival_of, team_of};
use crate::check_seeds;
use crate::story::{DIAGRAM, scan};
use crate::transcript::{Audience, Intent, Name, Post, Transcript, Trouble};
use crate::world::{self, COMMUNITY_SIZE, Dice, Plan, SPARE_POINT, Sabotage, Twin, collision_of};

/// The game as its posts have told it so far.
#[derive(Default)]
struct Told<'t> {
    board: Board,
    /// Everyone who has ever joined.
    seats: BTreeMap<&'t str, &'t str>,
    /// Those who are in the game now, and since when.
    joined: BTreeMap<&'t str, Time>,
    confirmed: BTreeMap<&'t str, Play>,
    rounds: usize,
    /// The open round's post, and the first deadline that it was given.
    open: Option<(&'t Post, Time)>,
    /// Each move that was played, with the post that was free to show it.
    played: Vec<(&'t str, Play, &'t Post)>,
}

fn require(holds: bool, promise: &str, post: &Post) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| format!("{promise}: {post}"))
}

fn audit<'t>(plan: &Plan, transcript: &'t Transcript) -> Result<Told<'t>, String> {
    let mut told =
        Told { board: Board::empty(COMMUNITY_SIZE.0, COMMUNITY_SIZE.1), ..Told::default() };
    let posts = transcript.decided();
    for &post in &posts {
        require(post.shown.len() <= 1, "each post appears once", post)?;
        match &post.to {
            Audience::Person(name) => told.hear_in_private(name, post)?,
            _ => told.hear_in_public(plan, transcript, post)?,
        }
    }
    let has_ended = posts.iter().any(|post| post.kind == Kind::GameOver);
    has_ended.then_some(told).ok_or("it ends".into())
}

impl<'t> Told<'t> {
    fn hear_in_private(&mut self, name: &'t Name, post: &Post) -> Result<(), String> {
        for line in post.text.lines() {
            if let Some([round, seat, rest]) =
                scan(line, "Game 1, round {}: your move for {} is {}")
            {
                let play = rest.split([',', '.']).next().and_then(Play::read).expect("a move");
                let is_theirs =
                    self.joined.contains_key(&name[..]) && self.seats[&name[..]] == seat;
                let is_open = round == (self.rounds + 1).to_string() && self.board.allows(play);
                require(is_theirs && is_open, "only a player's legal move is taken", post)?;
                self.confirmed.insert(name, play);
            } else if line.contains("is withdrawn") {
                self.confirmed.remove(&name[..]);
            }
        }
        Ok(())
    }

    fn hear_in_public(
        &mut self,
        plan: &Plan,
        transcript: &Transcript,
        post: &'t Post,
    ) -> Result<(), String> {
        let now = post.decided().expect("it was decided").1;
        for line in post.text.lines().filter(|_| post.kind != Kind::Info) {
            if let Some([name, _, seat]) = scan(line, "{} joins {}, as {}.") {
                let is_own = |(&who, &it): (&&str, &&str)| (who == name) == (it == seat);
                require(self.seats.iter().all(is_own), "a seat is one person's for good", post)?;
                self.seats.insert(name, seat);
                self.joined.insert(name, now);
            } else if let Some([name, _]) = scan(line, "{} left {}.") {
                self.joined.remove(name);
                self.confirmed.remove(name);
            } else if let Some([moved, _]) =
                scan(line, "{} of {} moved").filter(|_| post.kind != Kind::Clock)
            {
                require(moved == self.confirmed.len().to_string(), "it says how many moved", post)?;
                self.check_moves_sent_in_time(transcript, post)?;
                self.resolve(collision_of(plan), post)?;
            } else if let Some([_, time]) = scan(line, "Round {} is open until <{}>") {
                let deadline = time.parse().expect("a time");
                self.open = self.open.or(Some((post, deadline)));
            }
        }
        Ok(())
    }

    fn resolve(&mut self, collision: &str, post: &'t Post) -> Result<(), String> {
        (self.rounds, self.open) = (self.rounds + 1, None);
        let heading = format!("Game 1 · round {}\n", self.rounds);
        require(post.text.contains(&heading), "rounds come in order", post)?;

        let confirmed = std::mem::take(&mut self.confirmed);
        let moves =
            Moves::from_iter(confirmed.iter().map(|(name, &it)| (self.seats[name].into(), it)));
        let on = |team: &str, play: Play| {
            moves.iter().filter(|&(seat, &it)| it == play && team_of(seat) == team).count()
        };
        let stands = |(seat, play): &(Seat, Play)| match collision {
            "cancel" => on(rival_of(team_of(seat)), *play) == 0,
            "majority" => on(team_of(seat), *play) >= on(rival_of(team_of(seat)), *play),
            _ => true,
        };
        self.board.resolve(&moves.clone().into_iter().filter(stands).collect());
        self.played.extend(confirmed.into_iter().map(|(name, play)| (name, play, post)));

        let (prose, diagram) = post.text.split_once(DIAGRAM).unwrap_or_default();
        let words = Vec::from_iter(prose.split(|c: char| !c.is_alphanumeric()));
        require(!self.seats.keys().any(|name| words.contains(name)), "it names nobody", post)?;
        require(self.board.is_drawn_in(diagram), "the confirmed moves are played", post)
    }

    /// A player's last word in a round counts, if it is a legal move and nothing kept it from being
    /// read.
    fn check_moves_sent_in_time(&self, transcript: &Transcript, post: &Post) -> Result<(), String> {
        let Some((opening, deadline)) = self.open else { return Ok(()) };
        let Some(&shown) = opening.shown.first() else { return Ok(()) };
        let (opened, now) =
            (opening.decided().expect("decided").1, post.decided().expect("decided").1);
        for (&name, _) in self.joined.iter().filter(|&(_, &since)| since < opened) {
            let is_theirs = |it: &Trouble| matches!(it, Trouble::InboxClosed(who) | Trouble::InboxFailing(who) if who == name);
            let overlaps = |it: &Range<Time>| it.start <= now && it.end >= shown;
            let said = transcript.said_by(name, shown..now).map(|(_, said)| said);
            let last = said.filter(|it| it.words.intent != Intent::Other).last();
            if let Some(said) = last.filter(|it| shown < it.at && it.at < deadline)
                && let Intent::Move(play) = said.words.intent
                && self.board.allows(play)
                && !transcript.times_of(is_theirs).iter().any(overlaps)
            {
                require(self.confirmed.get(name) == Some(&play), "a move in time counts", post)?;
            }
        }
        Ok(())
    }
}

/// Runs the plan again with one played move changed, and says whether there was such a move.
fn twin_shows_the_same(plan: &Plan, transcript: &Transcript, told: &Told) -> Result<bool, String> {
    let secret = |&(owner, play, post): &(_, Play, &Post)| {
        let (revealed_by, said) =
            (post.decided(), transcript.said_by(owner, plan.start..Time::MAX));
        // The answer doesn't say which message it is for, so there must be only one.
        let mut asking = said.filter(|(_, it)| it.words.intent == Intent::Move(play));
        let (Some((message, _)), None) = (asking.next(), asking.next()) else { return None };
        let twin = Twin { message, play: Play::read(SPARE_POINT)?, until: revealed_by?.1 };
        Some(Secret { owner, twin, revealed_by })
    };
    let Some(secret) = Dice::new(plan.seed).any(told.played.iter().filter_map(secret)) else {
        return Ok(false);
    };
    let twin = world::run_community(&Plan { twin: Some(secret.twin), ..plan.clone() }).transcript;
    look_the_same([transcript, &twin], &secret).map(|()| true)
}

/// The first breach, or else whether the plan had a twin run.
fn check(plan: &Plan, transcript: &Transcript) -> Result<bool, String> {
    twin_shows_the_same(plan, transcript, &audit(plan, transcript)?)
}

#[test]
fn community_go_keeps_its_promises() {
    let sights = [
        "is discarded",
        "is withdrawn",
        "Captured: ",
        "(black-white)",
        "left empty",
        "by 2 to 1",
        "killed",
    ];
    check_seeds(&sights, |plan| {
        let transcript = world::run_community(plan).transcript;
        (transcript.to_string(), check(plan, &transcript))
    });
}

#[test]
fn planted_faults_in_community_go_are_noticed() {
    for (sabotage, promise) in [
        (Sabotage::LeakPrivateMessages, "if message"),
        (Sabotage::PostWithoutLooking, "each post appears once"),
        (Sabotage::HideHistory, "a move in time counts"),
        (Sabotage::DeleteTimers, "it ends"),
    ] {
        let is_noticed = |seed: u64| {
            let plan = Plan { sabotage: Some(sabotage), ..Plan::short(seed) };
            let transcript = world::run_community(&plan).transcript;
            check(&plan, &transcript).is_err_and(|breach| breach.starts_with(promise))
        };
        assert!((0..12).any(is_noticed), "{sabotage:?}");
    }
}

#[test]
fn a_confirmed_move_that_is_not_played_is_noticed() {
    let plan = Plan::calm(0);
    let mut transcript = world::run_community(&plan).transcript;
    let round = transcript.posts.iter_mut().find(|post| post.text.contains("· round 1\n"));
    let text = &mut round.expect("a round was played").text;
    let stone = text.find(DIAGRAM).and_then(|at| Some(at + text[at..].find(['X', 'O'])?));
    let stone = stone.expect("someone played");
    text.replace_range(stone..=stone, ".");
    let breach = check(&plan, &transcript).expect_err("a stone is missing");
    assert!(breach.starts_with("the confirmed moves are played"), "{breach}");
}
