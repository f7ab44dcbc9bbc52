//! One person's flood is refused, and delays nobody else.

use game::time::Period;

use crate::discord::DiscordStage;
use crate::stage::{Post, Stage};

fn to<'a>(posts: &'a [Post], user: &str) -> Vec<&'a Post> {
    posts.iter().filter(|post| post.to.as_deref() == Some(user)).collect()
}

#[tokio::test]
async fn a_flood_is_refused_once_and_then_ignored() {
    let mut stage = DiscordStage::with_game().await;
    stage
        .act(|world| {
            for _ in 0..150 {
                world.tell("ann", "games");
            }
            world.tell("ann", "D4");
            world.tell("cy", "E5");
        })
        .await;
    let posts = stage.take();
    let flooder = to(&posts, "ann");
    assert_eq!(flooder.len(), 101);
    assert!(flooder[100].text.contains("too many messages"));
    let confirmed = posts.iter().position(|post| post.to.as_deref() == Some("cy")).unwrap();
    assert!(posts[confirmed].text.contains("E5") && confirmed < 100, "it waited for the flood");

    stage.wait(Period::hours(48)).await;
    assert!(stage.take().iter().any(|post| post.text.contains("E5") && !post.text.contains("D4")));
    stage.tell("ann", "D4").await;
    assert!(to(&stage.take(), "ann")[0].text.contains("round 2"));
}

#[tokio::test]
async fn past_the_limit_of_pictures_a_move_is_still_taken() {
    let mut stage = DiscordStage::with_game().await;
    stage.act(|world| (0..31).map(|_| world.tell("ann", "board")).collect::<Vec<_>>()).await;
    stage.tell("ann", "D4").await;
    let posts = stage.take();
    assert_eq!(posts.iter().map(|post| post.pictures).sum::<usize>(), 30);
    assert!(posts[30].text.contains("a lot of pictures") && posts[31].text.contains("D4"));
}

#[tokio::test]
async fn the_limit_of_pictures_holds_for_marks_too() {
    let mut stage = DiscordStage::with_game().await;
    stage.tell("ann", "D4").await;
    stage.wait(Period::hours(48)).await;
    stage.tell("ann", "pass").await;
    stage.wait(Period::hours(49)).await;
    stage.take();
    for mark in ["!dead D4", "!alive D4"].repeat(20) {
        stage.say("cy", mark).await;
    }
    let posts = stage.take();
    assert_eq!((posts.len(), posts.iter().map(|post| post.pictures).sum::<usize>()), (40, 30));
    assert!(posts[39].text.contains("```"), "the board comes as text instead");
}
