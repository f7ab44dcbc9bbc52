//! Makes a game record of a game on govariants.com, a typed list of moves, or SGF.

mod site;

use std::io::{IsTerminal, Read, Write};
use std::path::Path;

use super::replay::read_file;
use super::{Failure, block_on};
use game::record::govariants::{Difference, Overview, SiteGame};
use game::record::{Record, RecordError};
use game::text::MAX_FILE_BYTES;
use rules::Colours;
use site::Site;

/// The most differences that are shown, and the most points that are described in each.
const MOST_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's address on govariants.com, or a file with a list of moves or SGF. - is standard input
    source: String,
    /// If the moves don't lead to the source's own position, start from that position
    #[arg(long)]
    from_position: bool,
}

pub fn run(Arguments { source, from_position }: &Arguments) -> Result<(), Failure> {
    let wrong = |error: RecordError| format!("{source}: {error}");
    let mut record = match Site::of(source)? {
        Some(site) => block_on(fetch(&site, source, *from_position))?,
        None => Record::read(&read(source)?).map_err(wrong)?,
    };
    if let Some(unreadable) = record.claims.unreadable.first() {
        return Err(format!("{source}: {unreadable}").into());
    }
    if *from_position
        && let Some(round) = record.start_after_edits(&record.replay().map_err(wrong)?)
    {
        eprintln!("The record starts from the position after move {round}.");
    }
    let replay = record.replay().map_err(wrong)?;
    record.check_edits(&replay).map_err(wrong)?;
    Ok(std::io::stdout().write_all(record.to_json(&replay).as_bytes())?)
}

fn read(source: &str) -> Result<Vec<u8>, Failure> {
    if source != "-" {
        return Ok(read_file(Path::new(source))?);
    }
    let mut bytes = Vec::new();
    std::io::stdin().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

async fn fetch(site: &Site, source: &str, from_position: bool) -> Result<Record, Failure> {
    let wrong = |error: RecordError| format!("{source}: {error}");
    let overview: Overview = site.get("state/initial").await?;
    let (mut game, rounds) = (SiteGame::new(&overview).map_err(wrong)?, overview.round);
    for (theirs, ours) in game.renamed() {
        eprintln!("The colour {theirs:?} is {ours} here.");
    }
    let (mut differences, is_watched) = (Vec::new(), std::io::stderr().is_terminal());
    for round in 1..=rounds {
        let state = site.get(&format!("state?seat=&round={round}")).await?;
        differences.extend(game.add_round(&state).map_err(wrong)?);
        if is_watched || round % 50 == 0 || round == rounds {
            let end = if is_watched && round < rounds { '\r' } else { '\n' };
            eprint!("Read round {round} of {rounds}.{end}");
        }
    }
    for difference in differences.iter().take(MOST_SHOWN) {
        eprintln!("{}", describe(difference));
    }
    if differences.len() > MOST_SHOWN {
        eprintln!("So it is after {} more rounds.", differences.len() - MOST_SHOWN);
    }
    match differences.last().map(|it| it.round) {
        None => eprintln!("The board is the same as the site's after every round."),
        Some(round) if from_position => {
            eprintln!("The record starts from the site's position after round {round}.")
        }
        Some(round) => {
            return Err(format!(
                "the site's board isn't what the rules make of its moves. To start from the site's \
                 position after round {round}, with the rounds since, add --from-position"
            )
            .into());
        }
    }
    Ok(game.into_record())
}

fn describe(Difference { round, points }: &Difference) -> String {
    let stone = |colours: Colours| {
        if colours.is_empty() { "empty".to_owned() } else { colours.to_string() }
    };
    let listed = points.iter().take(MOST_SHOWN).map(|&(point, ours, theirs)| {
        format!("{point} is {} there and {} by the rules", stone(theirs), stone(ours))
    });
    let rest = Vec::from_iter(points.iter().skip(MOST_SHOWN).map(|(point, ..)| point.to_string()));
    let rest = (!rest.is_empty()).then(|| format!("and at {}", rest.join(", ")));
    format!(
        "After round {round} the site's board differs: {}.",
        Vec::from_iter(listed.chain(rest)).join("; ")
    )
}
