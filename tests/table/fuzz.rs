//! Mutates good input at random, from fixed seeds. `FUZZ_RUNS` sets how many tries each parser gets.

use arbiter::config::Config;
use arbiter::platform::local::Line;
use fastrand::Rng;
use game::Action;
use game::record::Record;
use game::text::decode;
use rules::{Position, Size};
use talk::command::{self, COMMANDS, Command};
use talk::identity::UserId;

use crate::script::game;

const PIECES: &[&str] = &[
    " ",
    "\n",
    "\0",
    "#",
    "!",
    "-",
    "=",
    ",",
    ".",
    ":",
    "|",
    "?",
    "<@",
    ">",
    "<@me>",
    "<@",
    "```",
    "**",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    ";",
    "\"",
    "\\",
    "0",
    "1",
    "25",
    "255",
    "4294967296",
    "99999999999999999999",
    "-1",
    "1e999",
    "é",
    "İ",
    "Ｄ",
    "ﷺ",
    "🙂",
    "\u{202e}",
    "\u{feff}",
    "x",
    "d",
    "h",
    "y",
    "A1",
    "Z25",
    "pass",
    "black",
    "white-red",
    "then",
    "game",
    "round",
    "because",
    "null",
];

fn commands() -> Vec<String> {
    let written = [
        "I'll play C3 in game 1, thanks",
        "#1 round 1: black-red B2",
        "sub white-green D4",
        "join Red | Black",
        "new 9x9 round=1d 6h komi=6.5 at=20:00 colours=red,blue black <@a> white <@b>",
        "dead A1,B2 and C3",
        "board 0 red text",
        "try black-red A1 white-red A1 then black-red B1",
        "declare resign black: gone",
        "seat white-red <@eve> because of this",
        "extend 2d 6h",
        "pause 3 days",
        "vacation 5d",
        "rank 15 kyu <@a>",
        "referee my D4 was lost",
        "vacate white-green",
        "forget me",
        "sorry, I meant ~~C3~~ С5, not d four",
        "why 1 B2, what's the deadline?",
        "board zoom top left",
        "try B2 C3 <@a> D4",
        "dead group A1",
        "amend black-red B2 white-red miss: lost",
        "propose pause until 1 March 2027 6pm",
        "extend until 2027-01-05T18:00Z",
        "new name=“Who wins?” marks=unopposed",
    ];
    written.into_iter().chain(COMMANDS.iter().map(|entry| entry.name)).map(String::from).collect()
}

fn mutated(random: &mut Rng, samples: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut bytes = random.choice(samples).unwrap().as_ref().to_vec();
    for _ in 0..random.usize(..4) {
        let at = random.usize(..=bytes.len());
        let end = (at + random.usize(..4)).min(bytes.len());
        let other = random.choice(samples).unwrap().as_ref();
        let from = random.usize(..other.len());
        let piece = match random.u8(..8) {
            0 => vec![random.u8(..)],
            1 => Vec::new(),
            2 => other[from..other.len().min(from + 40)].to_vec(),
            _ => random.choice(PIECES).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(at..end, piece);
    }
    bytes
}

/// Nothing may panic, and both good and bad input must come up, or the fuzzing proves little.
fn fuzz(samples: &[impl AsRef<[u8]>], accepts: impl Fn(&[u8]) -> bool + std::panic::RefUnwindSafe) {
    let runs = std::env::var("FUZZ_RUNS").map_or(4000, |runs| runs.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..runs {
        let input = mutated(&mut Rng::with_seed(seed), samples);
        let outcome = std::panic::catch_unwind(|| accepts(&input));
        accepted += u64::from(
            outcome
                .unwrap_or_else(|_| panic!("seed {seed}: {:?}", String::from_utf8_lossy(&input))),
        );
    }
    assert!((runs / 10..runs * 9 / 10).contains(&accepted), "{accepted} of {runs} were accepted");
}

#[test]
fn commands_never_panic_and_no_move_is_invented() {
    fuzz(&commands(), |input| {
        let (text, me) = (String::from_utf8_lossy(input), UserId("me".into()));
        command::hear_in_public(&text, &me);
        command::without_moves(&text, &[&Position::empty(Size::STANDARD)]);
        command::Impression::of(&text, &command::parse(&text, &me));
        format!("ann> {text}").parse::<Line>().unwrap();
        let command = command::parse(&text, &me).command;
        if let (Ok(Command::Act { action: Action::Move(offer), .. }), true) =
            (&command, text.is_ascii())
        {
            let said = |text: &str| {
                text.to_lowercase().replace(|c: char| !c.is_alphanumeric() || c == '0', "")
            };
            assert!(said(&text).contains(&said(&offer.play.to_string())));
        }
        command.is_ok()
    });
}

#[test]
fn records_never_panic() {
    let json = include_str!("../data/ko.json")
        .replace("[]", r#"[{"black-red": "C2"}, {"white-green": "B2"}]"#);
    let sgf = "(;GM[1]CA[Shift_JIS]SZ[5:4]AB[aa:bb]AW[cc];W[dd]C[a\\]];B[](;W[tt];AE[aa])(;W[ba]))";
    fuzz(&[&json, sgf], |input| Record::read(input).and_then(|record| record.replay()).is_ok());
}

#[test]
fn configs_never_panic() {
    let samples = [
        "database = 'a.db'\n[defaults]\nround = '2d'\nat = 20:00:00\ncolours = ['red']\nkomi = 6.5\nsize = 9",
        "[discord]\napi_url = 'http://a:1'\nmoderator_roles = [1, '2']\n[discord.servers.3.defaults]\ngrace = 1",
        "[http]\nport = 1\naddress = '::1'\n[discourse]\nurl = 'https://a.example'\nusername = 'b'\npoll = '2m'",
    ];
    fuzz(&samples, |input| Config::parse(&decode(input)).is_ok());
}

#[tokio::test]
async fn every_private_message_gets_a_reply() {
    let (mut session, samples) = (game("", "").await, commands());
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let user = random.choice(["ann", "cy", "mod", "zed"]).unwrap();
        let text = String::from_utf8_lossy(&mutated(&mut random, &samples)).into_owned();
        let said = session.enter(&format!("{user}> {text}")).await;
        assert!(said.iter().any(|it| it.to == format!("@{user}")), "{text:?} got {said:?}");
        session.enter(&format!("{user}: !{text}")).await;
    }
}
