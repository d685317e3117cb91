//! One call's access to the files and the servers.

use std::time::Duration;

use super::client::{Project, Servers, Session};
use super::fault::{Fault, Patience, Progress, ServerFault};
use super::files::Files;
use crate::request::Run;

pub(crate) struct Asker<'a> {
    pub files: &'a dyn Files,
    pub servers: &'a Servers,
    pub run: &'a Run,
    pub progress: Progress<'a>,
}

impl Asker<'_> {
    pub(super) fn patience(&self, limit: Duration) -> Patience<'_> {
        Patience::new(limit, self.run, self.progress)
    }

    /// Gives the answer to `question`, unless a file changed while the server worked on it.
    pub(super) fn ask<T>(
        &self,
        project: &Project,
        patience: &Patience<'_>,
        question: impl FnOnce(&mut Session) -> Result<T, Fault>,
    ) -> Result<T, ServerFault> {
        self.servers.ask(self.files, project, patience, |session| {
            let answer = question(session)?;
            session.require_fresh(self.files)?;
            Ok(answer)
        })
    }
}

/// Sorts `entries` into their projects, and leaves out those that have none.
pub(super) fn by_project<T>(
    entries: impl IntoIterator<Item = (Option<Project>, T)>,
) -> Vec<(Project, Vec<T>)> {
    let mut groups: Vec<(Project, Vec<T>)> = Vec::new();
    for (project, entry) in entries {
        let Some(project) = project else { continue };
        match groups.iter_mut().find(|(other, _)| other.key() == project.key()) {
            Some((_, group)) => group.push(entry),
            None => groups.push((project, vec![entry])),
        }
    }
    groups
}
