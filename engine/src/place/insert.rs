//! Inserts content beside an anchor.
//!
//! In code, the readings come in three groups, and the first that is valid and confirmed is
//! written. Each example inserts after its anchor, and `⏎` is a line break.
//!
//! | Group | Text | Anchor | Content | Result |
//! |---|---|---|---|---|
//! | Beside an item of the content's kind, whose head the anchor is in | `fn a() {}` | `fn a` | `fn b() {}` | `fn a() {}⏎fn b() {}` |
//! | [At the anchor](Insert::right_beside) | `f(a);` | `a` | `b` | `f(a, b);` |
//! | Beside the item that those readings would harm | `#[test]⏎fn a() {}` | `#[test]` | `const B: u8 = 1;` | `#[test]⏎fn a() {}⏎const B: u8 = 1;` |

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::attach::{self, Bond};
use super::own_lines::{self, OwnLines, starts_with_break};
use super::placement::{Placement, Placements, Role, Side, later};
use super::slot::Slot;
use super::{beside, delimiters, elements, flat, next_line, trailer};
use crate::report::Note;
use crate::structure::{Sort, Source, enclosing, is_among};
use crate::text::{self, Splice};

/// Inserts right beside `anchor`. Where that is invalid, or would take what belongs to a
/// neighbour, it goes beside the whole item instead.
pub(super) fn at_anchor<'a>(
    source: &'a Source,
    anchor: Range<usize>,
    side: Side,
    content: &'a str,
) -> Placements<'a> {
    let filled = text::trimmed(source.text(), anchor.clone());
    let insert = Insert { source, anchor, filled, side, content };
    if insert.filled.is_empty() {
        return Box::new(std::iter::once(
            Splice::new(insert.point()..insert.point(), content).into(),
        ));
    }
    if source.tree().is_none() || insert.is_in_text() {
        return Box::new(insert.in_text().into_iter());
    }
    if let Some(statement) = flat::statement_around(source, &insert.filled, side, content) {
        let line = text::line_number(source.text(), statement.start);
        let note = Note::BesideItem(format!("the statement at line {line}"));
        let whole = Insert { anchor: statement.clone(), filled: statement, ..insert };
        return Box::new(in_code(whole).map(move |placed| placed.noting([note.clone()])));
    }
    in_code(insert)
}

fn in_code(insert: Insert<'_>) -> Placements<'_> {
    let Insert { source, side, content, .. } = insert;
    let insert = insert.past_docs();
    let (early, late) = (insert.clone(), insert.clone());
    let beside_its_like = later(move || {
        let item = early.in_head_of().or_else(|| early.ends_definition());
        item.into_iter().flat_map(move |item| beside::if_alike(source, item, side, content))
    });
    let moved = later(move || {
        // Content within a line is about that line, and must not leave the body that it is in.
        let has_own_lines = late.own_lines(false).is_some();
        let mut readings = late.right_beside().filter(|_| has_own_lines);
        let harmed = readings.find_map(|placed| beside::harmed_by(source, &placed));
        let items = harmed.into_iter().chain(beside::headed_by(source, &late.anchor));
        items.flat_map(move |item| beside::instead(source, item, side, content))
    });
    Box::new(beside_its_like.chain(later(move || insert.right_beside())).chain(moved))
}

#[derive(Clone)]
struct Insert<'a> {
    source: &'a Source,
    anchor: Range<usize>,
    /// The anchor without the blank space at its ends.
    filled: Range<usize>,
    side: Side,
    content: &'a str,
}

impl<'a> Insert<'a> {
    fn point(&self) -> usize {
        if self.side == Side::Before { self.anchor.start } else { self.anchor.end }
    }

    fn own_lines(&self, carries_on: bool) -> Option<OwnLines<'a>> {
        match self.side {
            Side::Before => own_lines::above(self.source, &self.anchor, self.content),
            Side::After => own_lines::below(self.source, &self.anchor, self.content, carries_on),
        }
    }

    /// Whether the content goes into a string or a comment, where the tree has nothing to say.
    fn is_in_text(&self) -> bool {
        let (source, text) = (self.source, self.source.text());
        let edge = if self.side == Side::Before { self.filled.start } else { self.filled.end };
        let Some(token) = source.token_at(edge - usize::from(self.side == Side::After)) else {
            return true;
        };
        let is_inside = token.range.start < edge && edge < token.range.end;
        let ends_line = self.side == Side::After && text::ends_line(text, edge);
        let ends_indented_string = token.range.start < self.filled.start
            && token
                .path
                .last()
                .is_some_and(|node| is_among(node, &source.syntax().indented_strings));
        let carries_comment_on = token.sort == Sort::Comment
            && token.range.start < self.filled.start
            && !self
                .content
                .starts_with(|c: char| source.punctuation().is_word(c) || c.is_ascii_control())
            && !text::starts_line(text, self.filled.start);
        token.sort != Sort::Code && is_inside
            || ends_indented_string
            || carries_comment_on
            || ends_line && source.in_string(text::next_line_start(text, edge))
    }

    /// On lines of its own beside whole lines, and otherwise exactly at the anchor.
    fn in_text(&self) -> Vec<Placement<'a>> {
        let (text, point) = (self.source.text(), self.point());
        let has_break = match self.side {
            Side::Before => self.content.ends_with('\n'),
            Side::After => starts_with_break(self.content),
        };
        let is_prose = self.source.indentation() == Indentation::Verbatim;
        let is_in_string =
            self.source.token_at(self.filled.end - 1).is_some_and(|last| last.sort == Sort::String)
                || self.source.in_string(text::next_line_start(text, self.filled.end));
        let opens_text = self.side == Side::After
            && is_in_string
            && text::ends_line(text, self.filled.end)
            && !self.content.starts_with(' ');
        let wants_lines =
            trailer::fills_lines(self.source, &self.filled) || has_break && is_prose || opens_text;
        match self.own_lines(false).filter(|_| wants_lines) {
            Some(OwnLines { slots, content }) => {
                slots.iter().take(1).flat_map(|slot| slot.readings(content)).collect()
            }
            None => Slot::exactly(self.source, point..point).inline(self.content),
        }
    }

    /// The same insert, moved past the docs and attributes that it would otherwise separate from
    /// their statement. Before the anchor `fn a`:
    ///
    /// ```text
    /// the text       with `fn b() {}`     with `#[ignore]`, which is not moved
    /// #[test]        fn b() {}            #[test]
    /// fn a() {}      #[test]              #[ignore]
    ///                fn a() {}            fn a() {}
    /// ```
    fn past_docs(self) -> Self {
        let (source, text) = (self.source, self.source.text());
        let moved = |range: Range<usize>, side| Self {
            anchor: range.clone(),
            filled: range,
            side,
            ..self.clone()
        };
        if self.side == Side::After {
            let ends_line = text::ends_line(text, trailer::end(source, self.filled.end));
            let docstring = own_lines::docstring_at(source, self.filled.end, self.content);
            let is_first_inside = || {
                source
                    .code_before(self.filled.end)
                    .is_none_or(|last| last.is_among(&source.punctuation().binders))
            };
            return match docstring {
                Some(docstring) if ends_line && is_first_inside() => moved(docstring, Side::After),
                _ => self,
            };
        }
        let start = self.filled.start;
        let docs = source.attributes_start(start).or_else(|| comments_above(source, start));
        let Some(docs) = docs.filter(|_| text::starts_line(text, start)) else { return self };
        // More attributes or docs go right at the anchor.
        let trial = Slot::above(source, start, String::new()).trial(self.content.trim_ascii_end());
        let next = trial.brought.end + 1 + start - text::line_start(text, start);
        let only_decorates = match trial.code().next() {
            Some(first) => {
                trial.result.attributes_start(next).is_some_and(|at| at <= first.range.start)
            }
            None => text::count_breaks(&self.content[self.content.trim_ascii_end().len()..]) < 2,
        };
        if only_decorates || attach::leads_into(source, start, self.content) {
            return self;
        }
        moved(docs..self.filled.end, Side::Before)
    }

    /// The item in whose head the anchor lies without reaching its end, as `fn a` does in
    /// `fn a() {}`. A whole item cannot be meant to go in the middle of that head.
    fn in_head_of(&self) -> Option<&'a Item> {
        let (source, text) = (self.source, self.source.text());
        let may_be_in_head = match self.side {
            Side::Before => !text::starts_line(text, self.filled.start),
            Side::After => !trailer::fills_lines(source, &self.filled),
        };
        let is_one_word =
            self.content.trim_ascii().chars().all(|c| source.punctuation().is_word(c));
        if !may_be_in_head || is_one_word {
            return None;
        }
        beside::headed_by(source, &self.filled).filter(|item| {
            self.filled.end < item.head.end
                && !item.body.is_empty()
                && (self.side == Side::After || self.filled.start > item.whole.start)
        })
    }

    /// The definition that ends with the anchor, in a language where indentation makes the blocks,
    /// if the content starts at column 0 after a blank line. A new definition is then meant to
    /// follow it, and not to be its last statement.
    ///
    /// ```text
    /// def a():          content "\n\ndef b(): ..."
    ///     return 1      anchor
    /// ```
    fn ends_definition(&self) -> Option<&'a Item> {
        let (source, content) = (self.source, self.content);
        let first = text::trimmed(content, 0..content.len()).start;
        let breaks = text::count_breaks(&content[..first])
            + text::count_breaks(&source.text()[self.filled.end..self.anchor.end]);
        let follows_gap = (2..=source.punctuation().top_level_gap).contains(&breaks);
        if self.side == Side::Before
            || source.indentation() != Indentation::Significant
            || !follows_gap
            || text::line_start(content, first) < first
        {
            return None;
        }
        let item = enclosing(source.items().ok()?, self.filled.end - 1)?;
        let is_definition = source.token_at(item.head.start).is_some_and(|first| first.is_mark());
        (is_definition && item.whole.end == self.filled.end && item.head.end <= self.filled.start)
            .then_some(item)
    }

    /// The readings at the anchor itself, of four kinds. Each example inserts after its anchor.
    ///
    /// | Kind | Text | Anchor | Content | Result |
    /// |---|---|---|---|---|
    /// | `in_list` | `f(a);` | `a` | `b` | `f(a, b);` |
    /// | `delimited` | `a { top: 0 }` | `top: 0` | `left: 0` | `a { top: 0; left: 0; }` |
    /// | `lines` | `a();⏎c();` | `a();` | `b();` | `a();⏎b();⏎c();` |
    /// | `in_line` | `x = a;` | `a` | `.trim()` | `x = a.trim();` |
    ///
    /// The first two always lead, where they apply. Both of the others are often valid, so
    /// `prefers_lines` orders them by the shapes of the anchor and the content.
    fn right_beside(&self) -> Placements<'a> {
        let Self { source, side, content, .. } = *self;
        let (text, marks, point) = (source.text(), source.punctuation(), self.point());
        let whole_lines = trailer::fills_lines(source, &self.filled);
        let follows_code = side == Side::After
            || source
                .token_at(self.filled.start)
                .is_some_and(|first| marks.is_closer(first.text) || marks.is_delimiter(first.text));
        let bond = if follows_code { attach::bond(source, point, content) } else { Bond::None };
        let is_line = whole_lines
            && !content.ends_with(' ')
            && (content.contains([' ', '\t']) || content.ends_with(|c| marks.is_word(c)));
        let leads = !is_line
            && attach::leads_into(source, point, content)
            && (side == Side::Before || !text::ends_line(text, point));
        let starts_with_delimiter =
            [&marks.separator, &marks.terminator].iter().any(|mark| content.starts_with(*mark));
        let in_list = match bond {
            Bond::Certain => Vec::new(),
            _ if leads => Vec::new(),
            _ => elements::at_anchor(source, &self.filled, side, content),
        };
        let own_lines = self.own_lines(bond == Bond::Certain);
        let is_word_edge = match side {
            Side::Before => content.ends_with(|c| marks.is_word(c)),
            Side::After => content.starts_with(|c| marks.is_word(c)),
        };
        let is_next_lines_column = || {
            let next = text::trimmed(text, point..text.len()).start;
            text::indentation_at(text, next) == text::indentation(content)
        };
        let carries_line_on = || {
            let is_comment = source.starts_comment(content.trim_ascii()) && !content.contains('\n');
            let is_clause =
                text::indentation(content).len() == 1 && next_line::starts_clause(source, content);
            is_clause || is_comment && text::ends_line(text, point) && !is_next_lines_column()
        };
        let prefers_lines = match side {
            _ if leads || starts_with_delimiter => false,
            Side::After if self.is_set_off() && carries_line_on() => false,
            Side::Before => whole_lines || !content.chars().all(|c| marks.is_word(c)),
            Side::After => {
                whole_lines
                    || starts_with_break(content)
                    || bond == Bond::None
                        && self.ends_statement()
                        && !attach::is_spaced_element(source, point, content)
            }
        };
        // Text that is invalid on its own line must not be made valid by joining it to a word.
        let ends_in_comment = side == Side::After && source.in_comment(self.filled.end - 1);
        // Nor may a whole line, like `[1].map(b)⏎`, become an index or a call on the line above.
        let is_bracketed_line = side == Side::After
            && content.find('\n').is_some_and(|at| at + 1 == content.len())
            && content.starts_with(['(', '[', '`']);
        let must_stand_apart = is_word_edge || ends_in_comment || is_bracketed_line;
        let may_join = !(prefers_lines && own_lines.is_some() && must_stand_apart);
        let in_line = later(move || {
            if may_join { attach::in_line(source, point, side, content) } else { Vec::new() }
        });
        let neighbour = self.filled.clone();
        let delimited = later({
            let (neighbour, has_lines) = (neighbour.clone(), own_lines.is_some());
            move || {
                beside::delimited_in_line(source, &neighbour, side, content)
                    .filter(move |_| !has_lines && bond == Bond::None)
            }
        });
        let lines = own_lines.into_iter().flat_map(move |OwnLines { slots, content }| {
            let tried =
                if source.indentation() == Indentation::Significant { slots.len() } else { 1 };
            let neighbour = neighbour.clone();
            let readings = slots.into_iter().take(tried);
            readings
                .flat_map(move |slot| delimiters::insert(&slot, &neighbour, side, content, false))
        });
        let lines = lines.map(|placement| placement.inserting(Role::Lines));
        let first = in_list.into_iter().chain(delimited);
        if prefers_lines {
            Box::new(first.chain(lines).chain(in_line))
        } else {
            Box::new(first.chain(in_line).chain(lines))
        }
    }

    /// Whether the anchor ends a statement or the head of a block. One line of content that starts
    /// with a space or two is still meant for the anchor's line, unless the anchor opens a block.
    fn ends_statement(&self) -> bool {
        let (source, marks) = (self.source, self.source.punctuation());
        let Some(last) = source.tokens_before(self.filled.end).next() else { return false };
        let holders = &last.path[source.largest_ended(&last).max(1) - 1..];
        let opens = last.is_mark() && marks.is_opener(last.text) || last.is_among(&marks.binders);
        let ends = last.sort == Sort::Comment
            || marks.is_delimiter(last.text)
            || holders.iter().any(|node| source.is_block(node));
        let starts_block = source.code_after(self.filled.end).is_some_and(|next| {
            next.path[next.largest_started().max(1) - 1..].iter().any(|node| source.is_block(node))
        });
        opens || (ends || starts_block) && (!self.is_set_off() || self.content.contains('\n'))
    }

    /// Whether the content starts with a space or two that are not the indentation of its line.
    fn is_set_off(&self) -> bool {
        let own = text::indentation(self.content);
        matches!(own, " " | "  ")
            && own != text::indentation_at(self.source.text(), self.filled.end)
    }
}

/// Where the comments start that stand directly above a node that the pack calls documented.
fn comments_above(source: &Source, start: usize) -> Option<usize> {
    let (text, first) = (source.text(), source.token_at(start)?);
    let started = &first.path[first.largest_started()..];
    if !started.iter().any(|node| is_among(node, &source.syntax().documented)) {
        return None;
    }
    let mut top = start;
    for comment in source.tokens_before(start) {
        let is_adjacent = text::count_breaks(&text[comment.range.end.min(top)..top]) == 1;
        if comment.sort != Sort::Comment
            || !is_adjacent
            || !text::starts_line(text, comment.range.start)
        {
            break;
        }
        top = comment.range.start;
    }
    (top < start).then_some(top)
}
