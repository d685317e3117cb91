//! A result as text: the framing of refusals, and the cap on size.

use std::fmt::Display;

use serde::Serialize;

use super::Effect;
use crate::{Error, Refusal};

/// The form that a caller wants a reply in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text.
    Text,
    /// Text with ANSI colours.
    Colour,
    /// One JSON object with an `ok` member. It is never cut.
    Json,
}

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It did what was asked.
    Done,
    /// It was understood, and not done.
    Refused,
    /// Its arguments were wrong.
    Misused,
}

impl Status {
    /// How a call that gave `error` ended.
    pub fn of(error: &Error) -> Self {
        match error {
            Error::Arguments(_) | Error::Refused(Refusal::Arguments(_)) => Status::Misused,
            Error::Refused(Refusal::InBatch { cause, .. })
                if matches!(**cause, Refusal::Arguments(_)) =>
            {
                Status::Misused
            }
            _ => Status::Refused,
        }
    }
}

/// What a caller is told.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The text, in the [`Format`] asked for.
    pub text: String,
    /// How the call ended, which gives a subcommand its exit code.
    pub status: Status,
    /// MCP's `isError`. It is apart from `status`, as a family may signal failure in its JSON alone.
    pub is_error: bool,
}

#[derive(Serialize)]
struct WithOk<T> {
    ok: bool,
    #[serde(flatten)]
    body: T,
}

#[derive(Serialize)]
struct ErrorBody {
    error: String,
}

impl Reply {
    /// A reply in a tool's own words. It is an error over MCP unless the call is done.
    pub fn new(text: String, status: Status) -> Self {
        Self { text, status, is_error: status != Status::Done }
    }

    /// The reply for a result, with at most `limit` bytes of text.
    pub fn done(output: &(impl Display + Serialize), format: Format, limit: usize) -> Self {
        let text = match format {
            Format::Text => capped(output.to_string(), limit),
            // Colours go to a person's terminal, and a cut could fall inside an escape code.
            Format::Colour => format!("{output:#}"),
            Format::Json => verdict(true, output),
        };
        Self { text, status: Status::Done, is_error: false }
    }

    /// The reply for an error: that nothing changed, then why.
    pub fn failed(error: &Error, effect: Effect, format: Format, limit: usize) -> Self {
        let text = match (error, effect) {
            (Error::Internal(_), _) => format!("Failed: {error}"),
            (Error::Refused(refusal), _) if refusal.is_unsettled() => format!("Failed: {error}"),
            (_, Effect::Writes) => format!("Refused, and the file is unchanged: {error}"),
            _ => format!("Refused, and nothing is changed: {error}"),
        };
        let text = match format {
            Format::Json => verdict(false, ErrorBody { error: text }),
            Format::Text | Format::Colour => capped(text, limit),
        };
        Self { text, status: Status::of(error), is_error: true }
    }
}

fn verdict(ok: bool, body: impl Serialize) -> String {
    serde_json::to_string(&WithOk { ok, body }).unwrap_or_else(|error| {
        serde_json::json!({"ok": ok, "error": error.to_string()}).to_string()
    })
}

/// A value as compact JSON.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_else(|error| format!("error: {error}"))
}

/// Gives results a `Display` that is their JSON.
macro_rules! displayed_as_json {
    ($($result:ty),+) => {$(
        impl std::fmt::Display for $result {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&$crate::tool::json(self))
            }
        }
    )+};
}
pub(crate) use displayed_as_json;

/// Cuts `text` to `limit` bytes, at the end of a line where one is near.
fn capped(mut text: String, limit: usize) -> String {
    const NOTICE: &str =
        "\n[The reply is cut here. For the rest, read the file or narrow the call.]";
    if text.len() > limit {
        let room = text.floor_char_boundary(limit.saturating_sub(NOTICE.len()));
        let line_end = text[..room].rfind('\n').filter(|&end| end >= room / 2);
        text.truncate(line_end.unwrap_or(room));
        text.push_str(NOTICE);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::capped;

    #[test]
    fn a_long_reply_is_cut_at_a_line_or_a_character() {
        assert_eq!(capped("short".into(), 200), "short");
        for (text, before_notice) in
            [("one line\n".repeat(99), "line\n["), ("€".repeat(99), "€\n[")]
        {
            let cut = capped(text, 200);
            assert!(cut.len() <= 200 && cut.contains(before_notice), "{cut}");
        }
    }
}
