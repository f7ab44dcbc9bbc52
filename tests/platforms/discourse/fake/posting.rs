//! The rules that a new post must meet. People are spared the pace, to keep tests short.

use std::collections::BTreeSet;

use game::time::Period;

use super::limits::{
    self, Exceeded, FIRST_DAYS_REPLIES, FIRST_DAYS_TOPICS, POSTS, POSTS_WHEN_NEW, THREADS_PER_DAY,
    TOPICS, TOPICS_PER_DAY,
};
use super::state::{Forum, Post, Topic};
use super::{GAMES_CATEGORY, GENERAL_CATEGORY};

/// A message thread closes itself at this many posts.
const FULL_THREAD: usize = 500;

#[derive(Debug, Clone)]
pub enum Target {
    Reply(i64),
    Topic { title: String, category: u64 },
    Message { title: String, to: Vec<String> },
}

impl Target {
    pub fn message_to(names: &[&str]) -> Target {
        Target::Message {
            title: "Hello".into(),
            to: names.iter().map(|&name| name.into()).collect(),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    Invalid(&'static str),
    TooFast(Exceeded),
}

fn require(condition: bool, otherwise: &'static str) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(Refusal::Invalid(otherwise)) }
}

impl Forum {
    /// A post by a person, in the browser.
    pub fn post(&mut self, name: &str, target: Target, raw: &str) -> Result<Post, Refusal> {
        let author = self.sign_up(name);
        self.check_target(author, &target)?;
        self.check_text(author, &target, raw)?;
        Ok(self.publish(author, target, raw))
    }

    /// A post through the API. `None` if it went to the queue.
    pub(super) fn post_as_bot(
        &mut self,
        target: Target,
        raw: &str,
    ) -> Result<Option<Post>, Refusal> {
        self.check_target(Forum::BOT_ID, &target)?;
        self.check_text(Forum::BOT_ID, &target, raw)?;
        if !self.member(Forum::BOT_ID).is_staff() {
            self.check_manners(&target, raw)?;
        }
        if self.bot_needs_approval && !self.is_private(&target) {
            self.queue.push((target, raw.to_owned()));
            return Ok(None);
        }
        Ok(Some(self.publish(Forum::BOT_ID, target, raw)))
    }

    fn is_private(&self, target: &Target) -> bool {
        match target {
            Target::Reply(topic) => self.topic(*topic).category.is_none(),
            Target::Topic { .. } => false,
            Target::Message { .. } => true,
        }
    }

    pub(super) fn may_reply(&self, author: i64, topic: &Topic) -> bool {
        let let_in = topic.category.is_some() || topic.members.contains(&author);
        !topic.deleted && let_in && (!topic.closed || self.member(author).is_staff())
    }

    fn check_target(&self, author: i64, target: &Target) -> Result<(), Refusal> {
        match target {
            Target::Reply(topic) => {
                require(self.may_reply(author, self.topic(*topic)), "Something has gone wrong.")
            }
            Target::Topic { title, category } => {
                let open = [GENERAL_CATEGORY, GAMES_CATEGORY].contains(category);
                let used = self.topics.iter().any(|topic| topic.title.eq_ignore_ascii_case(title));
                require(open, "Category can't be used")?;
                require((15..=255).contains(&title.chars().count()), "Title has the wrong length")?;
                let mut words = title.split(|c: char| !c.is_alphanumeric());
                require(words.all(|word| word.chars().count() <= 30), "Title has a long word")?;
                require(emoji_in(title) <= 1, "Title can't have more than 1 emoji")?;
                let is_blocked = self.blocked_word.is_some_and(|word| title.contains(word));
                require(!is_blocked, "Title has a word that is not allowed")?;
                require(!used, "Title has already been used")
            }
            Target::Message { to, .. } => {
                let accepts = |name: &String| match self.id_of(name) {
                    Some(id) => !self.member(id).refuses_messages,
                    None => name == self.staff_group,
                };
                require(self.member(author).trust_level > 0, "New users can't send messages")?;
                require(to.iter().all(accepts), "One of those can't be sent a message")
            }
        }
    }

    fn check_text(&self, author: i64, target: &Target, raw: &str) -> Result<(), Refusal> {
        let (chars, bytes) = if self.is_private(target) { (10, 3) } else { (20, 7) };
        let pieces =
            raw.split("<!--").map(|piece| piece.split_once("-->").map_or(piece, |it| it.1));
        let counted = pieces.collect::<String>().trim().chars().count();
        require(counted >= chars, "Body is too short")?;
        require(raw.chars().count() <= 32_000, "Body is too long")?;
        require(raw.bytes().collect::<BTreeSet<_>>().len() >= bytes, "Body seems unclear")?;
        require(raw.contains(char::is_lowercase), "Body is all in capitals")?;
        require(self.member(author).is_staff() || mentions(raw).len() <= 10, "Too many mentions")
    }

    fn check_manners(&mut self, target: &Target, raw: &str) -> Result<(), Refusal> {
        let now = self.clock.now();
        let recent =
            self.posts.iter().rev().take_while(|post| now - post.created < Period::minutes(5));
        let mut own = recent.filter(|post| post.author == Forum::BOT_ID);
        require(
            own.all(|post| post.raw != raw),
            "Body is too similar to what you recently posted",
        )?;
        if let &Target::Reply(topic) = target
            && !self.is_private(target)
            && self.topic(topic).opener != Forum::BOT_ID
        {
            let authors: Vec<_> = self.posts_in(topic).map(|post| post.author).collect();
            require(!authors.ends_with(&[Forum::BOT_ID; 3]), "No more than 3 consecutive replies")?;
        }
        if let &Target::Reply(topic) = target {
            let mut own = self.posts_in(topic).filter(|post| post.author == Forum::BOT_ID);
            let gap = self.topic(topic).slow_mode;
            require(own.all(|post| now - post.created >= gap), "This topic is in slow mode")?;
        }
        let bot = self.member(Forum::BOT_ID);
        let is_recent = |time| bot.trust_level < 2 && now - time < Period::days(1);
        let first_post = self.posts.iter().find(|post| post.author == Forum::BOT_ID);
        let is_first_day = is_recent(first_post.map_or(now, |post| post.created));
        let mut limits = vec![match self.post_gap {
            Some(gap) => limits::limit(POSTS.code, 1, gap),
            None if bot.trust_level == 0 || is_recent(bot.joined) => POSTS_WHEN_NEW,
            None => POSTS,
        }];
        match target {
            Target::Reply(_) => limits.extend(is_first_day.then_some(FIRST_DAYS_REPLIES)),
            Target::Topic { .. } => {
                limits.extend([
                    TOPICS,
                    if is_first_day { FIRST_DAYS_TOPICS } else { TOPICS_PER_DAY },
                ]);
            }
            Target::Message { .. } if now < self.threads_allowed_from => {
                let wait = self.threads_allowed_from - now;
                return Err(Refusal::TooFast(Exceeded { code: THREADS_PER_DAY.code, wait }));
            }
            Target::Message { .. } => limits.extend([TOPICS, THREADS_PER_DAY]),
        }
        self.windows.spend(&limits, now).map_err(Refusal::TooFast)
    }

    pub(super) fn publish(&mut self, author: i64, target: Target, raw: &str) -> Post {
        let mut open = |topic: Topic| {
            self.topics.push(Topic { opener: author, ..topic });
            self.topics.len() as i64
        };
        let topic = match target {
            Target::Reply(topic) => topic,
            Target::Topic { title, category } => {
                open(Topic { title, category: Some(category), ..Topic::default() })
            }
            Target::Message { title, to } => {
                let id = open(Topic { title, members: vec![author], ..Topic::default() });
                for name in to {
                    match self.id_of(&name) {
                        Some(member) => self.topic_mut(id).members.push(member),
                        None => self.topic_mut(id).groups.push(name),
                    }
                }
                id
            }
        };
        let post = self.append(topic, author, raw, None);
        if self.topic(topic).category.is_none() && self.posts_in(topic).count() >= FULL_THREAD {
            self.topic_mut(topic).closed = true;
        }
        post
    }
}

/// Pictures, and codes such as `:tada:`.
fn emoji_in(title: &str) -> usize {
    let is_code = |word: &&str| word.len() > 2 && word.starts_with(':') && word.ends_with(':');
    let is_picture = |c: &char| matches!(c, '\u{2600}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
    title.chars().filter(is_picture).count() + title.split(' ').filter(is_code).count()
}

impl Post {
    /// The names that the forum would notify.
    pub fn mentions(&self) -> BTreeSet<String> {
        mentions(&self.raw)
    }
}

fn mentions(raw: &str) -> BTreeSet<String> {
    let outside_code = raw.split('`').step_by(2);
    let after_signs = outside_code.flat_map(|text| text.split('@').skip(1));
    let names = after_signs.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next());
    names.filter(|name| !name.is_empty()).map(str::to_lowercase).collect()
}
