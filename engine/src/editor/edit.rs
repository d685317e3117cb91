//! `edit`, alone or in a batch, and `retarget`.

use std::ops::Range;
use std::sync::Arc;

use super::call::{Call, Movable};
use super::draft::{Draft, Record};
use super::{Edit, Editor, Effect, Operation, Outcome, Run, Target};
use crate::commit::ChangeKind;
use crate::journal::ChangeId;
use crate::plan::readings::{Aimed, Choice, choose};
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::text;

const MOST_EDITS: usize = 1000;

/// What applying a list of edits did.
struct Applied {
    summary: String,
    landed: Range<usize>,
}

impl Editor {
    /// Applies `edits` in order, each to the result of those before, and writes all or none.
    pub fn edit(&self, edits: &[Edit], run: &Run) -> Result<Outcome, Refusal> {
        if !(1..=MOST_EDITS).contains(&edits.len()) {
            let cause = format!(
                "a batch takes from 1 edit to the limit of {MOST_EDITS}, not {}",
                edits.len()
            );
            return Err(Refusal::Arguments(cause));
        }
        let resolve = |(index, edit): (usize, &Edit)| {
            let path = edit.check().and_then(|()| Ok(self.roots.resolve(&edit.path)?));
            path.map_err(|cause| blame(edits, index, cause))
        };
        let paths: Vec<RootedPath> =
            edits.iter().enumerate().map(resolve).collect::<Result<_, _>>()?;
        let mut draft = Draft::lock(self, &paths)?;
        let mut files = Vec::new();
        for (index, (edit, path)) in edits.iter().zip(&paths).enumerate() {
            // A file has one language in a batch, whichever of its edits names it.
            let of_file = edits.iter().zip(&paths).filter(|(_, other)| *other == path);
            let language = of_file.into_iter().find_map(|(edit, _)| edit.language.as_deref());
            files.push(
                draft
                    .read(path, language, edit.content())
                    .map_err(|cause| blame(edits, index, cause))?,
            );
        }
        let mut call = Call::of(edits);
        if let Some((id, summary)) = self.repeated(&draft, &edits[0], &call)? {
            return Ok(draft.outcome(Effect::Repeat(id), summary, Vec::new()));
        }
        match self.apply(&mut draft, edits, &files, run) {
            Ok(Applied { summary, landed }) => {
                call.landed = landed;
                draft.finish(Record { kind: ChangeKind::Edit, summary, call: call.stored() }, run)
            }
            Err(cause) if cause.missed_its_target() && call.movable.is_some() && !run.dry_run => {
                let held = call
                    .stored()
                    .is_some_and(|call| self.store.journal().hold(&paths[0], &call).is_ok());
                Err(if held { Refusal::Held(Box::new(cause)) } else { cause })
            }
            Err(cause) => Err(cause),
        }
    }

    /// Applies the content that a refusal held for this file, or else moves its last edit.
    pub fn retarget(
        &self,
        path: &str,
        operation: Operation,
        target: &Target,
        run: &Run,
    ) -> Result<Outcome, Refusal> {
        if operation.is_whole_file() {
            return Err(Refusal::Arguments(
                "a retarget takes replace, insert_before or insert_after".into(),
            ));
        }
        let rooted = self.roots.resolve(path)?;
        let mut draft = Draft::lock(self, std::slice::from_ref(&rooted))?;
        let journal = self.store.journal();
        let held = journal.held(&rooted)?;
        let last = if held.is_none() { journal.newest_undoable(&rooted)? } else { None };
        let stored = held.as_deref().or(last.as_ref().and_then(|last| last.call.as_deref()));
        let Some(Movable { content, language }) = Call::read(stored).and_then(|call| call.movable)
        else {
            return Err(Refusal::NothingToRetarget(rooted.to_string()));
        };
        let edits =
            [Edit { path: path.to_owned(), operation, target: target.clone(), content, language }];
        edits[0].check()?;
        draft.read(&rooted, edits[0].language.as_deref(), "")?;
        if let Some(last) = &last {
            self.take_back(&mut draft.files[0], last.id)?;
            let file = &mut draft.files[0];
            file.old = file.new.clone().unwrap_or_else(|| Arc::clone(&file.old));
        }
        let base = Arc::clone(&draft.files[0].old);
        let Applied { summary, landed } = self.apply(&mut draft, &edits, &[0], run)?;
        let kind = last.map_or(ChangeKind::Edit, |last| ChangeKind::Retarget {
            of: last.id,
            base: Some(base.text()),
        });
        draft.finish(
            Record { kind, summary, call: Call { landed, ..Call::of(&edits) }.stored() },
            run,
        )
    }

    /// The change that `call` would repeat: the last one of its files, which are as it left them,
    /// while the call has nowhere new to land.
    fn repeated(
        &self,
        draft: &Draft<'_>,
        first: &Edit,
        call: &Call,
    ) -> Result<Option<(ChangeId, String)>, Refusal> {
        let journal = self.store.journal();
        let Some(last) = journal.changes(draft.files[0].path(), 1)?.pop() else { return Ok(None) };
        let earlier = Call::read(last.call.as_deref());
        let Some(earlier) = earlier.filter(|earlier| earlier.fingerprint == call.fingerprint)
        else {
            return Ok(None);
        };
        for file in draft
            .files
            .iter()
            .filter(|file| last.paths.iter().any(|path| path == file.path().absolute()))
        {
            if !journal.left_as(last.id, &file.snapshot)? {
                return Ok(None);
            }
        }
        let elsewhere =
            Aimed::new(&draft.files[0].old, first, self.on_ambiguous).is_ok_and(|aimed| {
                let extent = aimed.extent();
                extent.end <= earlier.landed.start
                    || earlier.landed.end <= extent.start
                    || earlier.landed.is_empty()
            });
        Ok((!elsewhere).then_some((last.id, last.summary)))
    }

    /// `files` gives the draft's file for each edit.
    fn apply(
        &self,
        draft: &mut Draft<'_>,
        edits: &[Edit],
        files: &[usize],
        run: &Run,
    ) -> Result<Applied, Refusal> {
        let mut applied = if edits.len() == 1 {
            self.apply_each(draft, edits, files, Choice::Valid)?
        } else {
            let untouched = draft.files.clone();
            let exact = self.apply_each(draft, edits, files, Choice::First)?;
            match draft.judge_all() {
                Ok(()) => exact,
                Err(refusal) => {
                    draft.files = untouched;
                    let retried = self.apply_each(draft, edits, files, Choice::ValidOrFirst);
                    retried
                        .and_then(|applied| draft.judge_all().map(|()| applied))
                        .map_err(|_| refusal)?
                }
            }
        };
        applied.landed = text::carry_range(&draft.polish(run)?[files[0]], applied.landed);
        Ok(applied)
    }

    fn apply_each(
        &self,
        draft: &mut Draft<'_>,
        edits: &[Edit],
        files: &[usize],
        choice: Choice,
    ) -> Result<Applied, Refusal> {
        let mut applied = Applied { summary: String::new(), landed: 0..0 };
        for (index, (edit, &file)) in edits.iter().zip(files).enumerate() {
            let step = || {
                let drafted = &draft.files[file];
                let source = match (&drafted.new, edit.operation) {
                    (Some(source), Operation::Create) if !text::is_blank(source.text()) => {
                        return Err(Refusal::Exists(drafted.path().to_string()));
                    }
                    (Some(source), _) => source,
                    (None, Operation::Create | Operation::Overwrite) => &drafted.old,
                    (None, _) => return Err(Refusal::Missing(drafted.path().to_string())),
                };
                let aimed = Aimed::new(source, edit, self.on_ambiguous)?;
                let reading = draft.with_judge(file, |judge| choose(&aimed, judge, choice))?;
                Ok((aimed.summary(), aimed.extent(), reading))
            };
            let (summary, extent, reading) = step().map_err(|cause| blame(edits, index, cause))?;
            if index == 0 {
                applied = Applied { summary, landed: extent };
            }
            if file == files[0] {
                applied.landed = text::carry_range(&reading.splices, applied.landed);
            }
            draft.files[file].new = Some(reading.result);
            draft.files[file].notes.extend(reading.notes);
        }
        if edits.len() > 1 {
            applied.summary = format!("batch of {} edits, first {}", edits.len(), applied.summary);
        }
        Ok(applied)
    }
}

/// Names the edit that a refusal is about, where there are several.
fn blame(edits: &[Edit], index: usize, cause: Refusal) -> Refusal {
    match edits {
        [_] => cause,
        _ => Refusal::InBatch {
            number: index + 1,
            path: edits[index].path.clone(),
            cause: Box::new(cause),
        },
    }
}
