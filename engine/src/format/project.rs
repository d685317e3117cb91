//! What a project says of its formatter: which it is set up for, and where it keeps the program.
//!
//! Like a formatter, this looks past the root. No text that it reads reaches a reply.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use serde_json::Value;
use tenon_sdk::{FormatterSettings, ProjectFormatter};

const MAX_SETTINGS_BYTES: u64 = 4 << 20;

/// What one settings file holds for a formatter.
enum SettingsText {
    Nothing,
    Text(String),
    Unreadable,
}

fn folders_above(file: &Path) -> impl Iterator<Item = &Path> {
    file.ancestors().skip(1)
}

fn read(folder: &Path, settings: &FormatterSettings) -> SettingsText {
    let path = folder.join(&settings.file);
    let bytes = match fs::metadata(&path) {
        Ok(found) if found.is_file() && found.len() <= MAX_SETTINGS_BYTES => fs::read(path).ok(),
        Ok(found) if found.is_file() => None,
        _ => return SettingsText::Nothing,
    };
    let Some(bytes) = bytes else { return SettingsText::Unreadable };
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let text = match settings.pointer.as_ref().map(|it| (it, serde_json::from_str::<Value>(text))) {
        None => text.to_owned(),
        Some((_, Err(_))) => return SettingsText::Unreadable,
        Some((pointer, Ok(json))) => match json.pointer(pointer) {
            Some(part) => part.to_string(),
            None => return SettingsText::Nothing,
        },
    };
    if matches(&settings.holding, &text).unwrap_or(true) {
        SettingsText::Text(text)
    } else {
        SettingsText::Nothing
    }
}

/// `None` where there is no pattern.
fn matches(pattern: &Option<String>, text: &str) -> Option<bool> {
    pattern.as_ref().map(|pattern| Regex::new(pattern).is_ok_and(|it| it.is_match(text)))
}

/// The formatter that the nearest settings above `file` are for, with the name of their file.
pub(super) fn chosen<'a>(
    formatters: &'a [ProjectFormatter],
    file: &Path,
) -> Option<(&'a ProjectFormatter, &'a str)> {
    let mut signs: Vec<_> =
        formatters.iter().flat_map(|it| it.settings.iter().map(move |sign| (it, sign))).collect();
    signs.sort_by_key(|(_, settings)| settings.is_hint);
    let in_folder =
        |folder| signs.iter().find(|(_, it)| matches!(read(folder, it), SettingsText::Text(_)));
    folders_above(file).find_map(in_folder).map(|&(formatter, it)| (formatter, &*it.file))
}

/// A settings file above `file` with which `formatter` might run the project's code.
pub(super) fn settings_with_code<'a>(
    formatter: &'a ProjectFormatter,
    file: &Path,
) -> Option<&'a str> {
    let is_code = |folder, settings: &FormatterSettings| match read(folder, settings) {
        SettingsText::Nothing => false,
        SettingsText::Unreadable => true,
        SettingsText::Text(text) => {
            matches(&settings.code, &text) == Some(true)
                || matches(&settings.data, &text) == Some(false)
        }
    };
    let mut risky = formatter.settings.iter().filter(|it| it.code.is_some() || it.data.is_some());
    risky.find(|it| folders_above(file).any(|folder| is_code(folder, it))).map(|it| &*it.file)
}

/// The nearest folder above `file` that holds `name`.
pub(super) fn folder_with<'a>(name: &str, file: &'a Path) -> Option<&'a Path> {
    folders_above(file).find(|folder| folder.join(name).is_file())
}

/// The project's own copy of `program`, with the one of `folders` that holds it.
pub(super) fn own_program<'a>(
    program: &str,
    folders: &'a [String],
    file: &Path,
) -> Option<(PathBuf, &'a str)> {
    folders_above(file).find_map(|above| {
        folders.iter().find_map(|folder| {
            let path = std::env::join_paths([above.join(folder)]).ok()?;
            Some((which::which_in(program, Some(path), above).ok()?, &**folder))
        })
    })
}
