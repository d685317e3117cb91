//! The attribute object, `{#id .class key=value flag}`.

use std::ops::Range;

use super::Edition;

/// The attributes of a block or a heading.
#[derive(Clone, Debug, Default)]
pub struct Attributes<'a> {
    /// The object, braces included.
    pub(super) range: Option<Range<usize>>,
    pub(super) id: Option<Spelled<'a>>,
    classes: Vec<&'a str>,
    pairs: Vec<Pair<'a>>,
}

#[derive(Clone, Debug)]
struct Pair<'a> {
    key: &'a str,
    value: Spelled<'a>,
    /// The value without its folds and escapes, where it has a backslash.
    decoded: Option<String>,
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

    /// Without white space or folds at its start.
    pub fn after_folds(self) -> Self {
        let mut rest = self.trimmed();
        while starts_with_fold(rest.text) {
            rest = rest.after(1).trimmed();
        }
        rest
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
    pub(super) fn parse(object: Spelled<'a>, edition: Edition) -> Self {
        let mut attributes = Self { range: Some(object.range()), ..Self::default() };
        // `"C:\"` was a whole value before there were escapes, and is no value with them.
        let has_escapes = edition == Edition::Current && closes_its_quotes(object.text);
        let mut rest = object.until(object.text.len() - 1).after(1).after_folds();
        while !rest.text.is_empty() {
            let end = word_length(rest.text, has_escapes);
            attributes.add(rest.until(end), edition, has_escapes);
            rest = rest.after(end).after_folds();
        }
        attributes
    }

    fn add(&mut self, word: Spelled<'a>, edition: Edition, has_escapes: bool) {
        if let Some(id) = word.text.strip_prefix('#') {
            if !id.is_empty() && (self.id.is_none() || edition == Edition::Earlier) {
                self.id = Some(word.after(1));
            }
        } else if let Some(class) = word.text.strip_prefix('.') {
            self.classes.push(class);
        } else if let Some((key, _)) = word.text.split_once('=') {
            let value = word.after(key.len() + 1).unquoted();
            let decoded = (has_escapes && value.text.contains('\\')).then(|| decode(value.text));
            self.pairs.push(Pair { key, value, decoded });
        } else {
            let value = Spelled { text: "true", start: word.start };
            self.pairs.push(Pair { key: word.text, value, decoded: None });
        }
    }

    /// The value of `key` as written, without its quotes. A bare flag is `true`, and the last of a
    /// key counts.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.spelled(key).map(|value| value.text)
    }

    /// The same, with a space for each fold, and with `\"` and `\\` read as escapes.
    pub fn decoded(&self, key: &str) -> Option<&str> {
        self.pair(key).map(|pair| pair.decoded.as_deref().unwrap_or(pair.value.text))
    }

    /// The classes, without their dots.
    pub fn classes(&self) -> &[&'a str] {
        &self.classes
    }

    pub(super) fn spelled(&self, key: &str) -> Option<Spelled<'a>> {
        self.pair(key).map(|pair| pair.value)
    }

    /// Each class, key and flag.
    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.classes.iter().copied().chain(self.pairs.iter().map(|pair| pair.key))
    }

    fn pair(&self, key: &str) -> Option<&Pair<'a>> {
        self.pairs.iter().rev().find(|pair| pair.key == key)
    }
}

/// A fold is a backslash that ends a line, and so continues it.
fn starts_with_fold(text: &str) -> bool {
    text.starts_with("\\\n") || text.starts_with("\\\r\n")
}

/// `text` with one space for each fold and the white space around it.
pub(super) fn unfold(text: &str) -> String {
    if !text.contains('\n') {
        return text.to_owned();
    }
    let lines = text.lines().map(|line| line.strip_suffix('\\').unwrap_or(line).trim());
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

fn decode(value: &str) -> String {
    let (unfolded, mut decoded) = (unfold(value), String::new());
    let mut letters = unfolded.chars().peekable();
    while let Some(letter) = letters.next() {
        let escaped = letters.next_if(|next| letter == '\\' && matches!(next, '"' | '\\'));
        decoded.push(escaped.unwrap_or(letter));
    }
    decoded
}

#[derive(Default)]
struct Quotes {
    is_open: bool,
    is_escaped: bool,
}

impl Quotes {
    fn read(&mut self, letter: char, has_escapes: bool) {
        self.is_open ^= letter == '"' && !self.is_escaped;
        self.is_escaped = has_escapes && self.is_open && letter == '\\' && !self.is_escaped;
    }
}

fn closes_its_quotes(text: &str) -> bool {
    let mut quotes = Quotes::default();
    text.chars().for_each(|letter| quotes.read(letter, true));
    !quotes.is_open
}

fn word_length(text: &str, has_escapes: bool) -> usize {
    let mut quotes = Quotes::default();
    let end = text.char_indices().find(|&(at, letter)| {
        quotes.read(letter, has_escapes);
        !quotes.is_open && (letter.is_whitespace() || starts_with_fold(&text[at..]))
    });
    end.map_or(text.len(), |(at, _)| at)
}
