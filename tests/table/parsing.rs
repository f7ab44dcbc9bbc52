//! Text to commands, with no game behind them.

use game::{Action, GameId, Order};
use rules::{Position, Size};
use talk::command::{Club, Command, CommandKind, Problem, Request, parse, without_moves};
use talk::identity::UserId;

use crate::script::game;

fn empty() -> Position {
    Position::empty(Size::STANDARD)
}

fn read(text: &str) -> Request {
    parse(text, &UserId("me".into()))
}

#[test]
fn unrate_takes_a_game_and_a_reason_as_other_orders_do() {
    for (text, game, reason) in [
        ("unrate", None, None),
        ("unrate #3 please", Some(3), None),
        ("#3 unrate because it was staged", Some(3), Some("it was staged")),
        ("unrate: the game was staged", None, Some("the game was staged")),
    ] {
        let command = Ok(Command::Act {
            action: Action::Order(Order::Unrate),
            reason: reason.map(String::from),
        });
        assert_eq!(read(text), Request { game: game.map(GameId), command }, "{text}");
    }
    assert_eq!(read("unrate?").command, Err(Problem::Asked(CommandKind::Unrate)));
    assert!(matches!(read("unrate would be unfair").command, Err(Problem::Extra { .. })));
}

#[tokio::test]
async fn a_rank_below_the_lowest_is_refused() {
    for text in ["rank 22k", "rank 30 kyu", "rank 31k", "rank classic 100k"] {
        assert_eq!(read(text).command, Err(Problem::RankTooLow), "{text}");
    }
    assert!(read("rank 21k").command.is_ok());
    game("", "zed: !rank 25k\n< #table refused: lowest rank is 21 kyu").await;
}

#[test]
fn no_text_grows_much_when_it_is_folded() {
    for sign in ["¨", "ﷺ", "㎯"] {
        let reason = format!("x {}", sign.repeat(3980));
        let call = Command::Club(Club::Referee(reason.clone()));
        assert!(read(&format!("referee {reason}")).command == Ok(call), "{sign}");
        assert!(
            without_moves(&reason, &[&empty()]).chars().count() <= reason.chars().count(),
            "{sign}"
        );
    }
}

#[test]
fn full_width_letters_and_invisible_characters_change_no_move() {
    for text in ["Ｄ４", "D\u{200b}4", "\u{200e}D\u{ad}4\u{2800}\u{3164}", "D‑4。"] {
        assert_eq!(read(text), read("D4"), "{text}");
    }
}

#[test]
fn punctuation_between_its_halves_hides_no_move_from_the_censor() {
    assert_eq!(
        without_moves("I sent a - - four, not that", &[&empty()]),
        "I sent … - - … not that"
    );
}
