//! Removes a match, with its terminator or separator and the line that it leaves empty.

use std::ops::Range;

use super::{Renderer, Stop};
use crate::matching::pattern::Fit;
use crate::plan::replace_all::claims::{self, Test};
use crate::structure::{List, is_among};
use crate::text;

impl Renderer<'_> {
    /// Gives the offset from which the code goes on.
    ///
    /// Only a whole statement or element can go. Without the body of `if (a) f();`, the next
    /// statement would take its place.
    pub(super) fn delete(&mut self, number: usize, fit: &Fit) -> Result<usize, Stop> {
        let source = self.source;
        let list = List::around(source, &fit.range).find_map(|list| {
            let place = list.elements.iter().position(|element| element.range == fit.range)?;
            Some((list, place))
        });
        if let Some((list, place)) = list {
            let end = self.delete_element(&list, place);
            let end = self.close_up(end);
            // One element of a tuple, left without its separator, would be no tuple.
            if list.is_tuple && list.elements[place].separator.is_none() {
                let at = self.text.len();
                self.claim(number, at..at, Test::ClosesNoGroup, None);
            }
            return Ok(end);
        }
        if !claims::is_statement(source, &fit.range) && !self.is_in_spaced_list(&fit.range) {
            return Err(Stop::NotRemovable { fit: number });
        }
        let end = self
            .terminator_after(fit)
            .filter(|mark| self.comments_in(&(fit.range.end..mark.start)).is_empty());
        let end = self.close_up(end.map_or(fit.range.end, |mark| mark.end));
        let next = source.code_after(end).filter(|next| !source.closes_block(next));
        if next.is_some_and(|next| source.starts_statement(&next)) {
            let at = self.text.len();
            self.claim(number, at..at, Test::StartsStatement, None);
        }
        Ok(end)
    }

    fn is_in_spaced_list(&self, range: &Range<usize>) -> bool {
        self.source.nodes_over(range).windows(2).any(|pair| {
            is_among(&pair[0], &self.source.syntax().spaced_lists) && pair[1].byte_range() == *range
        })
    }

    /// Takes the separator after an element, or else the one before it.
    fn delete_element(&mut self, list: &List, place: usize) -> usize {
        let (element, code) = (&list.elements[place], self.source.text());
        if let Some(separator) = &element.separator {
            self.text.push_str(code[element.range.end..separator.start].trim_start());
            return separator.end;
        }
        let is_single = list.is_tuple && list.elements.len() == 2;
        let before = self.text.trim_ascii_end().strip_suffix(&self.source.punctuation().separator);
        let previous = place.checked_sub(1).and_then(|last| list.elements[last].separator.as_ref());
        let is_bare =
            previous.is_some_and(|mark| text::is_blank(&code[mark.end..element.range.start]));
        if let Some(kept) = before.filter(|_| is_bare && !is_single) {
            self.truncate(kept.len());
        }
        element.range.end
    }

    /// Removes the blank space that a deletion which ends at `end` leaves, and gives the new end.
    fn close_up(&mut self, end: usize) -> usize {
        let code = self.source.text();
        let (starts_line, ends_line) =
            (text::starts_line(&self.text, self.text.len()), text::ends_line(code, end));
        let closes = self
            .source
            .code_after(end)
            .is_some_and(|next| next.range.start == end && self.source.closes_block(&next));
        if ends_line || closes && !starts_line {
            self.truncate(self.text.trim_end_matches([' ', '\t']).len());
        }
        match (starts_line, ends_line) {
            (true, true) => text::next_line_start(code, end),
            (false, true) => end,
            (_, false)
                if self.text.ends_with(|c: char| !c.is_whitespace()) && !self.follows_opener() =>
            {
                end
            }
            (_, false) => end + text::indentation(&code[end..]).len(),
        }
    }

    fn follows_opener(&self) -> bool {
        self.source.punctuation().brackets.iter().any(|(opener, _)| self.text.ends_with(opener))
    }

    /// Claims about the code that follows an earlier deletion move with the end of the text.
    fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        for claim in self.claims.iter_mut().rev().take_while(|claim| claim.range.end > length) {
            claim.range = length..length;
        }
    }
}
