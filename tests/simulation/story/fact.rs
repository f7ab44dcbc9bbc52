//! What a post says, read from its words as a player would read it.

use game::time::{Period, Time};
use talk::wording::Kind;

use super::{COMPUTER, DIAGRAM, Holder, period, scan};
use crate::board::{Board, Moves, Play, Point, Seat};
use crate::transcript::{Audience, Name, Post};

#[derive(Clone, PartialEq)]
pub enum Fact {
    LobbyOpened,
    Begun {
        board: Board,
        is_classic: bool,
        seats: Vec<(Seat, Option<Holder>)>,
    },
    Relocated,
    Reseated(Seat, Option<Holder>),
    Resolved {
        round: usize,
        moves: Moves,
    },
    /// A move of ordinary Go, by its team and player.
    Turn {
        round: usize,
        team: String,
        by: Name,
        play: Play,
    },
    Clocks {
        black: Period,
        white: Period,
    },
    Stopped,
    PlayOn {
        agreed: bool,
    },
    RefereeNeeded,
    /// A team that hasn't answered the marks gets one more round.
    Warned,
    /// Nobody moved, so the round is extended.
    NobodyMoved,
    /// Still nobody moved, so the game is paused.
    Idle,
    /// An idle game goes on.
    Restarted,
    /// That round, or else the ending.
    Undone(Option<usize>),
    /// The last round's moves, as they are now.
    Amended {
        round: usize,
        moves: Moves,
    },
    Ended(Ending),
    Record(serde_json::Value),

    Stored {
        round: usize,
        seat: Seat,
        play: Play,
    },
    Withdrawn,
    /// Whether they meant that, or with `None` to withdraw.
    Asked(Option<Play>),
    Played {
        round: usize,
        play: Play,
    },
    Locked {
        seat: Seat,
        by: Name,
        play: Play,
    },

    Voted {
        by: Name,
        motion: String,
    },
    Unvoted {
        by: Name,
        motions: String,
    },
    Marked {
        by: Name,
        is_dead: bool,
        /// `None` if the list is cut short.
        stones: Option<Vec<Point>>,
    },
    TieDeclined,
    /// What the players proposed has carried.
    Agreed(String),
    ProposalDropped,
    /// A playing moderator's order waits for consent.
    Proposed {
        by: Name,
        deed: String,
    },
    /// Nobody objected to a proposed declaration in time.
    Unopposed,
    /// `message` is the one that asked for it, if the reason says.
    Ordered {
        by: Name,
        act: String,
        message: Option<usize>,
    },

    Deadline(Time),
    Hastened,
    Graced,
    Held(Hold, Time),
    Released(Hold),
}

impl Fact {
    /// What it adds to the clock, if it is an extension.
    pub fn extension(&self) -> Option<Period> {
        let (Fact::Ordered { act, .. } | Fact::Agreed(act)) = self else { return None };
        scan(act, "extend{} the deadline by {}").map(|[_, by]| period(by))
    }

    /// Whether a moderator, or all the players, have stepped in.
    pub fn is_intervention(&self) -> bool {
        matches!(self, Fact::Ordered { .. } | Fact::Agreed(_))
    }

    /// Whether the clock starts afresh, though it may be for the same round or counting.
    pub fn restarts_clock(&self) -> bool {
        use Fact::{Idle, NobodyMoved, RefereeNeeded, Restarted, Warned};
        self.is_turning_point()
            || matches!(self, RefereeNeeded | Warned | NobodyMoved | Idle | Restarted)
    }

    /// Whether it closes or opens a round, a turn or the counting.
    pub fn is_turning_point(&self) -> bool {
        use Fact::{Begun, Ended, PlayOn, Resolved, Stopped, Turn, Undone};
        matches!(self, Begun { .. } | Resolved { .. } | Turn { .. } | Stopped)
            || matches!(self, PlayOn { .. } | Undone(_) | Fact::Amended { .. } | Ended(_))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hold {
    Pause,
    Vacation(Name),
    Thread,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<String>,
    /// As the record puts it.
    pub reason: &'static str,
}

pub fn facts(post: &Post) -> Vec<Fact> {
    let text = post.text.as_str();
    match (&post.to, post.kind) {
        (_, Kind::Record) => {
            let json = text.find('{').zip(text.rfind('}')).map(|(start, end)| &text[start..=end]);
            json.and_then(|it| serde_json::from_str(it).ok())
                .map(Fact::Record)
                .into_iter()
                .collect()
        }
        (Audience::Thread(_), Kind::Info | Kind::Refused | Kind::Reminder | Kind::Trouble) => {
            Vec::new()
        }
        (Audience::Thread(_), _) => {
            let line = |line| [news(line, text), timing(line)].concat();
            prose(text).lines().flat_map(line).collect()
        }
        (Audience::Person(_), Kind::Accepted | Kind::Withdrawn) => {
            text.lines().filter_map(confirmation).collect()
        }
        (Audience::Person(_), Kind::Refused) => {
            let meant = scan(text, "Did you mean {}?").map(|[it]| it.trim_start_matches("to "));
            Vec::from_iter(
                meant.map(|it| Fact::Asked(it.split([' ', ',']).next().and_then(Play::read))),
            )
        }
        (Audience::Moderators, _) if text.starts_with("I can't use game ") => {
            vec![Fact::Held(Hold::Thread, Time::MAX)]
        }
        _ => Vec::new(),
    }
}

fn prose(text: &str) -> &str {
    text.split(DIAGRAM).next().unwrap_or(text)
}

fn confirmation(line: &str) -> Option<Fact> {
    Some(
        if let Some([_, round, seat, play]) =
            scan(line, "Game {}, round {}: your move for {} is {}")
        {
            let play = Play::read(play.split([',', '.']).next()?)?;
            Fact::Stored { round: round.parse().ok()?, seat: seat.into(), play }
        } else if let Some([_, round, play]) = scan(line, "Game {}, move {}: you played {}.") {
            Fact::Played { round: round.parse().ok()?, play: Play::read(play)? }
        } else {
            line.contains(" is withdrawn").then_some(Fact::Withdrawn)?
        },
    )
}

fn news(line: &str, post: &str) -> Vec<Fact> {
    let fact = progress(line, post).or_else(|| seating(line)).or_else(|| decision(line, post));
    let is_handed_over = |seat: &str| post.contains(&format!("gave {seat} to {COMPUTER}."));
    // Whoever loses a seat to the computer is told after the order, which has said it all.
    let fact = fact.filter(|it| !matches!(it, Fact::Reseated(seat, None) if is_handed_over(seat)));
    let given = scan(line, "Moderator {} gave {} to the computer.").map(|[_, seat]| seat);
    let seat = given.or(scan(line, "The computer plays {} again.").map(|[seat]| seat));
    let to_computer = seat.map(|seat| Fact::Reseated(seat.into(), Some(Holder::player(COMPUTER))));
    // Nothing more is said when it is the computer that loses a seat.
    let vacated = scan(line, "Moderator {} vacated {}.").map(|[_, seat]| seat);
    let vacated = vacated.filter(|seat| !post.contains(&format!("no longer plays {seat}.")));
    let emptied = vacated.map(|seat| Fact::Reseated(seat.into(), None));
    fact.into_iter().chain(to_computer).chain(emptied).collect()
}

fn progress(line: &str, post: &str) -> Option<Fact> {
    let roster = || post.lines().filter_map(|row| row.split_once(" | "));
    Some(if let Some([_, game, width, height]) = scan(line, "Game {} has begun: {} on {}x{},") {
        Fact::Begun {
            board: Board::empty(width.parse().ok()?, height.parse().ok()?),
            is_classic: game == "Go",
            seats: roster().map(|(seat, name)| (seat.into(), Some(Holder::player(name)))).collect(),
        }
    } else if let Some([_, round]) = scan(line, "Game {} · round {}") {
        let play = |(seat, row): (&str, &str)| {
            Some((seat.to_owned(), Play::read(row.split(' ').next()?)?))
        };
        Fact::Resolved { round: round.parse().ok()?, moves: roster().filter_map(play).collect() }
    } else if let Some([team, by, deed]) = scan(line, "{} ({}) p{}.") {
        let [_, round] = scan(post, "Game {} · move {}\n")?;
        let play = deed.split(' ').nth(1).map_or(Some(Play::Pass), Play::read)?;
        Fact::Turn { round: round.parse().ok()?, team: team.to_lowercase(), by: by.into(), play }
    } else if let Some([black, white]) = scan(line, "Black has {} and White has {}.") {
        Fact::Clocks { black: period(black), white: period(white) }
    } else if let Some([_, round]) = scan(line, "That amends {} {}:") {
        let list = post
            .lines()
            .find_map(|it| it.split_once(&format!(" {round}: ")).filter(|it| !it.0.contains(' ')))?
            .1;
        let list = list.trim_end_matches('.').replace(" and ", ", ");
        let pairs = list.split(", ").filter_map(|pair| pair.split_once(' '));
        let moves = pairs.filter_map(|(seat, play)| Some((seat.to_owned(), Play::read(play)?)));
        Fact::Amended { round: round.parse().ok()?, moves: moves.collect() }
    } else if let Some([what]) = scan(line, "That takes back {}") {
        Fact::Undone(scan(what, "{} {},").and_then(|[_, round]| round.parse().ok()))
    } else if let Some([_, result]) = scan(line, "Game {} is over. {}") {
        Fact::Ended(ending(result))
    } else {
        let phrases = [
            (" has opened a lobby", Fact::LobbyOpened),
            (" goes on here.", Fact::Relocated),
            (" is cancelled: ", Fact::Ended(Ending { winner: None, reason: "void" })),
            ("Play has stopped", Fact::Stopped),
            ("The players agreed to play on", Fact::PlayOn { agreed: true }),
            ("in time, so play resumes", Fact::PlayOn { agreed: false }),
            ("so I have called a referee", Fact::RefereeNeeded),
            ("so the deadline comes forward", Fact::Hastened),
            ("and spent a grace", Fact::Graced),
            ("which declines the offer", Fact::TieDeclined),
            ("The earlier proposal is dropped", Fact::ProposalDropped),
            (" turns down the proposal", Fact::ProposalDropped),
            ("The proposed declaration lapses", Fact::ProposalDropped),
            ("Nobody opposed the proposal in time", Fact::Unopposed),
            ("so counting stays open for one more round", Fact::Warned),
            ("Nobody moved in round", Fact::NobodyMoved),
            ("Still nobody has moved in round", Fact::Idle),
            ("The game goes on, with a full round", Fact::Restarted),
        ];
        phrases.into_iter().find(|(phrase, _)| line.contains(phrase))?.1
    })
}

fn ending(result: &str) -> Ending {
    let reasons = [
        ("resignation", "resignation"),
        ("of time", "time"),
        ("is a tie", "tie"),
        ("void", "void"),
    ];
    let reason = reasons.into_iter().find(|(phrase, _)| result.contains(phrase));
    Ending {
        winner: scan(result, "{} wins").map(|[team]| team.to_lowercase()),
        reason: reason.map_or("count", |(_, reason)| reason),
    }
}

fn seating(line: &str) -> Option<Fact> {
    let words: Vec<&str> = line.split([' ', ',', '.']).collect();
    Some(match words[..] {
        [name, "takes", seat, ..] if name != "That" => {
            Fact::Reseated(seat.into(), Some(Holder::player(name)))
        }
        [name, "is", "the", "substitute", "for", seat, ..] => {
            Fact::Reseated(seat.into(), Some(Holder { name: name.into(), is_substitute: true }))
        }
        [_, "left", seat, ..] | [_, "no", "longer", "plays", seat, ..]
            if seat.starts_with(['b', 'w']) =>
        {
            Fact::Reseated(seat.into(), None)
        }
        [by, "locked", play, "for", seat, ..] => {
            Fact::Locked { seat: seat.into(), by: by.into(), play: Play::read(play)? }
        }
        [by, "marked", ..] => {
            let (list, _) = line.split_once('.')?;
            let stones = (!list.contains(" more")).then(|| Point::all_in(list).collect());
            Fact::Marked { by: by.into(), is_dead: list.ends_with("dead"), stones }
        }
        _ => return None,
    })
}

fn decision(line: &str, post: &str) -> Option<Fact> {
    Some(if let Some([by, motions]) = scan(line, "{} no longer votes to {}.") {
        Fact::Unvoted { by: by.into(), motions: motions.into() }
    } else if let Some([by, motion]) = scan(line, "{} votes to {}.") {
        Fact::Voted { by: by.into(), motion: motion.to_lowercase() }
    } else if let Some([act]) = scan(line, "The players agreed to {}.") {
        Fact::Agreed(act.into())
    } else if let Some([by, deed]) = scan(line, "Moderator {} proposes to {}.") {
        Fact::Proposed { by: by.into(), deed: deed.into() }
    } else {
        let [by, act] = scan(line, "Moderator {} {}.")?;
        let message = scan(post, "{}“message {}”").and_then(|[_, number]| number.parse().ok());
        Fact::Ordered { by: by.into(), act: act.into(), message }
    })
}

/// What one line says of the clock, in the order in which it says it.
fn timing(line: &str) -> Vec<Fact> {
    let released = if line.starts_with("The pause is over") {
        Some(Hold::Pause)
    } else if line.starts_with("I can use the game's thread again") {
        Some(Hold::Thread)
    } else {
        scan(line, "The game no longer waits for {}'s").map(|[name]| Hold::Vacation(name.into()))
    };
    let times = line.split_inclusive('>').filter_map(|clause| {
        if let Some([_, void]) = scan(clause, "{}With none by <{}>") {
            return void.parse().ok().map(Fact::Deadline);
        }
        let [what, time] = scan(clause, "{} until <{}>")?;
        let time = time.parse().ok()?;
        Some(match what.rsplitn(3, ' ').collect::<Vec<_>>()[..] {
            ["open", ..] => Fact::Deadline(time),
            ["pause", ..] => Fact::Held(Hold::Pause, time),
            ["vacation", whose, ..] => {
                Fact::Held(Hold::Vacation(whose.strip_suffix("'s")?.into()), time)
            }
            _ => return None,
        })
    });
    released.map(Fact::Released).into_iter().chain(times).collect()
}
