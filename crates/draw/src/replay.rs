//! Pictures of a game that is read from its record.

use crate::{DrawError, Scene, gif};
use game::record::Replay;
use rules::Seat;

/// A longer game skips rounds, so that its animation can still be uploaded.
const MOST_FRAMES: usize = 400;
const MOST_GIF_BYTES: usize = 5_000_000;
const MOST_MARKED_SEATS: usize = 6;

/// A GIF of a game. `progress` is told how many frames are done, and of how many.
pub fn animate(
    title: &str,
    seats: &[Seat],
    replay: &Replay,
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<u8>, DrawError> {
    let last = replay.rounds().len();
    let mut stride = last.div_ceil(MOST_FRAMES).max(1);
    loop {
        let rounds: Vec<usize> = (0..last).step_by(stride).chain([last]).collect();
        let frames = rounds.iter().map(|&round| match scene_after(title, seats, replay, round) {
            // A mark is drawn in one frame and rubbed out in the next, which doubles the size.
            scene if seats.len() > MOST_MARKED_SEATS => {
                Scene { moves: None, removed: Vec::new(), ..scene }
            }
            scene => scene,
        });
        let bytes = gif(frames, |done| progress(done, rounds.len()))?;
        if bytes.len() < MOST_GIF_BYTES || stride > last {
            return Ok(bytes);
        }
        stride *= 2;
    }
}

/// The picture of a replayed game after the given number of its record's rounds.
pub fn scene_after(title: &str, seats: &[Seat], replay: &Replay, round: usize) -> Scene {
    let number = replay.history.rounds_before() + round as u32;
    let earlier = if round < replay.rounds().len() { replay.history.after(number) } else { None };
    let position = earlier.unwrap_or(replay.position()).clone();
    let played = round.checked_sub(1).and_then(|index| replay.rounds().get(index));
    let unit = if replay.takes_turns { "move" } else { "round" };
    let legend = if replay.is_crowd { Vec::new() } else { seats.to_vec() };
    Scene {
        moves: played.map(|round| round.moves.clone()),
        removed: played.map(|round| round.outcome.removed.clone()).unwrap_or_default(),
        ..Scene::new(format!("{title} · {unit} {number}"), position, legend)
    }
}
