//! A game's rules and settings, in plain words.

use super::phrases::{list, own, period};
use super::{Kind, Message, Text, text};
use crate::game::{GameId, Pace, Progress, Settings, Threads, TimeControl};

/// `overseers` are those outside the game who could look at a pending move.
pub fn rules(game: Option<GameId>, settings: &Settings, overseers: &'static str) -> Message {
    let whose = game.map_or(text!("a new game"), |game| text!("game {}", game));
    let mut text = text!("**The rules of {}**", whose);
    let lines = match settings.time_control {
        Some(time) => ordinary(settings, time),
        None => fractional(settings, overseers),
    };
    lines.into_iter().for_each(|line| text.line(text!("- {}", line)));
    let typed = settings.as_typed().into_iter().map(|(key, value)| format!("{key}={value}"));
    text.paragraph(text!("Settings: `{}`", own(typed.collect::<Vec<_>>().join(" "))));
    Message::new(Kind::Info, text)
}

fn fractional(settings: &Settings, overseers: &'static str) -> Vec<Text> {
    let colours =
        list(settings.seats.iter().filter_map(|seat| seat.second()).take(settings.seats.len() / 2));
    let mut rounds = text!("**Rounds** last {}", period(settings.round));
    rounds.push(settings.time_of_day().map(|at| text!(", put off to {} UTC", own(at))));
    rounds.push(text!(". Send me a point or a pass in private, and change it until the deadline. With no move, your seat plays nothing."));
    rounds.add(
        (settings.pace == Pace::Early)
            .then(|| text!("Once everyone has moved, the round ends a minute later.")),
    );
    rounds.add((settings.grace > 0).then(|| {
        text!("Up to {} of each player's misses extend the round by half instead.", settings.grace)
    }));

    let progress = match settings.progress {
        Progress::Shown => "Who has moved is public",
        Progress::Hidden => "Who has moved is secret too",
    };
    let talk =
        if settings.threads == Threads::Teams { ", where each team has a thread" } else { "" };
    let mut lines = vec![
        text!(
            "**Seats.** Black and White have {} each, on a {} board. A stone has its team's colour and a second, shared with one opponent: {}.",
            settings.seats.len() / 2,
            settings.size,
            colours
        ),
        rounds,
        text!(
            "**Secrecy.** I show a pending move to nobody else, moderators included, though {} could look. {}. Discuss in public only{}.",
            overseers,
            progress,
            talk
        ),
        text!(
            "**Captures.** Moves on one point collide into one stone with all their colours. A stone is in one chain for each colour. Old chains with no liberty go first, then new ones, and a stone goes whole. Suicide is allowed, and there is no ko ban."
        ),
        text!(
            "**The end.** Play stops once a position has stood {} times, unless everyone votes to continue. A team scores its stones and the empty areas that touch only them, so a point can score for both. White gets {} komi. A team can resign, or everyone agree a tie.",
            settings.repeats,
            settings.komi
        ),
        text!(
            "**Drop-outs.** A newcomer can take an empty seat. Or a teammate substitutes: in public, {} before the deadline, with no change.",
            period(settings.notice)
        ),
    ];
    lines.extend(vacation(settings));
    lines
}

fn ordinary(settings: &Settings, time: TimeControl) -> Vec<Text> {
    let teams = if settings.seats.len() > 2 { " Teammates take turns." } else { "" };
    let clock = [time.start, time.increment, time.max_saved, time.max_move].map(period);
    let [start, increment, max_saved, max_move] = clock;
    let mut lines = vec![
        text!(
            "**Ordinary Go** on a {} board. Black moves first.{} A move is played at once, in the thread or in private, and is final.",
            settings.size,
            teams
        ),
        text!("**No suicide**, and no move may bring back an earlier position."),
        text!(
            "**The clock.** Each side has {} plus {} a move, with at most {} saved and {} for one move. Running out loses.",
            start,
            increment,
            max_saved,
            max_move
        ),
        text!(
            "**The end.** Two passes open counting for {}, with dead stones by agreement. Failing that, play resumes once, and then a referee is called. Stones and territory score, and White gets {} komi.",
            period(settings.round),
            settings.komi
        ),
    ];
    lines.extend(vacation(settings));
    lines
}

fn vacation(settings: &Settings) -> Option<Text> {
    settings
        .vacation
        .then(|| text!("**Vacations.** The clock stands still while a player is on `>vacation`."))
}
