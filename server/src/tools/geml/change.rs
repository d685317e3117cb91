//! The steps that every GEML write shares: plan, judge, snapshot and commit.

use std::sync::Arc;
use std::time::SystemTime;

use serde::Serialize;
use tenon_engine::internal::Excuses;
use tenon_engine::internal::text::fit_line_breaks;
use tenon_engine::internal::text::{self, Splice};
use tenon_engine::read::RootedPath;
use tenon_engine::{Checks, Refusal, Rewrite};
use tenon_pack_geml::document::Document;
use tenon_pack_geml::edit::{EditError, Plan};
use tenon_pack_geml::history::{self, Spelling};

use super::nearby::Nearby;
use super::{Diagnostic, displayed_as_json, sidecar};
use crate::tool::Call;
use crate::tools::change::all_notes;
use crate::{Error, Tenon};

displayed_as_json!(WriteResult);

/// The result of a write, whether or not it was made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WriteResult {
    /// Whether it was accepted.
    pub ok: bool,
    /// The document.
    pub file: String,
    /// The findings about the text that it gave, or would have given.
    pub diagnostics: Vec<Diagnostic>,
    /// The revision that was recorded of the text before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    /// Why it was refused, or what else the caller should know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

/// Why a write stops.
pub(super) enum Stop {
    /// It gets a result with `ok: false`.
    Refused { cause: String, diagnostics: Vec<Diagnostic> },
    /// A path is bad, or a file cannot be read or written.
    Failed(Refusal),
}

impl Stop {
    pub fn because(cause: impl ToString) -> Self {
        Self::Refused { cause: cause.to_string(), diagnostics: Vec::new() }
    }
}

impl From<EditError> for Stop {
    fn from(error: EditError) -> Self {
        Self::because(error)
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Placeholder(_) => Self::because(refusal),
            _ => Self::Failed(refusal),
        }
    }
}

/// What a result may be left with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Errors {
    /// None, or fewer of those that it had.
    Fewer,
    /// Any: removing a block on purpose may leave references to it.
    Any,
}

/// A document that is locked with its sidecar, and with any others that the change reaches.
pub(super) struct DocumentWrite<'a> {
    tenon: &'a Tenon,
    rewrite: Rewrite<'a>,
    pub path: RootedPath,
    /// The documents that were given new text, with their old text.
    changed: Vec<(RootedPath, Arc<String>)>,
    diagnostics: Vec<Diagnostic>,
}

/// Locks `documents`, lets `work` plan the change from the first of them, and commits it.
pub(super) fn make(
    tenon: &Tenon,
    call: &Call,
    documents: Vec<RootedPath>,
    summary: String,
    work: impl FnOnce(&mut DocumentWrite<'_>, &Document<'_>) -> Result<(), Stop>,
) -> Result<WriteResult, Error> {
    let path = documents.first().cloned().ok_or_else(|| Error::failed("no document was named"))?;
    let sidecars = documents.iter().map(|document| sidecar::path(tenon, document));
    let locked = [sidecars.collect::<Result<_, _>>()?, documents].concat();
    let mut rewrite = tenon.editor().rewrite(&locked)?;
    let text = rewrite.read(&path)?.ok_or_else(|| Refusal::NotFound(path.to_string()))?;
    super::require_room(&text)?;
    let file = path.to_string();
    let mut change =
        DocumentWrite { tenon, rewrite, path, changed: Vec::new(), diagnostics: Vec::new() };
    match work(&mut change, &Document::parse(&text)).and_then(|()| change.commit(summary, call)) {
        Ok(result) => Ok(result),
        Err(Stop::Failed(refusal)) => Err(refusal.into()),
        Err(Stop::Refused { cause, diagnostics }) => {
            let hint = Some(format!("{cause} Nothing was written, and the file is unchanged."));
            Ok(WriteResult { ok: false, file, diagnostics, revision: None, hint })
        }
    }
}

impl DocumentWrite<'_> {
    pub fn read(&mut self, path: &RootedPath) -> Result<Option<Arc<String>>, Refusal> {
        self.rewrite.read(path)
    }

    /// Carries out `plan` on the document, if its result is acceptable.
    pub fn apply(&mut self, old: &Document<'_>, plan: &Plan, allowed: Errors) -> Result<(), Stop> {
        let path = self.path.clone();
        let text = spliced(old.text(), plan);
        // A link may lead back to this document, so its new text is staged before it is checked.
        let is_changed = self.stage(&path, text.clone())?;
        let new = Document::parse(&text);
        let nearby = Nearby::new(self.tenon.editor().roots(), &path);
        self.diagnostics = nearby.check(&new, &self.rewrite.siblings(&path));
        let cause = match plan.confirm(old, &new) {
            Err(error) => error.to_string(),
            Ok(())
                if !is_changed
                    || allowed == Errors::Any
                    || !self.diagnostics.iter().any(Diagnostic::is_error) =>
            {
                return Ok(());
            }
            Ok(()) => {
                let earlier = nearby.check(old, &self.tenon.editor().siblings(&path));
                let Some(cause) = objection(&earlier, &self.diagnostics) else { return Ok(()) };
                cause
            }
        };
        Err(Stop::Refused { cause, diagnostics: std::mem::take(&mut self.diagnostics) })
    }

    /// Sets a document's new text, and says whether that differs from its old one.
    pub fn stage(&mut self, path: &RootedPath, text: String) -> Result<bool, Refusal> {
        let Some(old) = self.rewrite.read(path)?.filter(|old| **old != text) else {
            return Ok(false);
        };
        self.rewrite.write(path, Some(text))?;
        self.changed.push((path.clone(), old));
        Ok(true)
    }

    fn commit(mut self, summary: String, call: &Call) -> Result<WriteResult, Stop> {
        let mut revision = None;
        let mut sidecars = Vec::new();
        for (document, old) in self.changed.iter().filter(|_| self.tenon.keeps_history) {
            let path = sidecar::path(self.tenon, document)?;
            let existing = self.rewrite.read(&path)?;
            let name = document.absolute().file_name().unwrap_or_default().to_string_lossy();
            let recorded = history::record_as(
                if self.tenon.bare_sidecars { Spelling::Bare } else { Spelling::Prefixed },
                existing.as_deref().map(String::as_str),
                &name,
                old,
                &format!("before: {summary}"),
                SystemTime::now(),
            );
            let recorded =
                recorded.map_err(|cause| Stop::because(sidecar::unusable(&path, &cause)))?;
            if let Some(text) = recorded.sidecar {
                revision = revision.or((*document == self.path).then_some(recorded.id));
                sidecars.push((path, text));
            }
        }
        let run = call.engine_run(false);
        let mut checked = self.rewrite.check(Checks::ByCaller, &run)?;
        sidecars.into_iter().try_for_each(|(path, text)| checked.write_sidecar(&path, text))?;
        let mut hints = all_notes(self.tenon, &checked.commit(summary, &run)?, call);
        let others: Vec<String> = self
            .changed
            .iter()
            .filter(|(path, _)| *path != self.path)
            .map(|(path, _)| path.to_string())
            .collect();
        hints.extend(
            self.changed
                .is_empty()
                .then(|| "No change: the document is already as asked.".to_owned()),
        );
        hints.extend(
            (!others.is_empty())
                .then(|| format!("References were also updated in {}.", others.join(", "))),
        );
        let hint = (!hints.is_empty()).then(|| hints.join(" "));
        Ok(WriteResult {
            ok: true,
            file: self.path.to_string(),
            diagnostics: self.diagnostics,
            revision,
            hint,
        })
    }
}

/// The result of `plan`, in the line endings of `text`.
pub(super) fn spliced(text: &str, plan: &Plan) -> String {
    let fitted = |(range, content): &(_, String)| {
        let mut splice = Splice::new(Clone::clone(range), content);
        fit_line_breaks(text, &mut splice);
        splice
    };
    text::apply_all(&plan.splices.iter().map(fitted).collect::<Vec<_>>(), text)
}

/// Why a result with errors is refused. `None` where it has only some of the `earlier` ones.
fn objection(earlier: &[Diagnostic], now: &[Diagnostic]) -> Option<String> {
    const NAMED: usize = 10;
    let [earlier, now] = [earlier, now].map(|all| all.iter().filter(|found| found.is_error()));
    let mut excuses = Excuses::new(earlier.map(|error| (&*error.code, &*error.message)));
    let (old, added): (Vec<_>, Vec<_>) =
        now.partition(|&error| excuses.claim(&error.code, &error.message));
    if added.is_empty() && excuses.any_left() {
        return None;
    }
    let named: Vec<String> = old
        .iter()
        .take(NAMED)
        .map(|error| format!("line {}: {}", error.line, error.message))
        .collect();
    let adds = if added.is_empty() { "" } else { "The edit would add errors." };
    let predating = match old.len() {
        0 => String::new(),
        count => format!(
            " Errors that predate this edit ({count}): {}. Repair those first, one write at a time if need be.",
            named.join("; ")
        ),
    };
    Some(format!("{adds}{predating}").trim_start().to_owned())
}
