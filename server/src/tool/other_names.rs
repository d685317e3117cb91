//! The names that other editors give to arguments. They work, though no schema lists them.

use serde_json::{Map, Value};

use crate::error::ArgumentError;

type Object = Map<String, Value>;

/// Each of Tenon's names, with the others that mean it.
const OTHER_NAMES: [(&str, &[&str]); 6] = [
    ("anchor", &["old_string", "old_str", "oldText"]),
    ("content", &["new_string", "new_str", "newText"]),
    ("all", &["replace_all"]),
    ("file_path", &["path"]),
    ("path", &["file_path"]),
    ("start_line", &["offset"]),
];

/// `name`, and then the others that mean it.
pub(crate) fn spellings_of(name: &'static str) -> impl Iterator<Item = &'static str> {
    let others =
        OTHER_NAMES.into_iter().filter(move |(own, _)| *own == name).flat_map(|(_, others)| others);
    [name].into_iter().chain(others.copied())
}

/// Puts each argument that has another editor's name under the one among `known` that it means.
pub(super) fn respell(given: &mut Object, known: &Object) -> Result<(), ArgumentError> {
    // The workspace tools count lines from 0, so another editor's numbers would mislead there.
    let reads_lines = known.contains_key("end_line") && known.contains_key("item");
    for (own, others) in OTHER_NAMES {
        if known.contains_key(own) && (own != "start_line" || reads_lines) {
            let mut others = others.iter().filter(|other| !known.contains_key(**other));
            others.try_for_each(|other| rename(given, other, own).map(drop))?;
        }
    }
    if reads_lines && let Some(limit) = given.shift_remove("limit").filter(|limit| !limit.is_null())
    {
        let number = |value: &Value| value.as_u64().or_else(|| value.as_str()?.trim().parse().ok());
        let count = number(&limit).filter(|&count| count > 0).ok_or_else(|| {
            ArgumentError::Invalid("`limit` must be a number of lines, from 1.".to_owned())
        })?;
        let start = given.get("start_line").and_then(number).unwrap_or(1);
        given.insert("limit".to_owned(), start.saturating_add(count - 1).into());
        rename(given, "limit", "end_line")?;
    }
    if known.contains_key("regex")
        && rename(given, "pattern", "query")?
        && given.get("match").is_none_or(Value::is_null)
    {
        given.entry("regex").or_insert(true.into());
    }
    Ok(())
}

/// Says whether there was a value. Two that differ are refused, since either could be meant.
fn rename(given: &mut Object, other: &str, own: &str) -> Result<bool, ArgumentError> {
    let Some(value) = given.shift_remove(other).filter(|value| !value.is_null()) else {
        return Ok(false);
    };
    match given.insert(own.to_owned(), value.clone()) {
        Some(old) if !old.is_null() && old != value => Err(ArgumentError::Invalid(format!(
            "`{other}` is another name for `{own}`, so send only one."
        ))),
        _ => Ok(true),
    }
}
