//! The type errors that a change introduced, and those that files have.
//!
//! The errors after the change are asked for first. Only a file that has some is asked about
//! again, with the server shown the texts from before.

mod novelty;
mod reach;
mod report;

use std::sync::Arc;

use self::reach::Reach;
use self::report::Shortfall;
pub use self::report::TypeErrors;
use super::asker::{Asker, by_project};
use super::client::{Errors, Project, Session, hash};
use super::fault::{Fault, Patience, ServerFault};
use super::files::Files;
use crate::outcome::{Effect, Fate, FileOutcome, Outcome};
use crate::read::RootedPath;
use crate::refusal::Refusal;

/// The share of the time left that goes to the new errors, before the old ones are asked for.
const SHARE_AFTER: f32 = 0.6;
/// How often the files that are left get such a share.
const ROUNDS: usize = 4;

impl Asker<'_> {
    /// One report for each server that knows a file of `outcome`.
    pub fn introduced_errors(&self, outcome: &Outcome) -> Vec<TypeErrors> {
        let limit = self.servers.options.type_errors_time;
        if limit.is_zero() || !matches!(outcome.effect, Effect::Written(_) | Effect::DryRun) {
            return Vec::new();
        }
        let changed = outcome.files.iter().filter(|file| file.before != file.after);
        let projects = by_project(changed.map(|file| {
            let language = self.files.packs().for_file(
                file.rooted.absolute(),
                file.after.as_ref().or(file.before.as_ref()).map_or("", |it| it),
            );
            (language.and_then(|it| Project::of(self.files, &file.rooted, it)), file)
        }));
        let patience = self.patience(limit);
        let mut reports = Vec::new();
        for (index, (project, changed)) in projects.iter().enumerate() {
            let patience = patience.for_share(1.0 / (projects.len() - index) as f32);
            let comparison =
                Comparison { files: self.files, outcome, changed, patience: &patience };
            match self.ask(project, &patience, |session| comparison.run(session)) {
                Ok(report) => reports.push(report),
                Err(ServerFault { fault: Fault::TurnedOff, .. }) => {}
                Err(ServerFault { server, fault: Fault::Late(_) }) => {
                    reports.push(TypeErrors::failed(server, Fault::Late(limit)))
                }
                Err(ServerFault { server, fault }) => {
                    reports.push(TypeErrors::failed(server, fault))
                }
            }
        }
        reports
    }

    /// Every error of `paths`, and a sentence for each server that left some of them unchecked.
    pub fn all_errors(&self, paths: Vec<RootedPath>) -> Result<(Errors, Vec<String>), Refusal> {
        let projects = by_project(paths.into_iter().map(|path| {
            let language = self.files.packs().for_file(path.absolute(), "");
            (language.and_then(|it| Project::of(self.files, &path, it)), path)
        }));
        let (mut errors, mut notes) = (Errors::new(), Vec::new());
        for (project, paths) in projects {
            let patience = self.patience(self.servers.options.request_time);
            let found = self.ask(&project, &patience, |session| {
                // What is known may rest on a library that has changed unseen.
                session.errors.clear();
                let asked = match session.checks_disk() {
                    true => session.check_disk(self.files, &patience),
                    false => session.find_errors(self.files, &paths, &patience),
                };
                let found = known(session, &paths);
                if found.is_empty() { asked } else { unless_late(asked) }?;
                let (name, unchecked) = (session.name(), paths.len() - found.len());
                let note = format!("{name} left {unchecked} of {} files unchecked.", paths.len());
                Ok((found, (unchecked > 0).then_some(note)))
            });
            match found {
                Ok((found, note)) => {
                    errors.extend(found);
                    notes.extend(note);
                }
                Err(ServerFault { fault: Fault::TurnedOff, .. }) => {}
                Err(ServerFault { fault: Fault::Refused(refusal), .. }) => return Err(refusal),
                Err(failed) => notes.push(format!("Types were not checked: {failed}.")),
            }
        }
        notes.dedup();
        Ok((errors, notes))
    }
}

fn known(session: &Session, paths: &[RootedPath]) -> Errors {
    paths
        .iter()
        .filter_map(|path| Some((path.clone(), session.errors.get(path)?.clone())))
        .collect()
}

fn unless_late(result: Result<(), Fault>) -> Result<(), Fault> {
    if matches!(result, Err(Fault::Late(_))) { Ok(()) } else { result }
}

/// One project's errors, before and after a change.
struct Comparison<'a> {
    files: &'a dyn Files,
    outcome: &'a Outcome,
    changed: &'a [&'a FileOutcome],
    patience: &'a Patience<'a>,
}

impl Comparison<'_> {
    fn is_dry_run(&self) -> bool {
        self.outcome.effect == Effect::DryRun
    }

    fn run(&self, session: &mut Session) -> Result<TypeErrors, Fault> {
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
        Ok(report)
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
        for paths in [&near[..], if is_local { &[] } else { &far }] {
            for round in 1..=ROUNDS {
                let left: Vec<_> =
                    paths.iter().filter(|it| !after.contains_key(it)).cloned().collect();
                let share = if round == ROUNDS { 1.0 } else { SHARE_AFTER };
                after.extend(self.compare(session, &left, before, share)?);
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

    /// The errors after the change of those of `paths` that have none, or whose old ones are known.
    /// Finding them takes at most `share` of the time left.
    fn compare(
        &self,
        session: &mut Session,
        paths: &[RootedPath],
        before: &mut Errors,
        share: f32,
    ) -> Result<Errors, Fault> {
        let patience = &self.patience.for_share(share);
        let ask = |session: &mut Session, paths: &[RootedPath], patience: &Patience<'_>| {
            unless_late(session.find_errors(self.files, paths, patience))?;
            Ok(known(session, paths))
        };
        let mut after = match self.is_dry_run() && !paths.is_empty() {
            true => session.supposing(self.files, &self.texts(|it| &it.after), |it| {
                ask(it, paths, patience)
            })?,
            false => ask(session, paths, patience)?,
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
                ask(it, &in_doubt, self.patience)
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
