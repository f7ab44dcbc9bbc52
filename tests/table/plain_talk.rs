//! Commands, dates and questions as people really write them.

use crate::script::{FOUR, game, play};
use game::time::Time;
use talk::command::Date;

const COUNTING: &str = "ann> pass\nwait 48h";

#[tokio::test]
async fn a_players_command_may_have_a_remark_after_it() {
    for (line, taken) in [
        ("accept gg", "accept the count"),
        ("accept thanks everyone", "accept the count"),
        ("accept, that was a lovely game", "accept the count"),
        ("accept well played White", "accept the count"),
        ("accept thanks @cy, good game", "accept the count"),
        ("accept no complaints", "accept the count"),
        ("continue I'm not done yet", "play on"),
        ("continue the corner isn't settled", "play on"),
        ("away 7d, sorry", "is away until"),
        ("away 3d because holiday", "is away until"),
        ("continue let's keep playing", "play on"),
        ("continue there is still plenty to play for", "play on"),
        ("resign well played everyone", "resign for Black"),
        ("tie good game all", "agree a tie"),
        ("dead A1 thanks folks", "no stone at A1"),
    ] {
        let said = game("", COUNTING).await.enter(&format!("ann: !{line}")).await;
        assert!(said[0].text.contains(taken), "{line}: {said:?}");
    }
    for line in [
        "!join sounds fun",
        "@arbiter count me in",
        "!count me in",
        "!join as white please",
        "!join first time playing, 12 kyu",
        "!join happy to play either colour",
        "@arbiter I'm in!",
        "@arbiter sign me up please",
        "!join white, looking forward to it",
    ] {
        play(&format!("org: !new\nann: {line}\n< #table lobby: ann takes\n< @ann lobby")).await;
    }
}

#[tokio::test]
async fn a_remark_that_could_change_the_meaning_is_not_ignored() {
    for line in [
        "ann: !accept if A1 goes",
        "ann: !accept but the corner is dead",
        "ann: !accept with A1 removed",
        "ann: !accept when Bob does",
        "ann: !accept means that the count stands",
        "ann: !accept nothing",
        "ann: !accept subject to review",
        "ann: !accept pending a recount",
        "ann: !accept wenn die Ecke tot ist",
        "ann: !continue would be silly",
        "ann: !continue or accept",
        "ann: !resign is for quitters",
        "ann: !resign from my job",
        "eve: !join for @bob",
        "eve: !join sounds fun, white please",
        "mod: !undo thanks everyone",
        "mod: !pause gg",
    ] {
        game("", &format!("{COUNTING}\n{line}\n< #table refused: I did nothing")).await;
    }
}

#[test]
fn dates_are_read_as_people_write_them() {
    let friday: Time = "2027-01-01T09:00:00Z".parse().unwrap();
    for (written, meant) in [
        ("2027-03-01", "2027-03-01T00:00"),
        ("2027-3-1 18:30 utc", "2027-03-01T18:30"),
        ("2027-03-01t18:30:00z", "2027-03-01T18:30"),
        ("2027-01-05t18:00:00+01:00", "2027-01-05T17:00"),
        ("15.01.2027", "2027-01-15T00:00"),
        ("1/15/2027 6pm", "2027-01-15T18:00"),
        ("2027/01/05", "2027-01-05T00:00"),
        ("5 july 18:00 et", "2027-07-05T22:00"),
        ("1 march", "2027-03-01T00:00"),
        ("mar 1st 2028 at 6pm", "2028-03-01T18:00"),
        ("the 3rd of march", "2027-03-03T00:00"),
        ("29 feb", "2028-02-29T00:00"),
        ("1 january", "2028-01-01T00:00"),
        ("friday", "2027-01-08T00:00"),
        ("next monday", "2027-01-04T00:00"),
        ("friday noon", "2027-01-01T12:00"),
        ("tomorrow", "2027-01-02T00:00"),
        ("tomorrow 7:15am", "2027-01-02T07:15"),
        ("today 08:00", "2027-01-01T08:00"),
        ("08:00", "2027-01-02T08:00"),
        ("midnight", "2027-01-02T00:00"),
        ("sunday midnight", "2027-01-04T00:00"),
        ("5 january 6 pm", "2027-01-05T18:00"),
        ("5 january 6:30 p.m", "2027-01-05T18:30"),
        ("5 january 1800", "2027-01-05T18:00"),
        ("5 january 2000", "2027-01-05T20:00"),
        ("5 january 2027", "2027-01-05T00:00"),
        ("tuesday 5 january", "2027-01-05T00:00"),
        ("5 january 18:00 cet", "2027-01-05T17:00"),
        ("5 july 18:00 cet", "2027-07-05T16:00"),
        ("5 january 6pm pst", "2027-01-06T02:00"),
        ("5 january 18:00 utc+2", "2027-01-05T16:00"),
        ("5 july 18:00 europe/london", "2027-07-05T17:00"),
        ("today 23:00 pacific/auckland", "2027-01-01T10:00"),
        ("t:1799172000:f", "2027-01-05T18:00"),
        ("date=2027-01-05 time=18:00:00 timezone=\"america/new_york", "2027-01-05T23:00"),
        ("date=2027-01-05 timezone=\"utc", "2027-01-05T00:00"),
    ] {
        let read = written.parse::<Date>().map(|date| date.next(friday).map(Time::rfc3339));
        assert_eq!(read, Ok(Ok(format!("{meant}:00Z"))), "{written}");
    }
    for written in [
        "3/4",
        "5.1.2027",
        "30 february",
        "27-01-05",
        "01-05",
        "2027-13-01",
        "monday 25:00",
        "march",
        "",
        "5",
        "monday a",
        "5 january 27",
        "monday 5 january",
        "18:00 mars/olympus",
        "2 days ago",
    ] {
        assert!(written.parse::<Date>().and_then(|date| date.next(friday)).is_err(), "{written}");
    }
}

#[tokio::test]
async fn a_date_is_said_back() {
    for date in [
        "5 January 6 pm",
        "Tuesday, 5 January at 19:00 CET",
        "2027-01-05T19:00:00+01:00",
        "<t:1799172000:F>",
        r#"[date=2027-01-05 time=19:00:00 timezone="Europe/Berlin"]"#,
        "5 January 13:00 UTC-5",
        "5 January 13:00 -05:00",
        "5 January 19:00 +01:00",
    ] {
        let back = "2027-01-05 18:00 UTC";
        let script = format!(
            "mod: !extend until {date}: 2 are ill\n< #table moderator: {back} | 2 are ill
            dee: !away until {date}\n< #table seat: away until {back}
            ann> vacation until {date}\n< #table clock\n< @ann info: {back}"
        );
        game("vacation=on", &script).await;
    }
    game("", "mod: !pause until Monday 5 January\n< #table refused: can't read that date").await;
    game("vacation=on", "ann> vacation until today\n< @ann refused: taken no days").await;
}

fn three_games() -> String {
    format!(
        "mod@one: !new 5x5 name=\"Spring Cup\" {FOUR}
        mod@two: !new 5x5 name=Rematch {FOUR}
        mod@three: !new 5x5 name=\"Summer Cup\" {FOUR}"
    )
}

#[tokio::test]
async fn which_game_is_answered_by_a_name() {
    for (answer, game) in
        [("Spring Cup", 1), ("“spring cup”", 1), ("rematch", 2), ("the summer one please", 3)]
    {
        let asked = "ann> D4\n< @ann refused: Which game | “Spring Cup”";
        play(&format!(
            "{}\n{asked}\nann> {answer}\n< @ann accepted: Game {game}, round 1 | D4",
            three_games()
        ))
        .await;
    }
    for answer in ["cup", "not the spring cup"] {
        let mut table = play(&format!("{}\nann> D4\n< @ann refused", three_games())).await;
        let said = table.enter(&format!("ann> {answer}")).await;
        assert!(said[0].text.contains("no move yet in any"), "{answer}: {said:?}");
    }
}

#[tokio::test]
async fn plain_questions_get_their_answers() {
    for (question, answer) in [
        ("what timezone is that", "Times."),
        ("is that UTC or my local time?", "Times."),
        ("where do I find the thread", "Game 1 in #table"),
        ("which channel is the game in?", "Game 1 in #table"),
        ("link to the clickable board?", "clickable"),
        ("is there a web page for the game?", "clickable"),
    ] {
        let said = game("", "").await.enter(&format!("ann> {question}")).await;
        assert!(said[0].text.contains(answer), "{question}: {said:?}");
    }
}

#[tokio::test]
async fn two_who_challenge_each_other_get_one_game() {
    for place in ["", "@side"] {
        play(&format!(
            "ann: !challenge @bob 9x9
            bob{place}: !challenge @ann 13x13
            < #{} refused: ann has already challenged you | 9x9 | `!join #1`
            bob{place}: !challenge @ann
            < #table started: Game 1 has begun
            < ...
            ann: !games
            < #table info: Game 1 | -Game 2",
            if place.is_empty() { "table" } else { "side" }
        ))
        .await;
    }
}

#[tokio::test]
async fn games_that_fall_due_together_get_one_reminder() {
    let others = ["bob", "cy", "dee"].map(|who| format!("{who}> #1 A1 #2 A1 #3 A1")).join("\n");
    play(&format!(
        "{}\n{others}
        ann> #2 B2
        wait 36h
        < @ann reminder: 2 games | Game 1 | Game 3 | `#1 D4 #3 D4` | -Game 2
        ann> #1 B2
        wait 10h
        < @ann reminder: Game 3: you haven't moved | -Game 1",
        three_games()
    ))
    .await;
}

#[tokio::test]
async fn several_moves_go_in_one_message() {
    play(&format!(
        "{}
        ann> #1 D4 #2 E5
        < @ann accepted: Game 1, round 1: D4 | Game 2, round 1: E5
        ann> game 1: pass, game 3: Z9, #9 A1
        < @ann accepted: Game 1, round 1: pass | Game 3: Z9 is off the board | aren't in a game 9
        ann> C3 in game 2 and B2 in game 3, thanks
        < @ann accepted: Game 2, round 1: C3 | Game 3, round 1: B2
        ann> #1 A1 #2 maybe A2
        < @ann refused: more than one game
        ann> #1 A1 #2 A2 #1 A3
        < @ann refused: more than one game
        ann> #1 #2 A2
        < @ann refused: more than one game
        ann@one: !#1 A1 #2 A2
        < #one refused: Moves are secret
        ann> games
        < @ann info: Your move is pass | Your move is C3 | Your move is B2",
        three_games()
    ))
    .await;
}

#[tokio::test]
async fn an_exchange_that_keeps_coming_back_is_pointed_out_once() {
    let mut script = "bob> A2\nann> B1\nwait 48h\n".to_owned();
    for round in 2..=7 {
        let note = if round == 4 { "keeps coming back at A1" } else { "-keeps coming back" };
        script += &format!(
            "ann> A1\ndee> A1\nbob> G{round}\ncy> J{round}\nwait 48h\n< #table round: {note}\n< ...\n"
        );
    }
    game("size=9x9", &script).await;
}

#[tokio::test]
async fn a_ko_that_goes_on_beside_other_play_is_pointed_out_once() {
    let mut table =
        game("size=13x13", "ann> A2\ncy> B2\nbob> M13\nwait 48h\nann> B1\ncy> C1\nwait 48h").await;
    for round in 3..=13 {
        let retake = if round % 2 == 1 { "cy> A1" } else { "ann> B1" };
        table = table.and(&format!("{retake}\nbob> K{round}\nwait 48h")).await;
    }
    assert_eq!(table.heard.iter().filter(|it| it.text.contains("keeps coming back")).count(), 1);
}

#[tokio::test]
async fn help_shows_what_its_reader_needs_now() {
    let mut table = play("org: !new 5x5 players=2").await;
    for (before, asker, wanted, unwanted) in [
        ("", "eve>", "`!new`", "accept"),
        ("", "org:", "`!start`", "accept"),
        ("ann: !join\nbob: !join", "ann>", "`withdraw`", "`!start`"),
        ("", "eve:", "`!board`", "withdraw"),
        (COUNTING, "ann:", "`!accept`", "withdraw"),
        ("ann: !accept\nbob: !accept", "ann:", "`!rematch`", "accept"),
    ] {
        table = table.and(before).await;
        let text = table
            .enter(&format!("{asker} {}help", if asker.ends_with(':') { "!" } else { "" }))
            .await
            .remove(0)
            .text;
        let listed = text.lines().filter(|line| line.starts_with("- ")).count();
        assert!((5..=9).contains(&listed) && text.contains("help all"), "{text}");
        assert!(text.contains(wanted) && !text.contains(unwanted), "{text}");
    }
    let all = table.enter("ann> help all").await.remove(0).text;
    assert!(["vacate", "set", "away", "tournament"].iter().all(|it| all.contains(it)), "{all}");
}

#[tokio::test]
async fn a_number_answers_which_game_whatever_the_games_are_called() {
    for (answer, game) in
        [("1", 1), ("game 1", 1), ("in League week 1 please", 2), ("the League one", 1)]
    {
        play(&format!(
            "mod: !new 9x9 name=League black @ann white @cy
            mod@two: !new 9x9 name=\"League week 1\" black @ann white @cy
            ann> D4
            < @ann refused: Which game
            ann> {answer}
            < @ann accepted: Game {game}, round 1"
        ))
        .await;
    }
}
