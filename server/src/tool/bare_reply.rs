//! The replies of the tools that come from `geml mcp`.

use std::fmt::Display;

use serde::Serialize;

use super::{Format, Reply, Status, json};
use crate::Error;

/// The result as it is and never cut, or a line that starts with `error: `.
pub(crate) fn bare_reply<T: Display + Serialize>(
    result: Result<T, Error>,
    format: Format,
    is_ok: fn(&T) -> bool,
) -> Reply {
    let (text, status) = match &result {
        Ok(output) => {
            let text = if format == Format::Json { json(output) } else { output.to_string() };
            (text, if is_ok(output) { Status::Done } else { Status::Refused })
        }
        Err(error) if format == Format::Json => {
            (json(&serde_json::json!({"ok": false, "error": error.to_string()})), Status::of(error))
        }
        Err(error) => (format!("error: {error}"), Status::of(error)),
    };
    Reply::new(text, status)
}
