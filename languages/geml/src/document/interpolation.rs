//! Metadata, and its way into flow text through `{{key}}`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::attributes::Spelled;
use super::structure::{Content, Structure};
use super::verbatim::Verbatim;

/// A long value used often would otherwise make a small document expand quadratically.
const BASE_ALLOWANCE: usize = 4 << 20;
const ALLOWANCE_PER_BYTE: usize = 8;

pub(super) struct Metadata<'a>(HashMap<&'a str, &'a str>);

impl<'a> Metadata<'a> {
    pub fn collect(structure: &Structure<'a>) -> Self {
        let bodies = structure.nodes.iter().filter_map(|node| match node.content {
            Content::Typed { kind: "meta", body, .. } => Some(body.text),
            _ => None,
        });
        let pairs = bodies.flat_map(str::lines).filter_map(|line| line.split_once('='));
        let value = |text| Spelled { text, start: 0 }.trimmed().unquoted().text;
        Self(pairs.map(|(key, text)| (key.trim(), value(text))).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.iter().map(|(&key, &value)| (key, value))
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.get(key).copied()
    }
}

/// Expands the flow texts of one document.
pub(super) struct Interpolator<'a> {
    metadata: &'a Metadata<'a>,
    /// How many more bytes values may add.
    allowance: usize,
}

/// A flow text after interpolation.
#[derive(Default)]
pub(super) struct Expanded<'a> {
    pub text: Cow<'a, str>,
    pub unknown_keys: Vec<&'a str>,
    /// Whether a key stays as written because the allowance has run out.
    pub is_too_large: bool,
    /// Where each value lies in `text`, and where its `{{key}}` ends in the source.
    values: Vec<(Range<usize>, usize)>,
}

impl<'a> Interpolator<'a> {
    pub fn new(metadata: &'a Metadata<'a>, document: &str) -> Self {
        let earned = document.len().saturating_mul(ALLOWANCE_PER_BYTE);
        Self { metadata, allowance: earned.saturating_add(BASE_ALLOWANCE) }
    }

    pub fn expand<'text>(&mut self, source: &'text str) -> Expanded<'text> {
        let mut expanded = Expanded::unchanged(source);
        if !source.contains("{{") {
            return expanded;
        }
        let verbatim = Verbatim::new(source);
        let (mut text, mut copied, mut at) = (String::new(), 0, 0);
        while let Some(byte) = source.as_bytes().get(at) {
            at = match byte {
                b'\\' => verbatim.escape(at, source.len()).next,
                b'`' => verbatim.code(at, source.len()).next,
                b'$' => verbatim.math(at, source.len()).next,
                b'{' if let Some((key, length)) = placeholder(&source[at..]) => {
                    match self.metadata.get(key) {
                        None => expanded.unknown_keys.push(key),
                        Some(value) if value.len() > self.allowance => expanded.is_too_large = true,
                        Some(value) => {
                            self.allowance -= value.len();
                            text.extend([&source[copied..at], value]);
                            copied = at + length;
                            expanded.values.push((text.len() - value.len()..text.len(), copied));
                        }
                    }
                    at + length
                }
                _ => at + 1,
            };
        }
        Expanded { text: Cow::Owned(text + &source[copied..]), ..expanded }
    }
}

impl<'a> Expanded<'a> {
    pub fn unchanged(source: &'a str) -> Self {
        Self { text: Cow::Borrowed(source), ..Self::default() }
    }

    /// Where `range` is spelled in the source. `None` where a value supplies any of it.
    pub fn source_range(&self, range: Range<usize>) -> Option<Range<usize>> {
        let passed = self.values.partition_point(|(value, _)| value.end <= range.start);
        if self.values.get(passed).is_some_and(|(value, _)| value.start < range.end) {
            return None;
        }
        let last = self.values[..passed].last();
        let start = last.map_or(range.start, |(value, source)| source + range.start - value.end);
        Some(start..start + range.len())
    }
}

/// The key and the length of the `{{ key }}` that starts `text`.
fn placeholder(text: &str) -> Option<(&str, usize)> {
    let inner = text.strip_prefix("{{")?.trim_start();
    let length = inner.find(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter))?;
    let (key, rest) = inner.split_at(length);
    let rest = rest.trim_start().strip_prefix("}}")?;
    let is_name = key.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
    is_name.then_some((key, text.len() - rest.len()))
}
