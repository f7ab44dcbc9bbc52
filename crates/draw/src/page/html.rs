//! Joins the page's sources into one file, so that building needs no JavaScript tools.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::Page;

macro_rules! sources {
    ($($name:literal),+ $(,)?) => { [$(include_str!(concat!("../../web/src/", $name))),+] };
}

/// Each module comes after those that it imports.
const MODULES: &[&str] = &sources![
    "problem.js",
    "points.js",
    "colours.js",
    "rules.js",
    "game.js",
    "repetition.js",
    "bits.js",
    "link.js",
    "record.js",
    "tree.js",
    "chat.js",
    "words.js",
    "counting.js",
    "desk.js",
    "looking.js",
    "planning.js",
    "marking.js",
    "orders.js",
    "touching.js",
    "trying.js",
    "typed.js",
    "scene.js",
    "figures.js",
    "picture.js",
    "dom.js",
    "taps.js",
    "closeup.js",
    "board.js",
    "layout.js",
    "seats.js",
    "variations.js",
    "livepanel.js",
    "panels.js",
    "storage.js",
    "memory.js",
    "view.js",
    "sharing.js",
    "opening.js",
    "connection.js",
    "news.js",
    "live.js",
    "keyboard.js",
    "main.js",
];

/// All of the page that is the same in every copy.
struct Template {
    /// The HTML before and after the [`Page`], which goes between them as JSON.
    before: String,
    after: String,
    policy: String,
}

static TEMPLATE: LazyLock<Template> = LazyLock::new(|| {
    let [html, style] = sources!["index.html", "style.css"];
    let (html, style) = (joined(html.lines()), joined(style.lines()));
    let script = joined(MODULES.iter().flat_map(|module| statements(module)));
    let policy = format!(
        "default-src 'none'; script-src {}; style-src {}; img-src data:; base-uri 'none'; \
         form-action 'none'; require-trusted-types-for 'script'",
        policy_hash(&script),
        policy_hash(&style)
    );
    let html = html.replace("<!-- style -->", &format!("<style>{style}</style>"));
    let (before, after) = html.split_once("<!-- scripts -->").expect("index.html has the mark");
    Template {
        before: format!(r#"{before}<script type="application/json" id="given">"#),
        after: format!(r#"</script><script type="module">{script}</script>{after}"#),
        policy,
    }
});

impl Page {
    pub fn html(&self) -> String {
        let given = serde_json::to_string(self).expect("a page is only strings");
        let before = TEMPLATE.before.replace("{policy}", &self.policy());
        // `<` is escaped, so that no value can close the script element.
        format!("{before}{}{}", given.replace('<', "\\u003c"), TEMPLATE.after)
    }

    /// The content security policy, which the HTML also holds.
    pub fn policy(&self) -> String {
        format!("{}{}", TEMPLATE.policy, if self.live { "; connect-src 'self'" } else { "" })
    }
}

/// A module's lines without its imports and exports. All modules then share one scope.
fn statements(module: &str) -> impl Iterator<Item = &str> {
    let mut is_in_import = false;
    module.lines().filter_map(move |line| {
        let is_import = is_in_import || line.starts_with("import ");
        is_in_import = is_import && !line.ends_with(';');
        let imports_types = line.starts_with("/** @import ") && line.ends_with("*/");
        (!is_import && !imports_types).then(|| line.strip_prefix("export ").unwrap_or(line))
    })
}

/// Joins lines with `\n`, since a browser turns every line end into that before it checks a hash.
fn joined<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// How a content security policy names a script or a style sheet.
pub fn policy_hash(source: &str) -> String {
    format!("'sha256-{}'", STANDARD.encode(Sha256::digest(source)))
}
