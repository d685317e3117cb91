//! Makes the new text from hunks that have found their places. Context lines keep the file's bytes.

use super::find::{Fault, Lines, Match};
use super::hunk::{self, Hunk, Sign};
use crate::place::Correction;
use crate::text::{self, Splice, indentation, without_break};

pub(super) fn apply(lines: &Lines<'_>, hunks: &[Hunk], matches: &[Match]) -> Result<String, Fault> {
    let mut all = Vec::new();
    for (index, (hunk, found)) in hunks.iter().zip(matches).enumerate() {
        let writer = Writer::new(lines, hunk, found);
        all.extend(
            writer.splices().into_iter().map(|splice| (splice, index, writer.correction.is_some())),
        );
    }
    all.sort_by_key(|(splice, ..)| (splice.range.start, splice.range.end));
    let old = lines.source.text();
    // Where the last line has no break, each of two hunks would mend that on its own.
    let share_open_end =
        |a: &Splice| a.range.end == old.len() && !(old.ends_with('\n') && a.text.ends_with('\n'));
    if let Some([(_, a, _), (_, b, _)]) = all
        .array_windows()
        .find(|[(a, ..), (b, ..)]| b.range.start < a.range.end || share_open_end(a))
    {
        return Err((
            *a.max(b),
            format!("it changes the same lines as hunk {}. Join the two.", a.min(b) + 1),
        ));
    }
    let splices: Vec<Splice> = all.iter().map(|(splice, ..)| splice.clone()).collect();
    let result = lines.source.with_text(text::apply_all(&splices, old));
    for (place, (splice, index, _)) in
        all.iter().enumerate().filter(|(_, (.., is_shifted))| *is_shifted)
    {
        let start = text::carry(&splices[..place], splice.range.start);
        let mut line_starts = [0]
            .into_iter()
            .chain(without_break(&splice.text).match_indices('\n').map(|(at, _)| at + 1));
        if !splice.text.is_empty() && line_starts.any(|at| result.in_string(start + at)) {
            return Err((*index, "its indentation is not the file's, and it adds lines to a string. Quote the file exactly.".to_owned()));
        }
    }
    Ok(result.text().to_owned())
}

struct Writer<'a> {
    lines: &'a Lines<'a>,
    hunk: &'a Hunk,
    found: &'a Match,
    /// Whether the hunk has the file's very bytes, so that its own line breaks are meant.
    is_verbatim: bool,
    correction: Option<Correction<'a>>,
}

/// Removed and added lines between two of context.
#[derive(Default)]
struct ChangedLines<'a> {
    removed: Vec<usize>,
    added: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    fn new(lines: &'a Lines<'a>, hunk: &'a Hunk, found: &'a Match) -> Self {
        let pairs = || {
            hunk.old()
                .zip(&found.lines)
                .map(|(own, index)| (own, index.map(|index| lines.all[index])))
        };
        let is_verbatim = pairs().all(|(own, in_file)| Some(own) == in_file)
            && (!found.lines.is_empty() || lines.all.is_empty());
        let filled = pairs().filter(|(own, _)| !text::is_blank(own));
        let indents = filled.filter_map(|(own, in_file)| {
            Some((indentation(own), indentation(in_file?).to_owned()))
        });
        Self { lines, hunk, found, is_verbatim, correction: Correction::between(indents.collect()) }
    }

    fn splices(&self) -> Vec<Splice> {
        let (mut splices, mut run) = (Vec::new(), ChangedLines::default());
        let (mut in_file, mut next) = (self.found.lines.iter().copied(), self.found.first);
        for (position, line) in self.hunk.lines.iter().enumerate() {
            let index = if line.sign == Sign::Added { None } else { in_file.next().flatten() };
            match (line.sign, index) {
                (Sign::Added, _) => run.added.push(&line.text),
                (Sign::Removed, index) => run.removed.extend(index),
                (Sign::Context, Some(index)) => {
                    splices.extend(self.splice(std::mem::take(&mut run), next));
                    next = index + 1;
                }
                // A blank line among new ones, whose `+` was left out.
                (Sign::Context, None) => {
                    let goes_on =
                        self.hunk.lines.get(position + 1).is_some_and(|it| it.sign == Sign::Added);
                    run.added
                        .extend((goes_on && !run.added.is_empty()).then_some(line.text.as_str()));
                }
            }
        }
        splices.extend(self.splice(run, next));
        splices
    }

    /// `next` is the line after the last one of context.
    fn splice(&self, run: ChangedLines<'_>, next: usize) -> Option<Splice> {
        let (text, starts) = (self.lines.source.text(), &self.lines.starts);
        let range = match run.removed.first().zip(run.removed.last()) {
            Some((&first, &last)) => starts[first]..starts[last + 1],
            None if run.added.is_empty() => return None,
            None => starts[next]..starts[next],
        };
        if self.is_verbatim {
            let mut added = hunk::joined(run.added);
            if !added.is_empty() && !added.ends_with('\n') && range.end < text.len() {
                added.push('\n');
            }
            let lead =
                if range.start > 0 && !text[..range.start].ends_with('\n') { "\n" } else { "" };
            return Some(Splice::new(range, format!("{lead}{added}")));
        }
        let line_break = text::line_break_at(text, range.start);
        let corrected = |line: &&str| match &self.correction {
            Some(correction) if !text::is_blank(line) => {
                correction.apply(indentation(line))
                    + without_break(&line[indentation(line).len()..])
            }
            _ => without_break(line).to_owned(),
        };
        let mut added = run.added.iter().map(corrected).collect::<Vec<_>>().join(line_break);
        // A file that lacks its last break goes on lacking it.
        let lacks_break = range.end == text.len() && !text.ends_with('\n');
        match (run.added.is_empty(), lacks_break) {
            (false, true) if range.is_empty() => added.insert_str(0, line_break),
            (false, false) => added.push_str(line_break),
            (true, true) => {
                return Some(Splice::new(without_break(&text[..range.start]).len()..range.end, ""));
            }
            _ => {}
        }
        Some(Splice::new(range, added))
    }
}
