//! Times drawing and encoding a crowded board.
//!
//! `cargo bench --bench draw -- FOLDER` also writes the picture and a like SVG of the same size
//! there, and times `rsvg-convert` on that if it is installed.

#[path = "../tests/pictures/games.rs"]
mod games;

use std::error::Error;
use std::fmt::Write;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fmt, fs};

use fractional_go_draw::Scene;
use rules::{Colour, Colours, Point};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let scene = games::crowded("19x19", 6);
    let start = Instant::now();
    let png = fractional_go_draw::png(&scene)?;
    println!("first PNG, nothing cached: {:.1?}", start.elapsed());

    for players in [6, 8, 20] {
        let scene = games::crowded("19x19", players);
        let (stones, bytes) =
            (scene.position.stones().count(), fractional_go_draw::png(&scene)?.len());
        let time = median(101, || Ok(fractional_go_draw::png(black_box(&scene))?))?;
        println!("PNG, {players} seats, {stones} stones: {time:.1?}, {bytes} bytes");
    }

    // Cargo adds `--bench`.
    if let Some(folder) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        compare(Path::new(&folder), &scene, &png)?;
    }

    let frames: Vec<Scene> = games::game("19x19", games::seats(6), 300).collect();
    let start = Instant::now();
    let bytes = fractional_go_draw::gif(frames.into_iter(), |_| {})?.len();
    println!("GIF, 6 seats, 300 rounds: {:.1?}, {bytes} bytes", start.elapsed());
    Ok(())
}

fn median<T>(runs: usize, mut work: impl FnMut() -> Outcome<T>) -> Outcome<Duration> {
    let mut times = Vec::new();
    for _ in 0..runs {
        let start = Instant::now();
        black_box(work()?);
        times.push(start.elapsed());
    }
    times.sort_unstable();
    Ok(times[runs / 2])
}

fn compare(folder: &Path, scene: &Scene, png: &[u8]) -> Outcome {
    let picture = image::load_from_memory(png)?;
    fs::create_dir_all(folder)?;
    fs::write(folder.join("crowded.png"), png)?;
    fs::write(folder.join("crowded.svg"), like_svg(scene, picture.width(), picture.height())?)?;
    // Starting the program is no part of drawing, so it is timed apart.
    fs::write(folder.join("blank.svg"), format!("{}</svg>", svg_start(1, 1)))?;
    for name in ["crowded.svg", "blank.svg"] {
        let convert = || Command::new("rsvg-convert").arg(folder.join(name)).output();
        let Some(output) = convert().ok().filter(|output| output.status.success()) else {
            println!("rsvg-convert is missing or failed, so there is no comparison");
            break;
        };
        let time = median(21, || Ok(convert()?))?;
        println!("rsvg-convert {name}: {time:.1?}, {} bytes", output.stdout.len());
    }
    Ok(())
}

fn svg_start(width: u32, height: u32) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">"#)
}

/// The same board, stones and words. It has less to draw: no grain, shadows, marks or key.
fn like_svg(scene: &Scene, width: u32, height: u32) -> Result<String, fmt::Error> {
    let mut svg = svg_start(width, height);
    for (team, lit, dim) in [("black", "#5c5c5c", "#0c0c0c"), ("white", "#fff", "#cecece")] {
        write!(svg, r#"<radialGradient id="{team}" cx=".3" cy=".3" r=".8">"#)?;
        write!(svg, r#"<stop stop-color="{lit}"/><stop offset="1" stop-color="{dim}"/>"#)?;
        svg += "</radialGradient>";
    }
    write!(svg, r##"<rect width="{width}" height="{height}" fill="#f6f0e4"/>"##)?;
    svg += r##"<rect x="12" y="60" width="840" height="840" rx="12" fill="#e3bd7c"/>"##;
    text(&mut svg, (20, 42), &scene.title)?;

    let centre = |at: Point| (72 + 40 * i32::from(at.column()), 840 - 40 * i32::from(at.row()));
    for point in (0..19).filter_map(|line| Point::new(line, line)) {
        let ((x, y), name) = (centre(point), point.to_string());
        let (letter, number) = name.split_at(1);
        write!(svg, r##"<path d="M{x} 120V840M72 {y}H792" stroke="#876d45" stroke-width="2"/>"##)?;
        [88, 886].into_iter().try_for_each(|y| text(&mut svg, (x - 7, y), letter))?;
        [22, 820].into_iter().try_for_each(|x| text(&mut svg, (x, y + 7), number))?;
    }
    for (point, colours) in scene.position.stones() {
        stone(&mut svg, centre(point), colours)?;
    }
    for (place, (seat, play)) in (0..).zip(scene.moves.iter().flatten()) {
        let (x, y) = (40 + place % 3 * 275, 940 + place / 3 * 46);
        stone(&mut svg, (x, y), seat.colours())?;
        text(&mut svg, (x + 28, y + 8), &format!("{seat} {play}"))?;
    }
    Ok(svg + "</svg>")
}

fn text(svg: &mut String, (x, y): (i32, i32), words: &str) -> fmt::Result {
    write!(svg, r#"<text x="{x}" y="{y}" font-family="sans-serif" font-size="20">{words}</text>"#)
}

fn stone(svg: &mut String, (x, y): (i32, i32), colours: Colours) -> fmt::Result {
    for colour in colours.iter() {
        match colour {
            Colour::Black | Colour::White => {
                write!(svg, r#"<circle cx="{x}" cy="{y}" r="19" fill="url(#{colour})"/>"#)?;
            }
            _ => write!(svg, r#"<circle cx="{x}" cy="{y}" r="9" fill="{colour}" stroke="grey"/>"#)?,
        }
    }
    Ok(())
}
