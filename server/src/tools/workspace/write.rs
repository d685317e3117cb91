//! `write_code_file` and `revert_to_version`.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tenon_engine::internal::text::Splice;
use tenon_engine::internal::text::fit_line_breaks;
use tenon_engine::{Checks, Refusal};

use super::history::{self, LineDiff, SIDECAR, SidecarEntry};
use super::{Failure, ProjectFile, a_workspace_tool, line_range};
use crate::tool::{Call, Tool, displayed_as_json};
use crate::tools::change::all_notes;
use crate::{Error, Tenon};

displayed_as_json!(Written);

/// What a write or a revert did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// The lines that it changed.
    pub diff: LineDiff,
    /// What the caller should know, such as that the file was not checked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// Gives `file` the text that `work` makes from its present one, together with the project's
/// sidecar. `None` is a missing file.
fn rewrite(
    tenon: &Tenon,
    call: &Call,
    file: &ProjectFile,
    (checks, summary): (Checks, String),
    work: impl FnOnce(&str) -> Result<Option<String>, Error>,
) -> Result<Written, Error> {
    let sidecar = tenon
        .editor()
        .roots()
        .resolve_path(&file.project.absolute().join(SIDECAR))
        .map_err(Refusal::from)?;
    // Through a symlink, the history would replace some other file.
    if sidecar == file.path || sidecar.absolute() != file.project.absolute().join(SIDECAR) {
        return Err(Failure::Validation(format!(
            "{SIDECAR} is Tenon's to write, and must not be a symlink."
        ))
        .into());
    }
    let mut rewrite = tenon.editor().rewrite(&[file.path.clone(), sidecar.clone()])?;
    let old = rewrite.read(&file.path)?;
    let old_sidecar = rewrite.read(&sidecar)?.unwrap_or_default();
    let before = old.as_deref().map_or("", String::as_str);
    rewrite.write(&file.path, work(before)?)?;
    let run = call.engine_run(false);
    let mut checked = rewrite.check(checks, &run)?;
    let after = checked.text(&file.path);
    let entry = SidecarEntry::of_texts(
        before,
        after.unwrap_or_default(),
        history::next_timestamp(tenon, &file.path)?,
    );
    if after != old.as_deref().map(String::as_str) {
        checked
            .write_sidecar(&sidecar, history::sidecar_text(tenon, file, &old_sidecar, &entry)?)?;
        checked.set_detail(serde_json::to_value(&entry).map_err(Error::failed)?);
    }
    let outcome = checked.commit(summary, &run)?;
    Ok(Written { diff: entry.diff, notes: all_notes(tenon, &outcome, call) })
}

/// Replace lines of a file of a project, or make the file. Lines count from 0, and end_line is
/// included. A write that breaks the syntax is refused.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WriteCodeFile {
    /// A folder in workspaces/.
    pub project: String,
    /// Relative to the project.
    pub path: String,
    /// The new lines. Empty deletes the range.
    pub content: String,
    /// From 0. Past the end, it appends.
    pub start_line: usize,
    /// Default: start_line, so that one line is replaced.
    pub end_line: Option<usize>,
}

impl Tool for WriteCodeFile {
    a_workspace_tool!(
        "write_code_file",
        Writes,
        Written,
        ["project", "path", "start_line", "content"],
        ["content"]
    );

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Written, Error> {
        let file = ProjectFile::find(tenon, Some(&self.project), &self.path)?;
        let lines = line_range(self.start_line, self.end_line)?;
        let summary = format!("write lines {}-{}, from 0", lines.start, lines.end - 1);
        rewrite(tenon, call, &file, (Checks::AsEdit, summary), |text| {
            Ok(Some(with_lines(text, lines, &self.content)))
        })
    }
}

/// `text` with `content` in the place of some lines. It keeps its line endings, final one included.
fn with_lines(text: &str, lines: Range<usize>, content: &str) -> String {
    if text.is_empty() {
        return content.to_owned();
    }
    let offset = |line: usize| text.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
    let range = offset(lines.start)..offset(lines.end);
    let mut new = content.to_owned();
    if !new.is_empty() && !new.ends_with('\n') && text[..range.end].ends_with('\n') {
        new.push('\n');
    }
    if !new.is_empty() && range.start == text.len() && !text.ends_with('\n') {
        new.insert(0, '\n');
    }
    let mut splice = Splice::new(range, new);
    fit_line_breaks(text, &mut splice);
    splice.apply(text)
}

/// Restore a file as it stood at a time. A time before its first change gives the original.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RevertToVersion {
    /// A folder in workspaces/.
    pub project: Option<String>,
    /// Relative to the project, or project/file without one.
    pub path: String,
    /// Unix seconds, as get_code_history gives them.
    pub timestamp: f64,
}

impl Tool for RevertToVersion {
    a_workspace_tool!("revert_to_version", Writes, Written, ["path", "timestamp"], []);

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Written, Error> {
        let file = ProjectFile::find(tenon, self.project.as_deref(), &self.path)?;
        let journal = tenon.editor().journal();
        rewrite(
            tenon,
            call,
            &file,
            (Checks::AsRevert, format!("revert to time {}", self.timestamp)),
            |_| {
                let changes = journal.changes(&file.path, usize::MAX).map_err(Refusal::from)?;
                let standing = changes.iter().find(|change| {
                    history::timestamp(change) <= self.timestamp + history::HALF_A_TICK
                });
                let versions = standing
                    .or(changes.last())
                    .map(|change| journal.versions(change.id, &file.path));
                let versions = versions.transpose().map_err(Refusal::from)?.flatten();
                let versions = versions.ok_or_else(|| {
                    Failure::File(format!(
                        "No version found at timestamp {}: {} has no history.",
                        self.timestamp, file.path
                    ))
                })?;
                if !versions.is_text {
                    return Err(Failure::File(format!(
                        "{} was no text file at that time.",
                        file.path
                    ))
                    .into());
                }
                Ok(if standing.is_some() { versions.after } else { versions.before })
            },
        )
    }
}
