//! A script may export a snippet, which a judge of JavaScript alone would call undefined.

use std::ops::Range;

/// The `export` of the first list that names a snippet.
pub(crate) fn of_snippet(text: &str) -> Option<Range<usize>> {
    let is_part = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    let snippets = text.split("{#snippet").skip(1);
    let snippets: Vec<_> =
        snippets.filter_map(|rest| rest.trim_start().split(|it| !is_part(it)).next()).collect();
    let mut exports = text.match_indices("export").filter(|_| !snippets.is_empty());
    let (start, word) = exports.find(|(at, word)| {
        let list = text[at + word.len()..].trim_start().strip_prefix('{').unwrap_or_default();
        let list = list.split(['{', '}']).next().unwrap_or_default();
        let mut names = list.split(',').filter_map(|entry| entry.split_whitespace().next());
        names.any(|name| snippets.contains(&name))
    })?;
    Some(start..start + word.len())
}
