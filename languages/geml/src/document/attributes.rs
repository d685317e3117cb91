//! The attribute object, `{#id .class key=value flag}`.

use std::ops::Range;

/// The attributes of a block or a heading.
#[derive(Clone, Debug, Default)]
pub struct Attributes<'a> {
    /// The object, braces included.
    pub(super) range: Option<Range<usize>>,
    pub(super) id: Option<Spelled<'a>>,
    classes: Vec<&'a str>,
    pairs: Vec<(&'a str, Spelled<'a>)>,
}

/// A word and where it starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spelled<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Spelled<'_> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn trimmed(self) -> Self {
        let rest = self.text.trim_start();
        Self { text: rest.trim_end(), start: self.start + self.text.len() - rest.len() }
    }

    /// What follows the first `length` bytes.
    pub fn after(self, length: usize) -> Self {
        Self { text: &self.text[length..], start: self.start + length }
    }

    /// The first `length` bytes.
    pub fn until(self, length: usize) -> Self {
        Self { text: &self.text[..length], start: self.start }
    }

    pub fn unquoted(self) -> Self {
        let inner = self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inner.map_or(self, |text| Self { text, start: self.start + 1 })
    }
}

impl<'a> Attributes<'a> {
    pub(super) const NONE: &'static Attributes<'static> =
        &Attributes { range: None, id: None, classes: Vec::new(), pairs: Vec::new() };

    /// Reads an object that starts with `{` and ends with `}`.
    pub(super) fn parse(object: Spelled<'a>) -> Self {
        let mut attributes = Self { range: Some(object.range()), ..Self::default() };
        let mut rest = object.until(object.text.len() - 1).after(1).trimmed();
        while !rest.text.is_empty() {
            let mut quoted = false;
            let end = rest.text.find(|letter: char| {
                quoted ^= letter == '"';
                !quoted && letter.is_whitespace()
            });
            let end = end.unwrap_or(rest.text.len());
            attributes.add(rest.until(end));
            rest = rest.after(end).trimmed();
        }
        attributes
    }

    fn add(&mut self, word: Spelled<'a>) {
        if let Some(id) = word.text.strip_prefix('#') {
            if !id.is_empty() {
                self.id = Some(word.after(1));
            }
        } else if let Some(class) = word.text.strip_prefix('.') {
            self.classes.push(class);
        } else if let Some((key, _)) = word.text.split_once('=') {
            self.pairs.push((key, word.after(key.len() + 1).unquoted()));
        } else {
            self.pairs.push((word.text, Spelled { text: "true", start: word.start }));
        }
    }

    /// The value of `key`, without quotes. A bare flag is `true`, and the last of a key counts.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.spelled(key).map(|value| value.text)
    }

    /// The classes, without their dots.
    pub fn classes(&self) -> &[&'a str] {
        &self.classes
    }

    pub(super) fn spelled(&self, key: &str) -> Option<Spelled<'a>> {
        self.pairs.iter().rev().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }
}
