//! A practice game in the terminal: the local table, with one person who only writes in private.

use std::io::{IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};

use super::Failure;
use super::local::{failure, read_lines};
use crate::config::Config;
use crate::platform::local::{LocalTable, PROMPT, Style};
use crate::store::Store;
use game::{Options, RuleSet, Settings};

const PLAYER: &str = "you";

pub const HELP: &str = "  D4, pass         your move
  undo             take it back
  why, why D4      why stones were captured
  board red        one colour's chains. Also: board D4, board atari, score
  try D4           what a move would do
  learn            six short lessons. `practice` comes back to the game
  practice 13x13   a new game, with any settings
  rules, resign, quit";

#[derive(clap::Args)]
pub struct Arguments {
    /// A size, and settings such as level=1, players=6 or rules=classic. `learn` starts the lessons [default: 9x9 players=4 level=2]
    #[arg(value_name = "SIZE | KEY=VALUE")]
    settings: Vec<String>,
}

impl Arguments {
    /// The chat command that starts the game or the lessons. Settings are checked here, so that a
    /// bad one ends the program instead of only getting a reply.
    fn command(&self) -> Result<String, Failure> {
        if self.settings == ["learn"] {
            return Ok("learn".to_owned());
        }
        let (mut options, mut line) = (Options::default(), "practice new".to_owned());
        for word in &self.settings {
            let bare = if RuleSet::named(word).is_some() { "rules" } else { "size" };
            let (key, value) = word.split_once('=').unwrap_or((bare, word));
            options.set(key, value).map_err(|why| format!("can't use {word}: {why}"))?;
            let is_text = key.eq_ignore_ascii_case("name");
            line += &if is_text { format!(" name=\"{value}\"") } else { format!(" {key}={value}") };
        }
        Settings::for_practice(&options)?;
        Ok(line)
    }
}

pub async fn run(arguments: Arguments) -> Result<(), Failure> {
    let (first, config) = (arguments.command()?, Config::default().for_local_table());
    let coloured = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    let is_typed = std::io::stdin().is_terminal();
    let style = Style { alone: true, keeps_prompt: is_typed, coloured, ..Style::default() };
    let (store, output) = (Store::in_memory().await?, Box::new(anstream::stdout()));
    let mut table =
        LocalTable::open(store, chrono::Utc::now().into(), config, style, output).await?;

    let (mut screen, mut lines) = (std::io::stdout(), read_lines());
    writeln!(screen, "Type `help` for the commands, `learn` for lessons, or `quit`.")?;
    // At a terminal, the computer thinks in the background. A script waits for each reply, so that
    // the output is in order.
    if is_typed {
        table.work_in_background();
    }
    let mut line = first;
    loop {
        match line.trim().to_lowercase().as_str() {
            "" => write!(screen, "\n{PROMPT}")?,
            "quit" | "exit" | "q" => return Ok(()),
            "help" | "?" => write!(screen, "\n{HELP}\n\n{PROMPT}")?,
            _ if is_typed => {
                writeln!(screen)?;
                table.submit_in_private(PLAYER, &line);
            }
            _ => {
                table.say_in_private(PLAYER, &line).await.map_err(failure)?;
                write!(screen, "\n{PROMPT}")?;
            }
        }
        screen.flush()?;
        let Some(next) = lines.recv().await else { return Ok(writeln!(screen)?) };
        line = next.replace(char::is_control, " ");
        if !is_typed {
            writeln!(screen, "{line}")?;
        }
    }
}
