//! `arbiter setup` in a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};
use tokio::process::Child;

use super::Host;
use crate::discord::fake::{PATIENCE, TOKEN};
use crate::discourse::assert_has;
use crate::discourse::fake::{BOT, USER_KEY, approve};

const DOWN: &str = "\x1b[B";

struct Terminal<'a> {
    host: &'a Host,
    program: Child,
    keyboard: File,
    shown: Arc<Mutex<Vec<u8>>>,
    /// How much of what was shown has been waited for.
    read: usize,
}

impl Terminal<'_> {
    fn run_setup(host: &Host) -> Terminal<'_> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(openpt(flags).unwrap());
        unlockpt(&keyboard).unwrap();
        let size = Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 };
        tcsetwinsize(&keyboard, size).unwrap();
        let side = || ioctl_tiocgptpeer(&keyboard, flags).unwrap();
        let program = host.command("setup").stdin(side()).stdout(side()).stderr(side()).spawn();

        let shown = Arc::new(Mutex::new(Vec::new()));
        let (mut screen, copy) = (keyboard.try_clone().unwrap(), shown.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 1024];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                copy.lock().unwrap().extend(&bytes[..count]);
            }
        });
        Terminal { host, program: program.unwrap(), keyboard, shown, read: 0 }
    }

    fn shown(&self) -> String {
        String::from_utf8_lossy(&self.shown.lock().unwrap()).into_owned()
    }

    async fn see(&mut self, words: &str) {
        let find = || self.shown()[self.read..].find(words);
        self.host.discord.fake.until(&format!("{words:?} is shown"), |_| find().is_some()).await;
        self.read += find().unwrap() + words.len();
    }

    /// Waits for those words, and then types the keys and Enter.
    async fn answer(&mut self, words: &str, keys: &str) {
        self.see(words).await;
        write!(self.keyboard, "{keys}\r").unwrap();
    }

    async fn succeeds(&mut self) -> bool {
        tokio::time::timeout(PATIENCE, self.program.wait()).await.unwrap().unwrap().success()
    }
}

#[tokio::test]
async fn it_leads_a_host_through_discord_and_the_rehearsal() {
    let host = Host::new().await;
    {
        let mut world = host.discord.fake.world();
        (world.message_content, world.owners) = (false, vec![world.user("ann")]);
    }
    let mut terminal = Terminal::run_setup(&host);
    terminal.answer("Where will people play?", "").await;
    terminal.answer("The bot's token:", "the-public-key").await;
    terminal.see("doesn't accept that token").await;
    terminal.answer("The bot's token:", TOKEN).await;
    terminal.answer("Switch on Message Content", "").await;
    terminal.see("https://discord.com/oauth2/authorize").await;
    terminal.answer("Your name", "Ann").await;
    terminal.answer("How players can reach you", "ann@example.com").await;
    terminal.answer("The address of this machine", "").await;
    terminal.answer("The web address", "").await;
    terminal.answer("Rehearse now?", "").await;
    terminal.answer("on Go club", "").await;
    terminal.answer("Write to you, ann", "").await;
    host.until_posted("Please answer").await;
    host.discord.fake.world().tell("ann", "hello");
    terminal.see("Read the answer").await;
    terminal.see("type /new").await;
    assert!(terminal.succeeds().await && !terminal.shown().contains(TOKEN));

    let before = host.files_in("");
    let mut terminal = Terminal::run_setup(&host);
    terminal.answer("What do you want to change?", DOWN).await;
    terminal.answer("The bot's token:", "").await;
    terminal.answer("Rehearse now?", "n").await;
    assert!(terminal.succeeds().await && host.files_in("") == before);
}

#[tokio::test]
async fn it_does_a_forums_login_and_keeps_the_key_if_it_is_then_stopped() {
    let host = Host::new().await;
    std::fs::remove_file(host.path("config.toml")).unwrap();
    let mut terminal = Terminal::run_setup(&host);
    terminal.answer("Where will people play?", DOWN).await;
    terminal.answer("The forum's address", &host.forum.url).await;
    terminal.answer("The bot's username", BOT).await;
    terminal.answer("How shall the bot get its key?", "").await;
    terminal.answer("Enter:", "oops\r\r").await;
    terminal.see("not all of the forum's text").await;
    for question in ["The forum's address", "The bot's username", "How shall the bot get"] {
        terminal.answer(question, "").await;
    }
    terminal.see("3. Paste the text").await;
    let shown = terminal.shown();
    let page = shown.lines().rfind(|line| line.contains("/user-api-key/new")).unwrap();
    terminal.answer("Enter:", approve(&page.trim().parse().unwrap()).trim()).await;
    terminal.answer("The category for games", "games").await;
    terminal.see("A category is given by its address").await;
    terminal.answer("The category for games", "\x03").await;
    assert!(!terminal.succeeds().await && !terminal.shown().contains(USER_KEY));

    assert_has(&host.run("check", "").await.passed(), "knows the key as @arbiter");
    assert!(host.read("config.toml").starts_with("# `arbiter setup` changes this file"));
    let mut terminal = Terminal::run_setup(&host);
    terminal.answer("Go on with the questions that are left", "").await;
    terminal.see("The forum's address").await;
}
