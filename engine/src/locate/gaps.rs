//! Whether an anchor's whitespace means the same as the file's.

use std::ops::Range;

use tenon_sdk::Indentation;

use super::exact::splits_word;
use crate::structure::Source;
use crate::text::{self, Splice};

/// A place between two visible characters, where the file or the anchor has whitespace.
pub(super) struct Gap<'a> {
    /// Where it is in the file.
    pub range: Range<usize>,
    pub in_file: &'a str,
    pub in_anchor: &'a str,
}

impl Gap<'_> {
    /// Whether only one side has any whitespace.
    fn joins_or_parts(&self) -> bool {
        self.in_file.is_empty() != self.in_anchor.is_empty()
    }

    /// Whether only one side has a line break.
    fn changes_lines(&self) -> bool {
        self.in_file.contains('\n') != self.in_anchor.contains('\n')
    }

    /// Whether both sides have a line break.
    pub fn starts_line(&self) -> bool {
        self.in_file.contains('\n') && self.in_anchor.contains('\n')
    }

    fn follows_comment(&self, source: &Source) -> bool {
        source.in_comment(self.range.start - 1)
    }

    /// Whether the difference here, if there is one, leaves the tokens on either side as they are.
    pub fn may_differ(&self, source: &Source) -> bool {
        let not_return = |byte: &u8| *byte != b'\r';
        if self.in_file.bytes().filter(not_return).eq(self.in_anchor.bytes().filter(not_return)) {
            return true;
        }
        if self.joins_or_parts() && self.could_be_one_token(source) {
            return false;
        }
        if source.tree().is_none() {
            let is_within_line = !self.starts_line() && !self.changes_lines();
            return source.is_prose() || !is_within_line || !source.looks_quoted(self.range.start);
        }
        // The lines of an unquoted text move with the code around them.
        !source.in_string(self.range.start) && (self.starts_line() || !self.in_bare_text(source))
    }

    /// As in `a b` and `ab`, `1 .5` and `1.5`, or `- -` and `--`.
    fn could_be_one_token(&self, source: &Source) -> bool {
        let (text, marks) = (source.text(), source.punctuation());
        let mut before = text[..self.range.start].chars().rev().take(2).collect::<Vec<_>>();
        let after = text[self.range.end..].chars().take(2).collect::<Vec<_>>();
        if before.first() == after.first() && marks.doubling_operators.contains(&after[..1]) {
            return true;
        }
        before.reverse();
        let (before, after) = (String::from_iter(before), String::from_iter(after));
        splits_word(marks, &format!("{before}{after}"), before.len())
    }

    /// Whether this is inside one token that is no comment, such as a YAML value without quotes.
    fn in_bare_text(&self, source: &Source) -> bool {
        let Some(language) = source.language() else { return false };
        let indented_strings = &language.description().syntax.indented_strings;
        let nodes = source.nodes_over(&(self.range.start - 1..self.range.end + 1));
        let is_text = nodes.last().is_some_and(|node| {
            node.child_count() == 0 || indented_strings.iter().any(|kind| kind == node.kind())
        });
        // Wrapping such a text anew leaves its words as they were.
        let is_rewrapped = self.changes_lines() && !self.joins_or_parts();
        is_text && !is_rewrapped && !self.follows_comment(source)
    }

    /// Gives the file the anchor's whitespace here.
    fn respacing(&self, text: &str) -> Splice {
        let spacing = match self.in_anchor.rsplit_once('\n') {
            Some((_, depth)) => {
                format!("\n{}{depth}", text::indentation_at(text, self.range.start))
            }
            None => self.in_anchor.to_owned(),
        };
        Splice::new(self.range.clone(), spacing)
    }
}

/// Whether the file would parse as it does now if `tokens` were spaced as the anchor is.
///
/// `x=1` and `x = 1` are the same in Python, but in Bash the second runs a command called `x`.
pub(super) fn parse_alike(
    source: &Source,
    tokens: &Range<usize>,
    gaps: &[Gap<'_>],
    parses_left: &mut usize,
) -> bool {
    let mut doubtful: Vec<&Gap<'_>> =
        gaps.iter().filter(|gap| gap.joins_or_parts() || gap.changes_lines()).collect();
    if doubtful.is_empty() || source.tree().is_none() {
        return true;
    }
    let nodes = source.nodes_over(tokens);
    let is_broken = nodes.iter().any(|node| node.is_error())
        || nodes.last().is_some_and(|node| node.has_error());
    if is_broken || *parses_left == 0 {
        return !doubtful.iter().any(|gap| gap.changes_lines() && gap.follows_comment(source));
    }
    *parses_left -= 1;
    let shape_now = shape(source, tokens);
    let (respaced, range) = respace(source, tokens, &doubtful);
    if shape(&respaced, &range) == shape_now {
        return true;
    }
    if respaced.has_grammar_error() == Some(false)
        || source.indentation() == Indentation::Significant
    {
        return false;
    }
    // Statements that were run together on one line are not valid, so they can mean nothing else.
    doubtful.retain(|gap| gap.joins_or_parts() || gap.follows_comment(source));
    let (respaced, range) = respace(source, tokens, &doubtful);
    shape(&respaced, &range) == shape_now
}

/// The file with the anchor's whitespace in `gaps`, and where `tokens` lies in it.
fn respace(source: &Source, tokens: &Range<usize>, gaps: &[&Gap<'_>]) -> (Source, Range<usize>) {
    let text = source.text();
    let splices: Vec<Splice> = gaps.iter().map(|gap| gap.respacing(text)).collect();
    let respaced = text::apply_all(&splices, text);
    let end = respaced.len() - (text.len() - tokens.end);
    (source.with_text(respaced), tokens.start..end)
}

/// The kind and depth of each node that reaches into `range`. Some grammars have nodes for line
/// breaks, and those are left out.
fn shape(source: &Source, range: &Range<usize>) -> Vec<(u16, usize)> {
    let mut shape = Vec::new();
    let Some(tree) = source.tree() else { return shape };
    let (mut walk, mut depth) = (tree.walk(), 0);
    loop {
        let node = walk.node();
        let shared = node.start_byte().max(range.start)..node.end_byte().min(range.end);
        if source.text().get(shared).is_some_and(|shared| !text::is_blank(shared)) {
            shape.push((node.kind_id(), depth));
            if walk.goto_first_child_for_byte(range.start).is_some() {
                depth += 1;
                continue;
            }
        }
        while walk.node().end_byte() >= range.end || !walk.goto_next_sibling() {
            if !walk.goto_parent() {
                return shape;
            }
            depth -= 1;
        }
    }
}
