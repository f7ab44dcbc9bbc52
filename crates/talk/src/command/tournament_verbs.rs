//! What can be asked of tournaments.

use crate::identity::UserId;
use game::TournamentId;
use game::club::tournament::Asked;

const JOIN: &str = "tournament join";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TournamentCommand {
    New(Box<Asked>),
    List,
    /// The number can be left out. Only an order has a reason.
    About {
        id: Option<TournamentId>,
        verb: Verb,
        reason: Option<String>,
    },
}

/// What can be asked of one tournament.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verb {
    Join,
    Leave,
    /// Agrees to an order proposed by a moderator who has entered.
    Agree,
    Disagree,
    Add(Vec<UserId>),
    Remove(Vec<UserId>),
    Start,
    Cancel,
    Replace {
        old: UserId,
        new: UserId,
    },
    Standings,
    Terms,
}

impl Verb {
    /// What is typed before the number.
    pub fn words(&self) -> &'static str {
        match self {
            Verb::Join => JOIN,
            Verb::Leave => "tournament leave",
            Verb::Agree => "tournament agree",
            Verb::Disagree => "tournament disagree",
            Verb::Add(_) => "tournament add",
            Verb::Remove(_) => "tournament remove",
            Verb::Start => "tournament start",
            Verb::Cancel => "tournament cancel",
            Verb::Replace { .. } => "tournament replace",
            Verb::Standings => "standings",
            Verb::Terms => "tournament rules",
        }
    }

    pub fn users(&self) -> Vec<&UserId> {
        match self {
            Verb::Add(users) | Verb::Remove(users) => users.iter().collect(),
            Verb::Replace { old, new } => vec![old, new],
            _ => Vec::new(),
        }
    }

    /// Whether it is for moderators only.
    pub fn is_order(&self) -> bool {
        matches!(self, Verb::Start | Verb::Cancel) || !self.users().is_empty()
    }
}

impl TournamentCommand {
    /// A button's id, which is the command itself. Buttons stay on posts, so the format must not
    /// change.
    pub fn join_button(id: TournamentId) -> String {
        format!("{JOIN} {id}")
    }

    pub(super) fn has_effect(&self) -> bool {
        use TournamentCommand::{About, List};
        !matches!(self, List | About { verb: Verb::Standings | Verb::Terms, .. })
    }

    pub fn is_join_button(id: &str) -> bool {
        id.starts_with(JOIN)
    }
}
