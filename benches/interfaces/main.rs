//! Each feature, timed through each interface that people use, on a small game and a large one.
//!
//! Name the parts to run: `chat`, `confirmation` or `command-line`. Give another build's path to
//! have the last two time it in turn with this one.

mod chat;
mod command_line;
mod confirmation;
mod games;

// The tests' fake platforms, and the stages that put a whole arbiter on each.
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/platforms/discord"]
mod discord {
    pub mod bench;
    pub mod fake;
    pub mod stage;
}
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/platforms/discourse"]
mod discourse {
    mod fake;
    pub mod stage;
}
#[path = "../../tests/platforms/local.rs"]
mod local;
#[allow(dead_code, unused_imports, unused_macros, reason = "the tests use the rest")]
#[path = "../../tests/platforms/stage.rs"]
mod stage;
#[path = "../../tests/platforms/tls.rs"]
mod tls;

use std::path::PathBuf;
use std::time::Duration;

const PARTS: [&str; 3] = ["chat", "confirmation", "command-line"];

/// In milliseconds.
fn median(mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    // Cargo adds `--bench`.
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (parts, others): (Vec<String>, _) = arguments.partition(|it| PARTS.contains(&it.as_str()));
    let runs = |part: &str| parts.is_empty() || parts.iter().any(|it| it == part);
    let mut programs = vec![PathBuf::from(env!("CARGO_BIN_EXE_arbiter"))];
    programs.extend(others.into_iter().map(PathBuf::from));

    if runs("chat") {
        chat::report().await;
    }
    if runs("confirmation") {
        confirmation::report(&programs).await?;
    }
    if runs("command-line") {
        command_line::report(&programs)?;
    }
    Ok(())
}
