//! `outline`.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tenon_engine::inspect::{self, FolderEntry, Levels, OutlineItem};

use super::listing::{counted, room, write_line};
use super::target::non_empty;
use crate::tool::{Call, Effect, Spelling, Tool};
use crate::{Error, Tenon};

/// List a file's items, or a folder's files that are not ignored. An item shows as
/// `lines kind:name | signature`, and its name works as `item` in other tools.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Outline {
    /// A file or folder.
    pub path: String,
    /// Levels to list. Default: as many as fit.
    #[schemars(range(min = 1))]
    pub depth: Option<usize>,
    /// Find files by name, at any depth: *.toml
    pub glob: Option<String>,
}

/// What a file or a folder holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outlined {
    /// The file or folder.
    pub path: String,
    /// How many levels are listed, or 0 for files that a glob found at any depth.
    pub depth: usize,
    /// Whether the reply's room ran out before those levels did.
    pub is_cut: bool,
    /// Whether more lies below those levels.
    pub goes_deeper: bool,
    /// What is listed.
    #[serde(flatten)]
    pub contents: Contents,
}

/// The entries of an outline.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Contents {
    /// Of a file.
    #[non_exhaustive]
    File {
        /// Its language, unless no pack claims it.
        language: Option<String>,
        /// How many lines it has.
        lines: usize,
        /// Its items, in order.
        items: Vec<OutlineItem>,
    },
    /// Of a folder.
    #[non_exhaustive]
    Folder {
        /// Its entries, sorted.
        entries: Vec<FolderEntry>,
        /// The glob that chose them.
        #[serde(skip_serializing_if = "Option::is_none")]
        glob: Option<String>,
    },
}

impl Tool for Outline {
    const NAME: &str = "outline";
    const EFFECT: Effect = Effect::Reads;
    const MAY_BE_LONG: bool = true;
    const SPELLING: Spelling = Spelling { positional: &["path"], long_text: &[] };
    type Output = Outlined;

    fn run(self, tenon: &Tenon, _call: &Call) -> Result<Outlined, Error> {
        let (editor, room, glob) = (tenon.editor(), room::<Self>(&self.path), non_empty(self.glob));
        let outline = match &glob {
            Some(glob) => editor.outline_matching(&self.path, glob, self.depth, room)?,
            None => editor.outline(&self.path, self.depth, room)?,
        };
        Ok(match outline {
            inspect::Outline::File { path, language, lines, items, .. } => {
                Outlined::new(path, items, |items| Contents::File { language, lines, items })
            }
            inspect::Outline::Folder { path, entries, .. } => {
                Outlined::new(path, entries, |entries| Contents::Folder { entries, glob })
            }
        })
    }
}

impl Outlined {
    fn new<T>(path: String, levels: Levels<T>, contents: impl FnOnce(Vec<T>) -> Contents) -> Self {
        let Levels { shown, depth, is_cut, goes_deeper, .. } = levels;
        Self { path, depth, is_cut, goes_deeper, contents: contents(shown) }
    }

    fn write_items(&self, f: &mut fmt::Formatter<'_>, items: &[OutlineItem]) -> fmt::Result {
        let Some(last) = items.last() else { return f.write_str(" No items.") };
        items.iter().try_for_each(|item| write_line(f, item))?;
        match (self.is_cut, self.depth) {
            (true, 1) => write!(
                f,
                "\n[Cut here. For the rest, use search, or read from start_line {}.]",
                last.end_line
            ),
            (true, _) => f.write_str("\n[Cut here. Send a smaller depth, or none.]"),
            (false, depth) if self.goes_deeper => {
                write!(f, "\n[To depth {depth}. (+N) counts the items inside: read the item.]")
            }
            (false, _) => Ok(()),
        }
    }

    fn write_entries(&self, f: &mut fmt::Formatter<'_>, entries: &[FolderEntry]) -> fmt::Result {
        entries.iter().try_for_each(|entry| write_line(f, entry))?;
        match (self.is_cut, self.depth) {
            (true, 0) => f.write_str("\n[Cut here. Send a narrower path or glob.]"),
            (true, 1) => f.write_str("\n[Cut here. To find other files, send a glob.]"),
            (true, _) => f.write_str("\n[Cut here. Send a narrower path, or a smaller depth.]"),
            (false, depth) if self.goes_deeper => {
                write!(f, "\n[To depth {depth}. Send a folder/ as path for its files.]")
            }
            (false, _) => Ok(()),
        }
    }
}

impl fmt::Display for Outlined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = &self.path;
        match &self.contents {
            Contents::File { language: None, lines, .. } => {
                let lines = counted(*lines, "line");
                write!(f, "{path}: {lines}. No items, as no language pack claims it. Use read.")
            }
            Contents::File { language: Some(language), lines, items } => {
                write!(f, "{path}: {language}, {}.", counted(*lines, "line"))?;
                self.write_items(f, items)
            }
            Contents::Folder { entries, glob: Some(_) } if entries.is_empty() => {
                write!(f, "No file under {path}/ that is not ignored matches the glob.")
            }
            Contents::Folder { entries, .. } if entries.is_empty() => {
                write!(f, "{path}/ has no files that are not ignored.")
            }
            Contents::Folder { entries, .. } => {
                write!(f, "In {path}/:")?;
                self.write_entries(f, entries)
            }
        }
    }
}
