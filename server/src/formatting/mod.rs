//! The formatting settings, as a host or a settings file gives them.
//!
//! Languages are open, so they are checked in two steps. Deserializing checks the shape of each
//! value. The names of languages and formatters are checked against the packs that are loaded.

mod resolve;
mod schema;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use resolve::FormattingError;

const BUILT_IN: &str = "built-in";
const PROJECT_PROGRAMS: &str = "project-programs";
const WHOLE_FILE: &str = "whole-file";

/// Which formatter each language has. The default has none, so edits are written as given.
///
/// It reads from a table of a host's own configuration, and joins that configuration's schema.
///
/// ```
/// use tenon::{Formatter, Formatting};
///
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Config {
///     formatting: Formatting,
/// }
///
/// let config: Config = toml::from_str("[formatting]\nbuilt-in = true\njson = false")?;
/// assert!(config.formatting.built_in);
/// assert_eq!(config.formatting.languages["json"], Formatter::None);
///
/// let schema = schemars::schema_for!(Config).to_value();
/// assert_eq!(schema["properties"]["formatting"]["$ref"], "#/$defs/Formatting");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Deserializing checks the shape of each value. Names are checked once the packs are known: by
/// [`Builder::build`](crate::Builder::build), [`Tenon::set_formatting`](crate::Tenon::set_formatting)
/// or [`check`](Self::check).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "FormattingLayer", rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Formatting {
    /// Whether a language that is not in [`languages`](Self::languages) has the formatter that
    /// the project is set up for, or else its built-in one.
    pub built_in: bool,
    /// Whether to keep all of a formatter's changes, and not only those at the edit.
    pub whole_file: bool,
    /// Whether a formatter in the project, as in `node_modules/.bin`, may run, and settings of the
    /// project's that are code.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub project_programs: bool,
    /// The formatters, by the language's name.
    #[serde(flatten)]
    pub languages: BTreeMap<String, Formatter>,
}

/// The same table as [`Formatting`], read as a change to the settings before it.
///
/// ```
/// use tenon::{Formatter, Formatting, FormattingLayer};
///
/// let mut formatting: Formatting = toml::from_str("built-in = true\njson = false")?;
/// formatting.apply(toml::from_str::<FormattingLayer>("whole-file = true")?);
///
/// assert!(formatting.built_in && formatting.whole_file);
/// assert_eq!(formatting.languages["json"], Formatter::None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct FormattingLayer {
    /// Replaces [`Formatting::built_in`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub built_in: Option<bool>,
    /// Replaces [`Formatting::whole_file`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whole_file: Option<bool>,
    /// Replaces [`Formatting::project_programs`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_programs: Option<bool>,
    /// Replaces the formatters of these languages.
    #[serde(flatten)]
    pub languages: BTreeMap<String, Formatter>,
}

/// How one language is formatted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Formatter {
    /// Not at all. It is written as `false`.
    None,
    /// By the one of its pack's formatters that has this name, whatever the project is set up for.
    BuiltIn(String),
    /// By a program that reads the text on stdin and writes it to stdout. It runs in the edited
    /// file's folder.
    #[non_exhaustive]
    Command {
        /// A name on the `PATH`, or a path.
        command: String,
        /// Its arguments, in which `{path}` stands for the edited file's path.
        args: Vec<String>,
    },
}

impl Formatter {
    /// A [`Command`](Self::Command) that runs this program with these arguments.
    pub fn command(
        command: impl Into<String>,
        args: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::Command { command: command.into(), args: args.into_iter().map(Into::into).collect() }
    }
}

impl Formatting {
    /// Each language's built-in formatter.
    pub fn built_in() -> Self {
        Self { built_in: true, ..Self::default() }
    }

    /// Sets one language's formatter.
    #[must_use]
    pub fn with(mut self, language: impl Into<String>, formatter: Formatter) -> Self {
        self.languages.insert(language.into(), formatter);
        self
    }

    /// Changes the keys that `layer` sets, and no others.
    pub fn apply(&mut self, layer: FormattingLayer) {
        self.built_in = layer.built_in.unwrap_or(self.built_in);
        self.whole_file = layer.whole_file.unwrap_or(self.whole_file);
        self.project_programs = layer.project_programs.unwrap_or(self.project_programs);
        self.languages.extend(layer.languages);
    }
}

impl From<FormattingLayer> for Formatting {
    fn from(layer: FormattingLayer) -> Self {
        let mut formatting = Self::default();
        formatting.apply(layer);
        formatting
    }
}
