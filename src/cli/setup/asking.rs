//! Where an answer comes from: its flag, or else the terminal, or else what is already set.

use std::io::Read;
use std::path::Path;

use inquire::{Confirm, InquireError, Password, PasswordDisplayMode, Select, Text};
use secrecy::SecretString;

use crate::cli::Failure;
use crate::config::Secrets;
use crate::input_file;
use game::text::{capitalised, decode};

/// The most that is read of a token or a key on standard input.
const MOST_SECRET_BYTES: u64 = 4096;

/// Which of the questions that no flag has answered are put to the host.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    Everything,
    /// Only those that must have an answer, and have none yet.
    WhatIsMissing,
    Nothing,
}

pub struct Question<'a> {
    pub words: &'a str,
    pub help: &'a str,
    pub flag: &'static str,
    pub given: Option<&'a str>,
    /// What is set now, as it would be typed. It is empty if nothing is.
    pub current: String,
}

impl Asking {
    /// `read` says what is wrong with an answer, which is then asked for again.
    pub fn text<T>(
        self,
        question: Question<'_>,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Failure> {
        let Question { words, help, flag, given, current: mut answer } = question;
        if let Some(given) = given {
            return read(given.trim()).map_err(|why| format!("{flag}: {why}").into());
        }
        match (self, read(&answer)) {
            (Asking::WhatIsMissing | Asking::Nothing, Ok(current)) => return Ok(current),
            (Asking::Nothing, Err(why)) => return Err(format!("give {flag}: {why}").into()),
            _ => {}
        }
        loop {
            let prompt = Text::new(words).with_help_message(help).with_initial_value(&answer);
            answer = prompt.prompt().map_err(stopped)?;
            match read(answer.trim()) {
                Ok(value) => return Ok(value),
                Err(why) => eprintln!("  {}.", capitalised(why)),
            }
        }
    }

    /// With no flag and nobody to ask, the answer is no.
    pub fn agrees(self, given: Option<bool>, words: &str, help: &str) -> Result<bool, Failure> {
        match given {
            None if self == Asking::Everything => Confirm::new(words)
                .with_default(true)
                .with_help_message(help)
                .prompt()
                .map_err(stopped),
            given => Ok(given.unwrap_or(false)),
        }
    }
}

/// Each choice is its label and its value.
pub fn choose<T>(words: &str, mut choices: Vec<(String, T)>) -> Result<T, Failure> {
    let labels = choices.iter().map(|(label, _)| label).collect();
    let menu = Select::new(words, labels).with_help_message("↑ and ↓ to move, Enter to choose");
    let index = menu.raw_prompt().map_err(stopped)?.index;
    Ok(choices.swap_remove(index).1)
}

/// Shows a star for each character. `None` if nothing was typed.
pub fn unseen(words: &str, help: &str) -> Result<Option<SecretString>, Failure> {
    let prompt = Password::new(words).with_help_message(help).without_confirmation();
    let typed = prompt.with_display_mode(PasswordDisplayMode::Masked).prompt().map_err(stopped)?;
    Ok(Secrets::tidy(&typed))
}

/// An error doesn't repeat the path, in case the secret itself was given in its place.
pub fn secret_in(file: &Path, flag: &str) -> Result<SecretString, Failure> {
    let bytes = if file == "-" {
        let mut bytes = Vec::new();
        std::io::stdin().take(MOST_SECRET_BYTES).read_to_end(&mut bytes).map(|_| bytes)
    } else {
        input_file::read(file)
    };
    let failed = |cause| format!("can't read {flag}: {cause}. It takes a file's name, or -");
    let secret = Secrets::tidy(&decode(&bytes.map_err(failed)?));
    secret.ok_or_else(|| format!("what {flag} names is empty. Put the secret in it").into())
}

fn stopped(error: InquireError) -> Failure {
    match error {
        InquireError::OperationCanceled | InquireError::OperationInterrupted => {
            "stopped. Whatever was saved stays, and `arbiter setup` goes on from there".into()
        }
        error => {
            format!("can't ask: {error}. `arbiter setup --help` lists a flag for each question")
                .into()
        }
    }
}
