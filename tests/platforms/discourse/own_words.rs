//! What is left of a post once quotes, code, padding and signatures are gone.

use arbiter::platform::discourse::text::{OwnWords, mentions, signature};
use talk::command::{Command, parse};
use talk::identity::UserId;

fn words(raw: &str) -> String {
    OwnWords::of(raw).text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn only_the_authors_own_words_are_left() {
    for raw in [
        "[quote=\"ann, post:3, topic:9\"]\nD4 please\n[/quote]\n\nE5 please",
        "[quote]\n[QUOTE=bob]\nC3\n[/quote]\nD4\n[/quote]\nE5 please",
        "E5 please\n[quote]\nD4, in a quote that is never closed",
        "<blockquote>D4</blockquote>E5 please",
        "> D4\n> > C3\n\nE5 please",
        "> They said\nD4\n\nE5 please",
        "- > They said\n  D4\n\nE5 please",
        "> They said<br><br>D4\n\nE5 please",
        "> They said\n[quote]\nD4\n[/quote]\nE5 please",
        "E5 please\n````\n```\nD4\n````",
        "E5 please\n~~~\n```\nD4\n~~~",
        "E5 please\n\n<code>\nC3\n</code>\n```\nD4\n```",
        "**E5** _please_",
        "&#69;5 please",
        "E5 please\n--\nAnn, Flat B2",
        "E5 please\n\n-----Original Message-----\nD4",
        "E5 please\n________\nD4",
        "E5 please [date=2027-01-03 time=20:00:00] [url=https://example.com/D4][/url]",
        "E5 please <aaaaaaaa D4> <!-- C3\nB2 -->",
        "E<padding>5&nbsp;please\u{200b}\u{200b}",
        "<b>E5</b><br>please",
        "[spoiler]E5[/spoiler] please",
        "[details=\"my old move\"]\nA3\n[/details]\nE5 please",
        "E5 please <div hidden>C8</div><span style='display: none'>C9</span>",
        "E5 please\n[code]\n!leave\n[/code]",
        "E5 please\n<pre><code>\n!leave\n</code></pre>",
        "E5 please\n<code>!leave</code>",
        "E5 please\n```\n<code>\n```\n> <code>D4</code>",
        "E5 please\n\n    !resign\n\n\t!leave\n    !tie\n",
        "<pre><code>E5 please</code></pre>",
        "    E5 please",
        "~~D4~~ <s>C3</s> E5 please",
        "E5 please :b1: :+1:t2::smile:",
        "E5 please ![D4|90x90](upload://a1.png) https://example.com/C3",
        "E5 please [D4.txt|attachment](upload://a1.txt) (1.2 KB)",
        "[E5](https://example.com/D4) please",
        "E5 please\n```\nD4\n```",
        "```text\nE5 please\n```",
        "`E5 please`",
        "E5 please\r\n\r\n-- \r\nAnn, Flat B2",
        "E5 please\n\nSent from my Galaxy S10",
        "E5 please\n\nGet Outlook for iOS\nB4",
        "E5 please\n\nOn Friday, A1 Arbiter wrote:\n> Your move is D4",
        "E5 please\n\n<details class='elided'>\n<summary>&#183;</summary>\nD4\n</details>",
    ] {
        assert_eq!(words(raw), "E5 please", "{raw:?}");
    }
}

#[test]
fn commands_keep_their_punctuation() {
    for raw in [
        "!new 9x9 at=20:00 colours=red,blue",
        "black-red: D4",
        "#12 Red | Black",
        "[i play D4]",
        "1 < 2 and 3 > 2",
    ] {
        assert_eq!(words(raw), raw);
    }
    assert_eq!(words(r"\#12 black\_red"), "#12 black_red");
}

#[test]
fn a_mention_by_id_cannot_be_typed() {
    assert!(!words("<@1> <\u{200b}@1> \\<\\@1>").contains("<@"));
}

#[test]
fn a_record_is_attached_or_pasted_but_not_quoted() {
    let sources =
        |raw| OwnWords::of(raw).attachments.into_iter().map(|a| a.source).collect::<Vec<_>>();
    assert_eq!(sources("!new [g.json|attachment](upload://a1.json)"), ["upload://a1.json"]);
    assert_eq!(sources("!new\n```json\n{\"version\": 1}\n```"), ["{\"version\": 1}"]);
    assert_eq!(sources("!new\n[details=g]\n[code]{}[/code]\n[/details]"), ["{}"]);
    assert!(sources("> ```\n> {}\n> ```\n\n> [code]{}[/code]\n\n!new").is_empty());
    assert!(sources("[quote]\n```\n{}\n```\n[/quote]\n!new").is_empty());
}

/// Each is as long as a forum allows, and makes a careless scanner look far ahead many times.
#[test]
fn the_longest_awkward_posts_keep_their_move() {
    for unit in
        ["[quote=", "<a ", "<", "[", "![", "[a](", "> ", "- ", "*a ", "`a``", "~~a ", ":a", "<i>"]
    {
        let raw = format!("E5\n\n{}", unit.repeat(32_000 / unit.len()));
        assert!(words(&raw).starts_with("E5"), "{unit:?}");
    }
}

proptest::proptest! {
    #[test]
    fn a_quoted_line_gives_no_move(line in r"(\[/?(b|code|spoiler)\]|</?(s|br|p|code)>|[>`~*\[\]! 李]|D4)*") {
        let own = words(&format!("E5\n\n> {line}"));
        proptest::prop_assert_eq!(own, "E5");
    }

    #[test]
    fn nothing_in_a_quote_gets_out(inner in r"(\[quote\]é\[/quote\]|</?s>|\[b\]|[<>`~\n 李]|D4)*") {
        proptest::prop_assert_eq!(words(&format!("E5\n[quote]\n{inner}\n[/quote]")), "E5");
    }
}

fn understood(letter: &str) -> Option<Command> {
    let me = UserId("me".into());
    parse(&signature::without_closing(letter, &me), &me).command.ok()
}

#[test]
fn greetings_and_signatures_change_nothing() {
    for (letter, meant) in [
        ("D4 please\n\nRegards,\nAnn\nFlat B2", "D4"),
        ("D4 please\n\nCheers, Ann Lee\nFlat B2", "D4"),
        ("D4 thank you\n李建澔2\nRoom B2", "D4"),
        ("Thanks!\n\nD4", "D4"),
        ("Thanks\npass", "pass"),
        ("Hi,\n\nwithdraw please\n\nThanks,\nAnn", "withdraw"),
        ("Hi arbiter,\n\nnew 9x9\nplayers=4\n\nThanks", "new 9x9 players=4"),
        ("join\nblack", "join black"),
    ] {
        assert_eq!(understood(letter), understood(meant), "{letter:?}");
        assert!(understood(meant).is_some());
    }
}

#[test]
fn a_remark_above_a_move_is_no_name() {
    for remark in ["Hmm...", "Tengen!", "Hello", "My move"] {
        let letter = format!("Thanks for the reminder!\n\n{remark}\n\nC2");
        assert!(understood(&letter).is_some(), "{letter:?}");
    }
}

#[test]
fn neither_a_signature_nor_a_move_that_was_taken_back_is_played() {
    for letter in [
        "Thanks, got it.\n\nCheers\nAnn\nG4",
        "Got it, see you.\n\nAnn\nB2",
        "thank you very much\n\nann lee\nB5",
        "Thanks\nAnn\nB6\n<@~annlee> on OGS",
        "D5 thank you\n\nHmm\nE5",
        "D6 thank you\nNope\nE5",
        "D7 thank you\n\nDisregard",
        "D4 thank you\n\nAnn\n\nPS: sorry, make that E5",
        "D8 thanks\n\nRegards,\nAnn\n\nEDIT: no, E5",
    ] {
        assert_eq!(understood(letter), None, "{letter:?}");
    }
}

#[test]
fn a_mention_ends_where_a_username_must_and_there_are_none_in_code_or_addresses() {
    for (text, rewritten) in [
        ("@ann, (@李建澔2) and @j.r_r-t. @ @@", "<ann>, (<李建澔2>) and <j.r_r-t>. @ @@"),
        (
            "`@arbiter resign`, ann@example.com, it`s @bob",
            "`@arbiter resign`, ann@example.com, it`s <bob>",
        ),
        ("@ann @annie, @ann", "<ann> <annie>, <ann>"),
    ] {
        assert_eq!(mentions::replace(text, |name| format!("<{name}>")), rewritten);
    }
}
