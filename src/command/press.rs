use crate::game::{GameId, Question};

/// What a button stands for: a command in one game, as the answer to one question.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Press {
    pub game: GameId,
    pub question: Question,
    pub line: String,
}

impl Press {
    /// Buttons stay on posts for months, so this form is fixed.
    pub fn id(&self) -> String {
        format!("{}:{}:{}", self.game, self.question.0, self.line)
    }

    pub fn from_id(id: &str) -> Option<Press> {
        let mut parts = id.splitn(3, ':');
        let game = GameId(parts.next()?.parse().ok()?);
        let question = Question(parts.next()?.parse().ok()?);
        Some(Press { game, question, line: parts.next()?.to_owned() })
    }
}
