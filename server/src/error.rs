//! Why a call was not done.

use tenon_engine::Refusal;
use tenon_engine::read::FileError;

use crate::FormattingError;

/// Why a call was not done. No file has changed, except after [`Internal`](Self::Internal) or
/// [an unsettled change](Refusal::is_unsettled).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The arguments are wrong.
    #[error(transparent)]
    Arguments(#[from] ArgumentError),
    /// The engine would not, or could not, do it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A workspace or execution tool could not do it.
    #[error(transparent)]
    Workspace(#[from] Failure),
    /// A tool could not do it, for a reason of its own.
    #[error("{0}")]
    Failed(String),
    /// The named tool changes things, and this instance is read-only.
    #[error("`{0}` is turned off, because Tenon is running read-only.")]
    ReadOnly(&'static str),
    /// The named tool is not on offer.
    #[error("`{0}` is not available with the present settings.")]
    NotOffered(&'static str),
    /// The tool is in a family that was not chosen.
    #[error("`{tool}` is one of the `{family}` tools, which this server was not started with.")]
    OtherFamily {
        /// The tool's name.
        tool: &'static str,
        /// Its family's name.
        family: &'static str,
    },
    /// No tool is in a family that was chosen.
    #[error("unknown tool family `{name}`. The families are {}.", known.join(", "))]
    UnknownFamily {
        /// The name that was given.
        name: String,
        /// The families that have tools.
        known: Vec<&'static str>,
    },
    /// No pack has a language server that the settings name.
    #[error("[meaning.servers] names `{name}`, which no pack knows. The servers are {}.", known.join(", "))]
    UnknownServer {
        /// The name that was given.
        name: String,
        /// The servers that the packs name.
        known: Vec<String>,
    },
    /// The formatting settings do not fit the packs.
    #[error(transparent)]
    Formatting(#[from] FormattingError),
    /// No state folder was given, and the user has no home folder.
    #[error("there is no home folder to keep history in. Give a state folder.")]
    NoStateFolder,
    /// The call panicked.
    #[error("Tenon has a bug ({0}). Read the file to see whether it changed.")]
    Internal(String),
}

impl Error {
    /// A [`Failed`](Self::Failed) with the words of `cause`.
    pub fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}

/// Why a call's arguments could not be read. A name inside a list reads like `edits[2].anchor`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ArgumentError {
    /// Ignoring it is not safe: a misspelt `content` would delete.
    #[error("unknown argument `{name}`. {}", advice(nearest.as_deref(), known))]
    Unknown { name: String, nearest: Option<String>, known: Vec<String> },
    #[error("the argument `{name}` is required.")]
    Missing { name: String },
    #[error("`{name}` must be {expected}, not {given}.")]
    Mistyped { name: String, expected: String, given: String },
    /// A fault that the schema does not describe, in words.
    #[error("{0}")]
    Invalid(String),
}

fn advice(nearest: Option<&str>, known: &[String]) -> String {
    match nearest {
        Some(name) => format!("Did you mean `{name}`? The arguments are {}.", known.join(", ")),
        None if known.is_empty() => "There are no arguments.".to_owned(),
        None => format!("The arguments are {}.", known.join(", ")),
    }
}

/// Why a workspace or execution tool failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// A file could not be read or written.
    #[error("CodeFileError: {0}")]
    File(String),
    /// An argument, or the code that a write would leave, is not valid.
    #[error("CodeValidationError: {0}")]
    Validation(String),
    /// A program could not be started.
    #[error("CodeExecutionError: {0}")]
    Execution(String),
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        let cause = error.to_string();
        match error {
            Error::Workspace(failure) => failure.clone(),
            Error::Refused(Refusal::File(
                FileError::OutsideRoot { .. } | FileError::NulInPath { .. } | FileError::EmptyPath,
            )) => Self::Validation(cause),
            Error::Refused(
                Refusal::File(_) | Refusal::Commit(_) | Refusal::Journal(_) | Refusal::NotFound(_),
            ) => Self::File(cause),
            Error::Refused(_) => Self::Validation(format!("the file is unchanged: {cause}")),
            Error::Arguments(_) => Self::Validation(cause),
            Error::NotOffered(_) => Self::Execution(cause),
            _ => Self::File(cause),
        }
    }
}
