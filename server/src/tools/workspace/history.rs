//! The journal as the workspace tools tell it: `get_code_history` and `.code_history.json`.

use std::collections::BTreeMap;
use std::sync::PoisonError;
use std::time::SystemTime;

use memchr::memmem;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tenon_engine::internal::text;
use tenon_engine::internal::text::diff::{DiffTag, Effort, diff};
use tenon_engine::journal::ChangeRecord;
use tenon_engine::read::RootedPath;
use tenon_engine::{Refusal, detail_of};
use xxhash_rust::xxh3::xxh3_64;

use super::envelope::seconds;
use super::{ProjectFile, a_workspace_tool};
use crate::paths::name_in;
use crate::tool::{Call, Tool, displayed_as_json, json};
use crate::{Error, Tenon};

pub(super) const SIDECAR: &str = ".code_history.json";
/// A timestamp may come back from JSON a rounding error away.
pub(super) const HALF_A_TICK: f64 = 0.5e-6;
/// How many entries a file may have before those that the journal lacks are dropped.
const MOST_ENTRIES: usize = 1000;

displayed_as_json!(CodeHistory);

/// `replace`, `delete` or `insert`, then the old lines and the new, each from 0 and half-open.
pub type Opcode = (String, usize, usize, usize, usize);

/// What one change did to a file's lines.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LineDiff {
    /// The lines that differ.
    pub changes: Vec<Opcode>,
    /// When, in Unix seconds. `revert_to_version` takes it.
    pub timestamp: f64,
}

/// A change with the lines that it replaced, as the sidecar has it. The sidecar is committed with
/// the change, before the journal gives it a time, so a write stores this with its own.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SidecarEntry {
    original: String,
    modified: String,
    #[serde(flatten)]
    pub diff: LineDiff,
}

impl SidecarEntry {
    /// The change of the lines `original`, the first of which is number `start`, to `modified`.
    fn of_lines(original: &str, modified: &str, start: usize, timestamp: f64) -> Self {
        let (old, new): (Vec<&str>, Vec<&str>) =
            (original.lines().collect(), modified.lines().collect());
        let changes = diff(&old, &new, Effort::Check).into_iter().filter_map(|step| {
            let (tag, old, new) = step.as_tag_tuple();
            let word = match tag {
                DiffTag::Equal => return None,
                DiffTag::Replace => "replace",
                DiffTag::Delete => "delete",
                DiffTag::Insert => "insert",
            };
            Some((
                word.to_owned(),
                start + old.start,
                start + old.end,
                start + new.start,
                start + new.end,
            ))
        });
        Self {
            diff: LineDiff { changes: changes.collect(), timestamp },
            original: old.join("\n"),
            modified: new.join("\n"),
        }
    }

    /// The change between two whole texts, narrowed to the lines that differ.
    pub fn of_texts(before: &str, after: &str, timestamp: f64) -> Self {
        let (old, new): (Vec<&str>, Vec<&str>) =
            (before.split_inclusive('\n').collect(), after.split_inclusive('\n').collect());
        let start = text::common_prefix(&old, &new);
        let tail = text::common_suffix(&old[start..], &new[start..]);
        Self::of_lines(
            &old[start..old.len() - tail].concat(),
            &new[start..new.len() - tail].concat(),
            start,
            timestamp,
        )
    }

    fn stored(change: &ChangeRecord) -> Option<Self> {
        serde_json::from_value(detail_of(change)?).ok()
    }

    /// Any tool's change to `file`.
    fn of_change(
        tenon: &Tenon,
        change: &ChangeRecord,
        file: &RootedPath,
    ) -> Result<Option<Self>, Refusal> {
        if let Some(entry) = Self::stored(change) {
            return Ok(Some(entry));
        }
        Ok(tenon.editor().journal().versions(change.id, file)?.map(|versions| {
            Self::of_texts(
                &versions.before.unwrap_or_default(),
                &versions.after.unwrap_or_default(),
                seconds(change.time),
            )
        }))
    }
}

/// The time by which these tools know a change.
pub(super) fn timestamp(change: &ChangeRecord) -> f64 {
    SidecarEntry::stored(change).map_or_else(|| seconds(change.time), |entry| entry.diff.timestamp)
}

/// A time for a new change to `file`, after its last one even if the clock has gone back.
pub(super) fn next_timestamp(tenon: &Tenon, file: &RootedPath) -> Result<f64, Refusal> {
    let last = tenon.editor().journal().changes(file, 1)?.pop();
    let earliest =
        last.map(|last| (seconds(last.time).max(timestamp(&last)) * 1e6 + 1.0).round() / 1e6);
    Ok(seconds(SystemTime::now()).max(earliest.unwrap_or_default()))
}

/// The project's sidecar as it is to be once `file` has had the change `newest`.
pub(super) fn sidecar_text(
    tenon: &Tenon,
    file: &ProjectFile,
    old: &str,
    newest: &SidecarEntry,
) -> Result<String, Error> {
    let own_key = name_in(&file.project, &file.path).unwrap_or_default();
    let last =
        tenon.editor().journal().changes_under(&file.project, 1).map_err(Refusal::from)?.pop();
    let last = last.and_then(|last| SidecarEntry::stored(&last));
    let made = || tenon.sidecar_hashes.lock().unwrap_or_else(PoisonError::into_inner);
    let is_own = made().get(&file.project) == Some(&xxh3_64(old.as_bytes()));
    let text = match last.filter(|_| is_own).and_then(|last| extended(old, &last, &own_key, newest))
    {
        Some(text) => text,
        None => remade(tenon, file, old, (own_key, newest))?,
    };
    made().insert(file.project.clone(), xxh3_64(text.as_bytes()));
    Ok(text)
}

/// The sidecar that the journal gives. Of the `old` one it keeps the entries from before the
/// journal's, such as those made on another machine.
fn remade(
    tenon: &Tenon,
    file: &ProjectFile,
    old: &str,
    (own_key, newest): (String, &SidecarEntry),
) -> Result<String, Error> {
    let editor = tenon.editor();
    let key = |path: &RootedPath| name_in(&file.project, path);
    let mut by_file: BTreeMap<String, Vec<SidecarEntry>> = BTreeMap::new();
    for change in editor
        .journal()
        .changes_under(&file.project, usize::MAX)
        .map_err(Refusal::from)?
        .iter()
        .rev()
    {
        for path in change.paths.iter().filter_map(|path| editor.roots().resolve_path(path).ok()) {
            if let Some(key) = key(&path) {
                by_file
                    .entry(key)
                    .or_default()
                    .extend(SidecarEntry::of_change(tenon, change, &path)?);
            }
        }
    }
    by_file.entry(own_key).or_default().push(newest.clone());
    let old: BTreeMap<String, Vec<SidecarEntry>> = serde_json::from_str(old).unwrap_or_default();
    for (key, mut earlier) in old {
        let entries = by_file.entry(key).or_default();
        let since = entries.first().map_or(f64::INFINITY, |first| first.diff.timestamp);
        earlier.retain(|entry| entry.diff.timestamp < since - HALF_A_TICK);
        let excess = (earlier.len() + entries.len()).saturating_sub(MOST_ENTRIES);
        entries.splice(..0, earlier.into_iter().skip(excess));
    }
    Ok(json(&by_file) + "\n")
}

/// A sidecar as Tenon wrote it with the project's `last` change, with one more entry for a file that
/// it lists. Parsing it would make each write slower than the one before.
fn extended(old: &str, last: &SidecarEntry, key: &str, newest: &SidecarEntry) -> Option<String> {
    // Within a string every quote is escaped, so none of these can stand there.
    let (opening, time) = (format!("{}:[{{", json(&key)), br#","timestamp":"#);
    let find = |text: &str| memmem::rfind(old.as_bytes(), text.as_bytes());
    find(&json(last))?;
    let start = find(&format!("}}],{opening}"))
        .map(|at| at + 3)
        .or(old[1..].starts_with(&opening).then_some(1))?;
    let first = start + opening.len() - 1;
    let mut ends = memmem::find_iter(&old.as_bytes()[first..], time)
        .filter_map(|at| Some(first + at + old[first + at..].find('}')? + 1))
        .peekable();
    let second = ends.peek()? + 1;
    let (earlier, end) = ends.enumerate().find(|&(_, end)| old[end..].starts_with(']'))?;
    let kept = if earlier + 1 < MOST_ENTRIES { first } else { second };
    Some([&old[..first], &old[kept..end], ",", &json(newest), &old[end..]].concat())
}

/// List the changes to a file, oldest first. Lines count from 0.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetCodeHistory {
    /// A folder in workspaces/.
    pub project: Option<String>,
    /// Relative to the project, or project/file without one.
    pub path: String,
}

/// A file's changes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CodeHistory {
    /// Oldest first.
    pub history: Vec<LineDiff>,
}

impl Tool for GetCodeHistory {
    a_workspace_tool!("get_code_history", Reads, CodeHistory, ["path"], []);

    fn run(self, tenon: &Tenon, _: &Call) -> Result<CodeHistory, Error> {
        let file = ProjectFile::find(tenon, self.project.as_deref(), &self.path)?;
        let mut history = Vec::new();
        for change in tenon
            .editor()
            .journal()
            .changes(&file.path, usize::MAX)
            .map_err(Refusal::from)?
            .iter()
            .rev()
        {
            history.extend(
                SidecarEntry::of_change(tenon, change, &file.path)?.map(|entry| entry.diff),
            );
        }
        Ok(CodeHistory { history })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extended_sidecar_is_what_parsing_it_would_give() {
        let decoy = r#"}],"b":[{ ,"timestamp":1}]"#;
        let entry = |time: usize| SidecarEntry::of_lines(decoy, "é\n}", 0, time as f64 + 0.5);
        for (count, key) in
            [1, 2, MOST_ENTRIES].into_iter().flat_map(|n| ["a", "b", "c"].map(|k| (n, k)))
        {
            let entries: Vec<_> = (0..count).map(entry).collect();
            let mut files = BTreeMap::from(["a", "b", "c"].map(|key| (key, entries.clone())));
            let (old, last, newest) = (json(&files) + "\n", entry(count - 1), entry(count));
            let own = files.get_mut(key).unwrap();
            own.push(newest.clone());
            own.drain(..own.len().saturating_sub(MOST_ENTRIES));
            assert_eq!(extended(&old, &last, key, &newest), Some(json(&files) + "\n"));
            assert_eq!(extended(&old, &last, "new", &newest), None);
            assert_eq!(extended(&old, &newest, key, &newest), None);
        }
    }
}
