//! Questions in plain words, hints, and what a player sees of their own games.

use talk::command::{COMMANDS, CommandKind, Subject, parse};
use talk::identity::UserId;

use crate::script::{FOUR, game, play};

#[tokio::test]
async fn no_guess_advises_a_command_that_destroys_something() {
    let mut session = game("", "").await;
    for words in [
        "forget C3, maybe D5",
        "forget it",
        "forget",
        "leave it at C3",
        "leve",
        "resgin",
        "forgot",
        "cancle",
        "the usual",
        "leave me alone",
    ] {
        session.enter("ann> C3").await;
        let said = session.enter(&format!("ann> {words}")).await;
        assert!(said.len() == 1 && said[0].text.contains("C3"), "{words}: {said:?}");
        // It may say what it didn't understand after, but must advise nothing.
        let text = said[0].text.replace("after `", "");
        for advice in
            ["`forget", "`leave", "`!leave", "`resign", "`!resign", "`cancel", "`tie", "`undo"]
        {
            assert!(!text.contains(advice), "{words}: {said:?}");
        }
    }
    session.and("ann: !resgin\n< #table refused: `!help` | -resign").await;
}

#[tokio::test]
async fn a_mistyped_command_gets_a_hint_in_a_games_thread_only() {
    game(
        "",
        "
        ann: !stauts
        < #table refused: `!status`
        ann: !agre
        < #table refused: `!agree`
        ann@general: !stauts
        < nothing
        ann: !weather
        < nothing
    ",
    )
    .await;
}

#[tokio::test]
async fn status_in_private_has_ones_own_move_and_nobody_elses() {
    game(
        "",
        "
        ann> C3
        bob> E5
        ann> status
        < @ann info: Your move is C3 | -E5
        ann: !status
        < #table info: moved · ann | -C3
        zed> #1 status
        < @zed info: moved · ann | -C3 | -Your move
    ",
    )
    .await;
}

#[tokio::test]
async fn games_lists_all_of_someones_games_with_those_that_wait_first() {
    let mut session = play("").await;
    for number in 1..=20 {
        session.enter(&format!("mod@c{number}: !new 9x9 classic black @bob white @ann")).await;
    }
    session =
        session.and(&format!("mod: !new 5x5 {FOUR}\nbob> #17 C3\nann> #21 B2\ncy: !tie")).await;
    let text = session.enter("ann> games").await.remove(0).text;
    let lines: Vec<&str> = text.lines().skip(1).collect();
    assert_eq!(lines.len(), 21, "{text}");
    for (line, parts) in [
        (lines[0], ["Game 17", "against bob", "It waits for your move"]),
        (lines[1], ["against cy and dee", "Your move is B2", "It waits for your vote"]),
        (lines[2], ["Game 1 ", "against bob", "Black to play (bob)"]),
    ] {
        assert!(parts.iter().all(|part| line.contains(part)), "{line}");
    }
}

#[tokio::test]
async fn a_referee_call_keeps_the_points_that_are_on_the_board() {
    game(
        "size=9x9",
        "
        cy> F3
        dee> F7
        wait 48h
        ann> referee they went for F3 and F7, and I want D4
        < @ann info: left out
        < @mod trouble: they went for F3 and F7, and I want …
        bob> referee they went for F3 and F7
        < @bob info: -left out
        < @mod trouble: they went for F3 and F7
    ",
    )
    .await;
}

#[tokio::test]
async fn small_talk_and_questions_are_answered_with_or_without_a_seat() {
    game(
        "",
        "
        zed> hi
        < @zed info: Hello | `!join` | `!new`
        zed> when is the deadline?
        < @zed info: no game going
        zed> show me the board
        < @zed info: aren't a player
        zed> is there a ko rule?
        < @zed info: no ko ban
        ann> good evening
        < @ann info: Send me a point | no move yet
        ann> thank you!
        < @ann info: welcome
        ann> what's the airspeed of a swallow?
        < @ann info: I don't know | `referee`
        ann> xyzzy
        < @ann refused: no move in that
    ",
    )
    .await;
}

#[tokio::test]
async fn help_explains_a_rule_as_it_is_in_ones_own_game() {
    let mut session = play(
        "
        mod: !new 9x9 classic black @ann white @bob
        ann> help ko
        < @ann info: No move may bring back
        zed> help ko
        < @zed info: no ko ban
        zed@general: !help capture
        < #general info: old chains
    ",
    )
    .await;
    for (name, _) in Subject::NAMED {
        let text = session.enter(&format!("zed> help {name}")).await.remove(0).text;
        assert!(!text.starts_with("I referee"), "{name} got the overview");
    }
}

#[test]
fn every_example_in_help_is_a_command() {
    for spec in COMMANDS {
        assert!(CommandKind::named(spec.name).is_some());
        for example in spec.examples {
            let words = example
                .split(' ')
                .map(|it| if it.starts_with('@') { format!("<{it}>") } else { it.to_owned() });
            let line = format!("{} {}", spec.name, words.collect::<Vec<_>>().join(" "));
            assert!(parse(&line, &UserId("me".into())).command.is_ok(), "{line}");
        }
    }
}

#[test]
fn no_sentence_has_a_placeholder() {
    let mut paths =
        vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/talk/src/wording")];
    while let Some(path) = paths.pop() {
        if let Ok(folder) = path.read_dir() {
            paths.extend(folder.map(|it| it.unwrap().path()));
            continue;
        }
        let source = std::fs::read_to_string(path).unwrap();
        for blank in ["POINT", "SEAT", "REASON", "TEXT", "COMMAND", "DATE"] {
            assert!(!source.contains(&format!(" {blank}`")), "{blank} in {}", &source[..60]);
        }
    }
}

#[tokio::test]
async fn the_other_sides_move_declines_a_tie() {
    play(
        "
        mod: !new 9x9 classic black @ann white @cy
        ann: !tie
        ann: !C3
        < #table round: Votes to agree a tie
        cy: !G7
        < #table round: -Votes to agree
        < #table vote: cy played on, which declines the offer
        cy: !tie
        < #table vote: 1 of 2
        ann: !tie
        < #table game_over: a tie
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn a_teammate_is_pointed_to_the_empty_seat_whose_turn_it_is() {
    play(&format!(
        "
        mod: !new 9x9 classic clock=4d {FOUR}
        ann: !C3
        cy: !G7
        bob: !leave
        ann> D4
        < @ann refused: black-2, which is empty | `!join black-2`
        cy> D4
        < @cy refused: isn't your turn | -join
        wait 3d 18h
        < @ann reminder: the turn of black-2 | `!join black-2`
        ann: !join black-2
        ann> D4
        < @ann accepted
        < #table round: plays D4
    "
    ))
    .await;
}

#[tokio::test]
async fn a_game_can_have_a_name_which_stays_text() {
    play(&format!(
        "
        mod: !new 5x5 name=“Who *wins*? The Spring Cup” round=1h {FOUR}
        < #table started: Game 1 “Who *wins*? The Spring Cup” has begun | 1 hour a round | -name=
        < ...
        zed: !games
        < #table info: Spring Cup
        zed: !export
        < #table record: \"name\": \"Who *wins*? The Spring Cup\"
        zed@side: !new name=Friday 9x9
        < #side lobby: Game 2 “Friday” | 9x9
        zed@other: !new name=\"never closed 9x9
        < #other refused: name takes up to 60 characters, in quotes
        zed@other: !new name={}
        < #other refused: up to 60
    ",
        "x".repeat(61)
    ))
    .await;
}

#[tokio::test]
async fn a_question_in_public_gets_only_what_anyone_may_know() {
    game(
        "",
        "
        ann> C3
        ann: @arbiter what is my move?
        < #table info: Round 1 is open until | -C3
        ann: @arbiter thanks a lot
        < #table info: welcome | -C3
        ann: @arbiter what if I play D4
        < #table refused: private message | -D4
    ",
    )
    .await;
}

#[tokio::test]
async fn small_talk_is_no_vote_and_says_so() {
    game(
        "",
        "
        ann> C3
        wait 48h
        ann> pass
        wait 48h
        ann> looks right to me
        < @ann info: still needs your vote
        ann> I accept
        < #table vote: ann votes to accept
        < @ann info
    ",
    )
    .await;
}

#[tokio::test]
async fn games_asks_for_no_move_that_would_be_refused() {
    for (settings, stop, asks) in [
        ("classic", "mod: !pause", false),
        ("classic", "ann> vacation 2d", false),
        ("classic", "cy> vacation 2d", true),
        ("vacation=on", "ann> vacation 2d", false),
        ("", "mod: !pause", true),
    ] {
        let mut session =
            play(&format!("mod: !new 9x9 {settings} black @ann white @cy\n{stop}")).await;
        let listed = session.enter("ann> games").await.remove(0).text;
        let answer = session.enter("ann> D4").await;
        assert_eq!(answer.iter().all(|it| it.kind != "refused"), asks, "{stop}: {answer:?}");
        assert_eq!(listed.contains("waits for your move"), asks, "{stop}: {listed}");
    }
}

#[tokio::test]
async fn standing_moves_in_several_games_can_be_told_apart() {
    play(
        "mod: !new 9x9 black @ann white @cy
        mod@side: !new 9x9 black @ann white @cy
        ann> #2 D4
        ann> flurb
        < @ann refused: Your moves are still: none yet in game 1 (round 1) and D4 in game 2 (round 1).",
    )
    .await;
}
