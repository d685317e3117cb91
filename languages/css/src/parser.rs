//! Keeps raffia from the two places where it panics.

use std::borrow::Cow;

use raffia::error::ErrorKind;

/// `source`, with `_` for each `-` that is all of a name, as in `.-#{$a}`. raffia expects a letter
/// after it.
pub(crate) fn without_lone_dashes(source: &str) -> Cow<'_, str> {
    let mut safe = Cow::Borrowed(source);
    for (at, _) in source.match_indices('-') {
        let is_name =
            |next: char| next.is_alphabetic() || "-_\\".contains(next) || !next.is_ascii();
        if ["@", "$", ".", "@{", "${"].iter().any(|mark| source[..at].ends_with(mark))
            && !source[at + 1..].starts_with(is_name)
        {
            safe.to_mut().replace_range(at..=at, "_");
        }
    }
    safe
}

/// What raffia says of an error. It has no words for one kind.
pub(crate) fn message(kind: &ErrorKind) -> String {
    match kind {
        ErrorKind::TryParseError => "cannot read this".to_owned(),
        kind => kind.to_string(),
    }
}
