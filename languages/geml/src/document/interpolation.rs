//! Metadata, and its way into flow text through `{{key}}`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::Edition;
use super::attributes::Spelled;
use super::names::{is_name_letter, normalized};
use super::structure::Structure;
use super::verbatim::Verbatim;

/// A long value used often would otherwise make a small document expand quadratically.
const BASE_ALLOWANCE: usize = 4 << 20;
const ALLOWANCE_PER_BYTE: usize = 8;

/// Each key and its value, by the key's normalized form.
pub(super) struct Metadata<'a>(HashMap<Cow<'a, str>, (&'a str, &'a str)>);

impl<'a> Metadata<'a> {
    /// Of two blocks that define a key, the first counts. In the earlier edition the last does.
    pub fn collect(structure: &Structure<'a>, edition: Edition) -> Self {
        let mut blocks: Vec<_> =
            structure.nodes.iter().filter(|node| node.kind() == Some("meta")).collect();
        if edition == Edition::Current {
            blocks.reverse();
        }
        let pairs = blocks.into_iter().flat_map(|node| pairs(node.body().text));
        Self(pairs.map(|pair| (normalized(pair.0), pair)).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.values().copied()
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.get(&*normalized(key)).map(|&(_, value)| value)
    }
}

/// The keys and values in the body of a `meta` block.
pub(super) fn pairs(body: &str) -> impl Iterator<Item = (&str, &str)> {
    let value = |text| Spelled { text, start: 0 }.trimmed().unquoted().text;
    body.lines()
        .filter_map(move |line| line.split_once('=').map(|(key, text)| (key.trim(), value(text))))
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
                        None if was_always_a_key(key) => expanded.unknown_keys.push(key),
                        None => {}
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
    let length = inner.find(|letter| !is_name_letter(letter))?;
    let (key, rest) = inner.split_at(length);
    let rest = rest.trim_start().strip_prefix("}}")?;
    (!key.is_empty()).then_some((key, text.len() - rest.len()))
}

/// The earlier edition takes `{{1}}` for text, so such a key is no fault where it is not defined.
fn was_always_a_key(key: &str) -> bool {
    key.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
        && key.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
}
