//! Names: which are valid, which are the same, and which a heading's text gives.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::Edition;
use super::verbatim::Verbatim;

/// Whether `id` can be declared and referred to: letters, marks, numbers, `-` and `_`, in any
/// script.
pub fn is_valid_id(id: &str) -> bool {
    !id.is_empty() && id.chars().all(is_name_letter)
}

pub(crate) fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric()
        || "-_".contains(letter)
        || (!letter.is_ascii() && letter.general_category_group() == GeneralCategoryGroup::Mark)
}

/// The form in which names compare: `é` and `e` with a combining accent are one name.
pub(crate) fn normalized(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { Cow::Borrowed(name) } else { Cow::Owned(name.nfd().collect()) }
}

/// ``The `get` verb, v1.2`` gives `the-verb-v12`, and a title without a word gives nothing.
///
/// `Café_bar` gives `cafe_bar`, and in the earlier edition `cafébar`.
pub(super) fn automatic_id(title: &str, edition: Edition) -> String {
    let is_current = edition == Edition::Current;
    let lower = title.to_lowercase();
    let title = if is_current { normalized(&lower) } else { Cow::Borrowed(&*lower) };
    let verbatim = Verbatim::new(&title);
    let mut kept = String::with_capacity(title.len());
    let mut at = 0;
    while let Some(letter) = title[at..].chars().next() {
        if letter == '`' {
            at = verbatim.code(at, title.len()).next;
            continue;
        }
        let is_joiner = letter == '-' || (letter == '_' && is_current);
        if is_joiner || letter.is_whitespace() || is_letter_or_number(letter) {
            kept.push(letter);
        }
        at += letter.len_utf8();
    }
    kept.split_whitespace().collect::<Vec<_>>().join("-")
}

/// Narrower than `char::is_alphanumeric`, which also takes many combining marks.
fn is_letter_or_number(letter: char) -> bool {
    use GeneralCategoryGroup::{Letter, Number};
    if letter.is_ascii() {
        return letter.is_ascii_alphanumeric();
    }
    matches!(letter.general_category_group(), Letter | Number)
}
