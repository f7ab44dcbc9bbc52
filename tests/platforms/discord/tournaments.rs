//! Tournaments within Discord's limits, which the fake holds every post to.

use game::time::Period;

use super::DiscordStage;
use crate::stage::Stage;

#[tokio::test]
async fn people_enter_by_button_and_each_is_notified_once() {
    let mut stage = DiscordStage::open().await;
    let general = stage.general;
    assert_eq!(
        stage.suggested("mod", general, "tournament", &[("what", "new r")]).await,
        ["new round-robin"]
    );
    stage
        .slash("mod", "tournament", &[("what", "new round-robin 9x9 name=\"@everyone **cup**\"")])
        .await;
    let (posts, venue) = (stage.posts(), stage.thread());
    let pointer = posts.one(&format!("Tournament 1 is in <#{venue}>"));
    assert_eq!((pointer.channel, pointer.only_for), (general, None));
    assert!(!posts.one("has opened a round-robin").text().contains("@everyone **"));

    stage.fake.world().person("gus").dms_closed = true;
    for name in ["ann", "bob", "cy", "dee", "eve", "fay"] {
        stage.press(name, &pointer, "join").await;
        assert!(stage.posts().one("See <#").only_for.is_some());
    }
    stage.act(|world| world.say("gus", venue, "!join")).await;
    let posts = stage.posts();
    assert_eq!(stage.fake.world().threads().len(), 1 + 21);
    assert_eq!(posts.one("with 21 games").text().matches("<#").count(), 21);
    let letters = posts.all("Your games are open");
    assert!(
        letters.len() == 6 && letters.iter().all(|it| it.text().matches("<#").count() == 1 + 6)
    );
    let pinged = Vec::from_iter(posts.0.iter().flat_map(|post| post.pinged.clone()));
    assert_eq!(pinged, posts.one("I can't write to you in private").pinged);
}

#[tokio::test]
async fn the_largest_tables_fit_a_post_and_a_phone() {
    for (terms, entrants, rounds) in
        [("round-robin entrants=13", 13, 1), ("swiss entrants=64", 64, 2)]
    {
        let mut stage = DiscordStage::open().await;
        stage.say("mod", &format!("!tournament new {terms} 2x2 clock=2h")).await;
        for player in 0..entrants {
            stage.say(&format!("a_player_with_a_long_name_{player}"), "!join").await;
        }
        stage.wait(Period::minutes(121) * rounds).await;
        stage.posts();
        stage.slash("ann", "standings", &[]).await;
        let table = stage.posts().one("Pts");
        let text = table.text();
        let rows =
            Vec::from_iter(text.lines().filter_map(|it| it.strip_prefix('`')?.split_once('`')));
        assert_eq!((rows.len(), table.files.len()), (1 + entrants, 0), "{text}");
        let width = rows[0].0.chars().count();
        assert!(
            width <= 40 && rows.iter().all(|(cells, _)| cells.chars().count() == width),
            "{text}"
        );
    }
}

#[tokio::test]
async fn a_locked_thread_is_reported_once_and_play_goes_on() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", "!tournament new match 9x9").await;
    let venue = stage.thread();
    for name in ["ann", "bob"] {
        stage.say(name, "!join").await;
    }
    stage.fake.world().channel(venue).locked = true;
    stage.say("ann", "!#1 resign").await;
    stage.say("ann", "!#2 resign").await;
    stage.say("ann", "!standings").await;
    let posts = stage.posts();
    posts.one("I can't post in tournament 1's thread");
    posts.one("won by bob");
}
