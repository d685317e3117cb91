//! Writes content at the file's columns.

use std::cell::LazyCell;
use std::ops::Range;

use tenon_sdk::Indentation;

use super::columns::{self, Correction};
use crate::structure::Source;
use crate::text::{self, Splice, indentation};

/// Where content goes, and what is written around it.
pub(super) struct Slot<'a> {
    pub source: &'a Source,
    /// The bytes that it replaces.
    pub range: Range<usize>,
    /// Written before the content. The content starts a line unless this or the file has begun one.
    pub before: String,
    /// Written after the content.
    pub after: String,
    /// The indentation that a first line with none takes.
    pub target: String,
    /// Whether the sender is known to write at the file's columns.
    pub at_file_columns: bool,
}

impl<'a> Slot<'a> {
    /// A slot at the indentation of its line, which it takes in if nothing else comes before it.
    pub fn over(source: &'a Source, mut range: Range<usize>) -> Self {
        let text = source.text();
        let first = text::trimmed(text, range.clone()).start;
        let target = text::indentation_at(text, first).to_owned();
        if text::starts_line(text, range.start) && !text::ends_line(text, range.start) {
            range.start = text::line_start(text, range.start);
        }
        Self {
            source,
            range,
            before: String::new(),
            after: String::new(),
            target,
            at_file_columns: false,
        }
    }

    /// A slot on new lines after the line that ends at `line_end`.
    pub fn below(source: &'a Source, line_end: usize, target: String) -> Self {
        Self { before: "\n".to_owned(), target, ..Self::exactly(source, line_end..line_end) }
    }

    /// A slot on new lines before the line that holds `offset`.
    pub fn above(source: &'a Source, offset: usize, target: String) -> Self {
        let start = text::line_start(source.text(), offset);
        Self { after: "\n".to_owned(), target, ..Self::exactly(source, start..start) }
    }

    /// A slot that is `range` and no more.
    pub fn exactly(source: &'a Source, range: Range<usize>) -> Self {
        Self { range: range.clone(), ..Self::over(source, range) }
    }

    fn starts_line(&self) -> bool {
        let before = if self.before.is_empty() {
            &self.source.text()[..self.range.start]
        } else {
            &self.before
        };
        before.is_empty() || before.ends_with('\n')
    }

    /// The content as it is.
    pub fn literal(&self, content: &str) -> Splice {
        Splice::new(self.range.clone(), [&self.before, content, &self.after].concat())
    }

    /// The ways to indent `content` here, best first. There are two only where indentation can
    /// make one of them invalid.
    pub fn readings(&self, content: &str) -> Vec<Splice> {
        let first = text::trimmed(content, 0..content.len()).start;
        let starts_line = self.starts_line() || content[..first].contains('\n');
        let has_own = starts_line && text::line_start(content, first) < first;
        let is_verbatim = self.source.indentation() == Indentation::Verbatim;
        if has_own || self.target.is_empty() || text::is_blank(content) || is_verbatim && first > 0
        {
            return vec![self.literal(content)];
        }
        let indent = if starts_line { self.target.as_str() } else { "" };
        let first_placed = [&content[..first], indent, &content[first..]].concat();
        let rest_start = text::next_line_start(&first_placed, first + indent.len());
        if is_verbatim || text::is_blank(&first_placed[rest_start..]) {
            return vec![self.literal(&first_placed)];
        }
        let (head, lines) = (&first_placed[..rest_start], self.lines(&first_placed, rest_start));
        let style = self.style_change(&lines);
        let first_line = text::line_at(content, first).trim_ascii_start();
        let shifts = match self.needs_shift(first_line, &lines, &style) {
            true => [self.target.as_str(), ""],
            false => ["", self.target.as_str()],
        };
        let tried = if self.source.indentation() == Indentation::Significant { 2 } else { 1 };
        let reading = |shift: &str| {
            // Tabs that need no shift are the sender's own choice, and are judged as they are.
            let is_literal = shift.is_empty() && matches!(style, StyleChange::ToSpaces(_));
            let style = if is_literal { &StyleChange::None } else { &style };
            self.rewritten(head, &lines, |line| [shift, &style.indentation(line)].concat())
        };
        shifts.into_iter().take(tried).map(reading).collect()
    }

    fn needs_shift(&self, first_line: &str, lines: &[Line<'_>], style: &StyleChange) -> bool {
        let restyled = |line: &Line<'_>| {
            style.indentation(line.text) + line.text.trim_start_matches([' ', '\t'])
        };
        let movable: Vec<String> =
            lines.iter().filter(|line| line.can_move).map(restyled).collect();
        let movable: Vec<&str> = movable.iter().map(String::as_str).collect();
        !self.at_file_columns
            && columns::is_from_column_zero(self.source, &self.target, first_line, &movable)
    }

    /// The same, for content that goes on an existing line even where the slot starts it.
    pub fn inline(&self, content: &str) -> Vec<Splice> {
        if self.starts_line() { vec![self.literal(content)] } else { self.readings(content) }
    }

    /// The content with the correction that its anchor needed.
    pub fn corrected(&self, content: &str, correction: &Correction<'_>) -> Splice {
        let rest_start = if self.starts_line() { 0 } else { text::next_line_start(content, 0) };
        let lines = self.lines(content, rest_start);
        self.rewritten(&content[..rest_start], &lines, |line| correction.apply(indentation(line)))
    }

    /// The lines of `content` from `start`. Only a tree of the result can tell which lie in a
    /// string, since the slot itself may.
    fn lines<'c>(&self, content: &'c str, start: usize) -> Vec<Line<'c>> {
        let result = LazyCell::new(|| self.source.spliced(&self.literal(content)));
        let mut offset = self.range.start + self.before.len() + start;
        let line = |text: &'c str| {
            let can_move = !result.in_string(offset);
            offset += text.len();
            Line { text, can_move }
        };
        content[start..].split_inclusive('\n').map(line).collect()
    }

    fn style_change(&self, lines: &[Line<'_>]) -> StyleChange {
        let indents =
            || lines.iter().filter(|line| line.moves()).map(|line| indentation(line.text));
        match (self.target.starts_with('\t'), indents().any(|indent| indent.contains('\t'))) {
            (true, false) if indents().any(|indent| indent.len() % 4 == 2) => {
                StyleChange::ToTabs(2)
            }
            (true, false) => StyleChange::ToTabs(4),
            (false, true) => StyleChange::ToSpaces(columns::unit(self.source.text())),
            _ => StyleChange::None,
        }
    }

    fn rewritten(&self, head: &str, lines: &[Line<'_>], indent: impl Fn(&str) -> String) -> Splice {
        let rewrite = |line: &Line<'_>| match line.moves() {
            true => indent(line.text) + line.text.trim_start_matches([' ', '\t']),
            false => line.text.to_owned(),
        };
        self.literal(&(head.to_owned() + &lines.iter().map(rewrite).collect::<String>()))
    }
}

/// From the way that content is indented to the way that the file is.
enum StyleChange {
    None,
    /// With the spaces in one level of the content.
    ToTabs(usize),
    /// With one level of the file.
    ToSpaces(String),
}

impl StyleChange {
    fn indentation(&self, line: &str) -> String {
        let own = indentation(line);
        match self {
            Self::None => own.to_owned(),
            Self::ToTabs(step) => "\t".repeat(own.len() / step) + &" ".repeat(own.len() % step),
            Self::ToSpaces(level) => own.replace('\t', level),
        }
    }
}

struct Line<'a> {
    text: &'a str,
    can_move: bool,
}

impl Line<'_> {
    fn moves(&self) -> bool {
        self.can_move && !text::is_blank(self.text)
    }
}
