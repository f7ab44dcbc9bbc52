//! Links and cookies: wrong, reused, expired, other people's, and signed out.

use arbiter::store::Store;
use game::time::Period;
use serde_json::{Value, json};

use super::{Served, link_in};
use crate::discord::DiscordStage;
use crate::stage::{Hosted, Stage, THREAD, none, on_both_fakes, one};

fn signed_out() -> Value {
    json!({"outcome": "signed_out"})
}

async fn a_link_works_once_and_only_as_it_was_given<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let (secret, mut browser) = (served.secret_for("ann").await, served.spectator());
    // A preview gets the page and its game, and spends nothing.
    assert_eq!(browser.get(&served.path).await.status, 200);
    assert_eq!(browser.me().await, Value::Null);
    for wrong in ["", "x", &secret[1..], &secret.to_lowercase(), &format!("{secret} ")] {
        let answer = browser.sign_in(wrong).await;
        assert!(answer.status == 403 && answer.body.contains("send the bot page"), "{answer:?}");
    }
    assert!(served.posts().await.is_empty());

    let answer = browser.sign_in(&secret).await;
    let cookie = answer.headers["set-cookie"].to_str().unwrap();
    assert!(cookie.starts_with("__Host-arbiter-") && !cookie.contains(&secret), "{cookie}");
    assert!(cookie.ends_with("; HttpOnly; SameSite=Strict; Secure; Path=/; Max-Age=7776000"));
    assert_eq!(browser.me().await["name"], "ann");
    assert_eq!(served.spectator().sign_in(&secret).await.status, 403);
}

async fn a_link_and_a_cookie_cannot_pass_for_each_other<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let mut ann = served.signed_in("ann").await;
    let (name, value) = ann.cookie.split_once('=').map(|it| (it.0.to_owned(), it.1)).unwrap();
    assert_eq!(served.spectator().sign_in(value).await.status, 403);
    ann.cookie = format!("{name}={}", served.secret_for("ann").await);
    assert_eq!(ann.act("move D4").await, signed_out());
}

async fn a_link_lasts_a_day_and_a_sign_in_ninety<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let [first, second] = [served.secret_for("ann").await, served.secret_for("ann").await];
    let mut browser = served.spectator();
    served.stage.wait(Period::hours(23)).await;
    assert_eq!(browser.sign_in(&first).await.status, 204);
    served.stage.wait(Period::hours(1)).await;
    assert_eq!(served.spectator().sign_in(&second).await.status, 403);

    served.stage.wait(Period::days(89) + Period::hours(22)).await;
    assert_eq!(browser.me().await["name"], "ann");
    served.stage.wait(Period::hours(2)).await;
    assert_eq!(browser.me().await, Value::Null);
}

async fn a_link_signs_in_its_owner_and_nobody_else<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let mut browser = served.signed_in("ann").await;
    browser.play("move D4").await;
    let anns = browser.clone();
    browser.sign_in(&served.secret_for("cy").await).await;
    let me = browser.me().await;
    assert_eq!(
        [&me["name"], &me["seat"], &me["standing"]],
        [&json!("cy"), &json!("white-red"), &Value::Null]
    );
    assert_eq!(anns.act("move E5").await, signed_out());

    served.stage.say("zed", "!page").await;
    let posts = served.posts().await;
    assert_eq!(
        link_in(&one(&posts, THREAD, &["live board"]).text),
        (served.path.clone(), String::new())
    );
    served.begin_another("9x9 black @zed white @dee").await;
    browser.sign_in(&served.secret_for("zed").await).await;
    let refusal = browser.act("move E5").await;
    assert!(refusal["why"].as_str().unwrap().contains("seat"), "{refusal}");
    assert_eq!(browser.me().await["standing"], Value::Null);
}

async fn signout_and_forget_me_end_every_sign_in<S: Hosted>() {
    for command in ["signout", "forget me"] {
        let mut served = Served::<S>::open().await;
        let browsers = [served.signed_in("ann").await, served.signed_in("ann").await];
        let (unused, cy) = (served.secret_for("ann").await, served.signed_in("cy").await);
        let mut stream = browsers[0].watch().await;
        assert_eq!(stream.next("me").await["name"], "ann");

        served.tell("ann", command).await;
        assert_eq!(stream.next("me").await, Value::Null, "{command}");
        for browser in browsers {
            assert_eq!(browser.act("move D4").await, signed_out());
        }
        assert_eq!(served.spectator().sign_in(&unused).await.status, 403);
        assert_eq!(cy.me().await["name"], "cy");
    }
}

async fn the_pages_button_signs_out_that_browser_alone<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let [phone, laptop] = [served.signed_in("ann").await, served.signed_in("ann").await];
    let answer = phone.post("sign-out", json!({})).await;
    assert!(answer.headers["set-cookie"].to_str().unwrap().ends_with("Max-Age=0"));
    assert_eq!(phone.act("move D4").await, signed_out());
    laptop.play("move D4").await;
}

async fn a_restart_keeps_sign_ins_and_a_restore_ends_them<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let (ann, link) = (served.signed_in("ann").await, served.secret_for("cy").await);
    let (database, backup) = (served.stage.database(), served.stage.database().with_extension("b"));
    Store::back_up(&database, &backup).await.unwrap();
    served.stop().await;
    assert_eq!(ann.get(&format!("{}/ready", ann.path)).await.status, 503);
    served.start().await;
    served.posts().await;
    ann.play("move D4").await;

    served.stop().await;
    std::fs::rename(backup, database).unwrap();
    served.start().await;
    assert_eq!(ann.act("move D4").await, signed_out());
    assert_eq!(served.spectator().sign_in(&link).await.status, 403);
    let words = ["on the live board since then is lost", "sign in again", "no move for round 1"];
    one(&served.posts().await, Some("ann"), &words);
}

async fn the_database_holds_no_link_and_no_cookie<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let (ann, link) = (served.signed_in("ann").await, served.secret_for("cy").await);
    let mut stored = Vec::new();
    for file in served.stage.database().parent().unwrap().read_dir().unwrap() {
        stored.extend(std::fs::read(file.unwrap().path()).unwrap());
    }
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains(&served.path[3..]), "these are the database's bytes");
    assert!(!stored.contains(&link) && !stored.contains(ann.cookie.split_once('=').unwrap().1));
}

on_both_fakes!(
    a_link_works_once_and_only_as_it_was_given,
    a_link_and_a_cookie_cannot_pass_for_each_other,
    a_link_lasts_a_day_and_a_sign_in_ninety,
    a_link_signs_in_its_owner_and_nobody_else,
    signout_and_forget_me_end_every_sign_in,
    the_pages_button_signs_out_that_browser_alone,
    a_restart_keeps_sign_ins_and_a_restore_ends_them,
    the_database_holds_no_link_and_no_cookie
);

#[tokio::test]
async fn on_discord_only_its_presser_sees_the_buttons_link() {
    let mut served = Served::<DiscordStage>::open().await;
    served.stage.say("cy", "!page").await;
    let post = served.stage.posts().one("live board");
    served.stage.press("ann", &post, "sign in").await;
    let posts = served.stage.take();
    let mut browser = served.spectator();
    browser.sign_in(&link_in(&one(&posts, Some("ann"), &["#sign-in="]).text).1).await;
    assert_eq!((posts.len(), &browser.me().await["name"]), (1, &json!("ann")));

    served.stage.slash("cy", "page", &[]).await;
    let posts = served.stage.take();
    one(&posts, THREAD, &[&served.path, "`page` in private"]);
    none(&posts, "#sign-in=");
}
