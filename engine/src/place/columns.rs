//! Tells content written at the file's columns from content written from column 0.
//!
//! Both of these replace `work()`, four columns in, and neither first line is indented:
//!
//! ```text
//! if ready:           if ready:
//!         work()          work()
//! ```
//!
//! The first line opens a block, so the second belongs deeper than column 4. On the left it is,
//! and the content stays. On the right it is not, and the content is shifted as a whole.

use tenon_sdk::Indent;

use crate::structure::Source;
use crate::text::{self, indentation, width};

const OPENERS: [char; 3] = ['(', '[', '{'];
const CLOSERS: [char; 3] = [')', ']', '}'];

/// Whether the later lines of content, whose `first` line goes at `target`, must be shifted there.
/// `rest` holds the later lines that can move, blank ones included.
pub(super) fn is_from_column_zero(
    source: &Source,
    target: &str,
    first: &str,
    rest: &[&str],
) -> bool {
    let solid = || rest.iter().copied().filter(|line| !text::is_blank(line));
    let Some(second) = solid().next() else { return false };
    let (target, second_column) = (width(target), width(indentation(second)));
    let at_zero = |line: &str| indentation(line).is_empty();
    let second = second.trim_ascii_start();
    if leaves_block(first, rest) {
        false
    } else if closes_block(second) {
        second_column == 0
    } else if opens_block(source, first) || continues(first, second) {
        let closed_at_zero = solid().any(|line| at_zero(line) && closes_block(line));
        let one_level_in = second_column == target + width(&unit(source.text()));
        second_column <= target || closed_at_zero || !one_level_in && solid().any(at_zero)
    } else {
        second_column < target && (solid().any(at_zero) || second.starts_with('*'))
    }
}

/// Content that closes a block which it did not open, or starts a new definition after two blank
/// lines, reaches left of its first line. No shift can express that.
fn leaves_block(first: &str, rest: &[&str]) -> bool {
    let mut depth = 0;
    let mut closes_outer = |line: &&str| {
        let closes = depth <= 0 && closes_block(line);
        depth += open_brackets(line);
        closes
    };
    closes_outer(&first);
    let is_definition = first.trim_ascii_end().ends_with(':') || first.starts_with('@');
    let is_tag = |line: &str| line.trim_ascii_start().starts_with('<');
    let closes_its_block =
        !closes_block(first) && rest.iter().any(|line| closes_outer(line) && !is_tag(line));
    closes_its_block || !is_definition && rest.windows(3).any(starts_definition)
}

/// Whether `lines` are two blank ones and then one at column 0.
fn starts_definition(lines: &[&str]) -> bool {
    let [gap @ .., line] = lines else { return false };
    gap.iter().all(|line| text::is_blank(line))
        && !text::is_blank(line)
        && indentation(line).is_empty()
}

/// How many more brackets `text` opens than it closes. Quoted ones on one line do not count.
pub(super) fn open_brackets(text: &str) -> isize {
    let unquoted = text.lines().flat_map(|line| line.split('"').step_by(2));
    unquoted
        .map(|part| part.matches(OPENERS).count() as isize - part.matches(CLOSERS).count() as isize)
        .sum()
}

/// Whether the line after `line` belongs one level deeper.
pub(super) fn opens_block(source: &Source, line: &str) -> bool {
    let line = line.trim_ascii();
    let code = &line[..super::separators::trailing_comment(source, line).unwrap_or(line.len())];
    let code = code.trim_ascii_end();
    let opens_tag = code.starts_with('<') && !code.contains("</") && !code.ends_with("/>");
    code.ends_with(OPENERS)
        || code.ends_with([':', '=', '\\'])
        || code.ends_with("=>")
        || open_brackets(code) > 0
        || opens_tag
}

pub(super) fn closes_block(line: &str) -> bool {
    let line = line.trim_ascii_start();
    line.starts_with(CLOSERS) || line.starts_with("</")
}

/// Whether `second` carries on an expression, as a chain of calls does.
fn continues(first: &str, second: &str) -> bool {
    second.starts_with(['.', '?', '&', '|', '+']) && first.chars().next() != second.chars().next()
}

/// One level of the file's indentation.
pub(super) fn unit(text: &str) -> String {
    Indent::of(text).unwrap_or(Indent::Spaces(4)).text()
}

/// The correction from an anchor's indentation to that of the text it matched.
pub(super) struct Correction<'a> {
    /// Each indentation of the anchor, with the file's on the same line.
    pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Correction<'a> {
    /// `None` where the two agree. `matched` starts at the start of its line if `first_counts`.
    pub fn between(anchor: &'a str, matched: &'a str, first_counts: bool) -> Option<Self> {
        let indents = |text: &'a str| -> Vec<&'a str> {
            let lines = text.lines().skip(usize::from(!first_counts));
            lines.filter(|line| !text::is_blank(line)).map(indentation).collect()
        };
        let (from, to) = (indents(anchor), indents(matched));
        let comparable =
            if from.len() == to.len() { from.len() } else { usize::from(first_counts) };
        let pairs: Vec<_> = from.into_iter().zip(to).take(comparable).collect();
        pairs.iter().any(|(from, to)| from != to).then_some(Self { pairs })
    }

    /// Whether every line moved by one and the same indentation.
    pub fn is_shift(&self) -> bool {
        let shifts = || self.pairs.iter().map(|(from, to)| to.strip_suffix(from));
        shifts().all(|shift| shift.is_some() && Some(shift) == shifts().next())
    }

    /// Corrects an indentation from the nearest one that the anchor has.
    pub fn apply(&self, indent: &str) -> String {
        let nearest = self.pairs.iter().min_by_key(|(from, _)| from.len().abs_diff(indent.len()));
        let Some(&(from, to)) = nearest else { return indent.to_owned() };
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
        let differing = |pairs: &[(&str, &str)]| {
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
