//! Refuses a rename after which two things would share a name. Few servers look for that.
//!
//! | Renaming `total` to `sum` | Shows as |
//! |---|---|
//! | The same scope defines `sum` | Two items of one name and parent |
//! | A class has it, and a `sum` too | Probes of `Cart.total` and `Cart.sum` both find a definition |
//! | A call of the built-in `sum` would reach it | A reference that it did not have |
//! | A local `sum` would hide it | A reference that it has lost |
//! | A file would both import and define `sum` | A definition that moves, or an error at the name |

use regex::Regex;
use tenon_sdk::Item;

use super::client::{Errors, Session, Span};
use super::fault::{Fault, Patience};
use super::mentions::{Mentioning, words, words_in};
use super::overrides::Classes;
use super::renamed::Renaming;
use super::symbol::item_named_at;
use crate::refusal::Refusal;
use crate::report::{Place, Problem};
use crate::text::is_word;

impl Renaming<'_> {
    fn clash(&self, what: &str, at: &Span) -> Refusal {
        let place = Place::new(&self.files.source(&at.path, &at.text), at.range.clone());
        Refusal::Clash {
            name: self.new_name.to_owned(),
            cause: format!("{what} {}, {place}", at.path),
        }
    }

    pub fn refuse_clash_of_items(&self) -> Result<(), Refusal> {
        let scope = |item: &Item| {
            (item.parent, item.name_parts.split_last().map(|(_, owners)| owners.to_vec()))
        };
        for file in &self.renamed {
            let source = &file.before.source;
            for range in words(source, self.new_name) {
                let Some(other) = item_named_at(source, range.start) else { continue };
                let mut own =
                    file.old_places.iter().filter_map(|it| item_named_at(source, it.range.start));
                if own.any(|item| scope(item) == scope(other)) {
                    return Err(self.clash("it is defined in", &file.before.span(range)));
                }
            }
        }
        Ok(())
    }

    pub fn refuse_clash_of_members(
        &self,
        session: &mut Session,
        classes: &Classes,
        patience: &Patience<'_>,
    ) -> Result<(), Fault> {
        let found = self.probe(
            session,
            &classes.all,
            [self.old_name, self.new_name],
            Vec::new(),
            patience,
        )?;
        for (class, [old, taken]) in classes.all.iter().zip(found) {
            // An heir's own override hides the symbol from the probe.
            if !self.was_own(&old) && (old.inside.is_empty() || !classes.heirs.contains(class)) {
                continue;
            }
            let what = format!("{} has one already, from", class.1);
            if let Some(member) = taken.inside.first() {
                return Err(self.clash(&what, member).into());
            } else if let Some(file) = taken.outside.first() {
                return Err(Refusal::Clash {
                    name: self.new_name.to_owned(),
                    cause: format!("{what} {file}"),
                }
                .into());
            }
        }
        Ok(())
    }

    /// Refuses a name that is private to a class, for a symbol that is used beyond one.
    pub fn refuse_private_name(&self, session: &Session) -> Result<(), Refusal> {
        let private =
            session.server.class_private.as_ref().and_then(|names| Regex::new(names).ok());
        if !private.is_some_and(|it| it.is_match(self.new_name)) {
            return Ok(());
        }
        let home = self.old_places().find_map(|it| self.class_around(it));
        match self.old_places().find(|it| self.class_around(it) != home) {
            Some(beyond) => {
                Err(self.clash("it is private to a class, and would not be reached from", beyond))
            }
            None => Ok(()),
        }
    }

    /// Compares the references to `place` before and after.
    pub fn refuse_clash_of_uses(
        &self,
        session: &mut Session,
        place: &Span,
        patience: &Patience<'_>,
    ) -> Result<(), Fault> {
        let landed = self.carried(place);
        let Some(new_place) = self.new_places().find(|it| it.overlaps(&landed)) else {
            return Ok(());
        };
        let look = |session: &mut Session, place: &Span| {
            if session.server.indexes_late {
                let paths: Vec<_> =
                    self.renamed.iter().map(|file| file.edit.path.clone()).collect();
                session.find_errors(self.files, &paths, patience)?;
            }
            let definitions =
                session.definitions(self.files, std::slice::from_ref(place), patience)?;
            let is_defined =
                definitions.iter().any(|it| it.inside.iter().any(|it| it.path != place.path));
            Ok((session.references(self.files, place, patience)?.inside, is_defined))
        };
        let (before, was_defined) = look(session, place)?;
        let (after, is_defined) =
            session.supposing(self.files, &self.results(), |it| look(it, new_place))?;
        if was_defined && !is_defined {
            let cause = format!(
                "`{}` names a file, which the server would not move. Use `move_file`",
                self.old_name
            );
            return Err(Refusal::Arguments(cause).into());
        }
        let is_use = |span: &Span| before.iter().any(|it| it.overlaps(span));
        let will_be_use = |span: &Span| {
            let span = self.carried(span);
            after.iter().any(|it| it.overlaps(&span))
        };
        if let Some(captured) =
            self.code_with(self.new_name).iter().find(|it| !is_use(it) && will_be_use(it))
        {
            return Err(self.clash("it means something else in", captured).into());
        }
        match self.old_places().find(|it| is_use(it) && !will_be_use(it)) {
            Some(hidden) => {
                Err(self.clash("it would no longer mean this symbol in", hidden).into())
            }
            None => Ok(()),
        }
    }

    /// Looks at the edited files whose code has the new name already.
    pub fn refuse_clash_in_files(
        &self,
        session: &mut Session,
        patience: &Patience<'_>,
    ) -> Result<(), Fault> {
        let mut namesakes = self.code_with(self.new_name);
        namesakes.retain(|span| self.renamed.iter().any(|file| file.edit.path == span.path));
        if namesakes.is_empty() {
            return Ok(());
        }
        let mut paths: Vec<_> = namesakes.iter().map(|span| span.path.clone()).collect();
        paths.dedup();
        let mut look = |texts: &[_], places: &[Span]| {
            session.supposing(self.files, texts, |it| {
                it.find_errors(self.files, &paths, patience)?;
                Ok((it.definitions(self.files, places, patience)?, std::mem::take(&mut it.errors)))
            })
        };
        let carried: Vec<_> = namesakes.iter().map(|it| self.carried(it)).collect();
        let (before, after) = (look(&[], &namesakes)?, look(&self.results(), &carried)?);
        for ((span, was), is) in namesakes.iter().zip(&before.0).zip(&after.0) {
            let was_own = was.inside.iter().any(|it| self.old_places().any(|own| own.overlaps(it)));
            let is_own = |it: &Span| {
                it.spells(self.new_name) && self.new_places().any(|own| own.overlaps(it))
            };
            if !was_own && is.inside.iter().any(is_own) {
                return Err(self.clash("it means something else in", span).into());
            }
        }
        for file in self.renamed.iter().filter(|file| paths.contains(&file.edit.path)) {
            let at_names = |side: &Mentioning, errors: &Errors| -> Vec<Problem> {
                let is_at_name = |it: &&Problem| {
                    let line = side.source.text().lines().nth(it.line - 1).unwrap_or_default();
                    let rest =
                        line.char_indices().nth(it.column - 1).map_or("", |(at, _)| &line[at..]);
                    [self.old_name, self.new_name].iter().any(|name| {
                        words_in(rest, name, is_word).next().is_some_and(|at| at.start == 0)
                    })
                };
                errors.get(&side.path).into_iter().flatten().filter(is_at_name).cloned().collect()
            };
            let (old, new) = (at_names(&file.before, &before.1), at_names(&file.after, &after.1));
            let is_new = |it: &&Problem| old.iter().all(|other| other.line != it.line);
            if let Some(problem) = new.iter().find(is_new) {
                let cause = format!("{} would have an error at {problem}", file.edit.path);
                return Err(Refusal::Clash { name: self.new_name.to_owned(), cause }.into());
            }
        }
        Ok(())
    }
}
