//! The board page's file and links. What they do in a browser is tested in `crates/draw/web/tests`.

use std::io::Write;

use arbiter::config::Config;
use arbiter::store::Store;
use draw::page::Page;

use crate::program::Folder;
use crate::script::{FOUR, Session, game};

const PUBLISHED: &str = "board_url = 'https://example.com/go/board.html'";

async fn published(script: &str) -> Session {
    Session::on(Store::in_memory().await.unwrap(), PUBLISHED).await.and(script).await
}

fn links(session: &Session) -> Vec<&str> {
    let words = session.heard.iter().flat_map(|said| said.text.split_whitespace());
    words.filter(|word| word.starts_with("https://")).collect()
}

#[tokio::test]
async fn each_rounds_post_links_to_a_published_page() {
    published(&format!(
        "
        mod: !new 5x5 {FOUR}
        < #table started: Game 1 on the clickable board: https://example.com/go/board.html#1.
        < ...
        ann> C3
        < @ann accepted: -https
        wait 48h
        < #table round: board.html#1.
        < ...
        eve: !page
        < #table info: try variations | board.html#1.
        ann> page
        < @ann info: board.html#1.
        mod: !undo
        < #table started: board.html#1.
        < ...
        "
    ))
    .await;
}

#[tokio::test]
async fn each_post_that_stops_play_or_changes_the_marks_has_a_link() {
    let fractional = "
        mod: !new 5x5 black @ann white @cy
        ann> C3\ncy> A1\nwait 48h\nann> pass\ncy> pass\nwait 48h
        < ...
        < #table repetition: board.html#1.
        ann: !dead A1
        < #table counting: board.html#1.
        cy: !alive A1
        < #table counting: board.html#1.
        ann: !dead suggest
        < #table counting: board.html#1.
        ann: !accept
        < #table vote: -https
        cy: !accept
        < ...
        < #table game_over: board.html#1.
        < #table record: -board.html";
    published(fractional).await;
    let turns = "mod: !new 5x5 rules=classic black @ann white @cy\nann> pass\ncy> pass";
    published(&format!("{turns}\n< ...\n< #table counting: board.html#1.")).await;
}

#[tokio::test]
async fn a_substitutes_locked_move_has_a_link_as_no_earlier_one_shows_it() {
    let script = "
        mod: !new 5x5 black @ann @bob white @cy @dee
        dee: !leave
        < ...
        < #table seat: -board.html
        cy: !sub white-green B1
        < #table seat: -board.html
        < #table accepted: board.html#1.";
    published(script).await;
}

#[tokio::test]
async fn try_has_a_substitutes_locked_move_as_the_page_does() {
    let script = "
        dee: !leave
        cy: !sub white-green B1
        ann: !try black-red B1
        < #table info: black-white-red-green
        ann: !try white-green C3
        < #table refused: locked B1 for white-green";
    game("", script).await;
}

#[tokio::test]
async fn with_no_address_posts_are_as_before_and_page_says_what_the_host_must_do() {
    let script = "
        ann> C3
        wait 48h
        ann: !page
        < #table info: `arbiter page board.html` | `board_url`
        ";
    let session = game("", script).await;
    assert_eq!(session.heard.iter().filter(|said| said.text.contains("clickable")).count(), 1);
}

#[tokio::test]
async fn a_link_is_the_same_whatever_moves_are_pending() {
    let session = published(&format!(
        "
        mod: !new 5x5 {FOUR}
        ann> C3
        ann> page
        cy> D4
        bob> maybe B2?
        < @bob refused
        eve: !page
        "
    ))
    .await;
    let links = links(&session);
    assert_eq!(links, [links[0]; 3]);
}

#[test]
fn the_page_is_small_and_names_the_hosts_forum() {
    let folder = Folder::new();
    let forum = "[discourse]\nurl = 'https://forum.example.com/go/'\nusername = 'gö_bot'";
    folder.write("config.toml", format!("{PUBLISHED}\n{forum}"));
    folder.run("page board.html", "");
    let html = String::from_utf8(folder.read("board.html")).unwrap();
    assert!(html.contains(r#""@gö_bot","address":"https://forum.example.com/go/my/messages""#));
    assert!(html.contains(r#""address":"https://example.com/go/board.html""#));

    let mut compressed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    compressed.write_all(html.as_bytes()).unwrap();
    assert!(compressed.finish().unwrap().len() <= 75_000);
    assert!(folder.error("page config.toml").contains("isn't an .html file"));
    assert!(folder.read("config.toml").starts_with(b"board_url"));
    assert!(folder.error("page no/board.html").contains("Check that its folder exists"));
}

#[test]
fn nothing_that_is_written_into_the_page_can_end_its_element() {
    let page = Page { address: Some("</script><!--".to_owned()), ..Page::default() };
    let scripts = |html: String| html.matches("</script").count() + html.matches("<!--").count();
    assert_eq!([scripts(page.html()), scripts(Page::default().html())], [2, 2]);
}

#[test]
fn a_wrong_board_url_is_told_with_its_line() {
    let long = format!("https://example.com/{}", "x".repeat(200));
    for (url, cause) in [
        ("example.com/board.html", "written like https://"),
        ("javascript:alert(1)", "written like https://"),
        ("https://example.com/#board", "can't have a #"),
        ("https://ann:secret@example.com/", "posted in public"),
        (&long, "up to 200 characters"),
    ] {
        let error = Config::parse(&format!("\nboard_url = '{url}'")).unwrap_err();
        assert!(error.line == 2 && error.cause.contains(cause), "{url}: {error}");
    }
    let odd = Config::parse("board_url = ' https://example.com/a <b>.html '").unwrap();
    assert_eq!(odd.board_url.unwrap().as_str(), "https://example.com/a%20%3Cb%3E.html");
}
