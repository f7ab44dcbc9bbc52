//! The command line.

mod check;
mod daily_backups;
mod database;
mod discourse_login;
mod http;
mod import;
mod live;
mod local;
mod logging;
mod monitoring;
mod page;
mod play;
mod privacy;
mod replay;
mod run;
mod setup;
mod status;
mod suggest;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::config::Config;

/// Each error names its cause and its fix.
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Referees Fractional Go on Discord and Discourse: secret moves, deadlines, captures and the board.
#[derive(Parser)]
#[command(name = "arbiter", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Put the bot on Discord or a forum: asks what it needs, tests it, and writes the files
    Setup(Box<setup::Flags>),
    /// Run the bot, on every platform that is set up
    Run {
        /// Start although the database's key is lost. The open rounds' messages are read again
        #[arg(long)]
        without_key: bool,
        #[command(flatten)]
        config: ConfigFile,
    },
    /// Play the computer, or take the lessons, with no account
    #[command(after_help = play::HELP)]
    Play(play::Arguments),
    /// Run games for several people at the terminal, with no account
    #[command(after_help = local::INPUT_HELP)]
    Local(local::Arguments),
    /// Adjudicate game records: JSON, SGF or a list of moves
    Replay(replay::Arguments),
    /// Print the record of a game on govariants.com, of a list of moves, or of an SGF file
    Import(import::Arguments),
    /// Ask the computer for moves and dead stones in a record's last position
    Suggest(suggest::Arguments),
    /// Write the clickable board: one HTML file, to publish on any web site
    Page {
        /// The file to write, such as board.html
        file: PathBuf,
        #[command(flatten)]
        config: ConfigFile,
    },
    /// Print a game's record, or a tournament's results
    Export {
        /// The game's number, from 1
        #[arg(required_unless_present = "tournament")]
        game: Option<i64>,
        /// That tournament's games and standings instead
        #[arg(long, value_name = "N", conflicts_with_all = ["game", "sgf"])]
        tournament: Option<i64>,
        /// As SGF, for ordinary Go
        #[arg(long)]
        sgf: bool,
        #[command(flatten)]
        database: DatabaseFile,
    },
    /// Test the config, database, tokens and permissions, and say how to mend each
    Check {
        /// Only ask a running arbiter's HTTP port whether it is working
        #[arg(long)]
        health: bool,
        #[command(flatten)]
        rehearsal: live::Arguments,
        #[command(flatten)]
        config: ConfigFile,
    },
    /// Get a key for the arbiter's account on a Discourse forum
    DiscourseLogin(discourse_login::Arguments),
    /// Copy the database safely, even while the arbiter is running
    Backup {
        /// The copy to make
        file: PathBuf,
        #[command(flatten)]
        database: DatabaseFile,
    },
}

#[derive(Args)]
struct ConfigFile {
    /// The config file [default: config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigFile {
    fn load(&self) -> Result<Config, Failure> {
        Ok(Config::load(self.config.as_deref())?)
    }
}

#[derive(Args)]
struct DatabaseFile {
    /// The database [default: the config's, or arbiter.db]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigFile,
}

impl DatabaseFile {
    fn path(self) -> Result<PathBuf, Failure> {
        self.db.map_or_else(|| Ok(self.config.load()?.database), Ok)
    }
}

/// Runs the `arbiter` program with this process's arguments.
pub fn main() -> ExitCode {
    let outcome = perform(Cli::parse().command);
    let closed_pipe = |error: &Failure| {
        error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|it| it.kind() == std::io::ErrorKind::BrokenPipe)
    };
    match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(error) if closed_pipe(&error) => {}
        Err(error) => eprintln!("arbiter: {error}"),
    }
    ExitCode::FAILURE
}

fn perform(command: Command) -> Result<(), Failure> {
    logging::start(matches!(command, Command::Run { .. }));
    match command {
        Command::Setup(flags) => block_on(setup::run(*flags)),
        Command::Run { without_key, config } => block_on(run::run(config.load()?, without_key)),
        Command::Local(arguments) => block_on(local::run(arguments)),
        Command::Play(arguments) => block_on(play::run(arguments)),
        Command::Suggest(arguments) => suggest::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Page { file, config } => block_on(page::run(&config.load()?, &file)),
        Command::Export { tournament: Some(id), database, .. } => {
            block_on(database::export_tournament(&database.path()?, id))
        }
        Command::Export { game, sgf, database, .. } => {
            block_on(database::export(&database.path()?, game.unwrap_or_default(), sgf))
        }
        Command::Check { health: true, config, .. } => block_on(http::ask_health(&config.load()?)),
        Command::Check { config, rehearsal, .. } => {
            block_on(check::run(config.load()?, &rehearsal))
        }
        Command::DiscourseLogin(arguments) => block_on(discourse_login::run(arguments)),
        Command::Backup { file, database } => block_on(database::back_up(&database.path()?, &file)),
    }
}

/// Only a command that waits for something pays for starting the runtime's threads.
fn block_on<T>(work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(work);
    // A read of standard input can't be cancelled, and mustn't keep the process alive.
    runtime.shutdown_background();
    outcome
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let failed =
        |cause| format!("can't write {}: {cause}. Check that its folder exists", path.display());
    std::fs::write(path, bytes).map_err(failed)
}
