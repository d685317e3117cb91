//! The mentions of a name that a rename left, or that are not among its references.

use std::fmt::{self, Write};

use super::Place;

/// The bytes of a reply for all of them, and of those, for the ones that are quoted.
const ROOM: usize = 8000;
const QUOTED_ROOM: usize = 2500;

/// Where a name still stands. Each list is in the order of the files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mentions {
    /// The name.
    pub name: String,
    /// Those in code that may be the symbol, each with its file.
    pub doubtful: Vec<(String, Place)>,
    /// The files and lines of those that the server takes for other symbols.
    pub other_symbols: Vec<(String, usize)>,
    /// The files and lines of those in comments, strings and other languages.
    pub prose: Vec<(String, usize)>,
    /// The files outside the roots that have an interface whose method the symbol implements.
    pub implements: Vec<String>,
    /// The files and folders that could not be read.
    pub unread: Vec<String>,
}

impl Mentions {
    /// Writes a line for each that may be the symbol, and takes their bytes from `room`.
    pub(crate) fn write_doubtful(
        &self,
        f: &mut fmt::Formatter<'_>,
        room: &mut usize,
    ) -> fmt::Result {
        let mut quoted = String::new();
        let mut rest = self.doubtful.iter().peekable();
        while let Some((path, place)) = rest.next_if(|_| quoted.len() < QUOTED_ROOM) {
            write!(quoted, "\n  {path}, {place}")?;
        }
        *room = room.saturating_sub(quoted.len());
        f.write_str(&quoted)?;
        write_lines(
            f,
            &rest.map(|(path, place)| (path.clone(), place.line)).collect::<Vec<_>>(),
            room,
        )
    }

    pub(crate) fn write_unread(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.unread[..] {
            [] => Ok(()),
            [only] => write!(f, "\n{only} could not be read."),
            [first, rest @ ..] => write!(f, "\n{first} and {} more could not be read.", rest.len()),
        }
    }
}

/// A line for each file, as `path:3,14`, for as long as there is room.
fn write_lines(
    f: &mut fmt::Formatter<'_>,
    places: &[(String, usize)],
    room: &mut usize,
) -> fmt::Result {
    let mut left = places.len();
    for of_file in places.chunk_by(|a, b| a.0 == b.0) {
        let mut lines: Vec<_> = of_file.iter().map(|(_, line)| line.to_string()).collect();
        lines.dedup();
        let entry = format!("\n  {}:{}", of_file[0].0, lines.join(","));
        let Some(rest) = room.checked_sub(entry.len()) else {
            return write!(f, "\n  and {left} more, which `search` with match: \"word\" lists");
        };
        (*room, left) = (rest, left - of_file.len());
        f.write_str(&entry)?;
    }
    Ok(())
}

impl fmt::Display for Mentions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, mut room) = (&self.name, ROOM);
        if !self.doubtful.is_empty() {
            write!(
                f,
                "Warning: the rename may be partial. These uses of `{name}` are left, and may be the same symbol:"
            )?;
            self.write_doubtful(f, &mut room)?;
        } else if self.other_symbols.is_empty() && self.prose.is_empty() {
            write!(f, "No mention of `{name}` is left.")?;
        } else {
            write!(f, "`{name}` is still mentioned.")?;
        }
        if !self.other_symbols.is_empty() {
            f.write_str(
                "\nLeft, as other symbols to the server. Rename any that must match this one:",
            )?;
            write_lines(f, &self.other_symbols, &mut room)?;
        }
        if !self.prose.is_empty() {
            f.write_str("\nLeft in comments, strings and other languages:")?;
            write_lines(f, &self.prose, &mut room)?;
        }
        if !self.implements.is_empty() {
            let files = self.implements[..self.implements.len().min(3)].join(", ");
            write!(
                f,
                "\nWarning: as `{name}` it implemented a library's interface ({files}). Code that looks for that at run time will no longer call it."
            )?;
        }
        self.write_unread(f)
    }
}
