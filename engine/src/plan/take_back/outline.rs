//! One version's items as a tree, and the keys by which they are compared with another version's.

use std::ops::Range;

use tenon_sdk::Item;

use super::words::{hash, loose_hash, names};
use crate::structure::Source;
use crate::text;

/// The index of an item, or `None` for the file as a whole.
pub(super) type Owner = Option<usize>;

/// One version, with its items as a tree. A text whose items cannot be found has none.
pub(super) struct Outline<'a> {
    pub source: &'a Source,
    pub items: &'a [Item],
    /// The file's children, and then each item's.
    children: Vec<Vec<usize>>,
}

impl<'a> Outline<'a> {
    pub fn new(source: &'a Source) -> Self {
        let items = source.items().unwrap_or_default();
        let mut children = vec![Vec::new(); items.len() + 1];
        for (index, item) in items.iter().enumerate() {
            children[item.parent.map_or(0, |parent| parent + 1)].push(index);
        }
        Self { source, items, children }
    }

    pub fn text(&self) -> &'a str {
        self.source.text()
    }

    pub fn children(&self, owner: Owner) -> &[usize] {
        &self.children[owner.map_or(0, |item| item + 1)]
    }

    pub fn extent(&self, owner: Owner) -> Range<usize> {
        match owner {
            Some(item) => text::trimmed(self.text(), self.items[item].whole.clone()),
            None => 0..self.text().len(),
        }
    }

    pub fn slice(&self, range: &Range<usize>) -> &'a str {
        &self.text()[range.clone()]
    }

    fn loose_hash(&self, range: &Range<usize>) -> u64 {
        loose_hash(self.slice(range), self.source.punctuation())
    }

    /// An item's name, which is empty for an element that has only its number.
    pub fn name(&self, index: usize) -> &'a str {
        let item = &self.items[index];
        let quotes = &self.source.punctuation().quotes;
        let is_number = item.name.bytes().all(|byte| byte.is_ascii_digit());
        let head = self.slice(&item.head).trim_start_matches(|mark| quotes.contains(mark));
        if is_number && !head.starts_with(&item.name) { "" } else { &item.name }
    }

    /// The names of the functions directly inside an item.
    pub fn functions(&self, index: usize) -> impl Iterator<Item = &'a str> {
        let children = self.children(Some(index)).iter().map(|&child| &self.items[child]);
        children.filter(|child| is_function(child)).map(|child| child.name.as_str())
    }

    /// Whether an item is the only one at the top of its file and holds long items, as a title does.
    pub fn is_frame(&self, index: usize) -> bool {
        let is_long = |&child: &usize| self.slice(&self.extent(Some(child))).contains('\n');
        self.children(None) == [index] && self.children(Some(index)).iter().any(is_long)
    }

    pub fn head_key(&self, index: usize) -> u64 {
        match self.name(index) {
            "" => 0,
            _ => self.loose_hash(&self.items[index].head),
        }
    }

    pub fn whole_key(&self, index: usize) -> u64 {
        self.loose_hash(&self.items[index].whole)
    }

    /// The head and the first line inside, which is where an element usually says what it is.
    pub fn opening_key(&self, index: usize) -> (u64, Option<u64>) {
        let item = &self.items[index];
        let inside = match self.children(Some(index)).first() {
            Some(&child) => &self.items[child].whole,
            None if item.body.is_empty() => &item.whole,
            None => &item.body,
        };
        let marks = self.source.punctuation();
        let first = self.slice(inside).lines().find(|line| names(line, marks).next().is_some());
        (self.head_key(index), first.map(|line| loose_hash(line, marks)))
    }

    /// What a rename leaves alone: the body, and every word but the name.
    pub fn unnamed_keys(&self, index: usize) -> (Option<u64>, u64) {
        let item = &self.items[index];
        let words = names(self.slice(&item.whole), self.source.punctuation());
        let others: Vec<&str> = words.filter(|word| *word != item.name).collect();
        let body = if item.body.is_empty() { None } else { Some(self.loose_hash(&item.body)) };
        (body, hash(others))
    }
}

pub(super) fn is_function(item: &Item) -> bool {
    item.kinds.iter().any(|kind| kind == "function" || kind == "method")
}
