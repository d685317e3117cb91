//! Adds a revision. Only `current` and its keyframe change; every other byte is carried over.

use std::collections::HashSet;
use std::time::SystemTime;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::diff::reverse_patch;
use super::error::HistoryError;
use super::lines::{Newline, Version, sha256};
use super::sidecar::{Revision, Sidecar};
use super::spelling::Spelling;
use super::units::{Keys, fence_length};

const TIME_FORMAT: &str = "%Y%m%dT%H%M%SZ";

/// The start of the year 9000, which leaves room to count on with four digits for the year.
const LATEST_SECOND: i64 = 221_845_392_000;

/// The outcome of [`record`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recorded {
    /// The id of the revision that holds the text.
    pub id: String,
    /// The whole new sidecar, or `None` when the text is the newest revision already.
    pub sidecar: Option<String>,
}

/// Adds `text` as the newest revision of the sidecar `existing`, or of a new one.
///
/// `document_name` is the document's file name. The id carries `time`, or a later second where
/// that is needed to keep ids distinct and their times in order.
///
/// # Errors
/// Only if [`Sidecar::parse`] refuses `existing`. Any `text` can be recorded.
pub fn record(
    existing: Option<&str>,
    document_name: &str,
    text: &str,
    summary: &str,
    time: SystemTime,
) -> Result<Recorded, HistoryError> {
    record_as(Spelling::default(), existing, document_name, text, summary, time)
}

/// As [`record`], with the spelling for a new sidecar. One that exists keeps its own.
///
/// # Errors
/// As for [`record`].
pub fn record_as(
    spelling: Spelling,
    existing: Option<&str>,
    document_name: &str,
    text: &str,
    summary: &str,
    time: SystemTime,
) -> Result<Recorded, HistoryError> {
    let Some(existing) = existing else {
        let entry = NewRevision::new(text, summary, time, &[]);
        let sidecar = Some(start(document_name, &entry, spelling));
        return Ok(Recorded { id: entry.id, sidecar });
    };
    let old = Sidecar::parse(existing)?;
    if old.current_text == text {
        return Ok(Recorded { id: old.revisions()[0].id.clone(), sidecar: None });
    }
    let entry = NewRevision::new(text, summary, time, old.revisions());
    let sidecar = Some(extend(existing, &old, &entry));
    Ok(Recorded { id: entry.id, sidecar })
}

fn start(document_name: &str, entry: &NewRevision, spelling: Spelling) -> String {
    let mut out = Writer { text: String::new(), newline: Newline::Lf, prefix: spelling.prefix() };
    let name = attribute_value(document_name);
    out.line(&format!("# History of {name}"));
    out.line("");
    let header = [
        "profile           = \"geml-history/v1\"",
        &format!("history-of        = \"{name}\""),
        "geml-version      = \"1.0\"",
        &format!("current           = \"{}\"", entry.id),
        "keyframe-interval = 10",
    ];
    // The profile defines only the prefixed names.
    out.block("meta", &header[usize::from(spelling == Spelling::Bare)..]);
    out.line("");
    entry.write(&mut out, &[]);
    out.text
}

fn extend(existing: &str, old: &Sidecar, entry: &NewRevision) -> String {
    let is_crlf = existing.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let newline = if is_crlf { Newline::Crlf } else { Newline::Lf };
    let prefix = old.spelling.prefix();
    let mut out = Writer { text: String::new(), newline, prefix };

    let [keys, _] = Keys::for_spelling(old.spelling);
    let patch = reverse_patch(&entry.version.lines, &old.current_lines, keys);
    let numbers = old.blobs.keys().filter_map(|id| id.strip_prefix('b')?.parse::<u32>().ok());
    let mut number = u64::from(numbers.max().unwrap_or(0));
    let mut blobs = Vec::new();
    let mut store = |payload| loop {
        number += 1;
        let id = format!("b{number}");
        if !old.blobs.contains_key(id.as_str()) {
            blobs.push((format!("{prefix}blob {{#{id} lang=geml}}"), payload));
            break id;
        }
    };
    let operations: Vec<_> =
        patch.iter().flatten().map(|operation| operation.write(&mut store)).collect();
    entry.write(&mut out, &operations.iter().map(String::as_str).collect::<Vec<_>>());
    for (head, payload) in blobs {
        out.line("");
        out.block(&head, payload);
    }

    // The old keyframe goes only once a patch is known to give it back.
    let mut replaced = old.current_keyframe.clone();
    if patch.is_none() {
        replaced.end = replaced.start;
    }
    let mut edits = [(old.current_id.clone(), entry.id.as_str()), (replaced, &out.text)];
    edits.sort_by_key(|(range, _)| range.start);
    let mut sidecar = String::with_capacity(existing.len() + out.text.len());
    let mut copied = 0;
    for (range, text) in edits {
        sidecar.extend([&existing[copied..range.start], text]);
        copied = range.end;
    }
    sidecar + &existing[copied..]
}

/// The revision that is being added.
struct NewRevision<'a> {
    id: String,
    parent: Option<&'a str>,
    summary: String,
    digest: String,
    version: Version<'a>,
}

impl<'a> NewRevision<'a> {
    fn new(text: &'a str, summary: &str, time: SystemTime, earlier: &'a [Revision]) -> Self {
        let version = Version::of(text);
        let digest = sha256(&version.lines.join(version.newline.text()));
        Self {
            id: fresh_id(time, &digest[..8], earlier),
            parent: earlier.first().map(|parent| parent.id.as_str()),
            summary: attribute_value(summary),
            digest,
            version,
        }
    }

    /// Writes the keyframe and the revision.
    fn write(&self, out: &mut Writer, patch: &[&str]) {
        let hash = format!("sha256:{}", self.digest);
        let prefix = out.prefix;
        out.block(
            &format!("{prefix}keyframe {{id=\"{}\" hash=\"{hash}\"}}", self.id),
            &self.version.lines,
        );
        out.line("");
        let attributes = [
            ("id", Some(self.id.as_str())),
            ("parent", self.parent),
            ("summary", Some(self.summary.as_str()).filter(|summary| !summary.is_empty())),
            ("hash", Some(&hash)),
            ("newline", Some(self.version.newline.name())),
            ("line-ends", self.version.line_ends.as_deref()),
        ];
        let attributes: Vec<_> = attributes
            .iter()
            .filter_map(|&(name, value)| Some(format!("{name}=\"{}\"", value?)))
            .collect();
        out.block(&format!("{prefix}revision {{{}}}", attributes.join(" ")), patch);
    }
}

fn fresh_id(time: SystemTime, short_hash: &str, earlier: &[Revision]) -> String {
    let now = Timestamp::try_from(time).map_or(0, Timestamp::as_second);
    let parent_time = earlier.first().and_then(|parent| {
        let time = DateTime::strptime(TIME_FORMAT, parent.id.split('-').next()?).ok()?;
        Some(Offset::UTC.to_timestamp(time).ok()?.as_second())
    });
    let taken: HashSet<_> = earlier.iter().map(|revision| revision.id.as_str()).collect();
    let mut second = now.max(parent_time.unwrap_or(0)).clamp(0, LATEST_SECOND);
    loop {
        let time = Offset::UTC.to_datetime(Timestamp::from_second(second).unwrap_or_default());
        let id = format!("{}-{short_hash}", time.strftime(TIME_FORMAT));
        if !taken.contains(id.as_str()) {
            return id;
        }
        second += 1;
    }
}

/// Text that is safe between quotes on one line, since attributes have no escapes.
fn attribute_value(text: &str) -> String {
    let safe = |c: char| match c {
        '"' => '\'',
        '\\' => '/',
        '\u{2028}' | '\u{2029}' => ' ',
        _ if c.is_control() => ' ',
        _ => c,
    };
    let mut value: String = text.chars().map(safe).collect();
    // With its closing quote, a value ending in `hash=` would read as the start of that attribute.
    if value.ends_with('=') {
        value.push(' ');
    }
    value
}

/// New lines of a sidecar, ended as its other lines are.
struct Writer {
    text: String,
    newline: Newline,
    /// What the type of a revision, a keyframe or a blob starts with.
    prefix: &'static str,
}

impl Writer {
    fn line(&mut self, line: &str) {
        // A reader drops one carriage return before a line feed, so that must not be the line's own.
        let newline = if line.ends_with('\r') { Newline::Crlf } else { self.newline };
        self.text.extend([line, newline.text()]);
    }

    fn block(&mut self, head: &str, body: &[&str]) {
        let longest = body.iter().map(|line| fence_length(line)).max().unwrap_or(0);
        let fence = "=".repeat((longest + 1).max(3));
        self.line(&format!("{fence} {head}"));
        body.iter().for_each(|line| self.line(line));
        self.line(&fence);
    }
}
