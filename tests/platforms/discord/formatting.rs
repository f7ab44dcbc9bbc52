//! How a post looks, and that it is one message whatever its length.

use arbiter::service::{Outbound, Platform};
use game::{GameId, PersonId, Room};
use talk::wording::{Button, Lane, Span, Text, Tone};

use super::bench::{Bench, channel_id, picture, plain, post};
use super::fake::Message;

const ANN: PersonId = PersonId(1);
const BOB: PersonId = PersonId(2);

fn saying(bench: &Bench, spans: Vec<Span>) -> Outbound {
    let mut post = Outbound { text: Text(spans), ..post(bench.to_general(), "") };
    post.directory.people = [(ANN, bench.user("ann")), (BOB, bench.user("bob"))].into();
    post.directory.threads.insert(Lane::Room(GameId(1), Room::Main), channel_id(77));
    post
}

async fn shown(bench: &Bench, post: &Outbound) -> Message {
    bench.connect().await.send(post).await.unwrap();
    let [message] = bench.fake.world().posts().try_into().expect("exactly one message");
    message
}

fn numbered_lines(count: usize) -> String {
    (0..count).map(|line| format!("Line {line:03} of a text that goes on and on, 🙂.\n")).collect()
}

#[tokio::test]
async fn each_span_takes_its_native_form_and_only_a_ping_notifies() {
    let bench = Bench::new().await;
    let seat = |name: &str, span: Span| (name.parse().unwrap(), Text::from(span));
    let spans = vec![
        Span::Bold("Round 2".into()),
        plain(" in "),
        Span::Thread(GameId(1), Room::Main),
        plain(" ends "),
        Span::Deadline(bench.clock.now()),
        Span::Seats(vec![
            seat("black-red", Span::Ping(ANN)),
            seat("white-red", Span::Name(BOB)),
            seat("white-blue", Span::Name(PersonId(3))),
        ]),
        Span::Command { line: "sub D4".into(), public: true },
        plain(" or "),
        Span::Command { line: "pass".into(), public: false },
    ];
    let message = shown(&bench, &saying(&bench, spans)).await;
    let ann = bench.user("ann").id;
    let expected = [
        "**Round 2** in <#77> ends <t:1798761600:F> (<t:1798761600:R>)",
        &format!("⚫🔴 **black-red** <@{ann}>"),
        "⚪🔴 **white-red** bob",
        "⚪🔵 **white-blue** a former player",
        "`!sub D4` or `pass`",
    ];
    assert_eq!(message.text(), expected.join("\n"));
    assert_eq!(message.pinged, [bench.fake.world().user("ann")]);
}

#[tokio::test]
async fn a_quoted_mention_of_someone_who_may_be_pinged_is_no_mention() {
    let bench = Bench::new().await;
    let mention = format!("<@{}>", bench.user("ann").id);
    let spans = vec![Span::Ping(ANN), Span::quoted(&format!("{mention} @everyone"))];
    let text = shown(&bench, &saying(&bench, spans)).await.text();
    assert_eq!(text.matches(&mention[..mention.len() - 1]).count(), 1, "{text}");
    assert!(!text.contains("@everyone"), "{text}");
}

#[tokio::test]
async fn several_files_and_rows_of_buttons_arrive() {
    let bench = Bench::new().await;
    let button = |n: usize| Button {
        label: "Join ".repeat(n * 5),
        id: format!("b{n}"),
        tone: Tone::Grave,
        seat: None,
    };
    let post = Outbound {
        files: vec![picture("before.png"), picture("after.png")],
        buttons: (1..=7).map(button).collect(),
        ..post(bench.to_general(), "Look")
    };
    let message = shown(&bench, &post).await;
    let files: Vec<_> = message.files.iter().map(|file| (&*file.name, &*file.alt_text)).collect();
    assert_eq!(files, [("before.png", "An empty board"), ("after.png", "An empty board")]);
    assert_eq!(message.buttons.len(), 7);
}

#[tokio::test]
async fn a_long_text_runs_on_into_embeds_and_its_pings_stay_in_the_content() {
    let bench = Bench::new().await;
    let (lines, board) = (numbered_lines(120), ". . . . .\n".repeat(100));
    let spans = vec![plain(&lines), Span::Block(board.clone()), Span::Ping(BOB)];
    let message = shown(&bench, &saying(&bench, spans)).await;
    assert_eq!(message.embeds.len(), 2);
    assert!(lines.lines().all(|line| message.text().contains(line)));
    assert!(message.embeds[1].contains(&format!("```\n{board}```")));
    assert_eq!(message.pinged, [bench.fake.world().user("bob")]);
}

#[tokio::test]
async fn a_text_too_long_for_embeds_is_attached_whole() {
    for text in [numbered_lines(400), "One endless line. ".repeat(400)] {
        let bench = Bench::new().await;
        let message = shown(&bench, &saying(&bench, vec![plain(&text), Span::Ping(ANN)])).await;
        assert_eq!(message.files[0].bytes, format!("{text}ann").as_bytes());
        assert_eq!(message.pinged, [bench.fake.world().user("ann")]);
    }
}

#[tokio::test]
async fn the_plain_form_has_no_embed() {
    let bench = Bench::new().await;
    let long = saying(&bench, vec![plain(&numbered_lines(60))]);
    let post = Outbound { plain: true, ..long };
    let message = shown(&bench, &post).await;
    assert_eq!((message.embeds.len(), message.files.len()), (0, 1));
}
