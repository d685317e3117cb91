//! How a pack tells which formatter a project is set up for.

use serde::{Deserialize, Serialize};

use crate::punctuation::owned;

/// A formatter that a project may have chosen, and the files that show it.
///
/// ```
/// use tenon_sdk::{FormatterSettings, ProjectFormatter};
///
/// let black = ProjectFormatter::new("black", &["black", "--stdin-filename", "{path}", "-"])
///     .settings([FormatterSettings::new("pyproject.toml").holding(r"(?m)^\[tool\.black\]")]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct ProjectFormatter {
    /// What replies and settings call it. The built-in formatter is listed under its own name.
    pub name: String,
    /// Its command, in which `{path}` stands for the file. Without one, a project that is set up
    /// for it gets no formatting, unless it is the built-in formatter.
    pub command: Vec<String>,
    /// The files that show it. Those in the nearest folder decide.
    pub settings: Vec<FormatterSettings>,
    /// A file that it reads only from the folder that it runs in. It runs beside the nearest.
    pub runs_beside: Option<String>,
}

/// A file that shows which formatter a project uses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct FormatterSettings {
    /// Its name.
    pub file: String,
    /// A JSON pointer, where only that part of a JSON file counts.
    pub pointer: Option<String>,
    /// A regular expression that it must match to count.
    pub holding: Option<String>,
    /// Whether it counts only where its folder has no file that says more.
    pub is_hint: bool,
    /// A regular expression for settings with which the formatter would run the project's code.
    pub code: Option<String>,
    /// A regular expression that all settings match which run none.
    pub data: Option<String>,
}

impl ProjectFormatter {
    /// A formatter that `command` runs.
    pub fn new(name: &str, command: &[&str]) -> Self {
        Self { name: name.to_owned(), command: owned(command), ..Self::default() }
    }

    /// Adds to [`settings`](Self#structfield.settings).
    pub fn settings(mut self, files: impl IntoIterator<Item = FormatterSettings>) -> Self {
        self.settings.extend(files);
        self
    }

    /// Adds files that show it by their names alone.
    pub fn files(self, names: &[&str]) -> Self {
        self.settings(names.iter().map(|name| FormatterSettings::new(name)))
    }

    /// Sets [`runs_beside`](Self#structfield.runs_beside).
    pub fn runs_beside(self, file: &str) -> Self {
        Self { runs_beside: Some(file.to_owned()), ..self }
    }
}

impl FormatterSettings {
    /// Any file of this name.
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), ..Self::default() }
    }

    /// Sets [`pointer`](Self#structfield.pointer).
    pub fn pointer(self, pointer: &str) -> Self {
        Self { pointer: Some(pointer.to_owned()), ..self }
    }

    /// Sets [`holding`](Self#structfield.holding).
    pub fn holding(self, pattern: &str) -> Self {
        Self { holding: Some(pattern.to_owned()), ..self }
    }

    /// Sets [`is_hint`](Self#structfield.is_hint).
    pub fn hint(self) -> Self {
        Self { is_hint: true, ..self }
    }

    /// Sets [`code`](Self#structfield.code).
    pub fn code(self, pattern: &str) -> Self {
        Self { code: Some(pattern.to_owned()), ..self }
    }

    /// Sets [`data`](Self#structfield.data).
    pub fn data(self, pattern: &str) -> Self {
        Self { data: Some(pattern.to_owned()), ..self }
    }
}
