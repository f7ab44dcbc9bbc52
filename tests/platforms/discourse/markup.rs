//! The arbiter's words in the forum's Markdown.

use arbiter::platform::discourse::text::markup::{Style, is_marked};
use arbiter::platform::discourse::text::padding::{private, public};
use arbiter::service::Directory;
use game::PersonId;
use talk::identity::{User, UserId};
use talk::wording::{Span, Text};

fn written(text: &Text, plain: bool) -> String {
    let user = |name: &str| User { id: UserId(name.into()), name: name.into(), bot: false };
    let people = (1..).map(PersonId).zip(["ann", "_bob_2", "cy.com", "dee"].map(user)).collect();
    let directory = &Directory { people, ..Directory::default() };
    let forum = &"http://localhost".parse().unwrap();
    Style { forum, me: "arbiter", directory, most_mentions: 2, plain }.write(text)
}

fn seats(names: &[&str]) -> Text {
    let row = |(seat, id): (&&str, i64)| (seat.parse().unwrap(), Span::Ping(PersonId(id)).into());
    let seats = Span::Seats(names.iter().zip(1..).map(row).collect());
    Text(vec![Span::Plain("Moves:\n".into()), seats, Span::Plain("\nDone.".into())])
}

#[test]
fn seats_make_a_table_with_mentions_up_to_the_cap() {
    assert_eq!(
        written(&seats(&["black-red", "black-blue", "white-red", "white-blue"]), false),
        "Moves:\n\n| | Black | White |\n|---|---|---|\n| **Red** | @ann | @cy.com |\n\
         | **Blue** | \\_bob\\_2 | dee |\n\nDone."
    );
}

#[test]
fn seats_that_would_leave_holes_make_a_list() {
    let list = written(&seats(&["black-red", "white-blue"]), false);
    assert_eq!(list, "Moves:\n\n- black-red: @ann\n- white-blue: @_bob_2\n\nDone.");
}

#[test]
fn a_users_words_cannot_format_link_or_mention() {
    let reason = Span::quoted("` @all [poll] <b>\nhttps://example.com");
    let text = Text(vec![Span::Name(PersonId(3)), Span::Plain(" said ".into()), reason]);
    assert_eq!(written(&text, false), "`cy.com` said `' @all [poll] <b> https://example.com`");
}

#[test]
fn a_date_is_local_unless_the_post_is_plain() {
    let date = Text::from(Span::Date("2027-01-03T20:00:00Z".parse().unwrap()));
    let local = r#"[date=2027-01-03 time=20:00:00 timezone="UTC" format="LLL"]"#;
    assert_eq!(written(&date, false), local);
    assert_eq!(written(&date, true), "2027-01-03 20:00 UTC");
}

#[test]
fn a_line_gets_the_least_padding_that_will_do() {
    assert_eq!(private("D4"), "D4 thank you");
    assert_eq!(private("pass"), "pass please");
    assert_eq!(private("reminders off"), "reminders off");
    assert_eq!(private("#123456 Q16"), "#123456 Q16 please");
    assert_eq!(public("accept", "arbiter"), "@arbiter accept please");
    assert_eq!(public("tie", "go"), "@go tie thank you very much");
}

#[test]
fn the_start_of_a_command_is_left_for_its_reader_to_finish() {
    assert_eq!(private("referee"), "referee");
    assert_eq!(public("dead", "arbiter"), "@arbiter dead");
    assert_eq!(private("#2"), "#2 thank you");
}

#[test]
fn only_the_last_mark_counts() {
    let raw = "Paused: `<!-- arbiter k-2 -->`\n\n<!-- arbiter k-1 -->\n\nEdited by staff";
    assert!(is_marked(raw, "k-1"));
    assert!(!is_marked(raw, "k-2") && !is_marked(raw, "k"));
}
