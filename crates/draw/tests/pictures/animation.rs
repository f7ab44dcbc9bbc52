use fractional_go_draw::{DrawError, Scene};
use image::{Rgb, RgbImage};

use crate::games::{game, seats};
use crate::scene;

/// Each frame as it is shown, with its delay.
fn played(file: &[u8]) -> Vec<(RgbImage, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let mut screen = RgbImage::new(decoder.width().into(), decoder.height().into());
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let pixels = (0..).zip(frame.buffer.as_chunks::<4>().0);
        for (at, &[r, g, b, _]) in pixels.filter(|(_, [.., alpha])| *alpha > 0) {
            let (x, y) = (at % u32::from(frame.width), at / u32::from(frame.width));
            screen.put_pixel(x + u32::from(frame.left), y + u32::from(frame.top), Rgb([r, g, b]));
        }
        frames.push((screen.clone(), frame.delay));
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    frames
}

#[test]
fn each_frame_of_an_animation_is_its_scene_and_the_last_lingers() {
    let mut scenes: Vec<Scene> = game("5x5", seats(6), 3).collect();
    scenes.insert(2, scenes[1].clone());
    let mut progress = Vec::new();
    let frames = played(
        &fractional_go_draw::gif(scenes.iter().cloned(), |done| progress.push(done)).unwrap(),
    );
    assert_eq!(progress, [1, 2, 3, 4, 5]);
    assert_eq!(frames.len(), 5);
    assert!(frames[4].1 > 4 * frames[3].1);
    assert!(frames[0].0 != frames[1].0);
    for (scene, (frame, _)) in scenes.into_iter().zip(frames) {
        let alone = played(&fractional_go_draw::gif([scene].into_iter(), |_| {}).unwrap());
        assert!(frame == alone[0].0, "an earlier frame shows through");
    }
}

#[test]
fn an_animation_needs_frames_of_one_board() {
    let none = fractional_go_draw::gif(std::iter::empty(), |_| {});
    assert!(matches!(none, Err(DrawError::NoFrames)));
    let mixed = fractional_go_draw::gif([scene("5x5", ""), scene("9x9", "")].into_iter(), |_| {});
    assert!(matches!(mixed, Err(DrawError::MixedSizes)));
}

#[test]
fn three_hundred_rounds_animate_in_five_megabytes() {
    let file = fractional_go_draw::gif(game("19x19", seats(6), 300), |_| {}).unwrap();
    assert!(file.len() < 5_000_000, "{} bytes", file.len());
}
