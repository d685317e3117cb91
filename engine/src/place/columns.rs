//! Tells content written at the file's columns from content written from column 0.
//!
//! Both of these replace `work();`, four columns in, and neither first line is indented:
//!
//! ```text
//! if ready {          if ready {
//!         work();         work();
//!     }               }
//! ```
//!
//! The tree says that the last line closes what the first opens, so the two share a column. On the
//! left they do as sent. On the right they do once the content is shifted as a whole.
//!
//! The evidence is weighed in this order, and the first that tells the readings apart decides:
//!
//! 1. Comments that lead the content stand at the column of its first code.
//! 2. Siblings share a column, a closer shares its opener's, and nothing is left of its parent.
//! 3. Where indentation makes the structure and the readings nest differently, it is shifted.
//! 4. Lines that the old text has too keep their columns.
//! 5. What a line opens or leaves unfinished goes on deeper.
//! 6. Content with a line left of the target is shifted.
//!
//! Again in the place of `work();`, with `⏎` for a line break and `·` for a space:
//!
//! | Content | Reading | Because |
//! |---|---|---|
//! | `// Why.⏎a();` | Shifted | 1: the first code is at column 0, so the comment was too |
//! | `a();⏎····b();` | As sent | 2: shifted, `b` would be deeper than its sibling |
//! | `a();⏎b();` | Shifted | 2: as sent, `b` would be left of its sibling |
//! | `a()⏎····.b();` | Shifted | 5: as sent, `.b()` would be level with the line that it continues |

use std::cmp::Ordering;
use std::collections::HashSet;
use std::ops::Range;

use tenon_sdk::Indentation;
use tree_sitter::Node;

use super::bullets::{after_bullet, column_at, leads_line};
use super::placement::Trial;
use super::slot::Slot;
use crate::structure::{Sort, Source, Token, is_among};
use crate::text::{self, indentation, width};

/// One content in two readings, which differ in the lines from `rest` on.
pub(super) struct Alternatives<'s> {
    pub slot: &'s Slot<'s>,
    pub as_sent: &'s str,
    pub shifted: &'s str,
    pub rest: usize,
}

pub(super) fn prefers_shift(choice: &Alternatives<'_>) -> bool {
    let (slot, source) = (choice.slot, choice.slot.source);
    let old = source.text()[slot.model.clone()].trim_ascii();
    let is_old = |content: &str| content.trim_ascii().lines().eq(old.lines());
    if is_old(choice.as_sent) || is_old(choice.shifted) {
        return is_old(choice.shifted);
    }
    let as_sent = Candidate::new(slot, choice.as_sent, choice.rest);
    if let Some(column) = as_sent.column_after_comments() {
        return column < width(&slot.target);
    }
    let shifted = Candidate::new(slot, choice.shifted, choice.rest);
    let (misfits, shifted_misfits) = (as_sent.misfits(), shifted.misfits());
    let nesting = || {
        if source.indentation() != Indentation::Significant || as_sent.shape() == shifted.shape() {
            return Ordering::Equal;
        }
        let stays = shifted.lines_in_words() > as_sent.lines_in_words() || leaves_its_item(choice);
        if stays { Ordering::Less } else { Ordering::Greater }
    };
    let by_evidence = (misfits.certain.cmp(&shifted_misfits.certain))
        .then_with(nesting)
        .then_with(|| likeness(old, choice.shifted).cmp(&likeness(old, choice.as_sent)))
        .then(misfits.likely.cmp(&shifted_misfits.likely));
    match by_evidence {
        Ordering::Equal => as_sent.reaches_left_of(&slot.target) || opens_nothing_deeper(choice),
        decided => decided == Ordering::Greater,
    }
}

/// Whether the target ends its top-level item, and the content goes on after a top-level gap.
fn leaves_its_item(choice: &Alternatives<'_>) -> bool {
    let source = choice.slot.source;
    let next = source.code_after(choice.slot.range.end);
    if choice.slot.names_item || next.is_some_and(|next| !is_at_column_zero(source, &next)) {
        return false;
    }
    let lines: Vec<&str> = choice.as_sent[choice.rest..].lines().collect();
    let first_at_zero = lines.iter().position(|l| !text::is_blank(l) && indentation(l).is_empty());
    let above = lines[..first_at_zero.unwrap_or_default()].iter().rev();
    above.take_while(|line| text::is_blank(line)).count() >= source.punctuation().top_level_gap
}

fn is_at_column_zero(source: &Source, token: &Token<'_>) -> bool {
    text::line_start(source.text(), token.range.start) == token.range.start
}

/// How many later lines of `content` stand as they do in `old`, by their text or by their place.
fn likeness(old: &str, content: &str) -> usize {
    let later = |text| str::trim_ascii(text).lines().skip(1).filter(|line| !text::is_blank(line));
    let old_lines: HashSet<&str> = later(old).collect();
    let same_text = later(content).filter(|line| old_lines.contains(line)).count();
    let same_outline = later(old).map(indentation).eq(later(content).map(indentation));
    same_text + usize::from(same_outline && same_text + 1 >= old_lines.len() && old_lines.len() > 1)
}

/// Whether the first line ends in an opener with nothing deeper below it. This needs no tree.
fn opens_nothing_deeper(choice: &Alternatives<'_>) -> bool {
    let marks = choice.slot.source.punctuation();
    let (first, rest) = choice.as_sent.split_at(choice.rest);
    let mut openers = marks.brackets.iter().map(|(opener, _)| opener).chain(&marks.binders);
    let second = rest.lines().find(|line| !text::is_blank(line)).unwrap_or_default();
    let closes = marks.brackets.iter().any(|(_, closer)| second.trim_ascii().starts_with(closer));
    openers.any(|opener| first.trim_ascii_end().ends_with(opener))
        && width(indentation(second)) <= width(&choice.slot.target)
        && !closes
}

/// How many lines stand where the tree says that they should not.
#[derive(Default)]
struct Misfits {
    /// Those that break a firm rule, such as a closer that is not at its opener's column.
    certain: usize,
    /// Those that continue a line, and are no deeper than it.
    likely: usize,
}

/// Where a line belongs, given the columns of others.
enum DueColumn {
    /// At one of these.
    At(Vec<usize>),
    /// At or right of this one.
    From(usize),
    /// Right of this one, as a rule.
    Deeper(usize),
}

/// One of the two alternatives, parsed in its place in the file.
struct Candidate {
    trial: Trial,
    /// Where the text of each later line starts.
    lines: Vec<usize>,
}

impl Candidate {
    fn new(slot: &Slot<'_>, content: &str, rest: usize) -> Self {
        let trial = slot.trial(content);
        let mut offset = trial.brought.start + rest;
        let mut lines = Vec::new();
        for line in content[rest..].split_inclusive('\n') {
            if !text::is_blank(line) {
                lines.push(offset + indentation(line).len());
            }
            offset += line.len();
        }
        Self { trial, lines }
    }

    fn source(&self) -> &Source {
        &self.trial.result
    }

    fn column(&self, offset: usize) -> usize {
        width(&column_at(self.source(), offset))
    }

    /// The tokens that start its later lines, apart from comments and lines of the margin.
    fn leaders(&self) -> impl Iterator<Item = Token<'_>> {
        let leader = |&start: &usize| {
            let token = self.source().token_at(start)?;
            let counts = token.range.start == start && token.sort != Sort::Comment;
            (counts && !self.source().is_at_margin(&token)).then_some(token)
        };
        self.lines.iter().filter_map(leader)
    }

    fn column_after_comments(&self) -> Option<usize> {
        let first = self.trial.code().next()?;
        let opening = self.source().tokens_after(self.trial.brought.start).next()?;
        let is_its_comment = leads_line(self.source(), opening.range.start)
            && self.lines.contains(&first.range.start)
            && !self.source().closes_block(&first)
            && !self.source().is_at_margin(&first);
        is_its_comment.then(|| self.column(first.range.start))
    }

    fn reaches_left_of(&self, target: &str) -> bool {
        let is_at_margin = |start: usize| {
            self.source().token_at(start).is_some_and(|token| self.source().is_at_margin(&token))
        };
        let mut lines = self.lines.iter().copied().filter(|&start| !self.source().in_string(start));
        match lines.clone().next() {
            Some(_) => {
                lines.any(|start| self.column(start) < width(target) && !is_at_margin(start))
            }
            // Only the lines of a docstring can move, and they were written from column 0.
            None => true,
        }
    }

    /// The kinds of the nodes around each later line, and around the code that follows.
    fn shape(&self) -> Vec<Vec<u16>> {
        let next = self.source().code_after(self.trial.brought.end);
        let kinds = |token: Token<'_>| token.path.iter().map(Node::kind_id).collect();
        self.leaders().chain(next).map(kinds).collect()
    }

    /// How many lines only carry on a token that is neither a string nor a comment.
    fn lines_in_words(&self) -> usize {
        let carries_on = |&&start: &&usize| {
            let token = self.source().token_at(start);
            token.is_some_and(|token| token.sort == Sort::Code && token.range.start < start)
        };
        self.lines.iter().filter(carries_on).count()
    }

    fn misfits(&self) -> Misfits {
        let is_significant = self.source().indentation() == Indentation::Significant;
        let is_broken = is_significant && self.source().has_grammar_error() == Some(true);
        let mut misfits = Misfits { certain: usize::from(is_broken) * self.lines.len(), likely: 0 };
        // The line that follows may be a sibling of the content's last.
        let next = self.source().code_after(self.trial.brought.end).filter(|next| {
            text::starts_line(self.source().text(), next.range.start)
                && !self.source().is_at_margin(next)
        });
        for token in self.leaders().chain(next) {
            let column = self.column(token.range.start);
            match self.due_column(&token) {
                Some(DueColumn::At(columns)) => {
                    misfits.certain += usize::from(!columns.contains(&column))
                }
                Some(DueColumn::From(least)) => misfits.certain += usize::from(column < least),
                Some(DueColumn::Deeper(outer)) => {
                    misfits.certain += usize::from(column < outer);
                    misfits.likely += usize::from(column <= outer);
                }
                None => {}
            }
        }
        misfits
    }

    fn due_column(&self, token: &Token<'_>) -> Option<DueColumn> {
        let (source, syntax) = (self.source(), self.source().syntax());
        let depth = token.largest_started();
        let (node, around) = (token.path[depth], &token.path[..depth]);
        let parent = around.last().filter(|parent| !parent.is_error())?;
        let start = |node: &Node<'_>| text::trimmed(source.text(), node_range(source, node)).start;
        if source.closes_block(token) {
            // `{` may end a head of several lines, and `}` then lines up with the first of them.
            let mut columns = Vec::new();
            for outer in around.iter().skip(1).rev() {
                columns.push(self.column(start(outer)));
                if leads_line(source, start(outer)) && !is_among(outer, &syntax.blocks) {
                    break;
                }
            }
            return Some(DueColumn::At(columns));
        }
        let is_sequence = source.is_block(parent) || is_among(parent, &syntax.lists);
        if let Some(earlier) = self.earlier_sibling(token, depth) {
            let is_peer = is_sequence
                || earlier.kind_id() == node.kind_id()
                || syntax.blocks.is_empty() && node.is_named();
            let first = source.token_at(start(&earlier))?;
            if is_peer && source.is_at_margin(&first) {
                return None;
            }
            if is_peer && leads_line(source, first.range.start) {
                return Some(DueColumn::At(vec![self.column(first.range.start)]));
            }
        }
        if is_among(parent, &syntax.margins) {
            return None;
        }
        let outer = around
            .iter()
            .skip(1)
            .rfind(|outer| !is_among(outer, &syntax.margins) && start(outer) < token.range.start)?;
        let column = self.column(start(outer));
        let stands_level = token.is_mark() && source.punctuation().is_opener(token.text)
            || source.is_block(parent) && self.earlier_sibling(token, depth).is_some()
            || after_bullet(source, &source.text()[token.range.start..]).is_some()
                && column > self.column(token.range.start);
        if stands_level {
            return Some(DueColumn::From(column));
        }
        let is_decorated = || source.attributes_start(token.range.start) == Some(start(outer));
        let is_on_first_line = self.lines.first().is_some_and(|&second| start(outer) < second);
        Some(if is_on_first_line && is_decorated() {
            DueColumn::At(vec![column])
        } else {
            DueColumn::Deeper(column)
        })
    }

    /// The named node before the one at `depth` in the path of `token`.
    fn earlier_sibling(&self, token: &Token<'_>, depth: usize) -> Option<Node<'_>> {
        let mut earlier = self.source().tokens_before(token.range.start);
        let last = earlier.find(|earlier| {
            let is_delimiter = self.source().punctuation().is_delimiter(earlier.text);
            earlier.sort != Sort::Comment && !(is_delimiter && earlier.path.len() == depth + 1)
        })?;
        let shares_parent = last.path.get(depth - 1) == token.path.get(depth - 1);
        last.path.get(depth).copied().filter(|node| shares_parent && node.is_named())
    }
}

/// The bytes of `node`, on character boundaries.
fn node_range(source: &Source, node: &Node<'_>) -> Range<usize> {
    let text = source.text();
    text.floor_char_boundary(node.start_byte())..text.ceil_char_boundary(node.end_byte())
}
