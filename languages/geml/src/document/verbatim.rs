//! Escapes, code spans and inline math: the atoms in which nothing else is read.

use std::cell::OnceCell;
use std::ops::Range;

use super::lines::run;

pub(super) struct Verbatim<'a> {
    text: &'a str,
    /// The length and start of each run of backticks, sorted, so that no opener searches the text.
    backticks: OnceCell<Vec<(usize, usize)>>,
}

/// What starts at a backslash, a backtick or a dollar.
pub(super) struct Scanned {
    /// What the atom holds. `None` where the characters are plain text.
    pub content: Option<Range<usize>>,
    pub next: usize,
}

impl<'a> Verbatim<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, backticks: OnceCell::new() }
    }

    /// The escaped punctuation after the backslash at `at`.
    pub fn escape(&self, at: usize, end: usize) -> Scanned {
        if at + 1 < end && self.text.as_bytes()[at + 1].is_ascii_punctuation() {
            return Scanned { content: Some(at + 1..at + 2), next: at + 2 };
        }
        Scanned { content: None, next: at + 1 }
    }

    /// The code span that the backticks at `at` open and as many close before `end`.
    pub fn code(&self, at: usize, end: usize) -> Scanned {
        let length = run(&self.text[at..end], |byte| byte == b'`');
        let runs = self.backticks.get_or_init(|| backtick_runs(self.text));
        match runs.get(runs.partition_point(|&other| other <= (length, at))) {
            Some(&(found, close)) if found == length && close + length <= end => {
                Scanned { content: Some(at + length..close), next: close + length }
            }
            _ => Scanned { content: None, next: at + length },
        }
    }

    /// The math that the dollar at `at` opens and another closes before `end`.
    pub fn math(&self, at: usize, end: usize) -> Scanned {
        match self.text[at + 1..end].find('$') {
            Some(length @ 1..) => {
                Scanned { content: Some(at + 1..at + 1 + length), next: at + length + 2 }
            }
            _ => Scanned { content: None, next: at + 1 },
        }
    }
}

fn backtick_runs(text: &str) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for at in memchr::memchr_iter(b'`', text.as_bytes()) {
        match runs.last_mut() {
            Some((length, start)) if *start + *length == at => *length += 1,
            _ => runs.push((1, at)),
        }
    }
    runs.sort_unstable();
    runs
}
