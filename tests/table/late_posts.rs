//! A game's clock while its posts can't go out.

use game::time::{Period, Time};
use game::{Game, GameId};

use crate::script::{game, play};

/// A game whose second round's post has been on its way for five hours.
async fn stuck() -> (Game, Time) {
    let session = game("vacation=on", "ann> D4").await;
    let mut tx = session.store.begin("local").await.unwrap();
    let mut game = tx.game(GameId(1)).await.unwrap().game;
    let deadline = game.table().deadline().unwrap();
    game.expire(tx.past(game.table()).await.unwrap(), deadline, deadline);
    (game, deadline + Period::hours(5))
}

#[tokio::test]
async fn a_round_whose_thread_is_lost_before_its_post_stays_whole() {
    let (mut game, lost) = stuck().await;
    let found = lost + Period::hours(1);
    game.thread_lost(lost);
    game.stop_awaiting_post(found);
    game.thread_found(found);
    assert_eq!(game.table().deadline(), Some(found + Period::hours(48)));
}

#[tokio::test]
async fn a_round_whose_post_goes_out_while_the_clock_is_stopped_stays_whole() {
    let (mut game, now) = stuck().await;
    let (back, player) = (now + Period::days(1), game.table().people().pop_first().unwrap());
    game.send_on_vacation(player, (now, back), now);
    game.stop_awaiting_post(now + Period::hours(1));
    game.wake(back);
    assert_eq!(game.table().deadline(), Some(back + Period::hours(48)));
}

#[tokio::test]
async fn a_clock_with_moments_left_is_not_put_off_without_end() {
    let script = "mod: !new rules=classic clock=1m increment=0s black @ann white @bob\n\
                  wait 59s\nann> D4\nbob> E5";
    let session = play(script).await;
    let mut tx = session.store.begin("local").await.unwrap();
    let mut game = tx.game(GameId(1)).await.unwrap().game;
    let deadline = game.table().deadline().unwrap();
    game.set_posts_failing(Some(deadline - Period::seconds(1)), deadline);
    assert_eq!(game.closes_at(), None);
    game.set_posts_failing(None, deadline + Period::hours(1));
    assert_eq!(game.closes_at(), Some(deadline + Period::hours(1) + Period::seconds(1)));
}

#[tokio::test]
async fn a_crash_just_after_a_late_post_costs_neither_the_delay_nor_the_outage() {
    for hours_down in [1, 5, 30, 100] {
        let (mut game, posted) = stuck().await;
        let back = posted + Period::hours(hours_down);
        game.make_up(posted, back);
        game.stop_awaiting_post(posted);
        assert_eq!(game.table().deadline(), Some(back + Period::hours(48)), "{hours_down} hours");
    }
}
