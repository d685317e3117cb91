//! Writes a file out with each match of a pattern replaced, and says what it claims of the result.

mod content;
mod deletion;

use std::collections::HashSet;
use std::ops::Range;

use super::claims::{self, Claim, Remedy, Test};
use super::layout::Layout;
use super::shift::{Shift, indentation_at};
use crate::matching::pattern::{Findings, Fit};
use crate::read::MAX_FILE_BYTES;
use crate::structure::Source;
use crate::text;

pub(super) struct Rendering {
    pub text: String,
    /// Inner ones come before those around them.
    pub claims: Vec<Claim>,
}

/// Why no spelling will do.
pub(super) enum Stop {
    LostComment { fit: usize, comment: Range<usize> },
    NotRemovable { fit: usize },
    Multiplies { fit: usize },
    TooLarge,
}

struct Renderer<'a> {
    source: &'a Source,
    findings: &'a Findings,
    layout: &'a Layout<'a>,
    choices: &'a HashSet<Remedy>,
    text: String,
    claims: Vec<Claim>,
    /// Content that repeats a variable doubles with each level of nested matches.
    replacements_left: usize,
}

impl Rendering {
    pub fn of(
        source: &Source,
        findings: &Findings,
        layout: &Layout<'_>,
        choices: &HashSet<Remedy>,
    ) -> Result<Self, Stop> {
        let replacements_left = 1000 + 16 * findings.fits.len();
        let mut renderer = Renderer {
            source,
            findings,
            layout,
            choices,
            text: String::new(),
            claims: Vec::new(),
            replacements_left,
        };
        renderer.copy(0..source.text().len(), 0, &Shift::default())?;
        Ok(Self { text: renderer.text, claims: renderer.claims })
    }
}

impl Renderer<'_> {
    /// Copies a range of the code, and replaces the matches in it from number `next` on.
    fn copy(&mut self, range: Range<usize>, mut next: usize, shift: &Shift) -> Result<(), Stop> {
        const RED_ZONE: usize = 256 << 10;
        let fits = &self.findings.fits;
        let mut at = range.start;
        loop {
            next = next.max(fits.partition_point(|fit| fit.range.start < at));
            let Some(fit) = fits.get(next).filter(|fit| fit.range.end <= range.end) else { break };
            self.copy_lines(at..fit.range.start, shift);
            let end = stacker::maybe_grow(RED_ZONE, 16 * RED_ZONE, || self.replace(next, fit))?;
            (at, next) = (end.min(range.end), next + 1);
        }
        self.copy_lines(at..range.end, shift);
        if self.text.len() as u64 > MAX_FILE_BYTES { Err(Stop::TooLarge) } else { Ok(()) }
    }

    /// Copies a range that holds no match, and shifts its lines, apart from those in a string.
    fn copy_lines(&mut self, range: Range<usize>, shift: &Shift) {
        let code = self.source.text();
        let mut at = range.start;
        while !shift.is_none()
            && let Some(found) = code[at..range.end].find('\n')
        {
            let line = at + found + 1;
            self.text.push_str(&code[at..line]);
            at = line;
            if !text::ends_line(code, line) && !self.source.in_string(line) {
                let indentation = text::indentation(&code[line..range.end]);
                self.text.push_str(&shift.apply(indentation));
                at += indentation.len();
            }
        }
        self.text.push_str(&code[at..range.end]);
    }

    /// Writes the replacement of one match, and gives the offset from which the code goes on.
    fn replace(&mut self, number: usize, fit: &Fit) -> Result<usize, Stop> {
        self.replacements_left =
            self.replacements_left.checked_sub(1).ok_or(Stop::Multiplies { fit: number })?;
        if self.layout.content.is_empty() {
            self.require_comments(number, fit, &[])?;
            return self.delete(number, fit);
        }
        let chose = |choice| self.choices.contains(&choice);
        let is_tried_as_value = chose(Remedy::TryAsValue { fit: number });
        let is_kept_as_block = chose(Remedy::KeepAsBlock { fit: number });
        let is_bracketed = chose(Remedy::Bracket { fit: number });
        let start = self.text.len();
        let brackets = self.open_brackets(is_bracketed || is_tried_as_value && !is_kept_as_block);
        let carried = self.write_with_lead_and_tail(number, fit)?;
        self.require_comments(number, fit, &carried)?;
        self.text.push_str(brackets.unwrap_or_default());

        let range = start..self.text.len();
        let was_statement = claims::is_statement(self.source, &fit.range);
        let can_group = self.source.patterns().grouping.is_some();
        if is_bracketed {
            self.claim(number, range.clone(), Test::Group, None);
        } else if brackets.is_some() {
            self.claim(
                number,
                range.clone(),
                Test::GroupedValue,
                Some(Remedy::KeepAsBlock { fit: number }),
            );
        } else {
            let remedy = can_group.then_some(Remedy::Bracket { fit: number });
            let may_be_comment = was_statement || self.source.in_comment(fit.range.start);
            self.claim(number, range.clone(), Test::Replacement { may_be_comment }, remedy);
            if !was_statement && self.follows_a_word(fit) {
                self.claim(number, range.clone(), Test::StartsAtOnce, remedy);
            }
            if !self.is_called_name(fit) && !claims::is_fused(self.source, &fit.range) {
                self.claim(number, range.clone(), Test::Unfused, remedy);
            }
            let opener = &self.source.punctuation().block_opener;
            if can_group
                && !was_statement
                && !is_kept_as_block
                && self.text[start..].starts_with(opener)
            {
                self.claim(
                    number,
                    range.clone(),
                    Test::NoBlock,
                    Some(Remedy::TryAsValue { fit: number }),
                );
            }
        }
        // Where terminators are optional, a line that starts with a bracket joins the one above.
        let first = self.source.token_at(fit.range.start);
        if first.is_some_and(|first| self.source.starts_statement(&first))
            && self.keeps_its_place(number)
        {
            self.claim(number, range, Test::StartsStatement, None);
        }
        Ok(self.after_terminator(number, fit))
    }

    /// A line break after a word such as `return` can end the statement.
    fn follows_a_word(&self, fit: &Fit) -> bool {
        self.source.patterns().grouping.is_some()
            && !text::starts_line(self.source.text(), fit.range.start)
            && self
                .source
                .code_before(fit.range.start)
                .is_some_and(|before| before.text.ends_with(text::is_word))
    }

    /// Whoever rewrites the `f` of `f()` to `self.f` means a method's call.
    fn is_called_name(&self, fit: &Fit) -> bool {
        let (last, next) =
            (self.source.code_before(fit.range.end), self.source.code_after(fit.range.end));
        last.is_some_and(|last| last.text.ends_with(text::is_word))
            && next.is_some_and(|next| self.source.punctuation().is_opener(next.text))
    }

    /// Whether a match keeps the code before it, unlike one that starts a match around it.
    fn keeps_its_place(&self, number: usize) -> bool {
        let fits = &self.findings.fits;
        fits[..number].last().is_none_or(|outer| outer.range.start != fits[number].range.start)
    }

    /// Gives the ranges of the code that were carried over.
    fn write_with_lead_and_tail(
        &mut self,
        number: usize,
        fit: &Fit,
    ) -> Result<Vec<Range<usize>>, Stop> {
        let (start, shift) = (self.text.len(), self.shift_from(fit.range.start));
        let (lead, tail) = (fit.lead(), fit.tail());
        self.copy_lines(lead.clone(), &shift);
        let lead_end = self.text.len();
        let mut carried = self.write_content(number, fit)?;
        let tail_start = self.text.len();
        self.copy(tail.clone(), number + 1, &shift)?;
        // What is kept must go on belonging to a node of the kind that it did.
        for (kept, old, new) in [(&lead, lead.end, lead_end), (&tail, tail.start, tail_start)] {
            if !kept.is_empty()
                && let Some(holder) = claims::holder_at(self.source, old)
            {
                let start = (holder.start_byte() == fit.range.start).then_some(start);
                self.claim(number, new..new, Test::HeldBy { kind: holder.kind_id(), start }, None);
            }
        }
        carried.extend([lead, tail]);
        Ok(carried)
    }

    /// Where the code goes on: past the statement's terminator, if that would end nothing.
    fn after_terminator(&mut self, number: usize, fit: &Fit) -> usize {
        let Some(terminator) = self.terminator_after(fit) else { return fit.range.end };
        let remedy = Remedy::DropTerminator { fit: number };
        if self.choices.contains(&remedy) {
            return terminator.end;
        }
        if terminator.start == fit.range.end
            && claims::is_statement(self.source, &fit.range)
            && claims::ends_statement(self.source, terminator.start)
            && self.keeps_its_place(number)
        {
            let at = self.text.len();
            self.claim(number, at..at + terminator.len(), Test::EndsStatement, Some(remedy));
        }
        fit.range.end
    }

    /// The terminator that follows a match on its line.
    fn terminator_after(&self, fit: &Fit) -> Option<Range<usize>> {
        let next = self.source.code_after(fit.range.end)?;
        let is_on_line = !self.source.text().get(fit.range.end..next.range.start)?.contains('\n');
        (is_on_line && next.text == self.source.punctuation().terminator).then_some(next.range)
    }

    /// Stops unless each comment of a match lies in one of the `carried` ranges.
    fn require_comments(
        &self,
        number: usize,
        fit: &Fit,
        carried: &[Range<usize>],
    ) -> Result<(), Stop> {
        let is_carried = |comment| carried.iter().any(|range| text::contains(range, comment));
        let mut lost = self.comments_in(&fit.range).iter().filter(|comment| !is_carried(comment));
        // Grammars also allow a line's continuation mark anywhere, and that is only layout.
        let has_meaning = |comment: &&Range<usize>| {
            let spelling = &self.source.text()[(*comment).clone()];
            self.source.starts_comment(spelling) || spelling.chars().nth(1).is_some()
        };
        match lost.find(has_meaning) {
            Some(comment) => Err(Stop::LostComment { fit: number, comment: comment.clone() }),
            None => Ok(()),
        }
    }

    fn comments_in(&self, range: &Range<usize>) -> &[Range<usize>] {
        let comments = &self.findings.comments;
        let index = |offset| comments.partition_point(|comment| comment.start < offset);
        comments.get(index(range.start)..index(range.end)).unwrap_or_default()
    }

    fn claim(&mut self, fit: usize, range: Range<usize>, test: Test, remedy: Option<Remedy>) {
        self.claims.push(Claim { fit, range, test, remedy });
    }

    /// The indentation of the line that is being written.
    fn indentation(&self) -> String {
        indentation_at(self.source, &self.text, self.text.len())
    }

    /// How lines move if the code at `offset` is written next.
    fn shift_from(&self, offset: usize) -> Shift {
        Shift::new(indentation_at(self.source, self.source.text(), offset), self.indentation())
    }
}

impl<'a> Renderer<'a> {
    /// Writes the opening bracket if one is wanted, and gives its closer.
    fn open_brackets(&mut self, is_wanted: bool) -> Option<&'a str> {
        let (opener, closer) = self.source.patterns().grouping.as_ref().filter(|_| is_wanted)?;
        self.text.push_str(opener);
        Some(closer)
    }
}
