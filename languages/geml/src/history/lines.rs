//! A version as lines, and how its line ends are recorded and hashed.
//!
//! The format knows two styles, `lf` and `crlf`. A text that fits neither is stored and hashed in
//! the nearer one, so that any tool can rebuild it, and an extra attribute gives its true ends:
//! `a\r\nb\r\nc\nd\r` has `line-ends="2crlf 1lf cr"`.

use sha2::{Digest, Sha256};

/// The line end that a version is hashed with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Newline {
    Lf,
    Crlf,
}

impl Newline {
    pub const ALL: [Self; 2] = [Self::Lf, Self::Crlf];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|style| style.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Lf => "lf",
            Self::Crlf => "crlf",
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Lf => "\n",
            Self::Crlf => "\r\n",
        }
    }
}

/// A document, cut for storage.
pub(super) struct Version<'a> {
    /// Never empty: a final line end is followed by an empty line.
    pub lines: Vec<&'a str>,
    pub newline: Newline,
    /// The true line ends, where joining with `newline` does not give the text back.
    pub line_ends: Option<String>,
}

impl<'a> Version<'a> {
    pub fn of(text: &'a str) -> Self {
        let returns = memchr::memchr_iter(b'\r', text.as_bytes()).count();
        let lines: Vec<_> = text.split('\n').map(|line| line.trim_end_matches('\r')).collect();
        let breaks = lines.len() - 1;
        let newline = if returns * 2 > breaks && breaks > 0 { Newline::Crlf } else { Newline::Lf };
        let is_plain = returns == 0 || lines.join(newline.text()) == text;
        Self { lines, newline, line_ends: (!is_plain).then(|| describe_ends(text)) }
    }
}

fn describe_ends(text: &str) -> String {
    // A run of lines that end alike, or `None` for one further carriage return.
    let mut runs: Vec<Option<(usize, Newline)>> = Vec::new();
    for line in text.split_inclusive('\n') {
        let (rest, style) = match (line.strip_suffix("\r\n"), line.strip_suffix('\n')) {
            (Some(rest), _) => (rest, Some(Newline::Crlf)),
            (_, Some(rest)) => (rest, Some(Newline::Lf)),
            _ => (line, None),
        };
        runs.extend(rest.bytes().rev().take_while(|&byte| byte == b'\r').map(|_| None));
        match (runs.last_mut(), style) {
            (Some(Some((count, last))), Some(style)) if *last == style => *count += 1,
            (_, Some(style)) => runs.push(Some((1, style))),
            (_, None) => {}
        }
    }
    let word = |run| match run {
        Some((count, style)) => format!("{count}{}", Newline::name(style)),
        None => "cr".to_owned(),
    };
    runs.into_iter().map(word).collect::<Vec<_>>().join(" ")
}

/// Joins lines as a `line-ends` attribute says, or gives `None` if it does not describe them.
pub(super) fn join_with_ends(lines: &[&str], line_ends: &str) -> Option<String> {
    let mut lines = lines.iter();
    let mut text = (*lines.next()?).to_owned();
    for word in line_ends.split(' ') {
        if word == "cr" {
            text.push('\r');
            continue;
        }
        let (count, style) = word.split_at(word.find(|c: char| !c.is_ascii_digit())?);
        let style = Newline::named(style)?;
        for _ in 0..count.parse::<usize>().ok()? {
            text.push_str(style.text());
            text.push_str(lines.next()?);
        }
    }
    lines.next().is_none().then_some(text)
}

/// A text's SHA-256, in hexadecimal.
pub(super) fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
