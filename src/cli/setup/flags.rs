//! A flag for each of `arbiter setup`'s questions.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};

#[derive(Args)]
pub struct Flags {
    /// Where the games are played
    #[arg(long)]
    pub platform: Option<Platform>,
    /// Ask nothing, as when there is no terminal. Whatever has no flag stays as it is
    #[arg(long)]
    pub no_input: bool,
    /// The config file to write. The secrets and the web pages go beside it
    #[arg(long, value_name = "FILE", default_value = crate::config::USUAL_FILE)]
    pub config: PathBuf,
    #[command(flatten, next_help_heading = "Discord")]
    pub discord: DiscordFlags,
    #[command(flatten, next_help_heading = "A forum")]
    pub forum: ForumFlags,
    #[command(flatten, next_help_heading = "The web pages")]
    pub pages: PageFlags,
    #[command(flatten, next_help_heading = "The rehearsal")]
    pub rehearsal: RehearsalFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Platform {
    Discord,
    #[value(alias = "discourse")]
    Forum,
}

#[derive(Args, Default, PartialEq)]
pub struct DiscordFlags {
    /// A file with the bot's token, or - for standard input [default: DISCORD_TOKEN]
    #[arg(long, value_name = "FILE")]
    pub token_file: Option<PathBuf>,
    /// Whether to switch on Message Content, which typed commands such as !status need
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub message_content: Option<bool>,
}

#[derive(Args, Default, PartialEq)]
pub struct ForumFlags {
    /// The forum's address
    #[arg(long)]
    pub url: Option<String>,
    /// Confirm that a changed address is still the same forum's
    #[arg(long, requires = "url")]
    pub same_forum: bool,
    /// The bot's own account there
    #[arg(long, value_name = "NAME")]
    pub username: Option<String>,
    /// Get a new key by logging in. The forum's answer is read from standard input
    #[arg(long, group = "key")]
    pub login: bool,
    /// A file with a member's key, or - for standard input [default: DISCOURSE_USER_API_KEY]
    #[arg(long, value_name = "FILE", group = "key")]
    pub key_file: Option<PathBuf>,
    /// The same, for a key that an admin has issued [default: DISCOURSE_API_KEY]
    #[arg(long, value_name = "FILE", group = "key")]
    pub admin_key_file: Option<PathBuf>,
    /// The address or the number of the category for games
    #[arg(long)]
    pub category: Option<String>,
    /// Who may run games, besides the forum's staff
    #[arg(long, value_name = "NAME,…")]
    pub moderators: Option<String>,
}

impl ForumFlags {
    pub fn name_a_key(&self) -> bool {
        self.login || self.key_file.is_some() || self.admin_key_file.is_some()
    }
}

#[derive(Args)]
pub struct PageFlags {
    /// Your name, for the privacy notice
    #[arg(long, value_name = "NAME")]
    pub host_name: Option<String>,
    /// How players can reach you, for the privacy notice
    #[arg(long, value_name = "CONTACT")]
    pub host_contact: Option<String>,
    /// Where players can reach this machine, for the live board, or "" for nowhere
    #[arg(long, value_name = "URL")]
    pub public_url: Option<String>,
    /// Where you publish the clickable board, or "" for nowhere
    #[arg(long, value_name = "URL")]
    pub board_url: Option<String>,
}

#[derive(Args)]
pub struct RehearsalFlags {
    /// Whether to end with a rehearsal, which posts on the platform and then cleans up
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    #[arg(num_args = 0..=1, default_missing_value = "yes")]
    pub rehearse: Option<bool>,
    /// The Discord channel's id, or the forum category's number
    #[arg(long, value_name = "ID", requires = "rehearse")]
    pub channel: Option<String>,
    /// Whom to write to: a Discord user's id, or a forum member's username
    #[arg(long, value_name = "ID", requires = "rehearse")]
    pub user: Option<String>,
}
