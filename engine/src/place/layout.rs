//! The ways to indent content in a slot.

use std::cell::LazyCell;
use std::ops::Range;

use tenon_sdk::Indentation;

use super::bullets::after_bullet;
use super::columns::{self, Alternatives};
use super::placement::Placement;
use super::slot::Slot;
use super::tabs::Conversion;
use crate::report::Note;
use crate::text::{self, indentation, width};

impl<'a> Slot<'a> {
    /// The ways to indent `content` here, best first. There are several only where indentation
    /// can make one of them invalid.
    pub fn readings(&self, content: &str) -> Vec<Placement<'a>> {
        let first = text::trimmed(content, 0..content.len()).start;
        let starts_line = self.starts_line() || content[..first].contains('\n');
        let has_own = starts_line && text::line_start(content, first) < first;
        let is_verbatim = self.source.indentation() == Indentation::Verbatim;
        if text::is_blank(content) || is_verbatim && (has_own || first > 0) {
            return vec![self.literal(content)];
        }
        let indent = if starts_line && !has_own { self.target.as_str() } else { "" };
        let placed = [&content[..first], indent, &content[first..]].concat();
        let rest = match has_own {
            true => text::line_start(content, first),
            false => text::next_line_start(&placed, first + indent.len()),
        };
        if is_verbatim || text::is_blank(&placed[rest..]) {
            return vec![self.literal(&placed)];
        }
        let layout = Layout { slot: self, content: &placed, rest };
        let indents: Vec<&str> =
            placed[rest..].lines().filter(|l| !text::is_blank(l)).map(indentation).collect();
        let can_shift = !has_own && !self.target.is_empty();
        if !can_shift && Conversion::toward(self.source, &indents) == Conversion::None {
            return vec![self.literal(&placed)];
        }
        layout.readings(can_shift)
    }

    /// The same, for content that goes on an existing line even where the slot starts it.
    pub fn inline(&self, content: &str) -> Vec<Placement<'a>> {
        if self.starts_line() { vec![self.literal(content)] } else { self.readings(content) }
    }

    /// The content with each line's indentation changed by `indent`.
    pub fn reindented(&self, content: &str, indent: impl Fn(&str) -> String) -> Placement<'a> {
        let rest = if self.starts_line() { 0 } else { text::next_line_start(content, 0) };
        let layout = Layout { slot: self, content, rest };
        layout.placement(&layout.rewritten(&layout.lines(), |line| indent(line.indentation())))
    }
}

/// Content whose lines from `rest` on are still to be indented.
struct Layout<'s, 'a> {
    slot: &'s Slot<'a>,
    content: &'s str,
    rest: usize,
}

struct Line<'a> {
    text: &'a str,
    /// Whether it has text, and lies in no string that must keep its value.
    can_move: bool,
    in_string: bool,
}

impl<'a> Line<'a> {
    fn indentation(&self) -> &'a str {
        indentation(self.text)
    }
}

impl<'s, 'a> Layout<'s, 'a> {
    fn readings(&self, can_shift: bool) -> Vec<Placement<'a>> {
        let (source, lines) = (self.slot.source, self.lines());
        let code = lines.iter().filter(|line| line.can_move);
        let conversion =
            Conversion::toward(source, &code.map(Line::indentation).collect::<Vec<_>>());
        // Where a tab has a meaning of its own, spaces are tried as they are first.
        let converts = conversion != Conversion::None
            && !source.syntax().tab_indented
            && conversion.suits_all_of(source);
        let written = |shift: &str, converts: bool| {
            self.rewritten(&lines, |line| match line.in_string {
                true if shift.is_empty() => line.indentation().to_owned(),
                _ if converts => [shift, &conversion.apply(line.indentation())].concat(),
                _ => [shift, line.indentation()].concat(),
            })
        };
        // Tabs that need no shift are the sender's own choice, and are judged as they are.
        let to_tabs = matches!(conversion, Conversion::ToTabs(_));
        let mut texts = vec![written("", converts && to_tabs)];
        let is_significant = source.indentation() == Indentation::Significant;
        let shifted = can_shift.then(|| written(&self.shift(&lines), converts));
        if let Some(shifted) = shifted.filter(|shifted| *shifted != texts[0]) {
            let choice = Alternatives {
                slot: self.slot,
                as_sent: &texts[0],
                shifted: &shifted,
                rest: self.rest,
            };
            let place = usize::from(!columns::prefers_shift(&choice));
            // As sent, only the comment would be indented, and so be a line of the body above.
            if place == 0 && source.syntax().flat && source.starts_comment(texts[0].trim_ascii()) {
                texts.clear();
            }
            texts.insert(place, shifted);
        }
        if to_tabs && !converts {
            texts.push(written("", true));
        }
        texts.truncate(if is_significant { texts.len() } else { 1 });
        texts.iter().map(|text| self.placement(text)).collect()
    }

    /// What content from column 0 is shifted by: the target, unless the content starts after a
    /// bullet and goes on with that bullet's siblings, as `a\n- b` does.
    fn shift(&self, lines: &[Line<'_>]) -> String {
        let source = self.slot.source;
        let first = self.content[..self.rest].trim_ascii_end();
        let mut at_zero =
            lines.iter().filter(|l| l.can_move && l.indentation().is_empty()).peekable();
        let adds_siblings = !self.slot.starts_line()
            && at_zero.peek().is_some()
            && at_zero.all(|line| after_bullet(source, line.text).is_some())
            && after_bullet(source, first).is_none()
            && !source.punctuation().binders.iter().any(|binder| first.ends_with(binder));
        match adds_siblings {
            true => text::indentation_at(source.text(), self.slot.range.start).to_owned(),
            false => self.slot.target.clone(),
        }
    }

    /// Only a tree of the result can tell which lines lie in a string, since the slot itself may.
    fn lines(&self) -> Vec<Line<'s>> {
        let trial = LazyCell::new(|| self.slot.trial(self.content));
        let mut offset = self.rest;
        let line = |text: &'s str| {
            let is_filled = !text::is_blank(text);
            let in_string =
                is_filled && offset > 0 && trial.result.in_string(trial.brought.start + offset);
            offset += text.len();
            Line { text, can_move: is_filled && !in_string, in_string }
        };
        self.content[self.rest..].split_inclusive('\n').map(line).collect()
    }

    /// The content with `indent` applied to each line that can move.
    fn rewritten(&self, lines: &[Line<'_>], indent: impl Fn(&Line<'_>) -> String) -> String {
        let write = |docstrings: &[Range<usize>]| {
            let mut text = self.content[..self.rest].to_owned();
            for (index, line) in lines.iter().enumerate() {
                if line.can_move
                    || line.in_string && docstrings.iter().any(|lines| lines.contains(&index))
                {
                    text.extend([&indent(line), &line.text[line.indentation().len()..]]);
                } else {
                    text.push_str(line.text);
                }
            }
            text
        };
        let text = write(&[]);
        if !lines.iter().any(|line| line.in_string && indent(line) != line.indentation()) {
            return text;
        }
        // Only now that the code is in its place does the tree know which strings are docstrings.
        write(&self.movable_docstrings(lines, &text))
    }

    /// The later lines of each docstring in `placed` that was sent at the columns of its code.
    fn movable_docstrings(&self, lines: &[Line<'_>], placed: &str) -> Vec<Range<usize>> {
        let trial = self.slot.trial(placed);
        let first_lines = text::count_breaks(&placed[..self.rest]);
        let line_of =
            |offset: usize| text::count_breaks(&trial.result.text()[trial.brought.start..offset]);
        let later_lines = |docstring: Range<usize>| {
            let (first, last) = (line_of(docstring.start), line_of(docstring.end));
            let opening = first.checked_sub(first_lines).and_then(|index| lines.get(index));
            let column = opening.map_or(0, |line| width(line.indentation()));
            let later =
                (first + 1).saturating_sub(first_lines)..(last + 1).saturating_sub(first_lines);
            let is_level = |line: &Line<'_>| line.in_string && width(line.indentation()) <= column;
            lines.get(later.clone())?.iter().any(is_level).then_some(later)
        };
        let docstrings = trial.result.docstrings_within(trial.brought.clone()).into_iter();
        docstrings
            .filter(|docstring| text::contains(&trial.brought, docstring))
            .filter_map(later_lines)
            .collect()
    }

    fn placement(&self, text: &str) -> Placement<'a> {
        self.slot.literal(text).noting((text != self.content).then_some(Note::Reindented))
    }
}
