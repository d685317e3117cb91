//! `search`.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tenon_engine::Refusal;
use tenon_engine::inspect::{ContextLine, FileHits, Hit, Query, Skipped};
use tenon_engine::internal::text::clip;

use super::Matching;
use super::listing::{counted, room, write_line, write_numbered};
use super::target::non_empty;
use crate::tool::{Call, Effect, Spelling, Tool};
use crate::{Error, Tenon};

/// The most bytes in each of a reply's closing notes about files.
const NOTE_BYTES: usize = 350;

/// Find the lines that hold some text, in files that are not ignored. Each hit has its file, line
/// and enclosing item.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Search {
    /// Literal and case-sensitive.
    pub query: String,
    /// As in rewrite.
    #[serde(rename = "match")]
    pub matching: Option<Matching>,
    /// Take query as a regex. (?i) ignores case.
    #[serde(default)]
    pub regex: bool,
    /// A file or folder. Default: the root.
    pub path: Option<String>,
    /// Only these files: *.rs, src/**/*.{js,ts}, !tests
    pub glob: Option<String>,
    /// Lines around each hit.
    pub context: Option<usize>,
    /// List only files.
    #[serde(default)]
    pub files_only: bool,
}

/// What a search found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hits {
    /// How many lines match in all.
    pub total: usize,
    /// How many text files were read.
    pub searched: usize,
    /// Each file that matches, in order. Those past a reply's room have a count and no hits.
    pub files: Vec<FileHits>,
    /// What could not be read.
    pub skipped: Vec<Skipped>,
    /// As `path:line`, what may match a pattern in code that the grammar does not read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    #[serde(skip)]
    files_only: bool,
}

impl Tool for Search {
    const NAME: &str = "search";
    const EFFECT: Effect = Effect::Reads;
    const MAY_BE_LONG: bool = true;
    const SPELLING: Spelling = Spelling { positional: &["query", "path"], long_text: &["query"] };
    type Output = Hits;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Hits, Error> {
        if self.regex && self.matching.is_some_and(|matching| matching != Matching::Regex) {
            let conflict = "`regex` and `match` disagree. Send only `match`";
            return Err(Refusal::Arguments(conflict.into()).into());
        }
        let mut query = Query::default();
        query.matching = self.matching.unwrap_or_default().into();
        (query.context, query.files_only) = (self.context.unwrap_or_default(), self.files_only);
        (query.text, query.is_regex) = (self.query, self.regex);
        (query.path, query.glob) = (non_empty(self.path), non_empty(self.glob));
        let found = tenon.editor().search(&query, room::<Self>(""), &call.engine_run(false))?;
        let total = found.files.iter().map(|file| file.total).sum();
        let unread = found
            .unread
            .iter()
            .filter_map(|place| Some(format!("{}:{}", place.path, place.line.as_ref()?.0)));
        Ok(Hits {
            total,
            searched: found.searched,
            unread: unread.collect(),
            files: found.files,
            skipped: found.skipped,
            files_only: self.files_only,
        })
    }
}

impl Hits {
    fn write_files(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut room = room::<Search>("");
        for (listed, file) in self.files.iter().enumerate() {
            let line = format!("{} ({})", file.path, file.total);
            let Some(left) = room.checked_sub(line.len() + 1) else {
                let more = counted(self.files.len() - listed, "more file");
                return write_line(
                    f,
                    format_args!("[Cut here. Narrow the path, glob or query for {more}.]"),
                );
            };
            room = left;
            write_line(f, line)?;
        }
        Ok(())
    }

    fn write_rest(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left_out = |file: &FileHits| file.total.saturating_sub(file.hits.len());
        let more: usize = self.files.iter().map(left_out).sum();
        if more == 0 {
            return Ok(());
        }
        let mut places = String::new();
        for file in self.files.iter().filter(|file| left_out(file) > 0) {
            let place = format!(" {} ({})", file.path, left_out(file));
            if places.len() + place.len() > NOTE_BYTES {
                places.push_str(" …");
                break;
            }
            places.push_str(&place);
        }
        let advice = "Narrow the path, glob or query";
        write_line(f, format_args!("[Cut here. {advice} for {more} more:{places}]"))
    }
}

/// A hit as `N| text`, among the lines around it as `N- text`.
fn write_hit(f: &mut fmt::Formatter<'_>, hit: &Hit) -> fmt::Result {
    let (above, below) =
        hit.context.split_at(hit.context.partition_point(|beside| beside.line < hit.line));
    let write_all = |f: &mut fmt::Formatter<'_>, lines: &[ContextLine]| {
        lines.iter().try_for_each(|beside| {
            write_line(f, format!("{}- {}", beside.line, beside.text).trim_end())
        })
    };
    write_all(f, above)?;
    write_numbered(f, hit.line, &hit.text)?;
    write_all(f, below)
}

impl fmt::Display for Hits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total {
            0 if self.searched == 0 => f.write_str("No file was searched. Check path and glob."),
            0 => write!(f, "No hit in {}.", counted(self.searched, "file")),
            total => {
                write!(f, "{} in {}.", counted(total, "hit"), counted(self.files.len(), "file"))
            }
        }?;
        for file in self.files.iter().filter(|file| !file.hits.is_empty()) {
            write_line(f, format_args!("{}:", file.path))?;
            let mut item = None;
            for hit in &file.hits {
                if item != hit.item.as_deref() {
                    item = hit.item.as_deref();
                    write_line(f, format_args!(" in {}:", item.unwrap_or("no item")))?;
                }
                write_hit(f, hit)?;
            }
        }
        if self.files_only { self.write_files(f) } else { self.write_rest(f) }?;
        if !self.unread.is_empty() {
            let (count, places) =
                (self.unread.len(), clip(&self.unread.join(" "), 0, NOTE_BYTES / 2));
            write_line(
                f,
                format_args!(
                    "[{count} more may match, in code that the grammar does not read: {places}]"
                ),
            )?;
        }
        if let Some(Skipped { path, cause, .. }) = self.skipped.first() {
            let first = clip(&format!("{path}: {cause}"), 0, NOTE_BYTES);
            write_line(f, format_args!("[{} not searched, first {first}]", self.skipped.len()))?;
        }
        Ok(())
    }
}
