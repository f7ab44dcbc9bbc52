//! The privacy notice as a web page. Its words are those of the manual, with the blanks filled in.

use pulldown_cmark::{Event, Options, Parser};

use crate::config::Config;

const MANUAL: &str = include_str!("../../docs/privacy.md");
const START: &str = "<!-- The notice starts here. Its blanks are written as code. -->";

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Privacy notice</title>
<style>
:root { color-scheme: light dark }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 48rem; margin: auto; padding: 1rem; overflow-wrap: break-word }
table { border-collapse: collapse; width: 100%; table-layout: fixed; font-size: .9rem }
th, td { border-top: 1px solid gray; padding: .4rem .6rem .4rem 0; text-align: left; vertical-align: top }
</style>
<main>
<h1>Privacy notice</h1>
"#;

pub fn html(config: &Config) -> String {
    let (_, notice) = MANUAL.split_once(START).expect("the manual has the notice");
    let events = Parser::new_ext(notice, Options::ENABLE_TABLES).map(|event| match event {
        Event::Code(code) => {
            fill(&code, config).map_or(Event::Code(code), |it| Event::Text(it.into()))
        }
        other => other,
    });
    let mut page = HEAD.to_owned();
    pulldown_cmark::html::push_html(&mut page, events);
    page + "</main>\n</html>\n"
}

/// `None` if that is no blank.
fn fill(blank: &str, config: &Config) -> Option<String> {
    let or = |given: &str, otherwise: &str| match given.trim() {
        "" => otherwise.to_owned(),
        given => given.to_owned(),
    };
    Some(match blank {
        "the host's name" => or(&config.host.name, "the person who set it up"),
        "the host's contact" => or(&config.host.contact, "ask the moderators where you play"),
        "how long backups keep what is erased" => retention(config.backups.keep),
        _ => return None,
    })
}

fn retention(keep: usize) -> String {
    let time = match keep {
        0 => return "The bot makes no backups by itself.".to_owned(),
        1 => "a day".to_owned(),
        days => format!("{days} days"),
    };
    format!(
        "The bot's daily backups keep what was erased for up to {time}. That is longer only while \
         the bot is stopped, or can't make new backups."
    )
}
