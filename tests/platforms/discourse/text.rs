//! Text as a forum writes it, and prompts that work when pasted.

use std::collections::BTreeSet;

use game::time::Period;

use super::fake::{CAFE, Refusal, Target};
use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

/// How the arbiter begins when it can't make out a command.
const NOT_UNDERSTOOD: [&str; 4] =
    ["I found no move", "I don't know that command", "I didn't expect", "I can't use"];

/// What a post sets as code, outside its blocks.
fn code_in(raw: &str) -> impl Iterator<Item = &str> {
    raw.split("```").step_by(2).flat_map(|text| text.split('`').skip(1).step_by(2))
}

#[tokio::test]
async fn the_forum_refuses_a_bare_move_or_command() {
    let stage = DiscourseStage::with_game().await;
    let (thread, topic) = (stage.thread_of("ann"), Target::Reply(stage.topic()));
    let too_short = Some(Refusal::Invalid("Body is too short"));
    assert_eq!(stage.forum().post("ann", thread, "D4").err(), too_short);
    assert_eq!(stage.forum().post("ann", topic, "!accept").err(), too_short);
}

#[tokio::test]
async fn the_welcome_shows_a_move_that_works_and_says_what_is_not_read() {
    let mut stage = DiscourseStage::with_game().await;
    let thread = stage.forum().threads_with("ann")[0];
    let welcome = stage.forum().posts_in(thread).next().unwrap().raw.clone();
    assert_has(&welcome, "I don't read edits or chat messages");
    stage.write_privately("ann", code_in(&welcome).next().unwrap());
    assert_has(&stage.answer().await.raw, "your move for black-red is **D4**");
}

#[tokio::test]
async fn every_line_that_a_prompt_shows_is_taken_by_the_forum_and_understood() {
    let mut stage = DiscourseStage::open().await;
    stage.say("ann", "!new 9x9 players=2").await;
    stage.say("ann", "!join").await;
    stage.say("bob", "!join").await;
    stage.tell("ann", "pass").await;
    stage.tell("bob", "what now?").await;
    stage.pass(Period::hours(90)).await;
    stage.say("ann", "!accept").await;
    let prompts = stage.news();
    let is_prompt = |line: &&str| line.contains(' ') && !line.contains(['[', '…']);
    let lines: BTreeSet<_> =
        prompts.iter().flat_map(|post| code_in(&post.raw)).filter(is_prompt).collect();
    assert!(lines.len() >= 12, "{lines:#?}");

    for line in lines {
        let takes_a_point = ["dead", "dead group", "alive"].iter().any(|it| line.ends_with(it));
        let line = if takes_a_point { format!("{line} D4 thank you") } else { line.to_owned() };
        stage.pass(Period::minutes(1)).await;
        match line.starts_with('@') {
            true => stage.write_publicly("ann", &line),
            false => stage.write_privately("ann", &line),
        };
        stage.poll().await;
        let answers = stage.news();
        assert!(!answers.is_empty(), "no answer to {line:?}");
        let puzzled = NOT_UNDERSTOOD.iter().any(|words| answers[0].raw.contains(words));
        assert!(!puzzled, "{line:?} got: {}", answers[0].raw);
    }
}

#[tokio::test]
async fn filler_quotes_padding_and_signatures_do_not_change_a_move() {
    let mut stage = DiscourseStage::with_game().await;
    for (raw, play) in [
        ("submit C3 please", "C3"),
        ("[quote=\"arbiter, post:2, topic:4\"]\nyour move is **C3**\n[/quote]\n\nE5", "E5"),
        ("> your move is E5\n\nF6 instead", "F6"),
        ("G7 <aaaaaaaaaaaaaaaa> <!-- or A1 -->", "G7"),
        ("B2\n\n-- \nAnn, Flat C1\n<details class='elided'>\nyour move is G7\n</details>", "B2"),
        ("D4 please\n\nRegards,\nAnn\nFlat B2", "D4"),
        ("Hi,\n\nD5\n\nThanks", "D5"),
        ("H8 :slight_smile:\n\nSent from my Galaxy A5", "H8"),
    ] {
        stage.pass(Period::minutes(1)).await;
        stage.write_privately("ann", raw);
        assert_has(&stage.answer().await.raw, &format!("black-red is **{play}**"));
    }
}

#[tokio::test]
async fn a_quote_or_a_signature_alone_invents_no_move() {
    let mut stage = DiscourseStage::with_game().await;
    for raw in [
        "[quote]\nD4 thank you\n[/quote]",
        "> your move is\nD4\n\nthank you",
        "Thanks!\n\n-- \nD4",
        "![D4|9x9](upload://D4.png)",
        "Thanks, got it.\n\nCheers\nAnn\nG4",
        "thank you very much\n\nAnn\nB2",
        "thank you very much <div hidden>C8</div>",
        "[details=\"my old move\"]\nA3\n[/details]\nthank you",
    ] {
        stage.write_privately("ann", raw);
        assert_has(&stage.answer().await.raw, "You have no move yet");
    }
}

#[tokio::test]
async fn a_quoted_or_explained_command_is_only_talk() {
    let mut stage = DiscourseStage::with_game().await;
    stage.write_publicly("ann", "[quote=\"bob\"]\n!resign\n@arbiter resign\n[/quote]\nNever!");
    stage.write_publicly("ann", "> Bob told me to write\n!resign\n\nbut I won't");
    stage.write_publicly("ann", "To give up, you would write `@arbiter resign`");
    stage.write_publicly("ann", "Or like this:\n```\n!resign\n```");
    stage.write_publicly("ann", "[code]\n!leave\n[/code]\nis the command you want");
    stage.write_publicly("ann", "It said:\n\n<pre>\n!leave\n</pre>");
    stage.write_publicly("ann", "It said:\n<code>!leave</code>");
    stage.write_publicly("ann", "Or else like this:\n\n    !resign\n");
    stage.poll().await;
    assert!(stage.news().is_empty());
}

#[tokio::test]
async fn talk_elsewhere_on_the_forum_costs_no_requests() {
    let stage = DiscourseStage::with_game().await;
    stage.write("cy", Target::Reply(CAFE), "Have you met @dee and @eve yet?");
    let before = stage.forum().requests.len();
    stage.poll().await;
    assert_eq!(stage.forum().requests.len() - before, 2);
}

#[tokio::test]
async fn a_mention_that_leads_to_no_profile_holds_nothing_up() {
    let mut stage = DiscourseStage::with_game().await;
    stage.write_publicly("mod", "!seat white-red @recent-searches");
    stage.tell("ann", "D4").await;
    assert!(stage.news().iter().any(|post| post.raw.contains("black-red is **D4**")));
}

#[tokio::test]
async fn a_moderators_reason_cannot_mention_or_format() {
    let mut stage = DiscourseStage::with_game().await;
    stage.write_publicly("mod", "!extend 1h because ` @everyone **must** wait");
    let post = stage.answer().await;
    assert!(code_in(&post.raw).any(|code| code.contains("must")), "{}", post.raw);
    assert!(post.mentions().is_empty());
}

#[tokio::test]
async fn a_move_that_is_folded_away_is_refused_with_the_reason() {
    let mut stage = DiscourseStage::with_game().await;
    stage.write_privately("ann", "[details=\"My move\"]\nF2\n[/details]");
    assert_has(&stage.answer().await.raw, "nor quotes, details, code blocks");
}
