//! Checks the settings against the loaded packs, and turns them into the engine's.

use std::collections::BTreeMap;

use tenon_engine::Packs;
use tenon_engine::format::{self as engine, Formatters};

use super::{BUILT_IN, Formatter, Formatting, PROJECT_PROGRAMS, WHOLE_FILE};

/// Why formatting settings do not fit the loaded packs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FormattingError {
    #[error(
        "unknown formatting key `{key}`. The keys are `{BUILT_IN}`, `{WHOLE_FILE}`, `{PROJECT_PROGRAMS}` and the loaded languages: {}.",
        listed(languages)
    )]
    UnknownKey { key: String, languages: Vec<String> },
    #[error("unknown formatter `{name}` for {key}. {}", offer(built_in.as_deref()))]
    UnknownFormatter { key: String, name: String, built_in: Option<String> },
    #[error("the formatter's `command` for {key} is empty.")]
    EmptyCommand { key: String },
}

impl FormattingError {
    /// The key of the table that is at fault.
    pub fn key(&self) -> &str {
        let (Self::UnknownKey { key, .. }
        | Self::UnknownFormatter { key, .. }
        | Self::EmptyCommand { key }) = self;
        key
    }
}

fn listed(languages: &[String]) -> String {
    if languages.is_empty() { "none".to_owned() } else { languages.join(", ") }
}

fn offer(built_in: Option<&str>) -> String {
    let other = "is set as a table of `command` and `args`";
    match built_in {
        Some(name) => format!("Its built-in formatter is `{name}`; any other {other}."),
        None => format!("It has no built-in formatter; a program {other}."),
    }
}

/// Each language's name, with its built-in formatter's. Of two with one name, the first is in use.
pub(super) fn built_ins(packs: &Packs) -> BTreeMap<&str, Option<&str>> {
    let mut built_ins = BTreeMap::new();
    for language in packs.languages() {
        built_ins.entry(language.name()).or_insert(language.description().formatter.as_deref());
    }
    built_ins
}

/// The names by which a formatter can be chosen for `language`, the built-in one's first.
pub(super) fn names<'a>(packs: &'a Packs, language: &str) -> impl Iterator<Item = &'a str> {
    packs.named(language).into_iter().flat_map(|language| {
        let description = language.description();
        let others = description.project_formatters.iter().filter(|it| !it.command.is_empty());
        description.formatter.iter().chain(others.map(|it| &it.name)).map(String::as_str)
    })
}

impl Formatting {
    /// Checks that `packs` have every language and built-in formatter that is named here.
    pub fn check(&self, packs: &Packs) -> Result<(), FormattingError> {
        self.resolve(packs).map(drop)
    }

    pub(crate) fn resolve(&self, packs: &Packs) -> Result<Formatters, FormattingError> {
        let built_ins = built_ins(packs);
        let mut by_language: BTreeMap<_, _> = (built_ins.iter())
            .filter(|(_, built_in)| self.built_in && built_in.is_some())
            .map(|(&language, _)| (language.to_owned(), engine::Formatter::BuiltIn))
            .collect();
        for (key, formatter) in self.languages.clone() {
            let Some(&built_in) = built_ins.get(key.as_str()) else {
                let languages = built_ins.into_keys().map(str::to_owned).collect();
                return Err(FormattingError::UnknownKey { key, languages });
            };
            match formatter {
                Formatter::None => by_language.remove(&key),
                Formatter::BuiltIn(name) if !names(packs, &key).any(|known| known == name) => {
                    let built_in = built_in.map(str::to_owned);
                    return Err(FormattingError::UnknownFormatter { key, name, built_in });
                }
                Formatter::BuiltIn(name) => by_language.insert(key, engine::Formatter::Named(name)),
                Formatter::Command { command, .. } if command.trim().is_empty() => {
                    return Err(FormattingError::EmptyCommand { key });
                }
                Formatter::Command { command, args } => {
                    by_language.insert(key, engine::Formatter::Command { program: command, args })
                }
            };
        }
        let mut formatters = Formatters::default();
        (formatters.by_language, formatters.whole_file) = (by_language, self.whole_file);
        formatters.project_programs = self.project_programs;
        Ok(formatters)
    }
}
