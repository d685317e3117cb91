//! The type errors that a change introduced, and those that files have.

mod comparison;
mod novelty;
mod reach;
mod report;

use self::comparison::{Comparison, known, unless_late};
pub use self::report::TypeErrors;
use super::asker::{Asker, by_project};
use super::client::{Errors, Project};
use super::fault::{Fault, ServerFault};
use crate::outcome::{Effect, Outcome};
use crate::read::RootedPath;
use crate::refusal::Refusal;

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
                session.forget_errors();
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
