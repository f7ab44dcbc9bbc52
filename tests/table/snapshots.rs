//! The main conversations, whole, as `arbiter local` prints them. They are in `snapshots/`.
//!
//! After a change of wording, run these with `INSTA_UPDATE=always` and read the difference.

use insta::assert_snapshot;

use crate::program::Folder;
use crate::script::START;

fn transcript(script: &str) -> String {
    transcript_from(START, &Folder::new(), script)
}

/// Starts the arbiter at that time, with the games that it left in the folder.
fn transcript_from(time: &str, folder: &Folder, script: &str) -> String {
    let lines: Vec<&str> = script.trim().lines().map(str::trim).collect();
    let run = folder.run(&format!("local --db arbiter.db --clock {time}"), lines.join("\n"));
    assert!(run.ok, "{run:?}");
    run.out
}

#[test]
fn lobby_to_start() {
    let script = "
        ann: !new 9x9 players=4 round=24h
        ann: !join black
        bob: !join black-red
        bob: !join white
        bob: !join
        cy: !join
        cy: !leave
        cy: !status
        cy: !join black
        dee: !join
        eve: !join
        eve@side: !new 13x13 threads=teams
        ann@side: !cancel
        eve@side: !cancel
        eve@side: !new 99x99
    ";
    assert_snapshot!(transcript(script));
}

#[test]
fn moves_corrections_and_refusals() {
    let script = "
        mod: !new 5x5 black @ann @bob white @cy @dee
        ann> C3
        ann> I'll play D4, thanks
        edit ann B2
        delete ann
        bob> pass
        bob> withdraw
        bob> withdraw
        cy> Z9
        cy> C3 or D4
        cy> maybe C3
        cy> C3?
        dee: D4
        dee: !move D4
        eve> C3
        ann> hello
        wait 48h
        cy> D4
        cy> #7 C3
        cy> reminders off
    ";
    assert_snapshot!(transcript(script));
}

#[test]
fn a_collision_and_a_capture() {
    let script = "
        mod: !new 5x5 black @ann @bob white @cy @dee
        ann> C3
        bob> A2
        cy> A1
        dee> C3
        wait 48h
        ann> try black-red B1
        ann> B1
        bob> D4
        cy> E5
        dee> pass
        wait 48h
        bob: !board 1
        bob: !board C3
        bob: !board red
        bob: !board teams
        bob: !board text
        bob: !score
    ";
    assert_snapshot!(transcript(script));
}

#[test]
fn a_drop_out_and_a_substitute() {
    let script = "
        mod: !new 5x5 grace=1 black @ann @bob white @cy @dee
        dee> E5
        dee: !leave
        cy: !sub B2
        cy: !sub B3
        ann: !sub white-green B4
        ann> C3
        cy> D4
        wait 48h
        wait 24h
        wait 25h
        cy: !sub A1
        dee: !join black
        eve: !join
        eve> A1
        ann> E1
        cy> D2
        wait 23h
    ";
    assert_snapshot!(transcript(script));
}

#[test]
fn repetition_counting_and_the_end() {
    let script = "
        mod: !new 5x5 komi=0.5 black @ann white @cy
        ann> C3
        cy> E5
        wait 48h
        ann> pass
        cy> pass
        wait 48h
        ann> B2
        ann: !continue
        cy: !continue
        ann: !tie
        ann: !unvote
        ann> pass
        cy> pass
        wait 48h
        ann: !dead E5 C3
        cy: !accept
        ann: !alive C3
        ann: !dead A1
        ann: !status
        ann: !accept
        cy: !accept
    ";
    assert_snapshot!(transcript(script));
}

#[test]
fn moderators_orders() {
    let script = "
        mod: !new 5x5 black @ann @bob white @cy @dee
        ann: !pause
        ann> C3
        mod: !extend 12h because the server was down
        mod: !pause 3d
        wait 1d
        mod: !resume
        bob> B2
        mod: !vacate black-green
        mod: !seat black-green @eve
        mod: !undo would be unfair
        wait 61h
        cy> D4
        mod: !undo
        mod@annex: !relocate 1
        mod@annex: !declare resign white they asked me to
        mod> #1 undo
        mod@annex: !declare void
    ";
    assert_snapshot!(transcript(script));
}

#[test]
fn ordinary_go() {
    let script = "
        mod: !new 5x5 rules=classic clock=3d black @ann white @cy
        cy> C3
        ann> A2
        wait 1d
        cy: !move A1
        ann> B1
        cy> A1
        cy> E5
        ann: !status
        ann: !pass
        cy> pass
        ann: !dead E5
        ann: !accept
        cy: !accept
        mod@blitz: !new 5x5 rules=classic clock=1h black @bob white @dee
        wait 1h
    ";
    assert_snapshot!(transcript(script));
}

#[test]
fn the_club() {
    let script = "
        ann: !rank 15k
        mod: !rank 12k @cy
        mod: !new 9x9 rules=classic black @ann white @cy
        cy> vacation 3d
        cy> vacation
        cy> vacation 40d
        wait 3d
        cy> referee is D4 allowed here
        mod: !calls
        mod: !answer yes, play on
        mod: !calls
        ann> B1
        cy> C1
        ann> G1
        cy> H1
        ann> B2
        cy> C2
        ann> G2
        cy> H2
        ann> B3
        cy> C3
        ann> G3
        cy> H3
        ann> B4
        cy> C4
        ann> G4
        cy> H4
        ann> B5
        cy> C5
        ann> G5
        cy> H5
        cy: !resign
        ann: !rating
        ann: !ratings
        bob@hall: !queue
        bob@hall: !unqueue
        bob@hall: !queue classic
        bob@hall: !queue classic
        dee@hall: !queue classic
    ";
    assert_snapshot!(transcript(script));
}

#[test]
fn looking_things_up() {
    let script = "
        ann> help
        ann> help join
        mod: !help undo
        ann> rules
        ann> games
        mod: !new 5x5 black @ann @bob white @cy @dee
        mod@side: !new 5x5 rules=classic black @ann white @eve
        ann> C3
        ann> #1 C3
        ann: !rules
        ann@side: !rules
        ann: !status
        ann> #1 status
        ann> games
        ann: !games
        wait 48h
        ann: !log
    ";
    assert_snapshot!(transcript(script));
}

#[test]
fn an_outage() {
    let before = "
        mod: !new 5x5 black @ann white @cy
        mod@side: !new 5x5 rules=classic clock=3d black @bob white @dee
        ann> C3
        wait 24h
    ";
    let after = "
        cy> D4
        bob@side: !status
        wait 24h
        ann: !log
    ";
    let folder = Folder::new();
    let before = transcript_from(START, &folder, before);
    let after = transcript_from("2027-01-06T07:00:00Z", &folder, after);
    let whole = format!("{before}(The arbiter is down for 103 hours.)\n\n{after}");
    assert_snapshot!(whole);
}

#[test]
fn a_swiss_tournament() {
    let script = "
        mod: !tournament new swiss 2x2 entrants=3 rounds=2 name=\"Spring cup\"
        ann: !tournament join
        bob> tournament join 1
        cy@tournament-1: !join
        mod@game-1: !declare tie
        ann: !standings
        cy: !tournament leave
        dee: !tournaments
        dee: !help tournament
    ";
    assert_snapshot!(transcript(script));
}
