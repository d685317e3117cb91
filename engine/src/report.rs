//! The parts that outcomes and refusals are worded from.

mod mentions;
mod missed;

use std::fmt;
use std::ops::Range;

use tenon_sdk::{Diagnostic, Severity};

use crate::structure::{Source, enclosing, qualified_name};
use crate::text;

pub use mentions::Mentions;
pub(crate) use missed::Miss;
pub use missed::Missed;

/// The most bytes of one line that a message quotes.
pub(crate) const QUOTED_BYTES: usize = 160;

/// The most places or problems that one message lists.
pub(crate) const LISTED: usize = 20;

/// A place in a file, as a caller would recognise it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its bytes.
    pub range: Range<usize>,
    /// Its first line, from 1.
    pub line: usize,
    /// The item around it, as `kind qualified.name`.
    pub item: Option<String>,
    /// Its first line's text, trimmed and clipped.
    pub excerpt: String,
}

impl Place {
    pub(crate) fn new(source: &Source, range: Range<usize>) -> Self {
        let start = text::trimmed(source.text(), range.clone()).start;
        // A place is worth showing without its item, so a pack's fault is left to other calls.
        let items = source.items().unwrap_or_default();
        let item = enclosing(items, start);
        Self {
            range,
            line: text::line_number(source.text(), start),
            item: item.map(|item| format!("{} {}", item.kind(), qualified_name(items, item))),
            excerpt: excerpt(source.text(), start),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(item) = &self.item {
            write!(f, " in {item}")?;
        }
        write!(f, ": {}", self.excerpt)
    }
}

/// The line that holds `offset`, trimmed, and clipped around it.
pub(crate) fn excerpt(text: &str, offset: usize) -> String {
    let column = offset - text::line_start(text, offset);
    text::clip(text::line_at(text, offset), column, QUOTED_BYTES).trim().to_owned()
}

/// A diagnostic, placed by line and column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// How much it weighs.
    pub severity: Severity,
    /// A stable name for its kind.
    pub code: String,
    /// What is wrong.
    pub message: String,
    /// Its line, from 1.
    pub line: usize,
    /// Its column, in characters from 1.
    pub column: usize,
    /// Its line's text, trimmed and clipped.
    pub excerpt: String,
    /// Whether the edit brought it.
    pub is_new: bool,
}

impl Problem {
    /// Whether it makes the text invalid.
    pub fn is_error(&self) -> bool {
        self.severity != Severity::Warning
    }

    pub(crate) fn new(text: &str, diagnostic: &Diagnostic, is_new: bool) -> Self {
        // An error at the very end is shown on the last line that has any text.
        let offset =
            text.floor_char_boundary(diagnostic.range.start.min(text.trim_ascii_end().len()));
        Self {
            severity: diagnostic.severity,
            code: diagnostic.code.clone(),
            message: text::clip(&diagnostic.message, 0, 2 * QUOTED_BYTES)
                + &invisible_cause(text, offset, diagnostic),
            line: text::line_number(text, offset),
            column: text[text::line_start(text, offset)..offset].chars().count() + 1,
            excerpt: excerpt(text, offset),
            is_new,
        }
    }
}

/// Names the invisible character nearest to a syntax error on its line, which no excerpt can show.
fn invisible_cause(text: &str, offset: usize, diagnostic: &Diagnostic) -> String {
    let start = text.floor_char_boundary(
        text::line_start(text, offset).max(offset.saturating_sub(QUOTED_BYTES)),
    );
    let end = text.floor_char_boundary(text::line_end(text, offset).min(offset + QUOTED_BYTES));
    let invisible =
        text[start..end].char_indices().filter(|&(_, c)| c != '\t' && text::is_invisible(c));
    match invisible.min_by_key(|(at, _)| (start + at).abs_diff(offset)) {
        Some((_, character)) if diagnostic.severity == Severity::Syntax => {
            format!(" (the line holds the invisible character U+{:04X})", u32::from(character))
        }
        _ => String::new(),
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}:{}: {}", self.line, self.column, self.message)?;
        if !self.excerpt.is_empty() {
            write!(f, " | {}", self.excerpt)?;
        }
        Ok(())
    }
}

/// The first entries of a list that may be long, shown one to a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing<T> {
    /// The first entries.
    pub shown: Vec<T>,
    /// How many there are in all.
    pub total: usize,
}

impl<T> Listing<T> {
    pub(crate) fn of<E>(
        entries: impl ExactSizeIterator<Item = E>,
        show: impl FnMut(E) -> T,
    ) -> Self {
        Self { total: entries.len(), shown: entries.take(LISTED).map(show).collect() }
    }

    pub(crate) fn extend(&mut self, more: Self) {
        self.total += more.total;
        self.shown.extend(more.shown);
        self.shown.truncate(LISTED);
    }

    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        entry: impl Fn(usize, &T) -> String,
    ) -> fmt::Result {
        for (index, shown) in self.shown.iter().enumerate() {
            write!(f, "\n  {}", entry(index + 1, shown))?;
        }
        match self.total - self.shown.len() {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}

impl fmt::Display for Listing<Place> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, |number, place| format!("{number}. {place}"))
    }
}

impl fmt::Display for Listing<Problem> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mixed = self.shown.iter().any(|problem| !problem.is_new);
        self.write(f, |_, problem| {
            format!("{}{problem}", if mixed && problem.is_new { "(new) " } else { "" })
        })
    }
}

/// The text that comes closest to an anchor that matches nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearMiss {
    /// The line where it starts, from 1.
    pub line: usize,
    /// Its lines against the anchor's, as a diff.
    pub difference: String,
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "The closest text is at line {} (- anchor, + file):\n{}",
            self.line, self.difference
        )
    }
}

/// Something that a caller should know about a call that succeeded. `Display` tells it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Note {
    #[error("Edited as text, unchecked: no language pack claims this file.")]
    NoLanguage,
    #[error("Edited as text: the checks were off for this call.")]
    ChecksOff,
    #[error("The anchor matched with other whitespace.")]
    OtherWhitespace,
    #[error(
        "The anchor matched only after straightening curly quotes, removing line numbers, composing accents or taking a no-break space for a space."
    )]
    CleanedAnchor,
    #[error("Warning: the rewrite may be incomplete. These were left as they are:{0}")]
    NotRewritten(Listing<Missed>),
    #[error("Edited the first of {} matches:{}", .0.total, .0)]
    FirstOfSeveral(Listing<Place>),
    #[error("{0}")]
    Closest(NearMiss),
    #[error("Replacing only the anchor was invalid, so the content replaced the whole of {0}.")]
    Widened(String),
    #[error("The content went beside the whole of {0}, since it cannot stand right at the anchor.")]
    BesideItem(String),
    #[error("Warning: the old body of {0} remains after the new one. To replace it, send `item`.")]
    OldBodyRemains(String),
    #[error("Warning: {name} is now defined more than once, on lines {} and {}.", lines.0, lines.1)]
    Duplicate { name: String, lines: (usize, usize) },
    #[error("The file was invalid before, so the check could not guard this edit. Errors now:{0}")]
    StillInvalid(Listing<Problem>),
    #[error("The file is back in an earlier state, which has errors:{0}")]
    RestoredInvalid(Listing<Problem>),
    #[error("Formatted with {formatter}{}.", if *moved { ", which moved part of the edit" } else { "" })]
    Formatted { formatter: String, moved: bool },
    #[error("Written unformatted, not by {formatter}: {cause}.")]
    Unformatted { formatter: String, cause: String },
    #[error(
        "The project has its own formatter, {0}, which runs only with `project-programs = true` under [formatting]."
    )]
    FormatterInProject(String),
    #[error("The new file follows .editorconfig: {0}.")]
    FollowedEditorConfig(String),
    #[error("Another process made that change.")]
    OtherProcess,
    #[error("Another client, session or connection made that change.")]
    OtherClient,
    #[error("Later changes to the file were kept.")]
    LaterChangesKept,
    #[error("Warning: {0}")]
    Storage(String),
    #[error("Took back change {id} ({summary}), which this one replaces.")]
    TookBack { id: u64, summary: String },
    #[error("The content's lines were shifted to the file's indentation.")]
    Reindented,
    #[error("Separators and terminators were fitted to the code beside it.")]
    Delimiter,
    #[error("The content became part of {0}.")]
    JoinedItem(String),
    #[error(
        "The grammar cannot read the code here, so its placement is unconfirmed: see the diff."
    )]
    Unconfirmed,
    #[error("The file was {0}. Only its balance is guarded.")]
    Dialect(String),
    #[error(
        "Only a grammar finds those errors, and it lags its language. The file's brackets are still guarded."
    )]
    GuardedByBalance,
    #[error("Warning:{0}")]
    Warnings(Listing<Problem>),
    #[error("The content went behind {0}, since it cannot stand at the very end.")]
    BehindLastItem(String),
    #[error("Its mode changes from {from:o} to {to:o}.")]
    Mode { from: u32, to: u32 },
    #[error("The symlink keeps its relative target, which now leads elsewhere.")]
    RelativeSymlink,
    #[error("{0} stays, since it holds files that came later.")]
    FolderStays(String),
    #[error("Hunk {number} is at line {line}, not {stated}.")]
    HunkElsewhere { number: usize, line: usize, stated: usize },
    #[error("Hunk {number} matches several places, and went to line {line} by its {by}.")]
    HunkChosen { number: usize, line: usize, by: &'static str },
    #[error("Hunk {0} matched only with other whitespace or look-alike characters.")]
    HunkInexact(usize),
    #[error("The code in `{0}` was edited as text, unchecked: no language pack has that language.")]
    RegionAsText(String),
    #[error("{0}")]
    LeftByRename(Box<Mentions>),
    #[error("{server} updated the imports in {files} file{}.", if *files == 1 { "" } else { "s" })]
    ImportsUpdated { server: String, files: usize },
    #[error("Imports were not updated: {0}.")]
    ImportsLeft(String),
    #[error("The imports in {path} of other files that move were left as they are.")]
    ImportsBetweenMoves { path: String },
    #[error("Warning: {0} is gone, with what the text does not show, such as its id and outputs.")]
    DroppedUnshown(String),
    #[error("The file is now stored as {0}, since its declaration changed.")]
    Transcoded(String),
}
