//! One project's errors, before and after a change.
//!
//! The errors after the change are asked for first. Only a file that has some is asked about
//! again, with the server shown the texts from before.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::novelty;
use super::reach::Reach;
use super::report::{Shortfall, TypeErrors};
use crate::meaning::client::{Earlier, Errors, Session, hash};
use crate::meaning::fault::{Fault, Patience};
use crate::meaning::files::Files;
use crate::outcome::{Effect, Fate, FileOutcome, Outcome};
use crate::read::RootedPath;

/// How often the new errors, and then the old ones of the files that have any, are asked for.
const ROUNDS: usize = 4;
/// The least and the most files that are asked about at once. A server takes them in any order, so
/// where they are slow the likeliest would wait behind the rest.
const BATCH: [usize; 2] = [4, 32];
const QUICK_BATCH: Duration = Duration::from_millis(200);

pub(super) fn known(session: &Session, paths: &[RootedPath]) -> Errors {
    paths
        .iter()
        .filter_map(|path| Some((path.clone(), session.errors.get(path)?.clone())))
        .collect()
}

/// Those of `paths` that have errors now, and not just the ones that they had `before`.
///
/// The errors of a file in no project can depend on which others are open. So for a file that
/// does not name the change, a difference counts only if neither side comes from an earlier call.
fn differing<'a>(
    session: &Session,
    paths: &'a [RootedPath],
    before: &Errors,
) -> Vec<&'a RootedPath> {
    let differs = |path: &&RootedPath| {
        session.errors.get(path).is_some_and(|now| !now.is_empty() && before.get(path) != Some(now))
    };
    paths.iter().filter(differs).collect()
}

pub(super) fn unless_late(result: Result<(), Fault>) -> Result<(), Fault> {
    if matches!(result, Err(Fault::Late(_))) { Ok(()) } else { result }
}

pub(super) struct Comparison<'a> {
    pub files: &'a dyn Files,
    pub outcome: &'a Outcome,
    pub changed: &'a [&'a FileOutcome],
    pub patience: &'a Patience<'a>,
}

impl Comparison<'_> {
    fn is_dry_run(&self) -> bool {
        self.outcome.effect == Effect::DryRun
    }

    pub fn run(&self, session: &mut Session) -> Result<TypeErrors, Fault> {
        for file in self.changed {
            let on_disk = if self.is_dry_run() { &file.before } else { &file.after };
            if session.open(self.files, &file.rooted)? != *on_disk {
                return Err(Fault::Stale(file.path.clone()));
            }
        }
        let mut report = TypeErrors::new(session.name());
        report.elsewhere = session.foreign_code().len();
        let is_unseen = |file: &&FileOutcome| {
            file.after.is_none() || !file.rooted.absolute().parent().is_some_and(|it| it.is_dir())
        };
        if self.is_dry_run() && self.changed.iter().any(is_unseen) {
            report.shortfall = Some(Shortfall::UnwrittenFiles);
            return Ok(report);
        }
        let mut before = self.remembered(session);
        let after = if session.checks_disk() && !self.is_dry_run() {
            session.check_disk(self.files, self.patience)?;
            if before.is_empty() {
                let count = session.errors.values().map(Vec::len).sum();
                report.shortfall = (count > 0).then_some(Shortfall::NoBaseline(count));
                return Ok(report);
            }
            session.errors.clone()
        } else {
            self.file_by_file(session, &mut before, &mut report)?
        };
        (report.errors, report.kept) = novelty::introduced(self.outcome, &before, &after);
        self.remember(session, before);
        Ok(report)
    }

    /// Keeps the errors from before a change that only edits files, for its undo.
    fn remember(&self, session: &mut Session, errors: Errors) {
        let old_text = |file: &&FileOutcome| {
            let before = file.before.as_ref().filter(|_| file.after.is_some())?;
            Some((file.rooted.clone(), Some(hash(before))))
        };
        let texts = self.changed.iter().map(old_text).collect::<Option<_>>();
        if let Some(texts) = texts.filter(|_| !self.is_dry_run()) {
            session.earlier = Earlier { errors, texts };
        }
    }

    /// The errors that are known for exactly the state before the change.
    fn remembered(&self, session: &mut Session) -> Errors {
        if self.is_dry_run() {
            return if session.checks_disk() { Errors::new() } else { session.errors.clone() };
        }
        let earlier = std::mem::take(&mut session.earlier);
        let was_as_before = |file: &&FileOutcome| {
            earlier.texts.get(&file.rooted) == Some(&file.before.as_ref().map(|text| hash(text)))
        };
        let is_same =
            earlier.texts.len() == self.changed.len() && self.changed.iter().all(was_as_before);
        if is_same { earlier.errors } else { Errors::new() }
    }

    /// The errors after the change, of the files that there is time to compare. It fills `before`.
    fn file_by_file(
        &self,
        session: &mut Session,
        before: &mut Errors,
        report: &mut TypeErrors,
    ) -> Result<Errors, Fault> {
        let Reach { near, far, is_local } = Reach::of(self.files, session, self.changed);
        let mut after = Errors::new();
        // The near files' errors are settled first, so that the far ones cannot take their time.
        for (paths, is_far) in [(&near[..], false), (if is_local { &[] } else { &far }, true)] {
            if is_far {
                let recalled = differing(session, paths, before);
                recalled.iter().for_each(|path| _ = session.errors.remove(path));
            }
            for _ in 0..ROUNDS {
                let left: Vec<_> =
                    paths.iter().filter(|it| !after.contains_key(it)).cloned().collect();
                after.extend(self.compare(session, (&left, is_far), before)?);
            }
            if after.is_empty() && !near.is_empty() {
                self.patience.next_nap()?;
                return Err(Fault::Declined("it gives no errors for the changed files".to_owned()));
            }
        }
        let missed =
            |paths: &[RootedPath]| paths.iter().filter(|it| !after.contains_key(it)).count();
        let (checked, unchecked) = (after.len(), missed(&near) + missed(&far));
        report.shortfall = match missed(&near) {
            _ if session.checks_disk() => Some(Shortfall::Unwritten),
            _ if unchecked == 0 => None,
            0 if is_local => Some(Shortfall::Distant { checked, unchecked }),
            _ if near.iter().chain(&far).all(|it| {
                after.contains_key(it)
                    || session.declined.contains(it)
                    || is_local && far.contains(it)
            }) =>
            {
                Some(Shortfall::Declined { checked, unchecked })
            }
            _ => Some(Shortfall::OutOfTime { checked, unchecked }),
        };
        Ok(after)
    }

    /// The errors after the change of as many of `paths` as leave time to ask for their old ones.
    ///
    /// That takes about as long as the first batch, which warms the server up, and the batches
    /// that had errors. So if these took 0.5 s, it stops 0.75 s before the limit.
    fn errors_after(
        &self,
        session: &mut Session,
        (paths, is_far): (&[RootedPath], bool),
        before: &mut Errors,
    ) -> Result<Errors, Fault> {
        let has_doubt = |session: &Session, paths: &[RootedPath], before: &Errors| {
            differing(session, paths, before).iter().any(|path| !before.contains_key(path))
        };
        let unknown: Vec<_> = match has_doubt(session, paths, before) {
            true => Vec::new(),
            false => paths.iter().filter(|it| !session.errors.contains_key(it)).cloned().collect(),
        };
        let (mut rest, mut size) = (&unknown[..], self.changed.len());
        let (mut warm_up, mut reserve) = (None, Duration::ZERO);
        while !rest.is_empty() {
            let (batch, later) = rest.split_at(size.min(rest.len()));
            let started = Instant::now();
            let asked = session.find_errors(self.files, batch, &self.patience.short_of(reserve));
            if is_far {
                differing(session, batch, before).iter().for_each(|path| _ = before.remove(path));
            }
            match asked {
                Err(Fault::Late(_)) => break,
                asked => asked?,
            }
            let took = started.elapsed();
            if has_doubt(session, batch, before) {
                let unpaid: Duration = warm_up.filter(|_| reserve.is_zero()).unwrap_or_default();
                reserve += (took + unpaid).mul_f32(1.5).max(QUICK_BATCH / 4);
            }
            warm_up.get_or_insert(took);
            size = if took < QUICK_BATCH { size * 2 } else { size / 2 }.clamp(BATCH[0], BATCH[1]);
            rest = later;
        }
        Ok(known(session, paths))
    }

    /// The errors after the change of those of `paths` that have none, or whose old ones are known.
    fn compare(
        &self,
        session: &mut Session,
        (paths, is_far): (&[RootedPath], bool),
        before: &mut Errors,
    ) -> Result<Errors, Fault> {
        let mut ask = |session: &mut Session| self.errors_after(session, (paths, is_far), before);
        let mut after = match self.is_dry_run() && !paths.is_empty() {
            true => session.supposing(self.files, &self.texts(|it| &it.after), ask)?,
            false => ask(session)?,
        };
        let mut in_doubt: Vec<_> = paths
            .iter()
            .filter(|it| after.get(it).is_some_and(|all| !all.is_empty()))
            .cloned()
            .collect();
        // An old error may have moved here from another file of the change.
        let has_doubt = |file: &&FileOutcome| in_doubt.contains(&file.rooted);
        if self.changed.iter().any(has_doubt) {
            in_doubt.extend(self.changed.iter().map(|file| file.rooted.clone()));
        }
        for file in self.changed.iter().filter(|file| file.before.is_none()) {
            before.insert(file.rooted.clone(), Vec::new());
        }
        in_doubt.retain(|path| !before.contains_key(path));
        in_doubt.sort();
        in_doubt.dedup();
        if !in_doubt.is_empty() {
            before.extend(session.supposing(self.files, &self.texts(|it| &it.before), |it| {
                unless_late(it.find_errors(self.files, &in_doubt, self.patience))?;
                Ok(known(it, &in_doubt))
            })?);
        }
        let is_compared = |path: &RootedPath| {
            let origin =
                self.changed.iter().find(|file| file.rooted == *path).and_then(|file| match &file
                    .fate
                {
                    Fate::MovedHere { from, .. } => self.changed.iter().find(|it| it.path == *from),
                    _ => None,
                });
            before.contains_key(origin.map_or(path, |it| &it.rooted))
        };
        after.retain(|path, errors| errors.is_empty() || is_compared(path));
        Ok(after)
    }

    /// One side of each changed file. A server cannot be told that a file is missing, so that is empty.
    fn texts(
        &self,
        side: impl Fn(&FileOutcome) -> &Option<Arc<String>>,
    ) -> Vec<(RootedPath, Arc<String>)> {
        self.changed
            .iter()
            .map(|file| (file.rooted.clone(), side(file).clone().unwrap_or_default()))
            .collect()
    }
}
