//! The rule book, one rule to a test.

use rules::{Chain, Colour, IllegalMove, Outcome, Point, PointError, Seat, Size, Step};

use crate::board::{board, moves, round};

fn describe(chain: &Chain) -> String {
    format!("{} {:?}", chain.colour, chain.stones)
}

fn captured(outcome: &Outcome, step: Step) -> Vec<String> {
    outcome.captures.iter().filter(|it| it.step == step).map(|it| describe(&it.chain)).collect()
}

#[test]
#[rustfmt::skip]
fn moves_on_one_point_collide_into_one_stone() {
    round(". . .
           . . .",
          "black-red B1, white-green B1, white-blue B1, black-green C2",
          ". .     Xg
           . XOrgb .");
}

#[test]
#[rustfmt::skip]
fn a_stone_goes_whole_when_one_colour_has_no_liberty() {
    let outcome = round(
        "Og .  .
         Xr .  .",
        "black-green B1",
        "Og .  .
         .  Xg .");
    assert_eq!(captured(&outcome, Step::Old), ["red [A1]"]);
}

#[test]
#[rustfmt::skip]
fn an_opponent_of_the_same_second_colour_does_not_save_the_team_colour() {
    let outcome = round(
        "Or .  .
         Xr .  .",
        "white-red B1",
        "Or .  .
         .  Or .");
    assert_eq!(captured(&outcome, Step::Old), ["black [A1]"]);
}

#[test]
#[rustfmt::skip]
fn old_chains_go_first_and_that_saves_a_new_one() {
    let outcome = round(
        ".  Xr Og .
         Xr Og .  Og
         .  Xr Og .",
        "black-red C2",
        ".  Xr Og .
         Xr .  Xr Og
         .  Xr Og .");
    assert_eq!(captured(&outcome, Step::Old), ["white [B2]", "green [B2]"]);
    assert_eq!(outcome.saved.iter().map(describe).collect::<Vec<_>>(), ["black [C2]", "red [C2]"]);
}

#[test]
#[rustfmt::skip]
fn suicide_is_allowed_and_takes_the_whole_new_chain() {
    let outcome = round(
        "Og Og .
         Xr .  Og",
        "black-red B1",
        "Og Og .
         .  .  Og");
    assert_eq!(captured(&outcome, Step::New), ["black [A1, B1]", "red [A1, B1]"]);
    assert!(outcome.saved.is_empty());
}

#[test]
#[rustfmt::skip]
fn new_chains_go_at_once_so_neither_saves_the_other() {
    let outcome = round(
        "Xr Og
         .  .",
        "black-red A1, white-green B1",
        ".  .
         .  .");
    assert_eq!(outcome.removed_in(Step::New).count(), 4);
}

#[test]
#[rustfmt::skip]
fn a_chain_set_up_with_no_liberty_goes_in_the_first_round() {
    round("Og .  .
           Xr Og .",
          "black-red pass",
          "Og .  .
           .  Og .");
}

#[test]
fn an_illegal_move_names_its_seat_and_changes_nothing() {
    let mut position = board("Xr . \n . .");
    let refused = position.resolve(&moves("black-red B1, white-red A2")).unwrap_err();
    assert_eq!(
        refused,
        ("white-red".parse().unwrap(), IllegalMove::Occupied("A2".parse().unwrap()))
    );
    assert!(matches!(
        position.resolve(&moves("black-red C1")),
        Err((_, IllegalMove::OffBoard(..)))
    ));
    assert_eq!(position, board("Xr . \n . ."));
}

#[test]
#[rustfmt::skip]
fn stones_and_areas_can_score_for_both_teams() {
    let count = board(
        ". Xr . XOr . XOg . Og .
         . Xr . XOr . XOg . Og .").count();
    assert_eq!((count.teams.black.stones, count.teams.black.territory), (6, 6));
    assert_eq!((count.teams.white.stones, count.teams.white.territory), (6, 6));
    assert_eq!((count.shared.stones, count.shared.territory), (4, 2));
}

#[test]
fn a_chain_has_its_own_liberties_for_each_colour() {
    let position = board(". . . \n Xr Or .");
    let liberties =
        |colour| position.liberties(&position.chain("A1".parse().unwrap(), colour).unwrap());
    assert_eq!(format!("{:?}", liberties(Colour::Black)), "[A2]");
    assert_eq!(format!("{:?}", liberties(Colour::Red)), "[A2, B2, C1]");
}

#[test]
fn columns_skip_i() {
    assert_eq!("J4".parse::<Point>().unwrap().column(), 8);
    assert_eq!("I4".parse::<Point>(), Err(PointError::ColumnI));
    assert_eq!(Size::new(25, 25).unwrap().points().last().unwrap().to_string(), "Z25");
}

#[test]
fn a_seat_can_be_written_in_several_ways() {
    for text in ["black-red", "Red | Black", "black+red", "black/red", "BLACK_RED"] {
        assert_eq!(text.parse::<Seat>().unwrap().to_string(), "black-red");
    }
    for text in ["black-white", "red-green", "red", "black-red-green", "black-0", ""] {
        assert!(text.parse::<Seat>().is_err(), "{text}");
    }
}
