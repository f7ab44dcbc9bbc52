//! `arbiter local`: runs games from lines of standard input.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::{Failure, http};
use crate::config::{Config, PublicUrl, ServiceConfig};
use crate::platform::local::{LocalError, LocalTable, Style};
use crate::store::Store;
use crate::web;
use game::time::{Period, Time};

pub const INPUT_HELP: &str = "\
Each line is one message. The user `mod` is a moderator.

  mod: !new 9x9 black @ann @bob white @cy @dee    public, in the channel \"table\"
  ann@side: !status                               public, in the channel \"side\"
  ann> D4                                         private
  wait 47h 30m                                    moves the clock on";

/// The rest of a longer line is skipped. The arbiter refuses far shorter ones.
const LONGEST_LINE: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// Keep the games in this database [default: keep nothing]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Start although that database's key is lost, and give up its pending moves
    #[arg(long, requires = "db")]
    without_key: bool,
    /// Put pictures and records in this folder [default: show boards as text]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print each message as a line of JSON
    #[arg(long)]
    json: bool,
    /// Start the clock here, such as 2027-01-01T00:00:00Z, and move it only with `wait`
    #[arg(long, value_name = "TIME")]
    clock: Option<Time>,
    /// Take games' default settings, board_url, public_url and [backups] from this config file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Serve the live board at this address, such as 127.0.0.1:8080, until the input ends
    #[arg(long, value_name = "ADDRESS")]
    serve: Option<String>,
}

pub async fn run(arguments: Arguments) -> Result<(), Failure> {
    let config = arguments.config.as_deref().map(|path| Config::load(Some(path))).transpose()?;
    let mut config = config.unwrap_or_default();
    let listener = match &arguments.serve {
        Some(address) => Some(listen(address, &mut config).await?),
        None => None,
    };
    if let Some(folder) = &arguments.out {
        let failed =
            |cause| format!("can't make {}: {cause}. Give --out another folder", folder.display());
        std::fs::create_dir_all(folder).map_err(failed)?;
    }
    let store = match &arguments.db {
        Some(path) => {
            let keying = config.secrets.load()?.keying(arguments.without_key);
            Store::open_with(path, &keying, &config.backups_of(path)).await?
        }
        None => Store::in_memory().await?,
    };
    let start = arguments.clock.unwrap_or_else(|| chrono::Utc::now().into());
    let style = Style { json: arguments.json, folder: arguments.out.clone(), ..Style::default() };
    let public_url = listener.as_ref().and(config.public_url.clone());
    let service = ServiceConfig { public_url, ..config.for_local_table() };
    let mut table =
        LocalTable::open(store.clone(), start, service, style, Box::new(std::io::stdout())).await?;
    let arbiter = table.arbiter().clone();
    let site = http::site(&config, Arc::new(move || vec![Some(arbiter.clone())]));
    let server = listener.map(|listener| tokio::spawn(web::serve(listener, site)));
    let outcome = converse(&mut table, &arguments).await;
    server.inspect(JoinHandle::abort);
    table.close().await;
    store.close().await;
    outcome
}

/// Opens the port, whose own address is the public one unless the config has another.
async fn listen(address: &str, config: &mut Config) -> Result<TcpListener, Failure> {
    let failed = |cause| {
        format!(
            "can't listen on {address}: {cause}. Give --serve an address and a free port, written like 127.0.0.1:8080"
        )
    };
    let listener = TcpListener::bind(address).await.map_err(failed)?;
    let url = match config.public_url.take() {
        Some(url) => url,
        None => PublicUrl::try_from(format!("http://{}", listener.local_addr()?)).map_err(|_| {
            format!(
                "others could reach {address}, and read players' moves on the way. Use 127.0.0.1, \
                 or put a proxy with HTTPS in front, and give its address as public_url in --config"
            )
        })?,
    };
    eprintln!("The live board is at {}. For a link that signs in, type `ann> page`.", url.origin());
    config.public_url = Some(url);
    Ok(listener)
}

async fn converse(table: &mut LocalTable, arguments: &Arguments) -> Result<(), Failure> {
    let typed = std::io::stdin().is_terminal();
    if typed {
        eprintln!("{INPUT_HELP}\n");
    }
    let (mut lines, mut number, mut skipped) = (read_lines(), 0, 0);
    let (began, mut passed) = (Instant::now(), Period::ZERO);
    let follows_real_time = arguments.clock.is_none();
    // A browser's move is stamped by the table's clock, so that must keep up with the real one.
    let is_served = arguments.serve.is_some();
    let tick = if is_served { Period::seconds(1) } else { Period::minutes(1) };
    loop {
        let wait = if follows_real_time { table.until_next_timer().min(tick) } else { tick };
        let line = tokio::select! {
            line = lines.recv() => Some(line),
            () = tokio::time::sleep(wait.to_std()), if follows_real_time || is_served => None,
            () = table.arbiter().wait_for_work(), if is_served => None,
        };
        if follows_real_time || is_served {
            let elapsed = if follows_real_time { began.elapsed().into() } else { Period::ZERO };
            table.pass(elapsed - std::mem::replace(&mut passed, elapsed)).await.map_err(failure)?;
        }
        let line = match line {
            Some(Some(line)) => line,
            Some(None) if skipped == 0 || typed => return Ok(()),
            Some(None) => {
                return Err(format!("{skipped} of the lines were skipped, as told above").into());
            }
            None => continue,
        };
        number += 1;
        if !typed && !arguments.json && !line.is_empty() {
            writeln!(std::io::stdout(), "{}", line.replace(char::is_control, " "))?;
        }
        match table.enter(&line).await {
            Err(LocalError::Line(why)) => {
                skipped += 1;
                eprintln!("arbiter: line {number} is skipped: {why}");
            }
            handled => handled.map_err(failure)?,
        }
    }
}

/// Unwraps a broken pipe, so that `main` recognises it and exits quietly.
pub(super) fn failure(error: LocalError) -> Failure {
    match error {
        LocalError::Output(cause) if cause.kind() == std::io::ErrorKind::BrokenPipe => cause.into(),
        other => other.into(),
    }
}

/// Standard input, with anything that isn't UTF-8 replaced.
pub(super) fn read_lines() -> mpsc::Receiver<String> {
    let (sender, lines) = mpsc::channel(1);
    tokio::spawn(async move {
        let (mut input, mut starts_line) = (BufReader::new(tokio::io::stdin()), true);
        loop {
            let mut bytes = Vec::new();
            let read = (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut bytes).await;
            let wanted = std::mem::replace(&mut starts_line, bytes.ends_with(b"\n"));
            let line = String::from_utf8_lossy(&bytes).trim_end().to_owned();
            if !matches!(read, Ok(1..)) || (wanted && sender.send(line).await.is_err()) {
                return;
            }
        }
    });
    lines
}
