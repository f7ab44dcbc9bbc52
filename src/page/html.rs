//! Joins the page's sources into one file, so that building needs no JavaScript tools.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ring::digest::{SHA256, digest};

use super::Page;

macro_rules! sources {
    ($($name:literal),+ $(,)?) => { [$(include_str!(concat!("../../page/src/", $name))),+] };
}

/// Each comes after those that it imports.
const MODULES: &[&str] = &sources![
    "problem.js",
    "points.js",
    "colours.js",
    "rules.js",
    "repetition.js",
    "game.js",
    "bits.js",
    "link.js",
    "sgf.js",
    "list.js",
    "record.js",
    "tree.js",
    "chat.js",
    "words.js",
    "desk.js",
    "trying.js",
    "typed.js",
    "scene.js",
    "figures.js",
    "picture.js",
    "dom.js",
    "closeup.js",
    "board.js",
    "panels.js",
    "memory.js",
    "view.js",
    "sharing.js",
    "opening.js",
    "keyboard.js",
    "main.js"
];

/// Code needs no line break after these, as long as each comment has a line to itself.
const PUNCTUATION: &[char] = &[';', ',', '{', '(', '['];

/// The page before and after what the host gives it.
static AROUND: LazyLock<(String, String)> = LazyLock::new(|| {
    let [html, style] = sources!["index.html", "style.css"];
    let (html, style) = (joined(html.lines(), &[]), joined(style.lines(), PUNCTUATION));
    let script: String = MODULES.iter().map(|it| joined(statements(it), PUNCTUATION)).collect();
    let policy = format!(
        "default-src 'none'; script-src {}; style-src {}; img-src data:; base-uri 'none'; \
         form-action 'none'; require-trusted-types-for 'script'",
        hash(&script),
        hash(&style)
    );
    let html = html
        .replace("{policy}", &policy)
        .replace("<!-- style -->", &format!("<style>{style}</style>"));
    let (before, after) = html.split_once("<!-- scripts -->").expect("index.html has the mark");
    (
        format!(r#"{before}<script type="application/json" id="given">"#),
        format!(r#"</script><script type="module">{script}</script>{after}"#),
    )
});

impl Page {
    pub fn html(&self) -> String {
        let given = serde_json::to_string(self).expect("a page is only strings");
        // No value may end its element.
        format!("{}{}{}", AROUND.0, given.replace('<', "\\u003c"), AROUND.1)
    }
}

/// A module's lines without its comments, imports and exports. All modules then share one scope.
///
/// It relies on the formatter's layout: each of these starts a line.
fn statements(module: &str) -> impl Iterator<Item = &str> {
    // What ends the import or the comment that is being left out.
    let mut until = None;
    module.lines().filter_map(move |line| {
        let code = line.trim();
        // A cast is a comment with code after it.
        let is_doc = code.starts_with("/**") && !code.contains("*/ ");
        let end = until.or(line.starts_with("import ").then_some(";")).or(is_doc.then_some("*/"));
        until = end.filter(|end| !code.ends_with(end));
        (end.is_none() && !code.starts_with("//"))
            .then(|| line.strip_prefix("export ").unwrap_or(line))
    })
}

/// With plain line ends, which is how a browser reads them before it checks a hash.
fn joined<'a>(lines: impl Iterator<Item = &'a str>, runs_on_after: &[char]) -> String {
    let lines = lines.map(str::trim).filter(|line| !line.is_empty());
    lines.flat_map(|line| [line, if line.ends_with(runs_on_after) { "" } else { "\n" }]).collect()
}

fn hash(source: &str) -> String {
    format!("'sha256-{}'", STANDARD.encode(digest(&SHA256, source.as_bytes())))
}
