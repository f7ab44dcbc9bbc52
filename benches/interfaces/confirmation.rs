//! A move on the fake Discord, until the real program has posted its confirmation and picture.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use arbiter::service::Clock;
use tempfile::TempDir;
use tokio::process::{Child, Command};

use crate::discord::bench::Bench;
use crate::discord::fake::{TOKEN, World};
use crate::games::RandomGame;
use crate::median;

/// The side, the seats and the rounds played.
const LOADS: [(u8, usize, usize); 4] = [(9, 4, 8), (19, 6, 10), (19, 6, 45), (19, 20, 15)];
/// With four players, any more would run into one person's limit on pictures.
const MOVES: usize = 41;

struct Host {
    _program: Child,
    bench: Bench,
    _folder: TempDir,
}

impl Host {
    async fn playing(program: &Path, game: &RandomGame) -> std::io::Result<Host> {
        let (bench, folder) = (Bench::on(Clock::running()).await, TempDir::new()?);
        std::fs::write(folder.path().join("config.toml"), bench.config_file())?;
        let mut run = Command::new(program);
        run.arg("run").current_dir(&folder).env_clear().env("DISCORD_TOKEN", TOKEN);
        let program = run.stdout(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true).spawn()?;

        bench.fake.until("the bot is ready", |world| world.gateway.events_sent().is_some()).await;
        // First DMs are spaced out, unless the player has written first.
        for seat in 0..game.seats.len() {
            bench.fake.world().tell(&format!("p{seat}"), "reminders off");
        }
        bench.fake.until("they are answered", |it| it.posts().len() == game.seats.len()).await;
        let new = format!("!new {} {}", game.teams(), game.list.replace('\n', " "));
        bench.fake.world().say("mod", bench.general, &new);
        let seated = |world: &World| world.posts().len() > 2 * game.seats.len();
        bench.fake.until("everyone has been told their seat", seated).await;
        tokio::time::sleep(Duration::from_secs(2)).await;
        Ok(Host { _program: program, bench, _folder: folder })
    }

    /// Gives the time that it took, and the size of its picture.
    async fn confirm(&self, player: &str, play: &str) -> (Duration, usize) {
        let (began, sent) = (Instant::now(), self.bench.fake.world().tell(player, play));
        loop {
            if let Some((_, answer)) = self.bench.fake.world().messages.range(sent + 1..).next() {
                assert!(
                    answer.text().contains(play) && answer.pictures() == 1,
                    "{}",
                    answer.text()
                );
                return (began.elapsed(), answer.files[0].bytes.len());
            }
            // A timer would round the time up to a millisecond.
            tokio::task::yield_now().await;
        }
    }
}

pub async fn report(programs: &[PathBuf]) -> std::io::Result<()> {
    for (side, players, rounds) in LOADS {
        let (mut game, mut hosts) = (RandomGame::new(side, players, rounds, 1), Vec::new());
        for program in programs {
            hosts.push((Host::playing(program, &game).await?, Vec::new(), 0));
        }
        for number in 0..MOVES {
            let (player, play) = (format!("p{}", number % players), game.any_move().to_string());
            for (host, times, bytes) in &mut hosts {
                tokio::time::sleep(Duration::from_millis(50)).await;
                let (took, picture) = host.confirm(&player, &play).await;
                times.push(took);
                *bytes = picture;
            }
        }
        print!("| {side}x{side}, {players} seats, {} stones |", game.position.stones().count());
        for (_, times, bytes) in hosts {
            print!(" {:.1} ms, {} KB |", median(times), bytes / 1000);
        }
        println!();
    }
    Ok(())
}
