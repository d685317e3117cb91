//! Asks a text for its items, attributes and docstrings.

use std::ops::Range;
use std::sync::Arc;

use tenon_sdk::Item;

use super::source::Source;
use super::{Unparsable, items};
use crate::text::contains;

impl Source {
    /// Every item, in the order in which they start.
    pub fn items(&self) -> Result<&[Item], Unparsable> {
        let Some(language) = self.language() else { return Ok(&[]) };
        let find = || match self.reused_items() {
            Some(reused) => Ok(Arc::new(reused)),
            None => self.with_embedded_items(items::find(self, language)?).map(Arc::new),
        };
        self.items.get_or_init(find).as_ref().map(|items| items.as_slice()).map_err(Clone::clone)
    }

    /// The items of this text and of `next`, where all of them cost less than those of a window.
    pub(crate) fn items_at_hand<'a>(&'a self, next: &'a Self) -> Option<[&'a [Item]; 2]> {
        let own = self.items.get().filter(|_| !self.has_carried_items())?.as_ref().ok()?;
        let reused = next.reused_items()?;
        let theirs = next.items.get_or_init(|| Ok(Arc::new(reused))).as_ref().ok()?;
        Some([own, theirs])
    }

    fn reused_items(&self) -> Option<Vec<Item>> {
        let earlier = self.earlier().take();
        let reused = earlier?.items_of(self)?;
        debug_assert_eq!(Some(&reused), items::find(self, self.language()?).ok().as_ref());
        Some(reused)
    }

    /// Only the items that reach into `window`, which costs far less in a large file.
    pub(crate) fn items_within(&self, window: Range<usize>) -> Option<Vec<Item>> {
        items::find_within(self, window)
    }

    /// Where an item's own name stands, without its qualifiers.
    pub(crate) fn name_range(&self, item: &Item) -> Option<Range<usize>> {
        let name = item.name_parts.last().unwrap_or(&item.name);
        let lead = item.decorations.end..item.head.end.max(item.decorations.end);
        let captured = items::names_within(self, lead.clone()).into_iter();
        // The head can hold the name twice, as `struct stat stat(…)` does.
        let ends_in_name = |range: &Range<usize>| {
            let qualifier = self.text()[range.clone()].strip_suffix(name.as_str());
            qualifier.is_some_and(|it| !it.ends_with(|last| self.punctuation().is_word(last)))
        };
        let own = captured.filter(|range| contains(&item.whole, range)).find(ends_in_name);
        let first = || Some(lead.start + self.text().get(lead.clone())?.find(name.as_str())?);
        let start = own.map(|range| range.end - name.len()).or_else(first)?;
        Some(start..start + name.len())
    }

    /// Fails where the pack cannot give items, without the cost of finding them all.
    pub(crate) fn require_items(&self) -> Result<(), Unparsable> {
        match self.language().and_then(|language| Some((language, language.grammar()?))) {
            Some((language, grammar)) => {
                language.items_query(grammar)?;
                self.required_tree(language).map(drop)
            }
            None => self.items().map(drop),
        }
    }

    /// Where the attributes and docs of the code at `offset` start, if it has any.
    pub(crate) fn attributes_start(&self, offset: usize) -> Option<usize> {
        let attribute_over = |byte: usize| {
            items::attributes_within(self, byte..byte + 1)
                .into_iter()
                .find(|attribute| attribute.contains(&byte))
        };
        if attribute_over(offset).is_some() || self.starts_comment(&self.text()[offset..]) {
            return None;
        }
        let before = |start: &usize| {
            let last_byte = self.text()[..*start].trim_ascii_end().len().checked_sub(1)?;
            attribute_over(last_byte).map(|attribute| attribute.start)
        };
        std::iter::successors(before(&offset), before).last()
    }

    /// Whether `code`, read alone in this language, is an attribute.
    pub(crate) fn is_attribute(&self, code: &str) -> bool {
        let alone = Self::new(self.path(), code.to_owned(), self.language().cloned());
        items::attributes_within(&alone, 0..code.len()).contains(&(0..code.len()))
    }

    /// Whether `window` starts and ends in different branches of conditional code.
    pub(crate) fn crosses_condition(&self, window: Range<usize>) -> bool {
        items::crosses_condition(self, window)
    }

    /// The docstrings that reach into `window`.
    pub(crate) fn docstrings_within(&self, window: Range<usize>) -> Vec<Range<usize>> {
        items::docstrings_within(self, window)
    }
}
