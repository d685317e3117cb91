//! Where content goes.

use std::ops::Range;

use super::bullets::column_at;
use super::placement::{Placement, Trial};
use crate::structure::{Sort, Source};
use crate::text::{self, Splice, indentation};

/// A place for content, and what is written around it.
#[derive(Clone)]
pub(super) struct Slot<'a> {
    pub source: &'a Source,
    /// The bytes that it replaces.
    pub range: Range<usize>,
    pub before: String,
    pub after: String,
    /// The indentation that a first line with none takes.
    pub target: String,
    /// What else changes with it.
    pub others: Vec<Splice>,
    /// Old text that the content probably resembles.
    pub model: Range<usize>,
    /// Whether the call named an item, which the content then does not mean to leave.
    pub names_item: bool,
}

impl<'a> Slot<'a> {
    /// A slot that is `range` and no more.
    pub fn exactly(source: &'a Source, range: Range<usize>) -> Self {
        Self {
            source,
            target: column_at(source, text::trimmed(source.text(), range.clone()).start),
            model: range.clone(),
            range,
            before: String::new(),
            after: String::new(),
            others: Vec::new(),
            names_item: false,
        }
    }

    /// The same, with the indentation of its line if nothing else comes before it.
    pub fn over(source: &'a Source, range: Range<usize>) -> Self {
        let (text, mut slot) = (source.text(), Self::exactly(source, range.clone()));
        if text::starts_line(text, range.start) && !text::ends_line(text, range.start) {
            slot.range.start = text::line_start(text, range.start);
        }
        slot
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

    /// The same slot, for content that takes after `model`, in a call that names an item.
    pub fn like_item(self, model: Range<usize>) -> Self {
        Self { model, names_item: true, ..self }
    }

    pub fn starts_line(&self) -> bool {
        let before = match self.before.as_str() {
            "" => &self.source.text()[..self.range.start],
            before => before,
        };
        before.is_empty() || before.ends_with('\n')
    }

    /// The content as it is.
    pub fn literal(&self, content: &str) -> Placement<'a> {
        let text = [&self.before, content, &self.after].concat();
        Placement::from(Splice::new(self.range.clone(), text)).with(self.others.iter().cloned())
    }

    /// The result of [`literal`](Self::literal), in which only `content` counts as brought.
    pub fn trial(&self, content: &str) -> Trial {
        let mut trial = self.literal(content).trial(self.source);
        trial.brought.start += self.before.len();
        trial.brought.end -= self.after.len();
        trial
    }

    /// Where the last token of `content` that is no comment ends. `None` if it has none.
    pub fn code_end(&self, content: &str) -> Option<usize> {
        let end = Some(content.trim_ascii_end().len()).filter(|&end| end > 0);
        if !self.source.may_hold_comment(content) || self.source.tree().is_none() {
            return end;
        }
        let trial = Self { after: format!("\n{}", self.after), ..self.clone() }.trial(content);
        let last = trial.code_backward().next()?;
        Some(last.range.end.min(trial.brought.end) - trial.brought.start)
    }
}

/// Breaks the line after new text whose last comment would swallow the code that follows it.
pub(super) fn ending_its_comment<'a>(source: &Source, mut placed: Placement<'a>) -> Placement<'a> {
    let (text, main) = (source.text(), &placed.main);
    let next = main.range.end + indentation(&text[main.range.end..]).len();
    let is_comment =
        |source: &Source, at| source.token_at(at).is_some_and(|t| t.sort == Sort::Comment);
    if !source.may_hold_comment(text::line_at(&main.text, main.text.len()))
        || text::ends_line(text, next)
        || is_comment(source, next)
        || placed.others.iter().any(|other| other.range.start >= main.range.end)
    {
        return placed;
    }
    let trial = placed.trial(source);
    if is_comment(&trial.result, trial.brought.end + next - main.range.end) {
        let kept = main.text.trim_end_matches(' ');
        placed.main =
            Splice::new(main.range.start..next, format!("{kept}\n{}", column_at(source, next)));
    }
    placed
}
