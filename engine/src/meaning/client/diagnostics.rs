//! Gets the errors of files, in whichever way the server can vouch that they are fresh.

use std::sync::Arc;

use gen_lsp_types::{Code, Diagnostic, DiagnosticSeverity, Message, Position};
use serde::Deserialize;
use serde_json::{Value, json};
use tenon_sdk::ErrorQuery;

use super::connection::one_line;
use super::positions::{Lines, uri};
use super::session::Session;
use crate::meaning::fault::{Fault, Patience};
use crate::meaning::files::Files;
use crate::read::RootedPath;
use crate::report::Problem;

/// How many files are asked about at once. Opening one can void the work on the others.
const BATCH: usize = 32;

/// Where an error is, its code, and its message.
pub(super) type Finding = (Position, String, String);

/// Some servers leave out its `kind`, or send `null` for no items.
#[derive(Deserialize)]
struct Report {
    #[serde(deserialize_with = "Option::deserialize")]
    items: Option<Vec<Diagnostic>>,
}

impl Session {
    /// Adds the errors of `paths` to the [known ones](Self::errors), as far as time allows.
    pub fn find_errors(
        &mut self,
        files: &dyn Files,
        paths: &[RootedPath],
        patience: &Patience<'_>,
    ) -> Result<(), Fault> {
        self.wait_until_ready(patience)?;
        let unknown: Vec<_> = paths.iter().filter(|path| !self.errors.contains_key(path)).collect();
        for batch in unknown.chunks(BATCH) {
            patience.next_nap()?;
            let mut open = Vec::new();
            for &path in batch {
                open.extend(self.open(files, path)?.map(|text| (path, text)));
            }
            if !self.only_pushes {
                match self.pull(&open, patience) {
                    Err(Fault::Unsupported) => self.only_pushes = true,
                    pulled => pulled?,
                }
            }
            if self.only_pushes {
                self.await_pushes(files, &open, patience)?;
            }
        }
        Ok(())
    }

    fn pull(
        &mut self,
        open: &[(&RootedPath, Arc<String>)],
        patience: &Patience<'_>,
    ) -> Result<(), Fault> {
        let query = self.server.error_query.as_ref();
        let mut requests = Vec::new();
        for (path, _) in open {
            let uri = json!(uri(path)?);
            requests.push(match query {
                Some(query) => {
                    let params = query.params.replace("\"$uri\"", &uri.to_string());
                    self.connection
                        .request(&query.method, serde_json::from_str(&params).unwrap_or_default())
                }
                None => self
                    .connection
                    .request("textDocument/diagnostic", json!({"textDocument": {"uri": uri}})),
            });
        }
        let mut outcome = Ok(());
        for ((path, text), pending) in open.iter().zip(requests) {
            let findings = match query {
                Some(query) => pending.answer(patience).and_then(|answer| {
                    queried(query, &answer)
                        .ok_or_else(|| self.connection.end("listed errors that cannot be read"))
                }),
                None => pending
                    .answer(patience)
                    .map(|it: Report| errors_among(it.items.unwrap_or_default())),
            };
            match findings {
                Ok(findings) => _ = self.errors.insert((*path).clone(), problems(text, findings)),
                // The file stays unchecked, which its caller will see.
                Err(Fault::Declined(_)) => _ = self.declined.insert((*path).clone()),
                // The answers for later files may be in already.
                Err(late @ Fault::Late(_)) => outcome = Err(late),
                Err(fault) => return Err(fault),
            }
        }
        outcome
    }

    /// Opens each file anew, since only that is sure to bring a push, and takes that of its version.
    fn await_pushes(
        &mut self,
        files: &dyn Files,
        open: &[(&RootedPath, Arc<String>)],
        patience: &Patience<'_>,
    ) -> Result<(), Fault> {
        for (path, text) in open {
            self.show(files, path, None)?;
            self.show(files, path, Some(Arc::clone(text)))?;
        }
        for (path, text) in open {
            let (uri, version) = (uri(path)?, self.version(path));
            let pushed = self.connection.wait_for(patience, |inbox| {
                inbox.pushed.get(&uri).filter(|(of, _)| *of == version).map(|(_, all)| all.clone())
            })?;
            self.errors.insert((*path).clone(), problems(text, errors_among(pushed)));
        }
        Ok(())
    }
}

fn errors_among(diagnostics: Vec<Diagnostic>) -> Vec<Finding> {
    let is_error = |it: &Diagnostic| matches!(it.severity, None | Some(DiagnosticSeverity::Error));
    let finding = |diagnostic: Diagnostic| {
        let code = match diagnostic.code {
            Some(Code::Int(number)) => number.to_string(),
            Some(Code::String(name)) => name,
            None => String::new(),
        };
        let message = match diagnostic.message {
            Message::String(text) => text,
            Message::MarkupContent(markup) => markup.value,
        };
        (diagnostic.range.start, code, message)
    };
    diagnostics.into_iter().filter(is_error).map(finding).collect()
}

fn queried(query: &ErrorQuery, answer: &Value) -> Option<Vec<Finding>> {
    let finding = |entry: &Value| {
        let [line, column, code, message] =
            query.fields.each_ref().map(|field| entry.pointer(field));
        let from_zero =
            |number: Option<&Value>| u32::try_from(number?.as_u64()?.checked_sub(1)?).ok();
        let position = Position { line: from_zero(line)?, character: from_zero(column)? };
        Some((position, code?.to_string(), message?.as_str()?.to_owned()))
    };
    answer.pointer(&query.list)?.as_array()?.iter().map(finding).collect()
}

pub(super) fn problems(text: &str, mut findings: Vec<Finding>) -> Vec<Problem> {
    if findings.is_empty() {
        return Vec::new();
    }
    findings.sort();
    findings.dedup();
    let lines = Lines::new(text);
    let problem = |(position, code, message): Finding| {
        let (at, code) =
            (lines.offset(position), if code.is_empty() { "type".to_owned() } else { code });
        // Further paragraphs are advice.
        let message = message.split("\n\n").next().unwrap_or_default();
        Problem::new(text, &tenon_sdk::Diagnostic::rule(code, one_line(message), at..at), false)
    };
    findings.into_iter().map(problem).collect()
}
