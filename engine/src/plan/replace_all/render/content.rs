//! Writes the content for one match: its own text, the captures, and the gaps between them.

use std::collections::HashMap;
use std::ops::Range;

use super::{Renderer, Stop};
use crate::matching::pattern::{Arity, Element, Fit};
use crate::plan::replace_all::claims::{self, Remedy, Test};
use crate::plan::replace_all::shift::{Shift, indentation_at};
use crate::text;

/// An atom of the content that is written.
#[derive(Clone, Copy)]
struct WrittenAtom {
    atom: usize,
    /// The atom whose gap goes before it, which is another's where that one was left out.
    gap_of: usize,
    /// Whether a separator was left out just before it.
    lost_separator: bool,
}

/// The state of writing one match.
struct Writing<'a> {
    number: usize,
    fit: &'a Fit,
    /// The indentation of the line that the replacement starts on.
    base: String,
    /// How the line of each atom that repeats the pattern has moved.
    shifts: HashMap<usize, Shift>,
    carried: Vec<Range<usize>>,
    /// Whether the last capture ended in a comment that runs to the end of its line.
    needs_break: bool,
    /// Whether one of the code's own line breaks has been kept.
    has_kept_break: bool,
}

impl Renderer<'_> {
    /// Gives the ranges of the code that were carried over.
    pub(super) fn write_content(
        &mut self,
        number: usize,
        fit: &Fit,
    ) -> Result<Vec<Range<usize>>, Stop> {
        let mut writing = Writing {
            number,
            fit,
            base: self.indentation(),
            shifts: HashMap::new(),
            carried: Vec::new(),
            needs_break: false,
            has_kept_break: false,
        };
        let mut previous = None;
        for step in self.steps(number, fit) {
            if let Some(previous) = previous {
                self.write_gap(&mut writing, previous, step);
            }
            if step.lost_separator && !self.source.syntax().tuples.is_empty() {
                let (at, remedy) = (self.text.len(), Remedy::KeepSeparator { fit: number });
                self.claim(number, at..at, Test::ClosesNoGroup, Some(remedy));
            }
            if let Some(twin) = self.layout.twin(step.atom) {
                writing.shifts.insert(step.atom, self.shift_from(fit.spans[twin].start));
            }
            match self.variable_of(step.atom) {
                Some(variable) => self.write_capture(&mut writing, step.atom, variable)?,
                None => self.text.push_str(&self.layout.content[step.atom].text),
            }
            previous = Some(step.atom);
        }
        if writing.needs_break && !text::ends_line(self.source.text(), fit.range.end) {
            self.break_line(&writing);
        }
        Ok(writing.carried)
    }

    /// The atom of the pattern that binds this one of the content.
    fn variable_of(&self, atom: usize) -> Option<usize> {
        self.findings.pattern.template.position_of(self.layout.content[atom].name()?)
    }

    /// The atoms to write. An empty `$$$` goes with one separator, and no delimiter is doubled:
    ///
    /// ```text
    /// g($$$A, 1)      g(1)
    /// g(1, $$$A)      g(1)
    /// { $$$A; }       { a(); }
    /// ```
    fn steps(&self, number: usize, fit: &Fit) -> Vec<WrittenAtom> {
        let (content, marks) = (self.layout.content, self.source.punctuation());
        let mut steps: Vec<WrittenAtom> = Vec::new();
        let (mut gap_of, mut lost_separator) = (None, false);
        let mut atoms = (0..content.len()).peekable();
        while let Some(atom) = atoms.next() {
            let is_closer = marks.is_closer(&content[atom].text);
            let own_gap = gap_of.take().filter(|_| !is_closer).unwrap_or(atom);
            let step =
                WrittenAtom { atom, gap_of: own_gap, lost_separator: lost_separator && is_closer };
            lost_separator = false;
            let Some(variable) = self.variable_of(atom) else {
                steps.push(step);
                continue;
            };
            let mut skip = |mark: &str| atoms.next_if(|&next| content[next].is(mark)).is_some();
            let last_is = |mark: &str| steps.last().is_some_and(|last| content[last.atom].is(mark));
            let span = &fit.spans[variable];
            if fit.ends[variable].is_empty() {
                if skip(&marks.separator) {
                    gap_of = Some(step.gap_of);
                } else if last_is(&marks.block_opener) || last_is(&marks.terminator) {
                    skip(&marks.terminator);
                } else if last_is(&marks.separator)
                    && !self.choices.contains(&Remedy::KeepSeparator { fit: number })
                {
                    steps.pop();
                    lost_separator = true;
                }
            } else if let Some(last) = self.source.code_before(span.end) {
                if last.is_mark() && marks.is_delimiter(last.text) {
                    skip(last.text);
                } else if last.text == marks.block_brackets.1
                    && self.holds_statements(fit, variable)
                {
                    skip(&marks.terminator);
                }
            }
            // An empty `$$$` can still hold a comment.
            steps.extend((!span.is_empty()).then_some(step));
        }
        // The code's own terminator stays, and so does its lack of one.
        let is_terminated =
            self.layout.pattern.last().is_some_and(|last| last.is(&marks.terminator));
        if is_terminated || self.terminator_after(fit).is_some() {
            steps.pop_if(|last| content[last.atom].is(&marks.terminator));
        }
        steps
    }

    /// Whether a variable is a `$$$` of whole statements, which need no terminator after them.
    fn holds_statements(&self, fit: &Fit, variable: usize) -> bool {
        let is_statement = |last: &Element| claims::is_statement(self.source, &last.range);
        self.layout.pattern[variable].arity == Some(Arity::Many)
            && fit.ends[variable].last().is_some_and(is_statement)
    }

    fn write_gap(&mut self, writing: &mut Writing<'_>, previous: usize, step: WrittenAtom) {
        let start = self.text.len();
        if !self.keep_gap(writing, previous, step.atom) {
            let gap = &self.layout.content[step.gap_of].gap;
            let verbatim = Remedy::Verbatim { fit: writing.number, atom: step.atom };
            let written = match self.choices.contains(&verbatim) {
                true => gap.clone(),
                false => self.layout.indented(gap, &writing.base),
            };
            match written.contains('\n') {
                true => self.text.push_str(&written.replace('\n', self.line_break(writing))),
                false => self.text.push_str(&written),
            }
            if written != *gap {
                let line = text::line_start(&self.text, self.text.len());
                self.claim(writing.number, line..line, Test::OutsideString, Some(verbatim));
            }
        }
        if std::mem::take(&mut writing.needs_break) && !self.text[start..].contains('\n') {
            self.text.truncate(start);
            self.break_line(writing);
        }
    }

    fn line_break(&self, writing: &Writing<'_>) -> &'static str {
        text::line_break_at(self.source.text(), writing.fit.range.start)
    }

    fn break_line(&mut self, writing: &Writing<'_>) {
        let indentation = self.indentation();
        self.text.push_str(self.line_break(writing));
        self.text.push_str(&indentation);
    }

    /// Writes the code's own gap, if it has more to it than spaces and still fits there.
    fn keep_gap(&mut self, writing: &mut Writing<'_>, previous: usize, atom: usize) -> bool {
        let Some(kept) = self.layout.kept_gap(previous, atom) else { return false };
        let (spans, code) = (&writing.fit.spans, self.source.text());
        let Some(after) = kept.before.checked_sub(1) else { return false };
        let gap = spans[after].end..spans[kept.before].start;
        let plain = Remedy::PlainLayout { fit: writing.number };
        let has_comment = !self.comments_in(&gap).is_empty();
        let asks_for_layout = self.layout.content[atom].gap.contains('\n')
            || self.layout.pattern[kept.before].gap.contains('\n');
        let is_wanted = if has_comment { kept.is_exact } else { !asks_for_layout };
        let is_only_spaces = code[gap.clone()].trim_matches([' ', '\t']).is_empty();
        let separator = &self.source.punctuation().separator;
        let last = self.source.code_before(gap.end).filter(|last| last.range.start >= gap.start);
        let is_doubled = last.as_ref().is_some_and(|last| {
            !kept.is_exact
                && (last.text != separator || self.layout.content[previous].is(separator))
        });
        if !is_wanted || is_only_spaces || is_doubled || self.choices.contains(&plain) {
            return false;
        }
        let shift = writing.shifts.get(&kept.measured_from).cloned().unwrap_or_default();
        let start = self.text.len();
        self.copy_lines(gap.clone(), &shift);
        // In other brackets a trailing separator can make a tuple, and a string takes no layout.
        let at = self.text.len();
        if let Some(holder) = claims::holder_at(self.source, gap.end).filter(|_| last.is_some()) {
            let test = Test::HeldBy { kind: holder.kind_id(), start: None };
            self.claim(writing.number, at..at, test, Some(plain));
        } else if !has_comment {
            self.claim(writing.number, start..start, Test::OutsideString, Some(plain));
        }
        writing.has_kept_break |= code[gap.clone()].contains('\n');
        writing.carried.push(gap);
        true
    }

    fn write_capture(
        &mut self,
        writing: &mut Writing<'_>,
        atom: usize,
        variable: usize,
    ) -> Result<(), Stop> {
        let (number, fit) = (writing.number, writing.fit);
        let (span, ends) = (fit.spans[variable].clone(), &fit.ends[variable]);
        let shift = self.capture_shift(writing, variable);
        let (mut at, mut row_start) = (span.start, None);
        for (end, element) in ends.iter().enumerate() {
            self.copy(at..element.range.start, number + 1, &shift)?;
            row_start.get_or_insert(self.text.len());
            self.write_element(
                number,
                element,
                Remedy::BracketCapture { fit: number, atom, end },
                &shift,
            )?;
            at = element.range.end;
        }
        if let Some(start) = row_start.filter(|_| ends.len() > 1) {
            self.claim(number, start..self.text.len(), Test::Row, None);
        }
        self.copy_lines(at..span.end, &shift);
        writing.needs_break = self.comments_in(&span).last().is_some_and(|comment| {
            comment.end >= span.end && text::ends_line(self.source.text(), span.end)
        });
        writing.carried.push(span);
        Ok(())
    }

    /// A capture's lines move with its first. If that started a line and no longer does, they move
    /// with the line that it has joined.
    fn capture_shift(&self, writing: &Writing<'_>, variable: usize) -> Shift {
        let (code, fit) = (self.source.text(), writing.fit);
        let first =
            fit.ends[variable].first().map_or(fit.spans[variable].start, |first| first.range.start);
        let has_joined =
            text::starts_line(code, first) && !text::starts_line(&self.text, self.text.len());
        let before = variable.checked_sub(1).filter(|_| has_joined && !writing.has_kept_break);
        let measured_at = before.map_or(first, |before| fit.spans[before].start);
        Shift::new(indentation_at(self.source, code, measured_at), self.indentation())
    }

    fn write_element(
        &mut self,
        number: usize,
        element: &Element,
        bracket: Remedy,
        shift: &Shift,
    ) -> Result<(), Stop> {
        let start = self.text.len();
        let closer = self.open_brackets(self.choices.contains(&bracket));
        self.copy(element.range.clone(), number + 1, shift)?;
        self.text.push_str(closer.unwrap_or_default());
        let range = start..self.text.len();
        if closer.is_some() {
            self.claim(number, range, Test::Group, None);
        } else if !text::is_blank(&self.text[start..]) {
            // A block that a nested match has put here is judged as that match's replacement.
            let opener = &self.source.punctuation().block_opener;
            let had_opener = self.source.text()[element.range.clone()].starts_with(opener);
            let test = Test::Capture {
                is_tight: element.is_tight,
                may_be_block: element.is_block || !had_opener,
                may_be_list: element.is_unread,
            };
            let can_group = self.source.patterns().grouping.is_some();
            self.claim(number, range.clone(), test, can_group.then_some(bracket));
            if !claims::is_fused(self.source, &element.range) {
                self.claim(number, range, Test::Unfused, can_group.then_some(bracket));
            }
        }
        Ok(())
    }
}
