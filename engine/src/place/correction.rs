//! Passes on to the content the correction that its anchor's indentation needed.
//!
//! ```text
//! anchor         file               content        written
//! if a:          ⇥if a:             if a:          ⇥if a:
//!     b()        ⇥⇥b()                  c()        ⇥⇥c()
//!                                   d()            ⇥d()
//! ```

use tenon_sdk::Indentation;

use super::bullets::column_at;
use super::slot::Slot;
use crate::text::{self, indentation, width};

/// From an anchor's indentation to that of the text that it matched.
pub(crate) struct Correction<'a> {
    /// Each indentation of the anchor, with the file's on the same line.
    pairs: Vec<(&'a str, String)>,
}

/// The indentation of the first line that has any text.
pub(super) fn first_indentation(text: &str) -> &str {
    text::indentation_at(text, text::trimmed(text, 0..text.len()).start)
}

fn later_indentations(text: &str) -> impl Iterator<Item = &str> {
    text.trim_ascii().lines().skip(1).filter(|line| !text::is_blank(line)).map(indentation)
}

impl<'a> Correction<'a> {
    /// The correction that takes each first indentation to its second, unless they are all the same.
    pub fn between(pairs: Vec<(&'a str, String)>) -> Option<Self> {
        pairs.iter().any(|(from, to)| from != to).then_some(Self { pairs })
    }

    /// The correction that `anchor` needed to match `slot`, unless the content needs none.
    pub(super) fn needed(slot: &Slot<'_>, anchor: &'a str, content: &str) -> Option<Self> {
        let source = slot.source;
        let matched = text::trimmed(source.text(), slot.range.clone());
        let (quoted, own) = (first_indentation(anchor), first_indentation(content));
        let mut pairs = Vec::new();
        if slot.starts_line() || text::starts_line(source.text(), matched.start) {
            pairs.push((quoted, slot.target.clone()));
        } else if quoted.is_empty() && later_indentations(anchor).any(str::is_empty) {
            // Quoted from column 0, though it starts within its line.
            pairs.push((quoted, column_at(source, matched.start)));
        }
        let first_pairs = pairs.len();
        let mut offset = matched.start;
        let mut in_file = Vec::new();
        for line in source.text()[matched].split_inclusive('\n') {
            in_file.extend((!text::is_blank(line)).then_some((offset, indentation(line))));
            offset += line.len();
        }
        if later_indentations(anchor).count() + 1 == in_file.len() {
            let lines = later_indentations(anchor).zip(in_file.into_iter().skip(1));
            let code = lines.filter(|(_, (start, _))| !source.in_string(*start));
            pairs.extend(code.map(|(from, (_, to))| (from, to.to_owned())));
        }
        let later = &pairs[first_pairs..];
        let later_lines_differ = later.iter().any(|(from, to)| from != to);
        if first_pairs == 1 && !quoted.is_empty() && quoted != slot.target {
            let is_placed = own.is_empty() || own == slot.target;
            return (!is_placed).then_some(Self { pairs });
        }
        // The first lines say nothing, so the second ones must.
        let second = later_indentations(content).next();
        let (second, (quoted_second, file_second)) = (second?, later.first()?.clone());
        if !later_lines_differ || own != quoted {
            return None;
        }
        let is_flush = later_indentations(content).any(|own| width(own) < width(&slot.target));
        let correction = Self { pairs };
        // Where the anchor was only shifted, a tree tells best whether the content was too.
        let tree_decides = correction.is_shift() && source.indentation() != Indentation::Verbatim;
        let applies = second == quoted_second
            || is_flush && correction.is_shift()
            || second != file_second && !tree_decides;
        applies.then_some(correction)
    }

    /// Whether every line moved by one and the same indentation.
    fn is_shift(&self) -> bool {
        let shifts = || self.pairs.iter().map(|(from, to)| to.strip_suffix(from));
        shifts().all(|shift| shift.is_some() && Some(shift) == shifts().next())
    }

    /// Corrects an indentation from the nearest one that the anchor has.
    pub fn apply(&self, indent: &str) -> String {
        let distance = |from: &str| (from != indent, from.len().abs_diff(indent.len()));
        let nearest = self.pairs.iter().min_by_key(|(from, _)| distance(from));
        let Some((from, to)) = nearest else { return indent.to_owned() };
        let fill =
            self.pairs.iter().find_map(|(_, to)| to.chars().next()).or(indent.chars().next());
        let (from_step, to_step) = self.steps();
        let scaled = |difference: usize| difference * to_step / from_step;
        match indent.len().checked_sub(from.len()) {
            Some(deeper) => {
                let levels: String =
                    std::iter::repeat_n(fill.unwrap_or(' '), scaled(deeper)).collect();
                let alignment = if fill == Some('\t') { deeper * to_step % from_step } else { 0 };
                format!("{to}{levels}{}", " ".repeat(alignment / to_step))
            }
            None => to[..to.len().saturating_sub(scaled(from.len() - indent.len()))].to_owned(),
        }
    }

    /// The characters in one step of the anchor's indentation, and in the same step of the file's.
    fn steps(&self) -> (usize, usize) {
        let indented = || self.pairs.iter().filter(|(from, to)| !from.is_empty() && !to.is_empty());
        let differing = |pairs: &[(&str, String)]| {
            let (first, rest) = pairs.split_first()?;
            let mut steps = rest.iter().map(|(from, to)| {
                (from.len().abs_diff(first.0.len()), to.len().abs_diff(first.1.len()))
            });
            steps.find(|&(from, to)| from > 0 && to > 0)
        };
        // An anchor's first line often comes without its indentation, which would skew the step.
        let bare_first =
            self.pairs.first().is_some_and(|(from, to)| from.is_empty() && !to.is_empty());
        differing(&self.pairs[usize::from(bare_first)..]).unwrap_or_else(|| {
            match indented().next() {
                Some((from, to)) if from.ends_with(' ') && to.ends_with('\t') => {
                    (if from.len() % 4 == 0 { 4 } else { 2 }, 1)
                }
                Some((from, to)) if from.ends_with('\t') && to.ends_with(' ') => {
                    (1, if to.len() % 4 == 0 { 4 } else { 2 })
                }
                _ => (1, 1),
            }
        })
    }
}
