//! Reads the names in a diff's headers, and tells which file they mean.

use super::FilePatch;
use crate::refusal::Refusal;

/// Undoes git's quoting: `"caf\303\251"` is `café`.
pub(super) fn unquoted(name: &str) -> String {
    let Some(inner) = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return name.to_owned();
    };
    let (mut bytes, mut rest) = (Vec::new(), inner.as_bytes());
    while let Some((&first, after)) = rest.split_first() {
        let (byte, length) = match (first, after) {
            (b'\\', [a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..]) => {
                ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), 4)
            }
            (b'\\', [escaped, ..]) => (
                b"abtnvfr"
                    .iter()
                    .zip(7..)
                    .find(|(it, _)| *it == escaped)
                    .map_or(*escaped, |(_, code)| code),
                2,
            ),
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    // No path holds a NUL, so a name that is not UTF-8 is refused, and never taken for another.
    String::from_utf8(bytes).unwrap_or_else(|_| format!("{name}\0"))
}

/// The one name in `a/x y b/x y`. `None` where the two differ.
pub(super) fn of_git_header(both: &str) -> Option<String> {
    let (old, new) = both.split_at_checked(both.len() / 2)?;
    let (old, new) = (unquoted(old), unquoted(new.strip_prefix(' ')?));
    if old == new {
        return Some(old);
    }
    let (old, new) = (old.split_once('/')?.1, new.split_once('/')?.1);
    (old == new).then(|| old.to_owned())
}

/// The name after `--- ` or `+++ `. `None` for no file, which `diff -N` dates to the epoch.
pub(super) fn of_file_header(header: &str) -> Option<String> {
    let (name, time) = header.split_once('\t').unwrap_or((header, ""));
    let is_epoch = time.starts_with("1970-01-01 ") || time.starts_with("1969-12-31 ");
    Some(unquoted(name.trim())).filter(|name| name != "/dev/null" && !is_epoch)
}

/// Takes the names of `---` and `+++`, unless git's headers have given them. `is_said` says that
/// those went beyond the first line.
pub(super) fn add_printed(
    file: &mut FilePatch,
    old: Option<String>,
    new: Option<String>,
    is_said: bool,
) {
    let agrees = |known: &Option<String>, printed: &Option<String>| {
        printed.as_ref().is_none_or(|printed| {
            known.as_ref().is_some_and(|known| printed.ends_with(known.as_str()))
        })
    };
    if is_said && (file.old.is_some() || file.new.is_some()) {
        return;
    }
    if agrees(&file.old, &old) && agrees(&file.new, &new) {
        file.old.take_if(|_| old.is_none());
        file.new.take_if(|_| new.is_none());
    } else {
        (file.old, file.new, file.has_loose_names) = (old, new, true);
    }
}

/// Settles a plain diff's names on one file, or refuses.
pub(super) fn choose(file: &mut FilePatch, exists: impl Fn(&str) -> bool) -> Result<(), Refusal> {
    if !file.has_loose_names {
        return Ok(());
    }
    let tail = |name: &str| name.split_once('/').map(|(_, tail)| tail.to_owned());
    let has_prefix =
        |name: &Option<String>, prefix| name.as_ref().is_none_or(|it| it.starts_with(prefix));
    if has_prefix(&file.old, "a/") && has_prefix(&file.new, "b/") {
        let is_literal = file.new.is_none()
            && file
                .old
                .as_deref()
                .is_some_and(|old| exists(old) && !tail(old).is_some_and(|it| exists(&it)));
        if !is_literal {
            (file.old, file.new) =
                (file.old.as_deref().and_then(tail), file.new.as_deref().and_then(tail));
        }
    }
    let (Some(old), Some(new)) = (file.old.clone(), file.new.clone()) else { return Ok(()) };
    let is_copy_of = |copy: &str, name: &str| {
        copy.strip_prefix(name)
            .is_some_and(|suffix| [".orig", ".bak", ".old", ".new", "~"].contains(&suffix))
    };
    let name = if old == new
        && (exists(&old) || !has_prefix(&file.old, "a/") && !has_prefix(&file.old, "b/"))
        || is_copy_of(&new, &old)
    {
        old
    } else if is_copy_of(&old, &new) {
        new
    } else {
        // `diff -r` names the two trees, and neither may be here.
        let shared = tail(&old).filter(|it| Some(it) == tail(&new).as_ref());
        let is_one_file = shared.is_some();
        let mut present: Vec<String> =
            [old.clone(), new.clone()].into_iter().chain(shared).filter(|it| exists(it)).collect();
        match present.pop().filter(|only| present.is_empty() && (is_one_file || *only == new)) {
            Some(only) => only,
            None => {
                return Err(file.refusal(format!(
                    "its headers name both {old} and {new}. Name one file in both, or for a move use git's `rename from` and `rename to`."
                )));
            }
        }
    };
    (file.old, file.new) = (Some(name.clone()), Some(name));
    Ok(())
}
