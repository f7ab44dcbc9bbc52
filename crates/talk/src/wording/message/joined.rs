//! Several people's answers as one post.

use crate::wording::phrases::pings;
use crate::wording::{Kind, Message, Text, text};
use game::PersonId;

/// Each answer names whom it is for, and an answer that several people get is given once.
pub fn joined(answers: Vec<(Option<PersonId>, Message)>) -> Message {
    let mut post = Message::new(Kind::Info, Text::default());
    let mut parts: Vec<(Vec<PersonId>, Text)> = Vec::new();
    for (asker, answer) in answers {
        match parts
            .iter_mut()
            .find(|(_, text)| *text == answer.text && answer.enclosures.is_empty())
        {
            Some((askers, _)) => askers.extend(asker.filter(|it| !askers.contains(it))),
            None => {
                parts.push((Vec::from_iter(asker), answer.text));
                post.enclosures.extend(answer.enclosures);
            }
        }
        if answer.kind != Kind::Info {
            post.kind = answer.kind;
        }
    }
    for (askers, answer) in parts {
        post.text.paragraph(match askers.is_empty() {
            true => answer,
            false => text!("{askers}: {answer}", askers = pings(askers), answer),
        });
    }
    post
}
