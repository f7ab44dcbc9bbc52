//! Writes pictures of every kind to a folder, to be judged by eye.
//!
//! `cargo run --example gallery -- pictures`

#[path = "../tests/pictures/games.rs"]
mod games;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use fractional_go_draw::{Overlay, Scene, Window};
use games::{crowded, game, seats};
use image::RgbImage;
use image::imageops::{self, FilterType};
use rules::{Colour, Colours, Move, Point, Position, Size};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// As a chat window and a phone show a picture.
const WIDTHS: [u32; 2] = [550, 400];

/// Matrices on linear RGB. The first two are the usual Machado, Oliveira and Fernandes model.
const VISIONS: [(&str, [[f32; 3]; 3]); 3] = [
    ("protanopia", [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    ("deuteranopia", [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    ("greyscale", [[0.2126, 0.7152, 0.0722]; 3]),
];

fn main() -> Outcome {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: gallery FOLDER")?);
    fs::create_dir_all(&folder)?;
    for (name, scene) in scenes()? {
        write(&folder, &name, &scene)?;
    }
    for players in [6, 8, 20] {
        let name = format!("seats-{players}");
        let picture = write(&folder, &name, &crowded("19x19", players))?;
        for width in WIDTHS {
            let height = picture.height() * width / picture.width();
            let small = imageops::resize(&picture, width, height, FilterType::CatmullRom);
            small.save(folder.join(format!("{name}-{width}.png")))?;
            for (vision, matrix) in VISIONS {
                seen_with(&small, matrix)
                    .save(folder.join(format!("{name}-{width}-{vision}.png")))?;
            }
        }
    }
    for seat in seats(20) {
        fs::write(folder.join(format!("emoji-{seat}.png")), fractional_go_draw::stone_png(seat)?)?;
    }
    let film = fractional_go_draw::gif(game("19x19", seats(6), 300), |_| {})?;
    println!("game.gif: {} bytes", film.len());
    Ok(fs::write(folder.join("game.gif"), film)?)
}

fn write(folder: &Path, name: &str, scene: &Scene) -> Outcome<RgbImage> {
    let png = fractional_go_draw::png(scene)?;
    println!("{name}.png: {} bytes", png.len());
    fs::write(folder.join(format!("{name}.png")), &png)?;
    let texts = [
        fractional_go_draw::text_grid,
        fractional_go_draw::alt_text,
        fractional_go_draw::text_list,
    ]
    .map(|text| text(scene));
    fs::write(folder.join(format!("{name}.txt")), texts.join("\n\n") + "\n")?;
    Ok(image::load_from_memory(&png)?.into_rgb8())
}

fn scenes() -> Outcome<Vec<(String, Scene)>> {
    let middle = game("19x19", seats(6), 36).last().ok_or("no rounds")?;
    let position = &middle.position;
    let with = |overlay| Scene { overlay, moves: None, ..middle.clone() };
    let seat = middle.seats[1];
    let empty = position.size().points().skip(120).find(|&at| position.at(at).is_empty());
    let reach = |&(at, stone): &(Point, Colours)| {
        stone
            .iter()
            .filter_map(|c| position.chain(at, c))
            .map(|chain| chain.stones.len())
            .product::<usize>()
    };
    let (busiest, _) = position.stones().max_by_key(reach).ok_or("no stones")?;
    let late = game("13x13", seats(6), 40).last().ok_or("no rounds")?;
    let dead = late.position.stones().map(|(at, _)| at).step_by(17).collect();
    let small = Scene::new("Game 4".to_owned(), Position::empty(Size::new(9, 9)?), seats(4));
    let corner = Overlay::Pending { seat, play: "A1".parse()? };
    let ordinary = vec!["black".parse()?, "white".parse()?];

    let mut scenes = vec![
        ("pending", with(Overlay::Pending { seat, play: empty.map_or(Move::Pass, Move::Play) })),
        ("pending-corner", Scene { overlay: corner, ..small }),
        ("pending-pass", with(Overlay::Pending { seat, play: Move::Pass })),
        ("colour-red", with(Overlay::Colour(Colour::Red))),
        ("colour-white", with(Overlay::Colour(Colour::White))),
        ("teams", with(Overlay::Teams)),
        ("atari", with(Overlay::Atari)),
        ("point", with(Overlay::Point(empty.ok_or("no room")?))),
        (
            "zoom",
            Scene {
                window: Some(Window::around(position.size(), "C16".parse()?, &[])),
                ..middle.clone()
            },
        ),
        ("stone", with(Overlay::Stone(busiest))),
        ("count", Scene { overlay: Overlay::Count { dead }, moves: None, ..late }),
        ("ordinary", game("9x9", ordinary, 20).last().ok_or("no rounds")?),
        ("collisions", collisions()?),
        ("middle", middle),
    ];
    for (size, players) in [("2x2", 20), ("2x25", 4), ("25x2", 10), ("25x25", 12), ("9x13", 6)] {
        scenes.push((size, crowded(size, players)));
    }
    Ok(scenes.into_iter().map(|(name, scene)| (name.to_owned(), scene)).collect())
}

/// For black, white and both: each second colour alone, then more and more of them together.
fn collisions() -> Outcome<Scene> {
    let (black, white) = (Colours::from(Colour::Black), Colours::from(Colour::White));
    let mut stones = Vec::new();
    for (row, teams) in [5, 3, 1].into_iter().zip([black, white, black | white]) {
        let alone = Colour::seconds().map(Colours::from);
        let together = (2..=10).map(|count| Colour::seconds().take(count).collect());
        for (column, seconds) in (0..).zip(alone.chain(together)) {
            stones.extend(Point::new(column, row).map(|point| (point, teams | seconds)));
        }
    }
    let position = Position::with_stones(Size::new(19, 7)?, stones)?;
    Ok(Scene::new("Every second colour, alone and collided".to_owned(), position, seats(20)))
}

fn seen_with(picture: &RgbImage, matrix: [[f32; 3]; 3]) -> RgbImage {
    let mut seen = picture.clone();
    for pixel in seen.pixels_mut() {
        let [r, g, b] = pixel.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        let linear = matrix.map(|[of_r, of_g, of_b]| of_r * r + of_g * g + of_b * b);
        pixel.0 = linear.map(|light| (light.clamp(0.0, 1.0).powf(1.0 / 2.2) * 255.0).round() as u8);
    }
    seen
}
