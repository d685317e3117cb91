//! `rewrite`: replaces every match of a query under a path, as one change.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;

use super::Editor;
use super::draft::Draft;
use super::inspect::Scanned;
use crate::change::Origin;
use crate::journal::{ChangeRecord, StoredCall};
use crate::matching::{Matcher, Matching};
use crate::outcome::{Effect, Outcome};
use crate::plan::replace_all::{Replaced, Replacer};
use crate::read::{RootedPath, Snapshot};
use crate::refusal::Refusal;
use crate::report::{Listing, Missed, Note};
use crate::request::Run;
use crate::structure::Source;

/// What to replace, with what, and where.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct ReplaceAll {
    /// What to find.
    pub query: String,
    /// What takes its place, with the query's groups or variables. Empty content deletes.
    pub content: String,
    /// How `query` and `content` are read.
    pub matching: Matching,
    /// A file or folder. By default it is the first root.
    pub path: Option<String>,
    /// Which of a folder's files to change, named from that folder or from the first root.
    pub glob: Option<String>,
    /// The number of matches, without which the call is refused.
    #[serde(skip)]
    pub expect: Option<usize>,
}

impl ReplaceAll {
    /// Replaces literal text in every file.
    pub fn new(query: impl Into<String>, content: impl Into<String>) -> Self {
        Self { query: query.into(), content: content.into(), ..Self::default() }
    }
}

/// What the call would do to one file, while that has this text.
struct FilePlan {
    path: RootedPath,
    text: Arc<String>,
    replaced: Result<Replaced, Refusal>,
}

/// What a look at every file, with no lock, has found.
struct Survey {
    plans: Vec<FilePlan>,
    searched: usize,
    missed: Vec<Missed>,
}

impl Editor {
    /// Replaces every match in the text files that are not ignored, and writes all of them or none.
    ///
    /// A note names each file that could not be read, and each place that may be a match and stays.
    pub fn replace_all(&self, call: &ReplaceAll, run: &Run) -> Result<Outcome, Refusal> {
        let replacer = Replacer::new(&call.query, call.matching, &call.content)?;
        let Survey { plans, searched, mut missed } = self.survey(call, &replacer, run)?;
        let fingerprint = xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(call).unwrap_or_default());
        let earlier = self.last_change_by(fingerprint, call)?;
        let earlier_paths = earlier.iter().flat_map(|earlier| &earlier.paths);
        let earlier_paths: Vec<_> =
            earlier_paths.flat_map(|path| self.roots.resolve_path(path)).collect();
        let paths: Vec<_> =
            plans.iter().map(|plan| &plan.path).chain(&earlier_paths).cloned().collect();
        let mut draft = Draft::lock(self, &paths)?;
        if let Some(earlier) = earlier
            && self.is_repeat(&earlier, &earlier_paths, &plans)?
        {
            for path in &earlier_paths {
                draft.read(path, None, "")?;
            }
            draft.change.summary = earlier.summary;
            let outcome = Outcome::of(draft.change, Effect::Repeat(earlier.id));
            draft.attempt.end_in(&outcome);
            return Ok(outcome);
        }

        let mut counts = Vec::new();
        for FilePlan { path, text, replaced } in plans {
            let mut file = self.read_to_change(&path, None, "")?;
            let is_same = file.old.text() == text.as_str();
            let replaced =
                if is_same { replaced } else { replacer.replace_in(&path.to_string(), &file.old) }?;
            missed.extend(Missed::at_offsets(
                &path.to_string(),
                file.old.shown().text(),
                &replaced.left,
            ));
            if replaced.count > 0 {
                counts.push((path.to_string(), replaced.count));
                file.splice(&replaced.splices);
                let is_valid =
                    |it: &&Arc<Source>| Some(it.shared_text()) == replaced.valid.as_ref();
                file.rewritten().filter(is_valid).inspect(|result| result.mark_valid());
                draft.change.insert(file);
            }
        }
        let missed = Listing::of(missed.into_iter(), |missed| missed);
        let total = counts.iter().map(|(_, count)| count).sum();
        if total == 0 {
            replacer.matcher.require_understood()?;
            return Err(Refusal::NothingToRewrite {
                searched,
                hint: hint(&replacer.matcher),
                missed,
            });
        }
        let summary = format!(
            "rewrite {} in {}",
            counted(total, "match", "matches"),
            counted(counts.len(), "file", "files")
        );
        if let Some(expected) = call.expect.filter(|&expected| expected != total) {
            let files = Listing::of(counts.into_iter(), |count| count);
            return Err(Refusal::WrongCount { expected, found: total, files, missed });
        }
        draft.change.notes.extend((missed.total > 0).then_some(Note::NotRewritten(missed)));
        draft.change.call = Some(StoredCall { fingerprint, ..StoredCall::default() });
        draft.apply(Origin::Edit, summary, run)
    }

    fn survey(
        &self,
        call: &ReplaceAll,
        replacer: &Replacer<'_>,
        run: &Run,
    ) -> Result<Survey, Refusal> {
        let is_no_record = |path: &RootedPath| {
            let path = path.absolute().as_os_str().as_encoded_bytes();
            !self.records.iter().any(|end| path.ends_with(end.as_bytes()))
        };
        let plan = |path: &RootedPath, source: Source| match replacer
            .replace_in(&path.to_string(), &source)
        {
            Err(Refusal::Unparsable(cause)) => Err(cause.to_string()),
            replaced => {
                let text = Arc::clone(source.shared_text());
                // Only the texts of files that matter are kept.
                Ok(Some(FilePlan { path: path.clone(), text, replaced })
                    .filter(FilePlan::has_findings))
            }
        };
        let scope = (call.path.as_deref(), call.glob.as_deref());
        let Scanned { found, searched, skipped } =
            self.scan(scope, (&replacer.matcher, &is_no_record), run, &plan)?;
        let missed = skipped.into_iter().map(|file| Missed::whole_file(file.path, file.cause));
        Ok(Survey { plans: found, searched, missed: missed.collect() })
    }

    /// The newest change under the call's path, if a call with the same arguments made it.
    fn last_change_by(
        &self,
        fingerprint: u64,
        call: &ReplaceAll,
    ) -> Result<Option<ChangeRecord>, Refusal> {
        let scope = self.roots.resolve(call.path.as_deref().unwrap_or("."))?;
        Ok(self.journal().changes_under(&scope, 1)?.pop().filter(|last| {
            StoredCall::from_json(last.call.as_deref())
                .is_some_and(|call| call.fingerprint == fingerprint)
        }))
    }

    /// Whether the files of `earlier` are as it left them, and the call would change no other.
    fn is_repeat(
        &self,
        earlier: &ChangeRecord,
        its_paths: &[RootedPath],
        plans: &[FilePlan],
    ) -> Result<bool, Refusal> {
        let written: HashSet<_> = its_paths.iter().collect();
        if plans.iter().any(|plan| plan.would_change() && !written.contains(&plan.path)) {
            return Ok(false);
        }
        for path in its_paths {
            let Ok(snapshot) = Snapshot::read(path) else { return Ok(false) };
            if !self.journal().left_as(earlier.id, &snapshot)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl FilePlan {
    fn has_findings(&self) -> bool {
        !self.replaced.as_ref().is_ok_and(|found| found.count == 0 && found.left.is_empty())
    }

    fn would_change(&self) -> bool {
        let keeps = |splice: &crate::text::Splice| self.text[splice.range.clone()] == splice.text;
        !self.replaced.as_ref().is_ok_and(|found| found.splices.iter().all(keeps))
    }
}

/// What may be why nothing matched.
fn hint(matcher: &Matcher) -> String {
    match matcher {
        Matcher::Pattern(pattern) if !pattern.rejections().is_empty() => {
            format!(" Some languages were skipped: {}.", pattern.rejections())
        }
        _ => String::new(),
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
