//! Sets up logging.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

/// Logs to standard error, as much as `RUST_LOG` asks for, and only the arbiter's own lines.
///
/// Libraries log what they send and receive, which includes secret moves and tokens, so no setting
/// turns theirs on.
pub fn start(is_service: bool) {
    let usual = if is_service { LevelFilter::INFO } else { LevelFilter::ERROR };
    let asked = std::env::var("RUST_LOG").ok().and_then(|text| text.parse::<Targets>().ok());
    let level = asked.and_then(|asked| {
        let own = asked.iter().find(|(target, _)| *target == "arbiter").map(|(_, level)| level);
        own.or(asked.default_level())
    });
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let mut filter = Targets::new().with_target("arbiter", level.unwrap_or(usual));
    if !is_service {
        // The other commands exit on a database failure, and print it then.
        filter = filter.with_target("arbiter::disk", LevelFilter::OFF);
    }
    tracing_subscriber::registry().with(lines.log_internal_errors(false)).with(filter).init();
}
