//! The Move button and its form, and the menu of seats.

use game::time::Period;

use super::DiscordStage;
use crate::stage::Stage;

const ROUND: Period = Period::hours(48);

#[tokio::test]
async fn someone_with_closed_dms_plays_through_the_form_and_nobody_else_sees_it() {
    let mut stage = DiscordStage::open().await;
    stage.fake.world().person("ann").dms_closed = true;
    let (mut post, ann) = (stage.begin().await, stage.fake.world().user("ann"));
    for (round, point) in [(1, "D4"), (2, "e5")] {
        stage.move_by_form("ann", &post, point).await;
        let point = point.to_uppercase();
        let [confirmation] = stage.posts().0.try_into().unwrap();
        assert!(
            confirmation
                .text()
                .contains(&format!("round {round}: your move for black-red is **{point}**"))
        );
        assert_eq!((confirmation.only_for, confirmation.pictures()), (Some(ann), 1));
        stage.wait(ROUND).await;
        post = stage.posts().one(&format!("**black-red** **{point}**"));
    }
}

#[tokio::test]
async fn the_form_says_which_round_it_is_for_and_takes_no_move_for_another() {
    let mut stage = DiscordStage::open().await;
    let first = stage.begin().await;
    stage.tell("cy", "C3").await;
    stage.wait(ROUND).await;
    stage.posts();
    stage.press("ann", &first, "move").await;
    stage.fake.until("a form opens", |world| world.form().is_some()).await;
    assert_eq!(stage.fake.world().form().unwrap().title, "Game 1, round 1");
    stage.act(|world| world.fill_in("ann", "D4")).await;
    let refusal = stage.posts().one("is at round 2");

    stage.move_by_form("ann", &refusal, "D4").await;
    stage.posts().one("round 2");
    stage.move_by_form("ann", &first, "withdraw").await;
    stage.posts().one("still **D4**");
}

#[tokio::test]
async fn the_form_takes_a_pass_or_a_withdrawal_and_no_other_command() {
    let mut stage = DiscordStage::open().await;
    let (post, ann) = (stage.begin().await, stage.fake.world().user("ann"));
    for (typed, answer) in [
        ("pass", "is **pass**"),
        ("resign", "The form takes"),
        ("#2 D4", "still **pass**"),
        ("Z99", "still **pass**"),
        ("", "still **pass**"),
        ("withdraw", "is withdrawn"),
    ] {
        stage.move_by_form("ann", &post, typed).await;
        let [reply] = stage.posts().0.try_into().unwrap();
        assert!(reply.text().contains(answer) && reply.only_for == Some(ann), "{typed}: {reply:?}");
    }
    stage.move_by_form("bob", &post, "D4").await;
    let [refusal] = stage.posts().0.try_into().unwrap();
    assert!(refusal.only_for.is_some() && !refusal.text().contains("D4**"), "{refusal:?}");
}

#[tokio::test]
async fn a_question_about_a_move_has_buttons_that_only_its_reader_sees() {
    let mut stage = DiscordStage::open().await;
    let (post, ann) = (stage.begin().await, stage.fake.world().user("ann"));
    stage.move_by_form("ann", &post, "maybe D4").await;
    let first = stage.posts().one("Did you mean **D4**?");
    assert_eq!((first.only_for, first.pictures()), (Some(ann), 1));
    stage.tell("ann", "hmm E5").await;
    let second = stage.posts().one("Did you mean **E5**?");

    stage.press("ann", &first, "yes").await;
    assert_eq!(stage.posts().one("Did you mean **E5**?").only_for, Some(ann));
    stage.press("ann", &second, "no").await;
    stage.posts().one("nothing has changed");
    stage.move_by_form("ann", &post, "F6?").await;
    let third = stage.posts().one("Did you mean **F6**?");
    stage.press("ann", &third, "yes").await;
    let [confirmation] = stage.posts().0.try_into().unwrap();
    assert!(confirmation.text().contains("is **F6**") && confirmation.only_for == Some(ann));
}

#[tokio::test]
async fn a_move_in_public_is_refused_with_the_button() {
    let mut stage = DiscordStage::with_game().await;
    let (general, thread) = (stage.general, stage.thread());
    for (channel, typed) in
        [(thread, Some("D4")), (thread, Some("!move D4")), (thread, None), (general, None)]
    {
        match typed {
            Some(text) => drop(stage.act(|world| world.say("ann", channel, text)).await),
            None => {
                stage.act(|world| world.slash("ann", channel, "move", &[("point", "D4")])).await
            }
        }
        let refusal = stage.posts().one("Or press **Move**");
        stage.move_by_form("ann", &refusal, "E5").await;
        assert!(stage.posts().one("is **E5**").only_for.is_some());
    }
}

#[tokio::test]
async fn a_confirmation_that_misses_its_form_goes_to_the_dms_and_never_to_the_thread() {
    let mut stage = DiscordStage::open().await;
    let post = stage.begin().await;
    let edit = "PATCH /webhooks/*/*/messages/@original";
    stage.fake.world().faults.once(edit, super::fake::Trouble::Error(404, 10015));
    stage.move_by_form("ann", &post, "D4").await;
    assert_eq!(stage.posts().one("D4").channel, stage.fake.world().inbox("ann"));
}

#[tokio::test]
async fn ordinary_go_is_played_through_the_form_too() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", "!new 9x9 rules=classic black @ann white @cy").await;
    let first = stage.posts().one("has begun");
    stage.move_by_form("ann", &first, "D4").await;
    let second = stage.posts().one("plays **D4**");
    stage.move_by_form("cy", &second, "E5").await;
    stage.posts().one("plays **E5**");
}

#[tokio::test]
async fn a_lobbys_menu_offers_the_free_seats() {
    let mut stage = DiscordStage::open().await;
    stage.say("ann", "!new 9x9 players=4").await;
    let lobby = stage.posts().one("opened a lobby");
    stage.act(|world| world.choose("bob", &lobby, "white-green")).await;
    let menu = stage.posts().one("bob takes white-green").menu.unwrap();
    let labels: Vec<_> = menu.options.iter().map(|(label, _)| label).collect();
    assert_eq!(labels, ["black-red", "black-green", "white-red"]);

    stage.act(|world| world.choose("cy", &lobby, "white-green")).await;
    assert!(stage.posts().one("white-green").only_for.is_some());
}

#[tokio::test]
async fn a_form_with_labels_and_an_interaction_with_no_channel_id_are_read() {
    let mut stage = DiscordStage::open().await;
    stage.fake.world().newer_interactions = true;
    let post = stage.begin().await;
    let inbox = stage.fake.world().inbox("cy");
    stage.act(|world| world.slash("cy", inbox, "move", &[("point", "E5")])).await;
    stage.posts().one("**E5**");
    stage.move_by_form("ann", &post, "D4").await;
    stage.posts().one("**D4**");
}
