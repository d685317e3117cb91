//! Cuts a formatter's changes into the smallest runs of lines that stand alone.
//!
//! A plain line diff will not do: where a formatter touches every line, it gives one hunk for the
//! whole file. So lines are first paired without their whitespace, and what is left is paired by
//! its tokens, and cut wherever both sides start a line with the same one.

use std::ops::Range;

use tenon_sdk::Punctuation;

use crate::text::diff::{DiffOp, DiffTag, Effort, diff};

/// The lines of the edited text and of the formatter's version, and the marks of their language.
#[derive(Clone, Copy)]
pub(super) struct Versions<'a> {
    pub ours: &'a [&'a str],
    pub theirs: &'a [&'a str],
    pub marks: &'a Punctuation,
}

/// Lines of the text, and the formatter's lines for them. Either side may be empty.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub ours: Range<usize>,
    pub theirs: Range<usize>,
}

/// The pieces in which two lists of lines differ, in order.
pub(super) fn between(versions: Versions<'_>) -> Vec<Piece> {
    let Versions { ours, theirs, marks } = versions;
    let squeezed = |lines: &[&str]| -> Vec<String> {
        lines.iter().map(|line| tokens(marks, line).collect()).collect()
    };
    let mut pieces = Vec::new();
    let steps = diff(&squeezed(ours), &squeezed(theirs), Effort::Edit);
    for (tag, old, new) in steps.iter().map(DiffOp::as_tag_tuple) {
        match tag {
            DiffTag::Equal => {
                pieces.extend(old.zip(new).map(|(a, b)| Piece { ours: a..a + 1, theirs: b..b + 1 }))
            }
            _ => pieces.extend(cut(versions, &Piece { ours: old, theirs: new })),
        }
    }
    pieces.retain(|piece| ours[piece.ours.clone()] != theirs[piece.theirs.clone()]);
    joined_by_delimiters(versions, joined_by_reflow(versions, pieces))
}

/// Joins the pieces of one bracketed list whose lines are all broken anew.
fn joined_by_reflow(Versions { ours, marks, .. }: Versions<'_>, pieces: Vec<Piece>) -> Vec<Piece> {
    let mut joined: Vec<Piece> = Vec::new();
    let mut open = 0_usize;
    for piece in pieces {
        let (lines, reflows) = (&ours[piece.ours.clone()], piece.ours.len() != piece.theirs.len());
        match joined.last_mut() {
            Some(last) if open > 0 && reflows && last.ours.end == piece.ours.start => {
                (last.ours.end, last.theirs.end) = (piece.ours.end, piece.theirs.end);
            }
            _ => {
                open = 0;
                joined.push(piece);
            }
        }
        for token in lines.iter().filter(|_| reflows).flat_map(|line| tokens(marks, line)) {
            match token {
                // The statements of a block stand alone.
                _ if token == marks.block_opener => open = 0,
                _ if marks.is_opener(token) => open += 1,
                _ if marks
                    .brackets
                    .iter()
                    .any(|(opener, closer)| closer == token && *opener != marks.block_opener) =>
                {
                    open = open.saturating_sub(1)
                }
                _ => {}
            }
        }
    }
    joined
}

/// Words and single marks, with one kind of quote, since formatters swap those.
pub(super) fn tokens<'a>(marks: &'a Punctuation, line: &'a str) -> impl Iterator<Item = &'a str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let length = if marks.is_word(first) {
            rest.find(|c| !marks.is_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let (token, after) = rest.split_at(length);
        rest = after;
        Some(if marks.quotes.contains(first) { usual_quote(marks) } else { token })
    })
}

fn usual_quote(marks: &Punctuation) -> &str {
    &marks.quotes[..marks.quotes.ceil_char_boundary(1)]
}

fn cut(Versions { ours, theirs, marks }: Versions<'_>, hunk: &Piece) -> Vec<Piece> {
    // Each token, with its line where it is the first there.
    fn spread<'a>(
        marks: &'a Punctuation,
        lines: &[&'a str],
        range: &Range<usize>,
    ) -> (Vec<&'a str>, Vec<Option<usize>>) {
        let of_line = |line: usize| {
            tokens(marks, lines[line])
                .enumerate()
                .map(move |(nth, token)| (token, (nth == 0).then_some(line)))
        };
        range.clone().flat_map(of_line).unzip()
    }
    let ((our_tokens, our_starts), (their_tokens, their_starts)) =
        (spread(marks, ours, &hunk.ours), spread(marks, theirs, &hunk.theirs));
    let steps = diff(&our_tokens, &their_tokens, Effort::Edit);
    let paired = steps
        .iter()
        .filter(|step| step.tag() == DiffTag::Equal)
        .flat_map(|step| step.old_range().zip(step.new_range()));
    let cuts = paired.filter_map(|(a, b)| our_starts[a].zip(their_starts[b]));
    let mut from = (hunk.ours.start, hunk.theirs.start);
    let piece = |to: (usize, usize)| {
        let (a, b) = std::mem::replace(&mut from, to);
        Piece { ours: a..to.0, theirs: b..to.1 }
    };
    cuts.chain([(hunk.ours.end, hunk.theirs.end)]).map(piece).collect()
}

/// Joins the piece that opens a bracket or a quote of the formatter's own to the one that closes it.
fn joined_by_delimiters(
    Versions { ours, theirs, marks }: Versions<'_>,
    pieces: Vec<Piece>,
) -> Vec<Piece> {
    const FARTHEST_PIECES: usize = 200;
    let gain = |piece: &Piece, mark: &str| {
        let count = |lines: &[&str]| -> isize {
            lines.iter().map(|line| line.matches(mark).count() as isize).sum()
        };
        count(&theirs[piece.theirs.clone()]) - count(&ours[piece.ours.clone()])
    };
    let added: Vec<(isize, isize)> = pieces
        .iter()
        .map(|piece| {
            let opened =
                |(opener, closer): &(String, String)| gain(piece, opener) - gain(piece, closer);
            (marks.brackets.iter().map(opened).sum(), gain(piece, usual_quote(marks)))
        })
        .collect();
    let (mut joined, mut first) = (Vec::new(), 0);
    while let Some(piece) = pieces.get(first) {
        let (mut open, mut quotes) = (0, 0);
        let closes = added[first..].iter().take(FARTHEST_PIECES).position(|added| {
            (open, quotes) = (open + added.0, quotes + added.1);
            open == 0 && quotes % 2 == 0
        });
        let last = first + closes.unwrap_or_default();
        joined.push(Piece {
            ours: piece.ours.start..pieces[last].ours.end,
            theirs: piece.theirs.start..pieces[last].theirs.end,
        });
        first = last + 1;
    }
    joined
}
