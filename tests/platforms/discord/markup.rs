//! A text as Discord's markdown.

use arbiter::platform::discord::Markup;
use arbiter::service::Directory;
use talk::wording::{Span, Text};

use super::bench::plain;

fn markdown(spans: Vec<Span>) -> String {
    let markup = Markup {
        stones: &Default::default(),
        directory: &Directory::default(),
        bang_commands: false,
    };
    markup.markdown(&Text(spans)).replace('\u{200b}', "·")
}

#[test]
fn quoted_words_can_not_ping_link_or_format() {
    let cases = [
        ("@everyone <@1> <#2>", r"@·everyone \<·@·1\> \<·#2\>"),
        ("[a](https://b.c) discord.gg/d", r"\[a\](https:·//b.·c) discord.·gg/d"),
        (r"**a** ||b|| `c` ~d_ \", r"\*\*a\*\* \|\|b\|\| \`c\` \~d\_ \\"),
        ("# big\n> quote", r"\# big \> quote"),
        ("-# small", r"\-# small"),
        ("12. item", r"12\. item"),
        ("Away until 20:00, komi 6.5 (black-red).", "Away until 20:00, komi 6.5 (black-red)."),
    ];
    for (words, shown) in cases {
        assert_eq!(markdown(vec![Span::Quoted(words.into())]), shown);
    }
}

#[test]
fn a_block_gets_lines_of_its_own() {
    let spans = vec![plain("Before"), Span::Block("a\nb\n".into()), plain("after")];
    assert_eq!(markdown(spans), "Before\n```\na\nb\n```\nafter");
}

#[test]
fn a_typed_command_is_shown_as_a_slash_command() {
    let shown = |line: &str| markdown(vec![Span::Command { line: line.into(), public: true }]);
    assert_eq!(shown("sub D4"), "`/sub D4`");
    assert_eq!(shown("#12 join black"), "`/join seat:black game:12`");
    assert_eq!(shown("D4"), "`/move D4`");
}
