//! `check`.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tenon_engine::inspect::{self, Skipped};

use super::listing::{room, write_line};
use crate::tool::{Call, Effect, Format, Reply, Spelling, Status, Tool};
use crate::{Error, Tenon};

/// Check a file, or every file in a folder, with its language's parser, and its language server if
/// those are on. Gives JSON diagnostics.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Check {
    /// A file or folder.
    pub path: String,
}

/// What a check found. `Display` gives the findings as JSON that fits a reply, and `{:#}` gives
/// all of them as lines for a person.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The file or folder that was asked for.
    pub path: String,
    /// Whether that is a folder.
    pub is_folder: bool,
    /// How many errors there are in all.
    pub errors: usize,
    /// How many warnings there are in all.
    pub warnings: usize,
    /// How many files no pack claims.
    pub unclaimed: usize,
    /// Each file that a pack judged, valid or not, in order.
    pub files: Vec<CheckedFile>,
    /// What could not be judged.
    pub skipped: Vec<Skipped>,
    /// What a language server left unchecked, and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// The verdict on one file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckedFile {
    /// Where it is.
    pub path: String,
    /// The language that it was judged as.
    pub language: String,
    /// How many errors it has.
    pub errors: usize,
    /// How many warnings it has.
    pub warnings: usize,
    /// The first 1,000 of both, in order.
    pub diagnostics: Vec<Diagnostic>,
}

/// One finding.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// `error` or `warning`.
    pub severity: &'static str,
    /// A stable name for its kind.
    pub code: String,
    /// What is wrong.
    pub message: String,
    /// Its line, from 1.
    pub line: usize,
    /// Its column, in characters from 1.
    pub column: usize,
}

impl Tool for Check {
    const NAME: &str = "check";
    const EFFECT: Effect = Effect::Reads;
    const MAY_BE_LONG: bool = true;
    const SPELLING: Spelling = Spelling { positional: &["path"], long_text: &[] };
    type Output = Checked;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Checked, Error> {
        let checked = tenon.editor().check_with_types(
            &self.path,
            &call.engine_run(false),
            &call.waiting(),
        )?;
        Ok(Checked {
            path: checked.path,
            is_folder: checked.is_folder,
            errors: checked.files.iter().map(|file| file.errors).sum(),
            warnings: checked.files.iter().map(|file| file.warnings).sum(),
            unclaimed: checked.unclaimed,
            files: checked.files.into_iter().map(CheckedFile::from).collect(),
            skipped: checked.skipped,
            notes: checked.notes,
        })
    }

    /// Errors in a file fail a script, but are a sound answer to an agent's call.
    fn reply(result: Result<Checked, Error>, format: Format) -> Reply {
        match result {
            Ok(checked) => Reply {
                status: if checked.errors > 0 { Status::Refused } else { Status::Done },
                ..Reply::done(&checked, format, Self::REPLY_LIMIT)
            },
            Err(error) => Reply::failed(&error, Self::EFFECT, format, Self::REPLY_LIMIT),
        }
    }
}

impl From<inspect::CheckedFile> for CheckedFile {
    fn from(file: inspect::CheckedFile) -> Self {
        let diagnostics = file.problems.into_iter().map(|problem| Diagnostic {
            severity: if problem.is_error() { "error" } else { "warning" },
            code: problem.code,
            message: problem.message,
            line: problem.line,
            column: problem.column,
        });
        let (errors, warnings, diagnostics) = (file.errors, file.warnings, diagnostics.collect());
        Self { path: file.path, language: file.language, errors, warnings, diagnostics }
    }
}

/// The bytes that a JSON reply has left. It is filled with whole values, so that it still parses.
struct Room(usize);

impl Room {
    fn admits(&mut self, value: &impl Serialize) -> bool {
        self.0 = self.0.saturating_sub(json!(value).to_string().len() + 1);
        self.0 > 0
    }

    fn take<'a, T: Serialize>(&mut self, values: &'a [T]) -> &'a [T] {
        &values[..values.iter().take_while(|value| self.admits(value)).count()]
    }
}

impl Checked {
    fn brief(&self) -> Value {
        let mut room = Room(room::<Check>(&self.path));
        let mut brief =
            json!({"path": self.path, "errors": self.errors, "warnings": self.warnings});
        if !self.notes.is_empty() {
            brief["types"] = json!(room.take(&self.notes));
        }
        let findings = self.errors + self.warnings;
        if self.is_folder {
            self.brief_on_folder(&mut brief, &mut room);
        } else if let Some(file) = self.files.first() {
            let shown = room.take(&file.diagnostics);
            brief["diagnostics"] = json!(shown);
            if shown.len() < findings {
                let more = findings - shown.len();
                brief["note"] = format!("{more} more follow. Mend these, and check again.").into();
            }
        } else {
            brief["diagnostics"] = json!([]);
            brief["note"] = "Not checked: no language pack claims this file.".into();
        }
        brief
    }

    fn brief_on_folder(&self, brief: &mut Value, room: &mut Room) {
        let mut files = Vec::new();
        let mut left_out = self.errors + self.warnings + self.skipped.len();
        for file in self.files.iter().filter(|file| !file.diagnostics.is_empty()) {
            room.admits(&json!({"path": file.path, "diagnostics": []}));
            let shown = room.take(&file.diagnostics);
            if shown.is_empty() {
                break;
            }
            left_out -= shown.len();
            files.push(json!({"path": file.path, "diagnostics": shown}));
        }
        brief["checked"] = self.files.len().into();
        brief["unclaimed"] = self.unclaimed.into();
        brief["files"] = files.into();
        let skipped = room.take(&self.skipped);
        if !skipped.is_empty() {
            left_out -= skipped.len();
            brief["skipped"] = json!(skipped);
        }
        if left_out > 0 {
            brief["note"] = format!("{left_out} more follow. Send a narrower `path`.").into();
        }
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return write!(f, "{}", self.brief());
        }
        let Self { errors, warnings, unclaimed, .. } = self;
        let checked = self.files.len();
        write!(f, "Errors: {errors}. Warnings: {warnings}. Files checked: {checked}. ")?;
        write!(f, "Claimed by no pack: {unclaimed}.")?;
        self.notes.iter().try_for_each(|note| write_line(f, note))?;
        for CheckedFile { path, diagnostics, .. } in &self.files {
            for Diagnostic { severity, code, message, line, column } in diagnostics {
                write_line(
                    f,
                    format_args!("{path}:{line}:{column}: {severity}[{code}]: {message}"),
                )?;
            }
        }
        for Skipped { path, cause, .. } in &self.skipped {
            write_line(f, format_args!("{path}: skipped: {cause}"))?;
        }
        Ok(())
    }
}
