use fractional_go_draw::{Overlay, Scene};
use rules::{Colour, Position, Size};

use crate::games::crowded;
use crate::{eventful_round, point, scene, seat, with};

#[test]
fn a_round_as_text() {
    insta::assert_snapshot!(fractional_go_draw::text_grid(&eventful_round()), @r"
    Game 1
       A  B  C  D  E
     5 .  .  .  Xr *
     4 .  .  .  .  Xr
     3 .  . >#+ .  .
     2 Xg .  .  .  .
     1 * >Xr .  .  .
    X black  O white  # both  r red  g green
    b blue  * captured  > this round
    + several:  C3=gb
    ");
    insta::assert_snapshot!(fractional_go_draw::text_list(&eventful_round()), @r"
    Game 1.
    5 by 5 Go board. Stones: 4 black, 1 shared.
    This round: black-red B1, white-red pass, black-green C3, white-green E5, black-blue missed, white-blue C3.
    Captured white-red: 1 stone at A1.
    Captured white-green: 1 stone at E5.
    Black-red: B1, D5, E4.
    Black-green: A2.
    Black-white-green-blue: C3.
    ");
}

#[test]
fn overlays_as_text() {
    let board = scene("4x2", "B1=black-red B2=black-blue C1=white-red");
    let grid = |overlay| fractional_go_draw::text_grid(&with(overlay, &board));
    let shows = |overlay: Overlay, parts: &[&str]| {
        let text = grid(overlay);
        assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in\n{text}");
    };
    let pending =
        |play: &str| Overlay::Pending { seat: seat("white-green"), play: play.parse().unwrap() };
    shows(Overlay::Teams, &[" 2 . X . .\n 1 . X O .\n"]);
    shows(pending("D2"), &[" 2 .  Xb . ?Og\n", "? pending", "Pending: white-green at D2"]);
    shows(pending("pass"), &["Pending: white-green passes"]);
    shows(Overlay::Colour(Colour::Red), &[" 2 .  -  .  .\n 1 .  Xr Or .\n", "B1=3"]);
    shows(
        Overlay::Stone(point("C1")),
        &[" 1 ~  Xr>Or ~\n", "white: 2 liberties", "red: 3 liberties"],
    );
    shows(Overlay::Count { dead: vec![point("C1")] }, &[" 1 x  Xr!Or x\n", "x black 6"]);
}

#[test]
fn alt_text_lists_stones_while_they_fit_and_always_gives_the_round() {
    assert_eq!(
        fractional_go_draw::alt_text(&eventful_round()),
        fractional_go_draw::text_list(&eventful_round()).replace('\n', " ")
    );
    let empty = Scene::new(String::new(), Position::empty(Size::STANDARD), Vec::new());
    assert_eq!(fractional_go_draw::alt_text(&empty), "Empty 19 by 19 Go board.");

    let large = crowded("25x25", 20);
    assert!(fractional_go_draw::alt_text(&large).contains("white-magenta"));
    for overlay in [Overlay::None, Overlay::Colour(Colour::Black), Overlay::Count { dead: vec![] }]
    {
        let length = fractional_go_draw::alt_text(&with(overlay, &large)).chars().count();
        assert!((200..=1000).contains(&length), "{length}");
    }
}
