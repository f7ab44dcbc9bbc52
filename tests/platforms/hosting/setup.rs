//! `arbiter setup` with flags.

use super::{Host, finish};
use crate::discord::fake::{BOT as BOT_ID, TOKEN};
use crate::discourse::assert_has;
use crate::discourse::fake::{ADMIN_KEY, BOT, USER_KEY};

#[tokio::test]
async fn from_nothing_to_a_game_on_discord() {
    let host = Host::new().await;
    host.run("run", "").await.failed_with("arbiter setup");
    host.discord.fake.world().message_content = false;
    let mut setup = host.command("setup --token-file - --message-content yes");
    setup.args(["--host-name", "<b>Ann</b> *&*", "--host-contact", "ann@example.com"]);
    setup.args(["--board-url", "example.com/go/"]);
    assert_has(
        &finish(&mut setup, &format!(" {TOKEN}\r\n")).await.passed(),
        "permissions=309237763072",
    );
    assert!(host.discord.fake.world().message_content);

    let files = host.files_in("");
    assert!(files.keys().eq([
        "config.toml",
        "secrets.env",
        "site/index.html",
        "site/privacy.html"
    ]));
    assert!(files.keys().all(|name| host.read(name).contains(TOKEN) == (name == "secrets.env")));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&host.path("secrets.env").metadata().unwrap()),
        0o100600
    );
    assert_has(&host.read("site/index.html"), &format!("https://discord.com/users/{BOT_ID}"));
    let notice = host.read("site/privacy.html");
    for words in ["&lt;b&gt;Ann&lt;/b&gt; *&amp;*", "ann@example.com", "for up to 7 days"] {
        assert_has(&notice, words);
    }
    assert_eq!(
        Vec::from_iter(notice.matches("<code>")).len(),
        2,
        "only `signout` and `forget me` are code"
    );

    let _program = host.start().await;
    host.begin_game().await;
    host.until_posted("https://example.com/go/#").await;
    let (status, served) = host.get("/privacy").await;
    assert!(status == 200 && notice.starts_with(&served));
}

#[tokio::test]
async fn a_wrong_answer_names_its_flag_and_writes_nothing() {
    let host = Host::new().await;
    let (before, url) = (host.files_in(""), &host.forum.url);
    for (flags, words) in [
        (String::new(), "--platform"),
        ("--platform discord".into(), "--token-file"),
        ("--token-file -".into(), "doesn't accept that token"),
        (format!("--token-file {TOKEN}"), "takes a file's name"),
        ("--platform forum".into(), "give --url"),
        ("--url ftp://example.com --username a".into(), "--url: a forum's address"),
        (format!("--url {url}"), "give --username"),
        (format!("--url {url} --username {BOT}"), "--login, --key-file"),
        (format!("--url {url} --username {BOT} --key-file -"), "refused the key"),
        (format!("--url {url} --username {BOT} --login"), "not all of the forum's text"),
    ] {
        host.run(&format!("setup {flags}"), "wrong").await.failed_with(words);
        assert!(host.files_in("") == before, "{flags}");
    }
    let others = format!("setup --url {url} --username mod --key-file -");
    host.run(&others, USER_KEY).await.failed_with("the key is @arbiter's");
    assert_eq!(host.forum.lock().mail_for_messages, 0, "a person's own account was changed");
}

#[tokio::test]
async fn running_it_again_changes_only_what_is_asked() {
    let host = Host::on_discord().await;
    let by_hand =
        "\n# Ours\n[host]\nname = 'Ann' # the founder\ncontact = 'ann'\n[backups]\nkeep = 30\n";
    host.write("config.toml", (host.read("config.toml") + by_hand).replace('\n', "\r\n"));
    host.write("secrets.env", host.read("secrets.env") + "# Mine\n");
    host.run("setup", "").await.passed();
    assert_has(&host.read("site/privacy.html"), "for up to 30 days");

    let before = host.files_in("");
    for flags in ["", "--platform discord", "--host-name Ann"] {
        host.run(&format!("setup {flags}"), "").await.passed();
        assert!(host.files_in("") == before, "{flags}");
    }
    let (config, secrets) = (host.read("config.toml"), host.read("secrets.env"));
    host.run("setup --host-name Bob", "").await.passed();
    assert_eq!(host.read("config.toml"), config.replace("'Ann'", "\"Bob\""));

    host.write("site/index.html", "My own page");
    host.add_forum().await;
    assert_eq!(host.read("site/index.html"), "My own page");
    assert_eq!(host.read("secrets.env"), format!("{secrets}DISCOURSE_API_KEY='{ADMIN_KEY}'\n"));
    host.run("setup --key-file -", USER_KEY).await.passed();
    assert_eq!(host.read("secrets.env"), format!("{secrets}DISCOURSE_USER_API_KEY='{USER_KEY}'\n"));
}

#[tokio::test]
async fn a_forums_key_is_never_sent_to_another_forum() {
    let (host, other) = (Host::new().await, Host::new().await);
    host.add_forum().await;
    let moving = format!("setup --url {}", other.forum.url);
    host.run(&moving, "").await.failed_with("needs a key");
    host.run("local --db arbiter.db", "").await.passed();
    host.run(&format!("{moving} --key-file -"), USER_KEY).await.failed_with("--same-forum");
    assert!(other.forum.lock().requests.is_empty());
    host.run(&format!("{moving} --key-file - --same-forum"), USER_KEY).await.passed();
}

#[tokio::test]
async fn an_answer_that_fails_its_test_replaces_nothing() {
    let host = Host::new().await;
    host.add_forum().await;
    let before = host.files_in("");
    host.run("setup --category 999", "").await.failed_with("can't see category 999");
    host.run("setup --category 9", "").await.failed_with("may not open topics");
    host.run("setup --key-file -", "wrong").await.failed_with("refused the key");
    assert!(host.files_in("") == before);
}

#[tokio::test]
async fn a_token_in_the_environment_is_not_saved_for_a_change_of_name() {
    let host = Host::new().await;
    finish(host.command("setup --host-name Ann").env("DISCORD_TOKEN", TOKEN), "").await.passed();
    assert!(host.read("site/privacy.html").contains("Ann") && !host.path("secrets.env").exists());
}

#[tokio::test]
async fn it_sets_the_forum_accounts_preferences_or_names_each() {
    for may_change in [true, false] {
        let host = Host::new().await;
        {
            let mut forum = host.forum.lock();
            (forum.key_may_change_preferences, forum.takes_chat) = (may_change, Some(true));
            forum.member_named(BOT).refuses_messages = true;
        }
        let url = &host.forum.url;
        let flags = format!("--category {url}/c/2024/games/7/l/latest?page=2 --moderators @mod,");
        let command =
            format!("setup --url {url}/t/hello/1?u=ann --username @{BOT} --key-file - {flags}");
        let ran = host.run(&command, USER_KEY).await;
        for page in ["emails", "chat", "users"] {
            assert_eq!(
                ran.printed.contains(&format!("/preferences/{page}")),
                !may_change,
                "{ran:?}"
            );
        }
        let mut forum = host.forum.lock();
        let is_set = forum.mail_for_messages == 2 && !forum.member_named(BOT).refuses_messages;
        assert_eq!([ran.ok, is_set, forum.takes_chat == Some(false)], [may_change; 3]);
        assert_has(&host.read("config.toml"), "category = 7\nmoderators = [\"mod\"]\n");
    }
}

#[tokio::test]
async fn the_secrets_are_found_beside_the_config_and_the_environment_wins() {
    let host = Host::new().await;
    std::fs::create_dir(host.path("etc")).unwrap();
    std::fs::rename(host.path("config.toml"), host.path("etc/go.toml")).unwrap();
    finish(host.command("setup --config etc/go.toml").env("DISCORD_TOKEN", TOKEN), "")
        .await
        .passed();
    let check = || host.command("check --config etc/go.toml");
    assert_has(&finish(&mut check(), "").await.passed(), "Discord accepts the token");
    finish(check().env("DISCORD_TOKEN", "other"), "").await.failed_with("doesn't accept the token");

    let host = Host::new().await;
    host.add_forum().await;
    let checked = finish(host.command("check").env("DISCOURSE_USER_API_KEY", USER_KEY), "").await;
    assert_has(&checked.passed(), "with 2880 requests a day");
}

#[tokio::test]
async fn the_secrets_file_is_read_as_people_save_it_and_never_quoted() {
    let host = Host::new().await;
    let utf16 = format!("\u{feff}DISCORD_TOKEN={TOKEN}\r\n");
    for saved in [
        format!("\u{feff}# Mine\r\n  \r\nexport DISCORD_TOKEN = \"{TOKEN}\" # new\r\n")
            .into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        host.write("secrets.env", saved);
        assert_has(&host.run("check", "").await.passed(), "Discord accepts the token");
    }
    for (saved, words) in [
        (format!("\n{TOKEN}"), "secrets.env, line 2: write it as NAME='value'"),
        ("ARBITER_KEY=abc$def".into(), "line 1: write it as NAME='value'"),
        (format!("DISCORD_TOKN={TOKEN}"), "line 1: the name must be one of DISCORD_TOKEN"),
        (
            format!("DISCORD_TOKEN=old\nDISCORD_TOKEN={TOKEN}"),
            "line 2: DISCORD_TOKEN is set a second",
        ),
    ] {
        host.write("secrets.env", saved);
        host.run("run", "").await.failed_with(words);
    }
}
