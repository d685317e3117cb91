//! Asks for the edits that keep imports right when files move.

use std::collections::HashSet;
use std::time::Duration;

use super::answer::{Answer, Rewritten};
use super::asker::{Asker, by_project};
use super::client::{Project, Session};
use super::fault::{Fault, Patience, ServerFault};
use super::mentions::has_word;
use crate::outcome::{Fate, Outcome};
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::report::Note;

/// A move goes ahead without its imports after this long.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// The edits for a change's moves, and what the reply says of them.
#[derive(Default)]
pub(crate) struct Imports {
    /// By the files' old paths.
    pub texts: Vec<Rewritten>,
    pub notes: Vec<Note>,
}

impl Asker<'_> {
    /// The edits for the moves that `dry_run` would make.
    pub fn imports(&self, dry_run: &Outcome) -> Result<Imports, Refusal> {
        let mut moves = Vec::new();
        for file in &dry_run.files {
            if let Fate::MovedHere { from, text } = &file.fate {
                let old = self.files.roots().resolve_entry(from)?;
                let language = text
                    .as_ref()
                    .and_then(|text| self.files.packs().for_file(old.absolute(), text));
                moves.push((
                    language.and_then(|it| Project::of(self.files, &old, it)),
                    [old, file.rooted.clone()],
                ));
            }
        }
        // A server that is told of each file in a folder would break the imports between them.
        let outermost = |own: &[RootedPath; 2]| {
            let around = moves
                .iter()
                .map(|(_, it)| it)
                .filter(|[from, to]| own[0].rebased(from, to).as_ref() == Some(&own[1]));
            around.min().unwrap_or(own).clone()
        };
        let projects = by_project(moves.iter().map(|(project, own)| (project.clone(), own)));
        let patience = self.patience(TIME_LIMIT.min(self.servers.options.request_time));
        let mut imports = Imports::default();
        let mut unknown =
            moves.iter().filter(|(project, own)| project.is_none() && !own[0].is_dir());
        // One in a folder that moves is asked about with that folder.
        if let Some((_, [old, _])) =
            unknown.find(|(_, own)| projects.is_empty() || outermost(own) == *own)
        {
            imports.notes.push(Note::ImportsLeft(format!("no language server knows {old}")));
        }
        for (project, moved) in projects {
            let mut asked: Vec<[RootedPath; 2]> = Vec::new();
            for own in &moved {
                if !asked
                    .iter()
                    .any(|[from, to]| own[0].rebased(from, to).as_ref() == Some(&own[1]))
                {
                    asked.push(outermost(own));
                }
            }
            let answer = self.ask(&project, &patience, |session| {
                Ok((
                    self.edits_for(session, (&asked, &moved), &patience)?,
                    session.name().to_owned(),
                ))
            });
            let in_conflict =
                answer.iter().flat_map(|(texts, _)| texts).filter(|it| it.has_conflict);
            let in_conflict: Vec<_> = in_conflict.map(|it| it.path.to_string()).collect();
            imports.notes.push(match answer {
                Ok((texts, server)) if texts.is_empty() => {
                    Note::ImportsLeft(format!("{server} offers no edit for this move"))
                }
                Ok((texts, server)) => {
                    let files = texts.iter().filter(|it| !it.splices.is_empty()).count();
                    imports.texts.extend(texts);
                    Note::ImportsUpdated { server, files }
                }
                Err(failed @ ServerFault { fault: Fault::Refused(_) | Fault::Stale(_), .. }) => {
                    return Err(failed.into());
                }
                Err(failed) => Note::ImportsLeft(failed.to_string()),
            });
            imports
                .notes
                .extend(in_conflict.into_iter().map(|path| Note::ImportsBetweenMoves { path }));
        }
        Ok(imports)
    }

    fn edits_for(
        &self,
        session: &mut Session,
        (asked, moved): (&[[RootedPath; 2]], &[&[RootedPath; 2]]),
        patience: &Patience<'_>,
    ) -> Result<Vec<Rewritten>, Fault> {
        if !session.follows_moves() {
            return Err(Fault::Unsupported);
        }
        session.wait_until_ready(patience)?;
        // An import names a file by its stem, or by its folder's.
        let paths = asked.iter().map(|[old, _]| old.absolute());
        let stems = paths
            .flat_map(|path| path.ancestors().take(2))
            .filter_map(|it| it.file_stem()?.to_str());
        let stems: HashSet<_> = stems.collect();
        for path in session.code() {
            let mentions = |text: &str| stems.iter().any(|stem| has_word(text, stem));
            let is_moved = || moved.iter().any(|[old, _]| *old == path);
            if session.peek(self.files, &path).is_some_and(|text| mentions(&text) || is_moved()) {
                session.open(self.files, &path)?;
            }
        }
        let mut answer = Answer::to(session, self.files, |it| it.edits_for_moves(asked, patience))?;
        if !answer.moves.is_empty() {
            return Err(Fault::Unusable("it would move other files too".to_owned()));
        }
        answer.texts.retain(|file| session.lists(&file.path));
        Ok(answer.texts)
    }
}
