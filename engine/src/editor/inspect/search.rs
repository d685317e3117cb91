//! Finds the lines that match a query. Every file is counted, and only those shown are parsed.

use std::ops::Range;

use serde::Serialize;

use super::lines::LineCounter;
use super::{Scanned, Skipped, in_parallel};
use crate::editor::{Editor, Run};
use crate::matching::{Matcher, Matching, PatternQuery};
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::report::{Miss, Missed, QUOTED_BYTES, excerpt};
use crate::structure::{Source, Unparsable, enclosing};
use crate::{locate, text};

/// What a hit's line, or a heading above it, takes beside its text.
const FRAME_BYTES: usize = 12;
/// The most lines on each side of a hit, so that one hit always fits in a reply.
const MOST_CONTEXT: usize = 30;

/// What to search for, and where.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Query {
    /// The text to find.
    pub text: String,
    /// Whether `text` is a regular expression, whatever `matching` says.
    pub is_regex: bool,
    /// How `text` is read.
    pub matching: Matching,
    /// How many lines to show on each side of a hit.
    pub context: usize,
    /// Whether to count each file's hits, and list none.
    pub files_only: bool,
    /// A file or folder. By default it is the first root.
    pub path: Option<String>,
    /// Which of a folder's files to search, named from that folder or from the first root.
    pub glob: Option<String>,
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Searched {
    /// How many text files it read.
    pub searched: usize,
    /// Each file that matches, in order. Those past the room have a count and no hits.
    pub files: Vec<FileHits>,
    /// What could not be read.
    pub skipped: Vec<Skipped>,
    /// The lines that may match a pattern, in code that the grammar does not read.
    pub unread: Vec<Missed>,
}

/// The lines that match in one file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileHits {
    /// The file.
    pub path: String,
    /// How many of its lines match.
    pub total: usize,
    /// The first of them.
    pub hits: Vec<Hit>,
}

/// One line that matches.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// Its number, from 1.
    pub line: usize,
    /// The item around the match, as `kind qualified.name`.
    pub item: Option<String>,
    /// Its text, clipped around the match. It is trimmed, unless it has context.
    pub text: String,
    /// The lines around it, in order, that are no hits and that no earlier hit shows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub context: Vec<ContextLine>,
}

/// A line beside a hit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ContextLine {
    /// Its number, from 1.
    pub line: usize,
    /// Its text, clipped.
    pub text: String,
}

/// A file's matches before it is parsed.
struct Tally {
    path: RootedPath,
    total: usize,
    /// The least room that they take, counted no further than a reply's.
    bytes: usize,
    unread: Vec<Missed>,
}

impl Editor {
    /// Searches the text files that are not ignored, and lists the hits that fit in `room` bytes.
    pub fn search(&self, query: &Query, room: usize, run: &Run) -> Result<Searched, Refusal> {
        let matching = if query.is_regex { Matching::Regex } else { query.matching };
        let matcher = Matcher::new(&query.text, matching)?;
        let scope = (query.path.as_deref(), query.glob.as_deref());
        let Scanned { found: mut tallies, searched, skipped } =
            self.scan(scope, (&matcher, &|_| true), run, &|path, source| {
                let tally = Tally::new(path, &matcher, &source.into_shown(), room)
                    .map_err(|it| it.to_string())?;
                Ok(Some(tally).filter(|tally| tally.total > 0 || !tally.unread.is_empty()))
            })?;
        matcher.require_understood()?;
        let unread =
            tallies.iter_mut().flat_map(|tally| std::mem::take(&mut tally.unread)).collect();
        tallies.retain(|tally| tally.total > 0);
        let room = if query.files_only { 0 } else { room };
        let files = self.list_hits(&tallies, (&matcher, query.context), room, run)?;
        Ok(Searched { searched, files, skipped, unread })
    }

    fn list_hits(
        &self,
        tallies: &[Tally],
        (matcher, context): (&Matcher, usize),
        mut room: usize,
        run: &Run,
    ) -> Result<Vec<FileHits>, Refusal> {
        let mut files: Vec<_> = (tallies.iter())
            .map(|Tally { path, total, .. }| (path.to_string(), *total))
            .map(|(path, total)| FileHits { path, total, hits: Vec::new() })
            .collect();
        let mut listed = 0;
        // Items and context take room too, so files are parsed a few at a time until it is full.
        while room > 0 && listed < files.len() {
            let mut least = 0;
            let wave =
                tallies[listed..].iter().zip(&files[listed..]).take_while(|(tally, file)| {
                    let has_room = least <= room / 2;
                    least += file.path.len() + FRAME_BYTES + tally.bytes;
                    has_room
                });
            let wave = listed..listed + wave.count();
            let found = in_parallel(&tallies[wave.clone()], run, |tally| {
                let source = self.read_in_bulk(&tally.path).ok().flatten();
                source.map(|source| hits(matcher, &source, context, room))
            })?;
            listed = wave.end;
            for (file, found) in files[wave].iter_mut().zip(found) {
                // The file may have changed since it was counted.
                let hits;
                (file.total, hits) = found.unwrap_or((file.total, Vec::new()));
                room = room.saturating_sub(file.path.len() + FRAME_BYTES);
                file.hits = fitting(hits.into_iter(), &mut room);
            }
        }
        files.retain(|file| file.total > 0);
        Ok(files)
    }
}

impl Tally {
    fn new(
        path: &RootedPath,
        matcher: &Matcher,
        source: &Source,
        room: usize,
    ) -> Result<Self, Unparsable> {
        let (offsets, unread) = first_on_each_line(matcher, source)?;
        let mut bytes = 0;
        for &offset in &offsets {
            if bytes >= room {
                break;
            }
            bytes += excerpt(source.text(), offset).len() + FRAME_BYTES;
        }
        let unread: Vec<_> = unread.into_iter().map(|offset| (offset, Miss::Unread)).collect();
        let unread = Missed::at_offsets(&path.to_string(), source.text(), &unread);
        Ok(Self { path: path.clone(), total: offsets.len(), bytes, unread })
    }
}

/// The offset of the first match on each line that has one, and the places that a pattern could
/// not be tried on.
fn first_on_each_line(
    matcher: &Matcher,
    source: &Source,
) -> Result<(Vec<usize>, Vec<usize>), Unparsable> {
    let text = source.text();
    let (mut offsets, mut next_line) = (Vec::new(), 0);
    let mut add = |range: &Range<usize>| {
        let visible = text::trimmed(text, range.clone());
        let offset = if visible.is_empty() { range.start } else { visible.start };
        if offset >= next_line {
            offsets.push(offset);
            // A last line with no break has room for an empty match at its very end.
            next_line = text[offset..].find('\n').map_or(usize::MAX, |found| offset + found + 1);
        }
    };
    let mut unread = Vec::new();
    match matcher {
        Matcher::Textual(query) => query.for_each(source, |groups| add(&groups[0])),
        Matcher::Pattern(query) => {
            let mut fits = Vec::new();
            find_pattern(query, (source, 0), &mut fits, &mut unread)?;
            fits.sort_by_key(|range| range.start);
            unread.sort_unstable();
            fits.iter().for_each(add);
        }
    }
    Ok((offsets, unread))
}

/// Adds the findings in `source`, which starts at `start`, and in the code that it holds.
fn find_pattern(
    query: &PatternQuery,
    (source, start): (&Source, usize),
    fits: &mut Vec<Range<usize>>,
    unread: &mut Vec<usize>,
) -> Result<(), Unparsable> {
    if let Some(findings) = query.find(source)? {
        fits.extend(findings.fits.iter().map(|fit| start + fit.range.start..start + fit.range.end));
        unread.extend(findings.unread.iter().map(|offset| start + offset));
    }
    unread.extend(query.in_unread_code(source)?.into_iter().map(|offset| start + offset));
    let mut regions = source.regions()?.iter();
    regions
        .try_for_each(|it| find_pattern(query, (&it.source, start + it.range.start), fits, unread))
}

/// How many lines match, and the first that fit.
fn hits(matcher: &Matcher, source: &Source, context: usize, mut room: usize) -> (usize, Vec<Hit>) {
    let text = source.text();
    // A hit is worth showing without its item, so a pack's fault is left to other calls.
    let items = source.items().unwrap_or_default();
    let (offsets, _) = first_on_each_line(matcher, source).unwrap_or_default();
    let (mut counter, mut shown_to) = (LineCounter::new(text), 0);
    let hits = offsets.iter().enumerate().map(|(index, &offset)| {
        // An item starts after its indentation, where a match may not.
        let visible = text::trimmed(text, offset..text::line_end(text, offset)).start;
        let item = enclosing(items, visible).map(|item| locate::label(source, item));
        let mut hit = Hit {
            line: counter.line_of(offset),
            item: item.map(|label| text::clip(&label, 0, QUOTED_BYTES)),
            text: excerpt(text, offset),
            context: Vec::new(),
        };
        if context > 0 {
            let next =
                offsets.get(index + 1).map_or(text.len(), |&next| text::line_start(text, next));
            shown_to = hit.add_context(text, offset, context.min(MOST_CONTEXT), shown_to..next);
        }
        hit
    });
    (offsets.len(), fitting(hits, &mut room))
}

impl Hit {
    /// Adds up to `count` lines on each side, from within `free`, and gives the end of the last.
    fn add_context(
        &mut self,
        text: &str,
        offset: usize,
        count: usize,
        free: Range<usize>,
    ) -> usize {
        let (start, mut end) =
            (text::line_start(text, offset), text::next_line_start(text, offset));
        let clipped = |line: &str, focus| text::clip(line.trim_end(), focus, QUOTED_BYTES);
        let mut add = |line, text| self.context.push(ContextLine { line, text: clipped(text, 0) });
        for (back, line) in text[free.start..start].lines().rev().take(count).enumerate() {
            add(self.line - back - 1, line);
        }
        for (ahead, line) in text[end..free.end].split_inclusive('\n').take(count).enumerate() {
            add(self.line + ahead + 1, line);
            end += line.len();
        }
        self.context.sort_by_key(|beside| beside.line);
        self.text = clipped(text::line_at(text, offset), offset - start);
        end
    }
}

/// The first hits that fit, where each item is named once above its own.
fn fitting(hits: impl Iterator<Item = Hit>, room: &mut usize) -> Vec<Hit> {
    let mut kept: Vec<Hit> = Vec::new();
    for hit in hits {
        let heading = match kept.last().and_then(|last| last.item.as_ref()) == hit.item.as_ref() {
            true => 0,
            false => FRAME_BYTES + hit.item.as_ref().map_or(FRAME_BYTES, String::len),
        };
        let context: usize = hit.context.iter().map(|line| FRAME_BYTES + line.text.len()).sum();
        *room = room.saturating_sub(heading + FRAME_BYTES + hit.text.len() + context);
        if *room == 0 {
            break;
        }
        kept.push(hit);
    }
    kept
}
