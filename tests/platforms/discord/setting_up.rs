//! Signing in, and `arbiter check`.

use arbiter::platform::Finding;
use arbiter::platform::discord::{Discord, DiscordError, check};
use arbiter::service::{Clock, Platform};
use game::time::{Period, Time};
use secrecy::SecretString;

use super::bench::{Bench, token};
use super::fake::{BOT, Kind, Trouble, permission};

/// The findings that aren't fine.
async fn complaints(bench: &Bench) -> Vec<String> {
    let words = |finding| match finding {
        Finding::Fine(_) => None,
        Finding::Advice(words) => Some(format!("advice: {words}")),
        Finding::Broken(words) => Some(format!("broken: {words}")),
    };
    check(&bench.config(), token()).await.into_iter().filter_map(words).collect()
}

#[tokio::test]
async fn a_bad_token_is_an_error_with_its_mend() {
    let bench = Bench::new().await;
    for wrong in ["wrong-token", "two\nlines"] {
        let token = SecretString::from(wrong);
        let outcome = Discord::connect(&bench.config(), token.clone(), bench.clock.clone()).await;
        assert_eq!(outcome.err(), Some(DiscordError::BadToken));
        let findings = check(&bench.config(), token).await;
        assert!(matches!(&findings[..], [Finding::Broken(words)] if words.contains("Reset Token")));
    }
}

#[tokio::test]
async fn signing_in_outlasts_a_server_error() {
    let bench = Bench::new().await;
    bench.fake.world().faults.once("GET /users/@me", Trouble::Status(503));
    assert_eq!(bench.connect().await.profile().me.0, BOT.to_string());
}

#[tokio::test]
async fn a_proxy_may_be_named_with_its_path_and_may_lack_a_route() {
    let bench = Bench::new().await;
    let mut config = bench.config();
    config.api_url = format!("{}/api/v10/", bench.fake.url()).parse().ok();
    bench.fake.world().faults.once("GET /oauth2/applications/@me", Trouble::Status(404));
    let discord = Discord::connect(&config, token(), bench.clock.clone()).await.unwrap();
    assert_eq!(discord.profile().me.0, BOT.to_string());
}

#[tokio::test]
async fn a_wrong_clock_is_set_by_discords() {
    let (bench, clock) = (Bench::new().await, Clock::running());
    clock.set(Time::MIN);
    // An answer that is slow in coming sets no clock, so allow a few.
    for _ in 0..3 {
        Discord::connect(&bench.config(), token(), clock.clone()).await.unwrap();
    }
    assert!((Period::ZERO..Period::hours(1)).contains(&(clock.now() - bench.clock.now())));
}

#[tokio::test]
async fn a_sound_set_up_has_nothing_to_mend() {
    let mut bench = Bench::new().await;
    let role = bench.fake.world().add_role(bench.server, 0, "referee");
    bench.settings = format!("moderator_roles = [{role}]\n");
    bench.configure_channel("games_channel", Kind::Forum);
    bench.configure_channel("moderators_channel", Kind::Text);
    assert_eq!(complaints(&bench).await, [""; 0]);
}

#[tokio::test]
async fn each_flaw_is_found_with_its_mend() {
    let mut bench = Bench::new().await;
    bench.settings = "moderator_roles = [5]\nservers.6.games_channel = 7\n".to_owned();
    let games = bench.configure_channel("games_channel", Kind::Text);
    bench.configure_channel("moderators_channel", Kind::Forum);
    {
        let mut world = bench.fake.world();
        world.message_content = false;
        world.channel(games).denied = permission::ATTACH;
        let other = world.add_server("neighbour");
        let other = world.servers.get_mut(&other).unwrap();
        other.roles.insert(other.bot_role, permission::INVITED - permission::HISTORY);
    }
    let expected = [
        ["advice: Message Content is off", "Bot page"],
        ["broken: The config names the server 6", "permissions=309237763072"],
        ["broken: In the games_channel", "lacks Attach Files"],
        ["broken: The bot can't use the moderators_channel", "Choose a text channel"],
        ["broken: On the server", "lacks Read Message History"],
        ["broken: The moderator role 5", "Copy its id again"],
    ];
    let found = complaints(&bench).await;
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (words, [start, mend]) in found.iter().zip(expected) {
        assert!(words.starts_with(start) && words.contains(mend), "{words}");
    }
}
