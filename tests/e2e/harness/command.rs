//! Runs a subcommand to its end.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use super::{Project, assert_holds};

pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn run(&self, arguments: &[&str]) -> Finished {
        self.run_with(arguments, "", |command| command)
    }

    /// Runs with `stdin`, after `adjust` has had its way with the command.
    pub fn run_with(
        &self,
        arguments: &[&str],
        stdin: &str,
        adjust: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Finished {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = adjust(&mut command).spawn().unwrap();
        // The command may exit without reading it.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        let output = child.wait_with_output().unwrap();
        Finished {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Finished {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout: {}\nstderr: {}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, words: &[&str]) -> Self {
        assert_holds(&self.stdout, words);
        self
    }

    #[track_caller]
    pub fn complains(self, words: &[&str]) -> Self {
        assert_holds(&self.stderr, words);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).expect("stdout is one JSON value")
    }
}
