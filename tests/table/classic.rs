use crate::script::{Session, play};

pub async fn classic(settings: &str, script: &str) -> Session {
    play(&format!("mod: !new 5x5 rules=classic {settings} black @ann white @bob\n{script}")).await
}

/// Ann's and Bob's moves in turn.
pub fn turns(moves: &str) -> String {
    let players = ["ann", "bob"].into_iter().cycle();
    players
        .zip(moves.split(' '))
        .map(|(player, play)| format!("{player}: !move {play}\n"))
        .collect()
}

#[tokio::test]
async fn turns_alternate_and_a_move_takes_effect_at_once() {
    classic(
        "",
        "
        bob: !C3
        < #table refused: isn't your turn
        ann: C3
        < #table refused: must be a command
        ann> I'll play C3
        < @ann refused: Did you mean C3? | can't be taken back
        ann: !C3 looks big
        < #table refused: took no move
        ann> C3 please
        < @ann accepted: move 1 | C3
        < #table round: Black (ann) plays C3 | White to play (@bob) | Black has 31 days
        ann> withdraw
        < @ann refused: final
        bob: !move C3
        < #table refused: occupied
        bob: @arbiter pass
        < #table round: passes | Black to play (@ann)
    ",
    )
    .await;
}

#[tokio::test]
async fn teammates_take_turns() {
    play(
        "
        mod: !new classic black @ann @bob white @cy @dee
        bob: !D4
        < #table refused: isn't your turn
        ann: !D4
        cy: !D5
        < #table round: Black to play (@bob)
        bob: !D6
        < #table round: White to play (@dee)
        dee: !D7
        < #table round: Black to play (@ann)
    ",
    )
    .await;
}

#[tokio::test]
async fn suicide_and_superko_are_refused() {
    classic(
        "",
        &format!(
            "{}
        ann: !C2
        < #table round: captures B2
        bob: !B2
        < #table refused: repeat the position after move 8
        bob> try white B2
        < @bob refused: repeat the position after move 8
        bob> try white E5 black E5
        < @bob refused: occupied
        bob: !board text
        < #table info: black C2 | -missed
        bob: !A1
        < #table refused: suicide
        bob: !E5
        ann: !E4
        bob: !B2
        < #table round: captures C2
    ",
            turns("A2 C1 B1 C3 B3 D2 A5 B2")
        ),
    )
    .await;
}

#[tokio::test]
async fn the_clock_gains_a_day_a_move_and_running_out_loses() {
    classic(
        "",
        "
        wait 10d
        ann: !C3
        < #table round: Black has 21 days and White has 30 days | 2027-02-10 00:00 UTC
        wait 29d 23h
        < @bob reminder
        < @bob reminder
        wait 1h
        < #table game_over: Black wins: White ran out of time
        < #table record: RE[B+T]
    ",
    )
    .await;
}

#[tokio::test]
async fn saved_time_and_one_move_are_capped() {
    classic(
        "clock=9d increment=5d maxclock=10d maxmove=4d",
        "
        ann: !C3
        < #table round: Black has 10 days | 2027-01-05 00:00 UTC
        wait 4d
        < #table game_over: White ran out of time
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn two_passes_open_counting_and_a_mark_takes_the_whole_chain() {
    classic(
        "",
        &format!(
            "{}
        bob: !pass
        < #table round
        < #table counting: both sides passed | @ann and @bob
        ann: !dead A1
        < #table counting: A1 and A2 dead
        ann: !accept
        bob: !accept
        < #table game_over: Black wins by 17.5 points | 7.5 komi
        < #table record: KM[7.5] | RE[B+17.5] | ;B[cc] | ;W[]TB[
    ",
            turns("C3 A1 C4 A2 pass")
        ),
    )
    .await;
}

#[tokio::test]
async fn without_agreement_play_resumes_once_and_then_a_referee_is_called() {
    classic(
        "",
        &format!(
            "{}
        wait 48h
        < #table started: play resumes | White to play
        bob: !pass
        < #table round: Black to play
        ann: !pass
        bob: !dead C3
        ann: !alive C3
        wait 48h
        < @mod trouble: needs a referee
        < #table clock: called a referee
        wait 3d
        mod: !pause 1h
        mod: !calls
        < #table info: Game 1
        zed: !dead C3
        < #table refused: don't have a seat
        mod: !dead C3
        mod: !declare count
        < #table game_over: counted with C3 dead | White wins by 7.5
        < ...
        mod: !calls
        < #table info: No call
    ",
            turns("C3 pass pass")
        ),
    )
    .await;
}

#[tokio::test]
async fn undo_gives_back_the_move_and_its_time() {
    classic(
        "",
        "
        wait 10d
        ann: !C3
        mod: !undo
        < #table started: takes back move 1 | Black to play | 2027-02-10 00:00 UTC
        mod: !pause 1d
        ann: !C3
        < #table refused: pause
    ",
    )
    .await;
}

#[tokio::test]
async fn a_handicap_game_comes_here_with_its_komi_and_white_to_play() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("handicap.dat");
    std::fs::write(&file, "(;GM[1]SZ[9]HA[2]KM[0.5]AB[cc][gg])").unwrap();
    play(&format!(
        "
        mod: !new black @ann white @bob attach:{}
        < #table started: Go on 9x9 | White to play
        < ...
        bob: !rules
        < #table info: komi=0.5
    ",
        file.display()
    ))
    .await;
}

#[tokio::test]
async fn a_move_that_gives_its_number_is_played_only_as_that_move() {
    play(
        "
        mod: !new 9x9 classic black @ann white @cy
        ann> game 1 round 1 move D4
        cy> E5
        ann> game 1 round 1 move C3
        < @ann refused: move 1, but game 1 is at move 3 | -Did you mean
        ann> yes
        < @ann refused
        ann> game 1 round 3 move C3
        < @ann accepted: move 3
        < #table round: C3
        ",
    )
    .await;
}
