//! Takes lines or items out of a file.

use std::ops::Range;

use serde::Serialize;

use super::lines::LineCounter;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::report::QUOTED_BYTES;
use crate::structure::{ItemName, Source};
use crate::{locate, text};

/// What a passage's heading takes, beside its item's name.
const HEADING_BYTES: usize = 48;

/// The part of a file to read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Selection {
    /// Every item that a name means.
    Item(ItemName),
    /// A run of lines, from 1 and inclusive.
    Lines {
        /// By default the file's first.
        start: Option<usize>,
        /// By default, and at most, the file's last.
        end: Option<usize>,
    },
}

/// What was read of a file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Passages {
    /// The file.
    pub path: String,
    /// How many lines it has.
    pub total_lines: usize,
    /// The passages that there was room for, in order. An empty file has none.
    pub passages: Vec<Passage>,
    /// How many were asked for.
    pub total: usize,
    /// The lines of what was asked for that there was no room for.
    pub rest: Option<Rest>,
}

/// A run of lines.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// The item that it is, as `kind qualified.name`.
    pub item: Option<String>,
    /// The number of its first line, from 1.
    pub start_line: usize,
    /// Its lines, without their breaks.
    pub lines: Vec<String>,
    /// How many bytes are cut from its only line, which is too long for the room.
    pub cut_bytes: usize,
}

/// The lines that are still to be read.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Rest {
    /// The first of them.
    pub start_line: usize,
    /// The last.
    pub end_line: usize,
}

impl Editor {
    /// Reads as much of `selection` as fits in `room` bytes once its lines are numbered.
    pub fn read(
        &self,
        path: &str,
        selection: &Selection,
        mut room: usize,
    ) -> Result<Passages, Refusal> {
        let (path, mut source) = self.open_to_inspect(path)?;
        // An item that a view leaves out is in the file as it is stored.
        if let Selection::Item(name) = selection
            && locate::named_items(&source, name).is_err()
            && let Some(stored) = self.read_as_stored(&path)?.and_then(|it| it.as_stored())
            && locate::named_items(&stored, name).is_ok()
        {
            source = stored.into();
        }
        let (text, total_lines) = (source.text(), source.text().lines().count());
        let wanted = match selection {
            Selection::Item(name) => (items_to_read(&source, name)?.into_iter())
                .map(|item| (Some(item), with_indentation(text, &item.whole)))
                .collect(),
            Selection::Lines { start, end } => {
                let range = line_range(text, total_lines, *start, *end)?;
                Vec::from_iter(range.map(|range| (None, range)))
            }
        };
        let mut counter = LineCounter::new(text);
        let (mut passages, mut next_line) = (Vec::new(), None);
        for (item, range) in &wanted {
            let item = item.map(|item| text::clip(&locate::label(&source, item), 0, QUOTED_BYTES));
            room = room.saturating_sub(HEADING_BYTES + item.as_ref().map_or(0, String::len));
            let start_line = counter.line_of(range.start);
            let mut passage = Passage { item, start_line, lines: Vec::new(), cut_bytes: 0 };
            next_line = passage.fill(&text[range.clone()], &mut room, passages.is_empty());
            if !passage.lines.is_empty() {
                passages.push(passage);
            }
            if next_line.is_some() {
                break;
            }
        }
        let last_byte = wanted.iter().map(|(_, range)| range.end.saturating_sub(1)).max();
        let end_line = counter.line_of(last_byte.unwrap_or(0));
        let rest = next_line.map(|start_line| Rest { start_line, end_line });
        Ok(Passages { path: path.to_string(), total_lines, passages, total: wanted.len(), rest })
    }
}

impl Passage {
    /// Takes the lines of `text` while they fit, and gives the number of the first that does not.
    /// A reply's first line is cut to fit, so that reading on always gets further.
    fn fill(&mut self, text: &str, room: &mut usize, opens_reply: bool) -> Option<usize> {
        for (line, number) in text.lines().zip(self.start_line..) {
            let frame = number.ilog10() as usize + "1| \n".len();
            let fitting = line.floor_char_boundary(room.saturating_sub(frame));
            if frame + line.len() > *room {
                if !opens_reply || !self.lines.is_empty() {
                    return Some(number);
                }
                self.cut_bytes = line.len() - fitting;
            }
            self.lines.push(line[..fitting].to_owned());
            *room = room.saturating_sub(frame + line.len());
        }
        None
    }
}

fn items_to_read<'a>(
    source: &'a Source,
    name: &ItemName,
) -> Result<Vec<&'a tenon_sdk::Item>, Refusal> {
    locate::named_items(source, name).map_err(|refusal| match refusal {
        Refusal::NoItems { .. } => Refusal::NoItemsToRead,
        other => other,
    })
}

/// An item keeps its indentation, but nothing else that shares its first line.
fn with_indentation(text: &str, item: &Range<usize>) -> Range<usize> {
    match text::starts_line(text, item.start) {
        true => text::line_start(text, item.start)..item.end,
        false => item.clone(),
    }
}

/// The bytes of those lines, or `None` for all of an empty file.
fn line_range(
    text: &str,
    total: usize,
    start: Option<usize>,
    end: Option<usize>,
) -> Result<Option<Range<usize>>, Refusal> {
    let (start, end) = (start.unwrap_or(1), end.unwrap_or(usize::MAX));
    let fault = if start == 0 || end == 0 {
        "lines count from 1".to_owned()
    } else if end < start {
        format!("`end_line` {end} comes before `start_line` {start}")
    } else if start > total.max(1) {
        format!("`start_line` {start} is past the end: the file's lines number {total}")
    } else {
        let breaks = || memchr::memchr_iter(b'\n', text.as_bytes());
        let after = |line: usize| match line.checked_sub(1) {
            Some(index) => breaks().nth(index).map_or(text.len(), |at| at + 1),
            None => 0,
        };
        return Ok((total > 0).then(|| after(start - 1)..after(end)));
    };
    Err(Refusal::Arguments(fault))
}
