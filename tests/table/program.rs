//! Runs the real binary in a folder of its own.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use crate::script::{START, Said};

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub ok: bool,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arbiter"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_clear();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.spawn(arguments);
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // It may rightly stop before it has read everything.
        std::thread::spawn(move || stdin.write_all(&input).ok());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { ok: output.status.success(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Plays a script on a database, and gives what was said.
    #[track_caller]
    pub fn table(&self, database: &str, script: &str) -> Vec<Said> {
        let run = self.run(&format!("local --json --db {database} --clock {START}"), script);
        assert!(run.ok, "{run:?}");
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// What a command that must fail says.
    #[track_caller]
    pub fn error(&self, arguments: &str) -> String {
        let run = self.run(arguments, "");
        assert!(!run.ok && !run.err.contains("panicked"), "{run:?}");
        run.err
    }
}
