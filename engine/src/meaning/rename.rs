//! Asks for a rename, and holds the answer against what can be seen without a server.

use std::ops::Range;

use super::answer::{Answer, Rewritten};
use super::asker::Asker;
use super::client::{Project, Session, Span};
use super::fault::{Fault, Patience};
use super::leftovers::Leftovers;
use super::mentions::{Mentioning, Survey, words};
use super::renamed::{Renamed, Renaming, stray_change};
use super::symbol::{Definition, Symbol, name_at};
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::report::Mentions;
use crate::text::{self, Splice};
use crate::validate::{self, Nearby};

/// A rename that has passed its checks, and is not yet written.
pub(crate) struct PlannedRename {
    pub texts: Vec<Rewritten>,
    pub moves: Vec<[RootedPath; 2]>,
    pub left: Mentions,
}

impl Asker<'_> {
    pub fn rename(&self, symbol: &Symbol, new_name: &str) -> Result<PlannedRename, Refusal> {
        let Mentioning { path, source } = &symbol.file;
        let project = source.language().and_then(|it| Project::of(self.files, path, it));
        let project =
            project.ok_or_else(|| Refusal::NoServer(format!("no language server knows {path}")))?;
        if !self.is_identifier(symbol, new_name) {
            let (name, language) =
                (text::clip(new_name, 0, 100), project.language.name().to_owned());
            return Err(Refusal::BadName { name, language });
        }
        let patience = self.patience(self.servers.options.request_time);
        Ok(self.ask(&project, &patience, |session| {
            self.plan((session, &project), (symbol, new_name), &patience)
        })?)
    }

    /// Whether `name`, in the symbol's place, is one token of the same kind and brings no error.
    fn is_identifier(&self, symbol: &Symbol, name: &str) -> bool {
        let (old, splice) = (&symbol.file.source, Splice::new(symbol.first_place().range, name));
        let new = old.with_text(splice.apply(old.text()));
        let kind_at = |source, range: Range<usize>| {
            let token = name_at(source, range.start).filter(|token| token.range == range)?;
            token.path.last().map(tree_sitter::Node::kind_id)
        };
        let is_token = match old.tree() {
            Some(_) => kind_at(&new, splice.landed()) == kind_at(old, splice.range.clone()),
            None => !name.is_empty() && name.chars().all(|it| old.punctuation().is_word(it)),
        };
        let siblings = Nearby { roots: self.files.roots(), of: &symbol.file.path, change: None };
        let is_parsed = |source| {
            let found = validate::examine(source, &siblings).map(|found| found.diagnostics);
            found.is_ok_and(|all| all.iter().all(|it| it.severity != tenon_sdk::Severity::Syntax))
        };
        // A parser may know that the other places need the definition.
        let all: Vec<_> = words(old, &symbol.name).map(|range| Splice::new(range, name)).collect();
        let everywhere = old.with_text(text::apply_all(&all, old.text()));
        is_token && (is_parsed(&new) || is_parsed(&everywhere) || !is_parsed(old))
    }

    fn plan(
        &self,
        (session, project): (&mut Session, &Project),
        (symbol, new_name): (&Symbol, &str),
        patience: &Patience<'_>,
    ) -> Result<PlannedRename, Fault> {
        let (files, old_name) = (self.files, symbol.name.as_str());
        let survey = symbol.survey(&[old_name, new_name], (session, project), self, patience)?;
        symbol.require_one(session, files, patience)?;
        let place = self.place_to_ask(session, symbol, &survey, patience)?;
        let names = [old_name, new_name];
        let (mut answer, mut places) =
            (self.ask_at(session, &place, new_name, patience)?, vec![place]);
        let mut aliases: Vec<Span> = Vec::new();
        let (renaming, classes) = loop {
            let renaming = self.examine(&answer, (project, &survey), names)?;
            let classes = renaming.classes(session, patience)?;
            let overrides = renaming.overrides(session, &classes.all, patience)?;
            let mut new_aliases = [renaming.aliases(session, patience)?, renaming.twins()].concat();
            new_aliases.retain(|place| !aliases.iter().any(|asked| asked.overlaps(place)));
            if overrides.is_empty() && new_aliases.is_empty() {
                break (renaming, classes);
            }
            for place in overrides {
                if !answer.touches(&place) {
                    answer.merge(self.ask_at(session, &place, new_name, patience)?, names);
                    places.push(place);
                }
            }
            for place in new_aliases {
                match self.ask_at(session, &place, new_name, patience) {
                    Ok(more) => answer.merge(more, names),
                    // It stays, and is listed.
                    Err(Fault::Declined(_)) => {}
                    Err(fault) => return Err(fault),
                }
                aliases.push(place);
            }
            patience.next_nap()?;
        };
        renaming.refuse_clash_of_items()?;
        renaming.refuse_private_name(session)?;
        let after = renaming.files_left();
        let own: Vec<_> = renaming.new_places().cloned().collect();
        let definitions = &renaming.definitions;
        let leftovers = Leftovers {
            files,
            project,
            name: old_name,
            listed: &[],
            doubts_strings: true,
            own: &own,
            definitions,
        };
        // A server cannot be shown a file that has not moved yet.
        let can_suppose = answer.moves.is_empty();
        if can_suppose {
            renaming.refuse_clash_of_members(session, &classes, patience)?;
            places
                .iter()
                .try_for_each(|it| renaming.refuse_clash_of_uses(session, it, patience))?;
            renaming.refuse_clash_in_files(session, patience)?;
        }
        let mut left = match can_suppose && after.iter().any(|file| file.is_in(project)) {
            true => session.supposing(files, &renaming.results(), |it| {
                leftovers.sort(&after, Some(it), patience)
            })?,
            false => leftovers.sort(&after, None, patience)?,
        };
        if definitions.iter().any(|it| it.qualified_name != old_name) {
            left.implements = session.implementations(files, &places[0], patience)?.outside;
        }
        left.unread.clone_from(&survey.unread);
        let texts = renaming.renamed.into_iter().map(|file| file.edit).collect();
        Ok(PlannedRename { texts, moves: answer.moves, left })
    }

    fn ask_at(
        &self,
        session: &mut Session,
        place: &Span,
        new_name: &str,
        patience: &Patience<'_>,
    ) -> Result<Answer, Fault> {
        let mut answer =
            Answer::to(session, self.files, |it| it.rename(place, new_name, patience))?;
        // A server may count on being told of the moves, and edit the texts only then.
        if answer.texts.is_empty() && !answer.moves.is_empty() && session.follows_moves() {
            answer.texts =
                Answer::to(session, self.files, |it| it.edits_for_moves(&answer.moves, patience))?
                    .texts;
        }
        // `examine` tells of that.
        let has_conflict = answer.texts.iter().any(|file| file.has_conflict);
        if answer.texts.is_empty() {
            return Err(Fault::Declined("it finds nothing to rename there".to_owned()));
        } else if answer.moves.is_empty() && !answer.touches(place) && !has_conflict {
            return Err(Fault::Unusable("it leaves the name that was asked about".to_owned()));
        }
        Ok(answer)
    }

    /// Refuses an answer that does more than rename, or renames a library's symbol.
    fn examine<'a>(
        &'a self,
        answer: &Answer,
        (project, survey): (&'a Project, &'a Survey),
        names @ [old_name, new_name]: [&'a str; 2],
    ) -> Result<Renaming<'a>, Fault> {
        let (files, (renamed, skipped, definitions)) = (self.files, Default::default());
        let mut all =
            Renaming { files, project, survey, old_name, new_name, renamed, skipped, definitions };
        for edit in &answer.texts {
            let path = &edit.path;
            if edit.has_conflict {
                return Err(Fault::Unusable(format!("its edits to {path} overlap")));
            }
            let before = match survey.file(path) {
                Some(file) => file.clone(),
                None => Mentioning { path: path.clone(), source: files.source(path, &edit.base) },
            };
            if let Some(line) = stray_change(edit, names, !answer.moves.is_empty(), |it| {
                before.source.punctuation().is_word(it)
            }) {
                return Err(Fault::Unusable(format!(
                    "it changes more than the name in {path}, line {line}"
                )));
            } else if *before.source.shared_text() != edit.base {
                return Err(Fault::Stale(path.to_string()));
            }
            let file = Renamed::new(before, edit.clone(), names);
            let definitions: Vec<_> =
                file.old_places.iter().filter_map(|it| Definition::at(files, it)).collect();
            if !survey.ignores(path) {
                all.definitions.extend(definitions);
                all.renamed.push(file);
            } else if definitions.is_empty() {
                // What is ignored is generated or installed, and is only named.
                all.skipped.push(file.before);
            } else {
                return Err(Refusal::ForeignSymbol {
                    name: old_name.to_owned(),
                    path: path.to_string(),
                }
                .into());
            }
        }
        Ok(all)
    }

    /// The symbol's definition. Asked at an import, some servers would only give it an alias.
    fn place_to_ask(
        &self,
        session: &Session,
        symbol: &Symbol,
        survey: &Survey,
        patience: &Patience<'_>,
    ) -> Result<Span, Fault> {
        let place = symbol.first_place();
        if symbol.is_defined_here() {
            return Ok(place);
        }
        let found = session
            .definitions(self.files, std::slice::from_ref(&place), patience)?
            .pop()
            .unwrap_or_default();
        let foreign =
            |path: String| Err(Refusal::ForeignSymbol { name: symbol.name.clone(), path }.into());
        match (&found.inside[..], found.outside.first()) {
            ([], Some(path)) => foreign(path.clone()),
            // Under another name, the target is an alias of it, which can be renamed alone.
            ([only], None) if only.words() == symbol.name => match survey.file(&only.path) {
                Some(_) => Ok(only.clone()),
                None => foreign(only.path.to_string()),
            },
            _ => Ok(place),
        }
    }
}
