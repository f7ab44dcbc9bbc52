//! The commands that take a record, each as a whole process.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::games::RandomGame;
use crate::median;

/// The side, the seats and the rounds of each record.
const LOADS: [(u8, usize, usize); 3] = [(9, 4, 12), (19, 6, 120), (25, 20, 5000)];
const COMMANDS: [&str; 6] = [
    "import game.txt",
    "replay --json game.txt",
    "replay --png game.png game.txt",
    "replay --gif game.gif game.txt",
    "replay --html game.html game.txt",
    "suggest game.txt",
];
/// A command is run until it has had this many runs, or has taken this long.
const ENOUGH: (usize, Duration) = (15, Duration::from_secs(10));

fn time(program: &Path, command: &str, folder: &Path) -> std::io::Result<Duration> {
    let began = Instant::now();
    let output = Command::new(program).args(command.split(' ')).current_dir(folder).output()?;
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(began.elapsed())
}

/// Where there are several programs, a cell has each one's time in turn.
pub fn report(programs: &[PathBuf]) -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    println!(
        "| ms | 9x9, 4 seats, 12 rounds | 19x19, 6 seats, 120 rounds | 25x25, 20 seats, 5,000 rounds |"
    );
    let records =
        LOADS.map(|(side, players, rounds)| RandomGame::new(side, players, rounds, 1).list);
    for command in COMMANDS {
        print!("| `{command}` |");
        for record in &records {
            std::fs::write(folder.path().join("game.txt"), record)?;
            let (began, mut times) = (Instant::now(), vec![Vec::new(); programs.len()]);
            while times[0].len() < ENOUGH.0 && began.elapsed() < ENOUGH.1 {
                for (program, times) in programs.iter().zip(&mut times) {
                    times.push(time(program, command, folder.path())?);
                }
            }
            let medians = Vec::from_iter(times.into_iter().map(|it| format!("{:.0}", median(it))));
            print!(" {} |", medians.join(" / "));
        }
        println!();
    }
    Ok(())
}
