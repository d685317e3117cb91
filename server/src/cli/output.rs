//! Printing and exit codes. A closed pipe is no error: the work is done, and the code says how.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use tenon::tool::{Format, Status};

/// Why a command stopped before any tool replied.
pub struct CommandError {
    message: String,
    status: Status,
}

impl CommandError {
    pub fn misused(cause: impl Display) -> Self {
        Self { message: cause.to_string(), status: Status::Misused }
    }

    pub fn refused(cause: impl Display) -> Self {
        Self { message: cause.to_string(), status: Status::Refused }
    }

    pub fn report(self, as_json: bool) -> ExitCode {
        let text = match as_json {
            true => serde_json::json!({"ok": false, "error": self.message}).to_string(),
            false => format!("error: {}", self.message),
        };
        finish(&text, self.status, !as_json)
    }
}

/// Colour goes to a terminal, and follows `NO_COLOR` and `CLICOLOR_FORCE`.
pub fn format(as_json: bool) -> Format {
    match AutoStream::choice(&io::stdout()) {
        _ if as_json => Format::Json,
        ColorChoice::Never => Format::Text,
        _ => Format::Colour,
    }
}

/// Prints a command's last words, and gives its exit code.
pub fn finish(text: &str, status: Status, to_stderr: bool) -> ExitCode {
    let printed = match to_stderr {
        true => writeln!(io::stderr(), "{text}"),
        false => writeln!(AutoStream::always(io::stdout()), "{text}"),
    };
    if let Some(error) = printed.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        warn(&[format!("the reply could not be printed: {error}")]);
    }
    ExitCode::from(match status {
        Status::Done => 0,
        Status::Refused => 1,
        Status::Misused => 2,
    })
}

pub fn warn(warnings: &[String]) {
    tell(&warnings.iter().map(|warning| format!("warning: {warning}")).collect::<Vec<_>>());
}

/// Prints remarks that are not part of the result.
pub fn tell(lines: &[String]) {
    for line in lines {
        let _ = writeln!(io::stderr(), "{line}");
    }
}
