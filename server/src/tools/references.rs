//! `references`.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::listing::{counted, room, write_line, write_numbered};
use super::target::{Item, Target};
use crate::tool::{Call, Effect, Spelling, Tool};
use crate::{Error, Tenon};

/// The bytes of a reply for the files whose lines have no room.
const REST_ROOM: usize = 2000;

/// List where a symbol is used, by file, line and enclosing item. Without a language server it goes
/// by name.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct References {
    /// A file that defines or uses it.
    pub file_path: String,
    /// Its definition.
    pub item: Option<Item>,
    /// Or its name. With item, sought inside it.
    pub anchor: Option<String>,
    /// Which match, from 1.
    #[schemars(range(min = 1))]
    pub occurrence: Option<usize>,
}

/// Where a symbol is used.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Uses {
    /// The symbol's name.
    pub name: String,
    /// The language server that found them, or none where they were found by name alone.
    pub server: Option<String>,
    /// How many lines there are in all, the definition's included.
    pub total: usize,
    /// Each file that has any, in order.
    pub files: Vec<FileUses>,
    /// Why the list may be wrong or partial, and what else mentions the name.
    pub notes: Vec<String>,
}

/// The lines of one file that use a symbol.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileUses {
    /// The file.
    pub path: String,
    /// How many there are.
    pub total: usize,
    /// The first of them.
    pub uses: Vec<Use>,
}

/// One line that uses a symbol.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Use {
    /// Its number, from 1.
    pub line: usize,
    /// The item around it, as `kind qualified.name`.
    pub item: Option<String>,
    /// Its text, trimmed and clipped.
    pub text: String,
}

impl Tool for References {
    const NAME: &str = "references";
    const EFFECT: Effect = Effect::Reads;
    const MAY_BE_LONG: bool = true;
    const SPELLING: Spelling = Spelling { positional: &["file_path", "anchor"], long_text: &[] };
    type Output = Uses;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Uses, Error> {
        let Self { file_path, item, anchor, occurrence } = self;
        let target = Target { item, anchor, occurrence, ..Target::default() }.into();
        let found = tenon.editor().references(
            &file_path,
            &target,
            &call.engine_run(false),
            &call.waiting(),
        )?;
        let fault = found.fault.iter().map(|fault| format!("{fault}."));
        let remarks = found.remarks().to_string();
        let notes = fault.chain(remarks.lines().skip(1).map(str::to_owned)).collect();
        let files = found.files.into_iter().map(|file| {
            let uses = file.places.into_iter().map(|it| Use {
                line: it.line,
                item: it.item,
                text: it.excerpt,
            });
            FileUses { path: file.path, total: file.total, uses: uses.collect() }
        });
        let files: Vec<_> = files.collect();
        let total = files.iter().map(|file| file.total).sum();
        Ok(Uses { name: found.others.name, server: found.server, total, files, notes })
    }
}

impl FileUses {
    /// Writes the lines that fit in `room`, and gives how many are left out.
    fn write(&self, f: &mut fmt::Formatter<'_>, room: &mut usize) -> Result<usize, fmt::Error> {
        const FRAME_BYTES: usize = 20;
        let mut item = None;
        for (index, used) in self.uses.iter().enumerate() {
            let heading = Some(used.item.as_deref().unwrap_or("no item"))
                .filter(|_| item != used.item.as_deref());
            let path = if index == 0 { self.path.as_str() } else { "" };
            *room = room.saturating_sub(
                path.len() + heading.map_or(0, str::len) + used.text.len() + FRAME_BYTES,
            );
            if *room == 0 {
                return Ok(self.total - index);
            }
            if index == 0 {
                write_line(f, format_args!("{path}:"))?;
            }
            heading.iter().try_for_each(|heading| write_line(f, format_args!(" in {heading}:")))?;
            write_numbered(f, used.line, &used.text)?;
            item = used.item.as_deref();
        }
        Ok(self.total - self.uses.len())
    }
}

impl fmt::Display for Uses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lines, files) = (counted(self.total, "line"), counted(self.files.len(), "file"));
        write!(f, "`{}` is on {lines} in {files}, ", self.name)?;
        match &self.server {
            Some(server) => write!(f, "by meaning ({server})."),
            None => f.write_str("by name alone, so a namesake counts too."),
        }?;
        let mut room =
            room::<References>(&self.name).saturating_sub(self.notes.concat().len() + REST_ROOM);
        let (mut left_out, mut rest) = (0, String::new());
        for file in &self.files {
            let count = file.write(f, &mut room)?;
            if count > 0 && rest.len() < REST_ROOM {
                rest += &format!(" {} ({count})", file.path);
                rest += if rest.len() < REST_ROOM { "" } else { " …" };
            }
            left_out += count;
        }
        if left_out > 0 {
            write_line(
                f,
                format_args!(
                    "[Cut here. `search` in a file shows its own. {left_out} more:{rest}]"
                ),
            )?;
        }
        self.notes.iter().try_for_each(|note| write_line(f, note))
    }
}
