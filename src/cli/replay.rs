//! `arbiter replay`: adjudicates game records, and draws them.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::{ConfigFile, Failure, block_on, page, write_file};
use crate::input_file;
use crate::service::Directory;
use draw::page::{LinkedGame, Page};
use draw::{animate, scene_after};
use game::record::Record;
use talk::wording;

#[derive(clap::Args)]
pub struct Arguments {
    /// Game records: JSON, SGF or a list of moves
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Draw the last position
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Animate the whole game
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Write the clickable board, with the game in it. Only this reads the config file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigFile,
}

impl Arguments {
    fn draws(&self) -> bool {
        self.png.is_some() || self.gif.is_some() || self.html.is_some()
    }
}

/// A bad file is reported, and the others are still adjudicated.
pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if arguments.files.len() > 1 && arguments.draws() {
        return Err("--png, --gif and --html draw one game. Give one file at a time".into());
    }
    let mut failed = 0;
    for path in &arguments.files {
        match adjudicate(path, arguments) {
            Ok(report) => std::io::stdout().write_all((report + "\n").as_bytes())?,
            Err(error) if arguments.files.len() == 1 => return Err(error),
            Err(error) => {
                eprintln!("arbiter: {error}");
                failed += 1;
            }
        }
    }
    if failed == 0 {
        Ok(())
    } else {
        Err(format!("{failed} of the files could not be replayed").into())
    }
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let failed = |cause| format!("can't read {}: {cause}. Check the path", path.display());
    input_file::read(path).map_err(failed)
}

/// Reads a record. An unreadable part that the moves don't need is reported and left out.
pub(super) fn read_record(path: &Path) -> Result<Record, String> {
    let name = path.display();
    let record = Record::read(&read_file(path)?).map_err(|error| format!("{name}: {error}"))?;
    for unreadable in &record.claims.unreadable {
        eprintln!("arbiter: {name}: {unreadable}. It is left out");
    }
    Ok(record)
}

/// Draws any pictures that were asked for, and returns the text to print.
fn adjudicate(path: &Path, arguments: &Arguments) -> Result<String, Failure> {
    let name = path.display();
    let record = read_record(path)?;
    let replay = record.replay().map_err(|error| format!("{name}: {error}"))?;
    let last = scene_after("Replay", record.seats(), &replay, replay.rounds().len());
    if let Some(picture) = &arguments.png {
        write_file(picture, &draw::png(&last)?)?;
    }
    if let Some(animation) = &arguments.gif {
        let watched = std::io::stderr().is_terminal();
        let gif = animate("Replay", record.seats(), &replay, |done, of| {
            if watched {
                eprint!("\rDrawing frame {done} of {of}{}", if done == of { "\n" } else { "" });
            }
        });
        write_file(animation, &gif?)?;
    }
    if let Some(file) = &arguments.html {
        let game = Some(LinkedGame::of_record(&record, &replay).fragment());
        let hosts = block_on(page::of_host(&arguments.config.load()?))?;
        page::write(&Page { game, ..hosts }, file)?;
    }
    if arguments.json {
        return Ok(replay.summary());
    }
    let story = wording::position::replayed(&record, &replay).plain(&Directory::default());
    Ok(format!("{name}\n{story}\n\n{}", draw::text_grid(&last)))
}
