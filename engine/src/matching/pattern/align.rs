//! Lays a pattern over a node that matched it, to learn where each of its atoms lies.
//!
//! ```text
//! pattern         function $F ( $$$A ) { $$$B }
//! code      async function go (  a,  ) { b();  }
//!           lead                  ^ a trailing separator is layout, like blank space
//! ```
//!
//! Code before or after the pattern is a lead or a tail, which a rewrite keeps. Anything else that
//! the pattern lacks, like the `await` in `for await (…)`, means that this is no match.

use std::ops::Range;

use tree_sitter::Node;

use super::goal::Captures;
use super::host::{range_of, trimmed_range};
use super::{Arity, Template};
use crate::structure::{Sort, Source, Token, is_among, is_comment};

/// One match of a pattern.
pub(crate) struct Fit {
    /// Its bytes, with any lead and tail, and without a final terminator.
    pub range: Range<usize>,
    /// Where each atom lies. That of a `$$$` takes in the comments beside it.
    pub spans: Vec<Range<usize>>,
    /// For each atom, the first and last nodes that it captured, or the only one.
    pub ends: Vec<Vec<Element>>,
}

/// A node that a variable captured.
#[derive(Clone)]
pub(crate) struct Element {
    pub range: Range<usize>,
    /// Whether it needs no brackets beside any operator.
    pub is_tight: bool,
    pub is_block: bool,
    /// Whether it is a row of tokens that the grammar did not read, and so may be several nodes.
    pub is_unread: bool,
}

pub(super) enum Alignment {
    Fits(Fit),
    /// The code has a keyword or mark that the pattern lacks.
    Near,
    Differs,
}

impl Fit {
    /// The code before the pattern.
    pub fn lead(&self) -> Range<usize> {
        self.range.start..self.spans.first().map_or(self.range.start, |first| first.start)
    }

    /// The code after the pattern.
    pub fn tail(&self) -> Range<usize> {
        self.spans.last().map_or(self.range.end, |last| last.end.min(self.range.end))
            ..self.range.end
    }
}

struct Aligner<'a> {
    source: &'a Source,
    pattern: &'a Template,
    comments: &'a [Range<usize>],
    /// Where the node ends.
    end: usize,
}

pub(super) fn align(
    source: &Source,
    pattern: &Template,
    comments: &[Range<usize>],
    node: Node<'_>,
    captures: &Captures<'_>,
) -> Alignment {
    let whole = trimmed_range(source.text(), &node);
    let aligner = Aligner { source, pattern, comments, end: whole.end };
    let ends: Vec<_> = (0..pattern.atoms.len())
        .map(|atom| {
            captures.get(&atom).map(|nodes| aligner.ends_of(atom, nodes)).unwrap_or_default()
        })
        .collect();
    let mut walk = node.walk();
    let keywords = node.children(&mut walk).take_while(|child| !child.is_named());
    let starts =
        [whole.start].into_iter().chain(keywords.map(|word| range_of(source.text(), &word).end));
    let mut first_stop = None;
    for start in starts {
        match aligner.spans(aligner.skip_layout(start), ends.clone()) {
            Ok((spans, ends)) => return aligner.fit(whole.start, spans, ends),
            Err(stop) => first_stop = first_stop.or(Some(stop)),
        }
    }
    let is_extra_mark = |token: Token<'_>| {
        let marks = source.punctuation();
        token.is_mark() && !marks.is_delimiter(token.text) && !marks.is_closer(token.text)
    };
    let is_near = first_stop.and_then(|stop| source.token_at(stop)).is_some_and(is_extra_mark);
    if is_near { Alignment::Near } else { Alignment::Differs }
}

type Laid = (Vec<Range<usize>>, Vec<Vec<Element>>);

impl Aligner<'_> {
    fn rest(&self, offset: usize) -> &str {
        self.source.text().get(offset..self.end).unwrap_or_default()
    }

    /// The first offset from `offset` on that is neither blank nor in a comment.
    fn skip_layout(&self, mut offset: usize) -> usize {
        loop {
            offset += self.rest(offset).len() - self.rest(offset).trim_ascii_start().len();
            match self.comments.binary_search_by_key(&offset, |comment| comment.start) {
                Ok(index) if offset < self.end => offset = self.comments[index].end,
                _ => return offset,
            }
        }
    }

    /// The same, past a terminator or a trailing separator too.
    fn skip_delimiter(&self, offset: usize) -> usize {
        let marks = self.source.punctuation();
        let past = |mark: &str| {
            self.rest(offset).starts_with(mark).then(|| self.skip_layout(offset + mark.len()))
        };
        let closes = |next: &usize| {
            let mut pairs = marks.brackets.iter().chain(&marks.list_brackets);
            pairs.any(|(_, closer)| self.rest(*next).starts_with(closer))
        };
        past(&marks.terminator).or_else(|| past(&marks.separator).filter(closes)).unwrap_or(offset)
    }

    /// Each atom's place, or else the offset at which the code stops fitting.
    fn spans(&self, mut at: usize, mut ends: Vec<Vec<Element>>) -> Result<Laid, usize> {
        let mut spans = Vec::new();
        for (atom, ends) in self.pattern.atoms.iter().zip(&mut ends) {
            let next = self.skip_layout(at);
            let starts = [next, self.skip_delimiter(next)];
            let span = if let (Some(first), Some(last)) = (ends.first(), ends.last()) {
                let captured = first.range.start..last.range.end;
                if (at..=starts[1]).contains(&captured.start) {
                    captured
                } else {
                    // The matcher keeps one place of a variable that is used twice.
                    let span = next..self.end_of_copy(next, captured).ok_or(next)?;
                    ends.truncate(1);
                    ends[0] = Element { range: span.clone(), is_unread: true, ..ends[0].clone() };
                    span
                }
            } else if atom.is_variable() {
                at..at
            } else if let Some(start) =
                starts.into_iter().find(|&at| self.rest(at).starts_with(&atom.text))
            {
                start..start + atom.text.len()
            } else if self.source.punctuation().is_delimiter(&atom.text) {
                at..at
            } else {
                return Err(next);
            };
            at = span.end;
            spans.push(span);
        }
        Ok((spans, ends))
    }

    /// Where the code from `at` ends, if it is that of `original` apart from layout.
    fn end_of_copy(&self, mut at: usize, original: Range<usize>) -> Option<usize> {
        let mut from = self.skip_layout(original.start);
        while from < original.end {
            let character = self.rest(from).chars().next()?;
            at = self.skip_layout(at);
            self.rest(at).starts_with(character).then_some(())?;
            at += character.len_utf8();
            from = self.skip_layout(from + character.len_utf8());
        }
        Some(at)
    }

    fn fit(
        &self,
        start: usize,
        mut spans: Vec<Range<usize>>,
        ends: Vec<Vec<Element>>,
    ) -> Alignment {
        let terminator = &self.source.punctuation().terminator;
        let is_terminated = self.pattern.atoms.last().is_some_and(|last| last.is(terminator));
        let Some(last) = spans.iter().rev().nth(usize::from(is_terminated)) else {
            return Alignment::Differs;
        };
        let mut end = last.end;
        if self.skip_delimiter(self.skip_layout(end)) < self.end {
            // `return;` says that nothing else comes before the terminator.
            if is_terminated {
                return Alignment::Differs;
            }
            let mut code = self
                .source
                .tokens_before(self.end)
                .filter(|token| token.sort != Sort::Comment && token.text != terminator);
            end = code.next().map_or(end, |token| token.range.end.clamp(end, self.end));
        }
        for place in 1..spans.len().saturating_sub(1) {
            if self.pattern.atoms[place].arity == Some(Arity::Many) {
                let room = spans[place - 1].end..spans[place + 1].start;
                spans[place] = self.with_comments(spans[place].clone(), room);
            }
        }
        Alignment::Fits(Fit { range: start..end.max(start), spans, ends })
    }

    /// `span`, widened over the comments in `room`.
    fn with_comments(&self, span: Range<usize>, room: Range<usize>) -> Range<usize> {
        let index = |offset| self.comments.partition_point(|comment| comment.start < offset);
        let inside = self.comments.get(index(room.start)..index(room.end)).unwrap_or_default();
        match (inside.first(), inside.last()) {
            (Some(first), Some(last)) if span.is_empty() => first.start..last.end,
            (Some(first), Some(last)) => first.start.min(span.start)..last.end.max(span.end),
            _ => span,
        }
    }

    /// The first and last of the nodes that an atom captured, without separators at the ends.
    fn ends_of(&self, atom: usize, nodes: &[Node<'_>]) -> Vec<Element> {
        if self.pattern.atoms[atom].arity != Some(Arity::Many) {
            return nodes.iter().map(|node| self.element(node)).collect();
        }
        let text = self.source.text();
        let mut nodes = nodes.iter().filter(|node| {
            let spelling = &text[trimmed_range(text, node)];
            let is_layout = spelling.is_empty() || spelling == self.source.punctuation().separator;
            !is_comment(node) && (node.is_named() || !is_layout)
        });
        let Some(first) = nodes.next() else { return Vec::new() };
        let Some(last) = nodes.next_back() else { return vec![self.element(first)] };
        let opaque = &self.source.patterns().opaque;
        let is_unread = !opaque.is_empty() && first.parent().is_some_and(|p| is_among(&p, opaque));
        let (first, last) = (self.element(first), self.element(last));
        if is_unread {
            let range = first.range.start..last.range.end;
            return vec![Element { range, is_tight: false, is_block: false, is_unread }];
        }
        vec![first, last]
    }

    fn element(&self, node: &Node<'_>) -> Element {
        let (source, text) = (self.source, self.source.text());
        let (whole, trimmed) = (range_of(text, node), trimmed_range(text, node));
        let is_block = source.is_block(node) || source.is_led_as_block(trimmed.start);
        let is_leaf = node.child_count() == 0;
        // Blank space is part of a token, and of a piece of a string.
        let keeps_blanks = is_leaf || whole != trimmed && source.in_string(whole.start);
        let is_statement = text[trimmed.clone()].ends_with(&source.punctuation().terminator);
        Element {
            range: if keeps_blanks { whole } else { trimmed },
            is_tight: is_leaf || is_statement || is_among(node, &source.patterns().tight),
            is_block,
            is_unread: false,
        }
    }
}
