//! Finding what changed between two texts, and how sure each change's position is.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Instant;

use similar::{Algorithm, DiffTag};

use crate::text::{common_prefix, common_suffix};
use crate::text::{indentation, is_blank, is_word, width};

/// Past this many pairs of lines, a changed block's lines are only compared in their order.
const MAX_LINE_PAIRS: usize = 40_000;
/// The share of their words that two lines have in common, if one is an edit of the other.
const MIN_SIMILARITY: f32 = 0.5;
/// How many blank lines are looked past to judge a boundary.
const LOOKAHEAD: usize = 8;

/// One difference, as byte ranges of the old and the new text.
#[derive(Debug, Clone)]
pub(super) struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
    /// Whether it covers whole lines, rather than words of one line.
    pub whole_lines: bool,
    /// Whether it only adds text.
    pub inserts: bool,
    /// How far it could equally well stand earlier, past whitespace alone.
    pub slack: usize,
}

impl Hunk {
    /// The same change at its earliest position.
    pub fn earliest(&self) -> Self {
        let shift = |range: &Range<usize>| range.start - self.slack..range.end - self.slack;
        Self { old: shift(&self.old), new: shift(&self.new), slack: 0, ..*self }
    }
}

/// A stretch of text, cut into lines or words.
struct Pieces<'a> {
    pieces: Vec<&'a str>,
    /// The offset in the whole text of each piece, and then of the end.
    offsets: Vec<usize>,
}

impl<'a> Pieces<'a> {
    fn new(start: usize, pieces: impl Iterator<Item = &'a str>) -> Self {
        let pieces: Vec<_> = pieces.collect();
        let mut offsets = vec![start];
        offsets.extend(pieces.iter().scan(start, |end, piece| {
            *end += piece.len();
            Some(*end)
        }));
        Self { pieces, offsets }
    }

    fn lines(text: &'a str, range: Range<usize>) -> Self {
        Self::new(range.start, text[range].split_inclusive('\n'))
    }

    fn bytes(&self, range: &Range<usize>) -> Range<usize> {
        self.offsets[range.start]..self.offsets[range.end]
    }
}

/// Cuts a line into words, runs of spaces, its line ending and single other characters.
fn words(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match line.chars().next()? {
            first if is_word(first) => line.find(|c| !is_word(c)),
            ' ' | '\t' => line.find(|c| c != ' ' && c != '\t'),
            '\r' if line.starts_with("\r\n") => Some(2),
            first => Some(first.len_utf8()),
        };
        let word;
        (word, line) = line.split_at(length.unwrap_or(line.len()));
        Some(word)
    })
}

/// The columns by which a line is indented, unless it is blank.
pub(super) fn depth(line: &str) -> Option<usize> {
    (!is_blank(line)).then(|| width(indentation(line)))
}

/// The changed blocks of lines.
pub(super) fn line_hunks(old: &str, new: &str, deadline: Instant) -> Vec<Hunk> {
    let (old, new) = (Pieces::lines(old, 0..old.len()), Pieces::lines(new, 0..new.len()));
    hunks(&old, &new, true, deadline)
}

/// Splits a block into word changes in the lines that were edited, and the whole lines between.
pub(super) fn refine(block: &Hunk, old: &str, new: &str, deadline: Instant) -> Vec<Hunk> {
    if block.inserts || block.new.is_empty() || Instant::now() > deadline {
        return vec![block.clone()];
    }
    let (old, new) = (Pieces::lines(old, block.old.clone()), Pieces::lines(new, block.new.clone()));
    let mut refined = Vec::new();
    let (mut next_old, mut next_new) = (0, 0);
    let end = (old.pieces.len(), new.pieces.len());
    for (i, j) in edited_lines(&old.pieces, &new.pieces, deadline).into_iter().chain([end]) {
        if i > next_old || j > next_new {
            let (old, new) = (old.bytes(&(next_old..i)), new.bytes(&(next_new..j)));
            refined.push(Hunk { inserts: old.is_empty(), old, new, whole_lines: true, slack: 0 });
        }
        if (i, j) != end {
            let old = Pieces::new(old.offsets[i], words(old.pieces[i]));
            let new = Pieces::new(new.offsets[j], words(new.pieces[j]));
            refined.extend(hunks(&old, &new, false, deadline));
        }
        (next_old, next_new) = (i + 1, j + 1);
    }
    refined
}

/// Pairs, in rising order, the lines that resemble each other more than they do any other.
fn edited_lines(old: &[&str], new: &[&str], deadline: Instant) -> Vec<(usize, usize)> {
    let word_sets = |lines: &[&str]| -> Vec<HashSet<u64>> {
        let hash = |word: &str| xxhash_rust::xxh3::xxh3_64(word.as_bytes());
        let set = |line: &&str| words(line).filter(|w| !is_blank(w)).map(hash).collect();
        lines.iter().map(set).collect()
    };
    let (old, new) = (word_sets(old), word_sets(new));
    let similarity = |i: usize, j: usize| match old[i].len() + new[j].len() {
        _ if Instant::now() > deadline => 0.0,
        0 => 1.0,
        total => 2.0 * old[i].intersection(&new[j]).count() as f32 / total as f32,
    };
    let same_count = old.len() == new.len();
    if old.len().saturating_mul(new.len()) > MAX_LINE_PAIRS {
        let alike = (0..old.len()).filter(|&i| same_count && similarity(i, i) >= MIN_SIMILARITY);
        return alike.map(|i| (i, i)).collect();
    }
    let table: Vec<Vec<f32>> =
        (0..old.len()).map(|i| (0..new.len()).map(|j| similarity(i, j)).collect()).collect();
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for (i, row) in table.iter().enumerate() {
        // Only a line that kept its position wins a tie.
        let beats =
            |j: usize, rival: f32| row[j] > rival || (row[j] == rival && same_count && i == j);
        let partner = (pairs.last().map_or(0, |&(_, j)| j + 1)..new.len()).find(|&j| {
            row[j] >= MIN_SIMILARITY
                && (0..new.len()).all(|other| other == j || beats(j, row[other]))
                && (0..old.len()).all(|other| other == i || beats(j, table[other][j]))
        });
        pairs.extend(partner.map(|j| (i, j)));
    }
    pairs
}

type Block = (Range<usize>, Range<usize>);

fn changed_blocks(old: &[&str], new: &[&str], deadline: Instant) -> Vec<Block> {
    let prefix = common_prefix(old, new);
    let suffix = common_suffix(&old[prefix..], &new[prefix..]);
    let (old, new) = (&old[prefix..old.len() - suffix], &new[prefix..new.len() - suffix]);
    let mut blocks: Vec<Block> = Vec::new();
    let (mut i, mut j) = (prefix, prefix);
    for op in similar::capture_diff_slices_deadline(Algorithm::Patience, old, new, Some(deadline)) {
        let (from, to) = (i..i + op.old_range().len(), j..j + op.new_range().len());
        (i, j) = (from.end, to.end);
        match blocks.last_mut() {
            _ if op.tag() == DiffTag::Equal => {}
            Some(last) if last.0.end == from.start => (last.0.end, last.1.end) = (i, j),
            _ => blocks.push((from, to)),
        }
    }
    blocks
}

/// Diffs two lists of pieces. An insertion or deletion beside repeated text could stand in several
/// places. It is put where its edges are the most natural, and widened over all that tie for that.
fn hunks(old: &Pieces<'_>, new: &Pieces<'_>, whole_lines: bool, deadline: Instant) -> Vec<Hunk> {
    let blocks = changed_blocks(&old.pieces, &new.pieces, deadline);
    let mut hunks = Vec::new();
    let mut floor = 0;
    for (index, (from, to)) in blocks.iter().enumerate() {
        let ceiling = blocks.get(index + 1).map_or(old.pieces.len(), |next| next.0.start);
        let inserts = from.is_empty();
        // The block can move `up` pieces earlier. Positions are counted from there.
        let (mut up, mut first, mut last) = (0, 0, 0);
        if inserts || to.is_empty() {
            let (pieces, block) = if inserts { (&new.pieces, to) } else { (&old.pieces, from) };
            let repeats = |at: usize| pieces[at] == pieces[at + block.len()];
            up = (1..=from.start - floor).take_while(|n| repeats(block.start - n)).count();
            let down = (0..ceiling - from.end).take_while(|n| repeats(block.start + n)).count();
            let cost = |position: &usize| {
                let start = block.start - up + position;
                let edges = [start, start + block.len()].into_iter().filter(|_| whole_lines);
                edges.map(|edge| boundary_cost(pieces, edge)).sum::<usize>()
            };
            first = (0..=up + down).min_by_key(cost).unwrap_or(up);
            last = (0..=up + down).rev().min_by_key(cost).unwrap_or(up);
        }
        let passed = from.start - up + first..from.start - up + last;
        let only_blanks = old.pieces[passed.clone()].iter().all(|piece| is_blank(piece));
        let start = if only_blanks { last } else { first };
        let place = |range: &Range<usize>| range.start - up + start..range.end - up + last;
        let slack = if only_blanks { old.bytes(&passed).len() } else { 0 };
        floor = place(from).end;
        let (old, new) = (old.bytes(&place(from)), new.bytes(&place(to)));
        hunks.push(Hunk { old, new, whole_lines, inserts, slack });
    }
    hunks
}

/// People add and remove whole blocks, so a boundary is likelier at a blank line, at a low
/// indentation, and not just before a closing bracket.
fn boundary_cost(lines: &[&str], at: usize) -> usize {
    let has_text =
        |index: Option<usize>| index.and_then(|i| lines.get(i)).is_some_and(|line| !is_blank(line));
    let closes = |line: &str| line.trim_start().starts_with([')', ']', '}']);
    let mut ahead = lines[at..].iter().take(LOOKAHEAD);
    let nesting =
        ahead.find_map(|line| Some(depth(line)? + usize::from(closes(line)))).unwrap_or(0);
    2 * nesting + usize::from(has_text(at.checked_sub(1)) && has_text(Some(at)))
}
