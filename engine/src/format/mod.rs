//! The fifth stage of the write path: formats a valid result, and keeps only what touches the edit.

mod moves;
mod pieces;
mod project;
mod run;
mod scope;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use run::{FormatterError, Runner};

use crate::refusal::Refusal;
use crate::report::Note;
use crate::structure::Source;
use crate::text::{self, Splice};
use crate::validate::Judge;

/// Which formatter each language has. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formatters {
    /// By the language's name.
    pub by_language: BTreeMap<String, Formatter>,
    /// Whether to keep all of a formatter's changes, and not only those at the edit.
    pub whole_file: bool,
    /// Whether a project's own copy of a formatter may run, and settings of its that are code.
    pub project_programs: bool,
}

/// How one language is formatted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Formatter {
    /// By the formatter that the project is set up for, or else by its pack's own.
    BuiltIn,
    /// By the one of its pack's formatters that has this name.
    Named(String),
    /// By a program that reads the text on stdin and writes it to stdout.
    Command {
        /// A name on the `PATH`, or a path.
        program: String,
        /// Its arguments, in which `{path}` stands for the file's path.
        args: Vec<String>,
    },
}

/// What formatting adds to an edit.
#[derive(Default)]
pub(crate) struct Formatting {
    /// In order, against the edited text.
    pub splices: Vec<Splice>,
    pub notes: Vec<Note>,
    /// The edit's lines in the result, from 0, where the whole file was formatted.
    pub edited_lines: Option<Vec<Range<usize>>>,
}

/// Formats `new`, a valid result of editing `old`. It refuses only an edit that alone makes the
/// formatter fail.
pub(crate) fn format(
    formatters: &Formatters,
    old: &Source,
    new: &Source,
    judge: &Judge<'_>,
    cancelled: &AtomicBool,
) -> Result<Formatting, Refusal> {
    let Some(runner) = Runner::for_source(formatters, new, cancelled) else {
        return Ok(Formatting::default());
    };
    let formatter = runner.name.clone();
    let with_unused = |note| [note].into_iter().chain(runner.unused_program()).collect();
    let unformatted = |cause: String| {
        let note = Note::Unformatted { formatter: formatter.clone(), cause };
        Ok(Formatting { notes: with_unused(note), ..Formatting::default() })
    };
    let is_valid = |text: String| {
        judge.judge(&new.with_text(text)).is_ok_and(|accepted| accepted.errors.is_none())
    };
    let format_validly = |source: &Source| match runner.run(source, old)? {
        output if is_valid(output.clone()) => Ok(output),
        _ => Err(FormatterError::OnText("its output is not valid".to_owned())),
    };
    let formatted = match format_validly(new) {
        Ok(formatted) => formatted,
        Err(FormatterError::CannotRun(cause)) => return unformatted(cause),
        Err(FormatterError::OnText(cause)) if text::is_blank(old.text()) => {
            return unformatted(cause);
        }
        Err(FormatterError::OnText(cause))
            if is_valid(old.text().to_owned()) && format_validly(old).is_ok() =>
        {
            return Err(Refusal::FormatterRejects { formatter, cause });
        }
        Err(FormatterError::OnText(cause)) => {
            return unformatted(format!("it fails without the edit too: {cause}"));
        }
    };
    let scoped = match scope::select(old, new, &formatted, formatters.whole_file) {
        Ok(scoped) => scoped,
        Err(cause) => return unformatted(cause.to_owned()),
    };
    if !scoped.splices.is_empty() && !is_valid(text::apply_all(&scoped.splices, new.text())) {
        return unformatted(scope::NEEDS_THE_REST.to_owned());
    }
    let notes = with_unused(Note::Formatted { formatter, moved: scoped.moved });
    Ok(Formatting {
        splices: scoped.splices,
        notes,
        edited_lines: formatters.whole_file.then_some(scoped.edited_lines),
    })
}
