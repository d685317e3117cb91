//! The files that a check reads, each of them once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use tenon_sdk::Siblings;

use crate::document::Edition;

pub(super) struct Files<'a> {
    siblings: &'a dyn Siblings,
    texts: RefCell<HashMap<String, Option<Rc<str>>>>,
}

impl<'a> Files<'a> {
    pub fn new(siblings: &'a dyn Siblings) -> Self {
        Self { siblings, texts: RefCell::default() }
    }

    pub fn read(&self, path: &str) -> Option<Rc<str>> {
        let mut texts = self.texts.borrow_mut();
        let entry = texts.entry(plain(path).to_owned());
        let read =
            |path: &String| self.siblings.read(path).or_else(|| self.siblings.read_from_root(path));
        entry.or_insert_with_key(|path| read(path).map(Rc::from)).clone()
    }

    /// The text of a GEML document, ready to parse.
    pub fn document(&self, path: &str, edition: Edition) -> Option<Rc<str>> {
        let text = self.read(path)?;
        let changed = with_line_feeds(&text).filter(|_| edition == Edition::Current);
        Some(changed.map_or(text, Rc::from))
    }
}

pub(super) fn plain(path: &str) -> &str {
    path.trim_start_matches("./")
}

/// The text with LF for each CR that ends a line alone, if it has any. No offset moves.
pub(super) fn with_line_feeds(text: &str) -> Option<String> {
    let is_alone = |at: &usize| text.as_bytes().get(at + 1) != Some(&b'\n');
    memchr::memchr_iter(b'\r', text.as_bytes()).find(is_alone)?;
    let letters = text.char_indices();
    Some(
        letters
            .map(|(at, letter)| if letter == '\r' && is_alone(&at) { '\n' } else { letter })
            .collect(),
    )
}
