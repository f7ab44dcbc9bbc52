//! One platform's trouble is its own.

use super::Host;
use crate::discourse::assert_has;

async fn on_both() -> Host {
    let host = Host::on_discord().await;
    host.add_forum().await;
    host.add_to_config("poll = '1s'\nrequests_per_minute = 200\n");
    host
}

#[tokio::test]
async fn discord_goes_on_when_the_forums_key_is_revoked() {
    for is_revoked_at_the_start in [true, false] {
        let host = on_both().await;
        host.forum.lock().keys_revoked = is_revoked_at_the_start;
        let _program = host.start().await;
        if !is_revoked_at_the_start {
            host.until_logged("polling Discourse").await;
            host.forum.lock().keys_revoked = true;
        }
        host.until_logged("refused the key").await;
        host.begin_game().await;

        let (status, health) = host.get("/health").await;
        assert!(status == 503 && health.starts_with("discourse: "), "{health}");
        assert_has(&health, "refused the key");
        let metrics = host.get("/metrics").await.1;
        assert_has(&metrics, "up{platform=\"discord\"} 1\narbiter_up{platform=\"discourse\"} 0\n");
        assert_eq!(host.discord.fake.world().gateway.identified.len(), 1);
    }
}

#[tokio::test]
async fn the_forum_goes_on_without_discord_and_the_program_ends_with_the_last_platform() {
    let host = on_both().await;
    host.discord.fake.world().gateway.refuses_token = true;
    let mut program = host.start().await;
    host.until_logged("discord has stopped: Discord doesn't accept the token").await;
    let polls =
        || host.forum.lock().requests.iter().filter(|it| it.line == "GET /posts.json").count();
    let before = polls();
    host.discord.fake.until("the forum is polled again", |_| polls() > before).await;

    host.forum.lock().keys_revoked = true;
    assert!(!program.wait().await.unwrap().success());
    assert_has(host.read("log").split("arbiter: ").last().unwrap(), "refused the key");
}
