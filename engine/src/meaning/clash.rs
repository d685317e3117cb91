//! Refuses a rename after which two things would share a name. Few servers look for that.
//!
//! | Renaming `total` to `sum` | Shows as |
//! |---|---|
//! | The same scope defines `sum` | Two items of one name and parent |
//! | Its class inherits a `sum` | A probe of `Cart.sum` finds a definition |
//! | A subclass defines `sum` | A probe of that class's `total` finds this one |
//! | A call of the built-in `sum` would reach it | A reference that it did not have |
//! | A local `sum` would hide it | A reference that it has lost |
//! | A file would both import and define `sum` | A definition that moves, or an error at the name |

use tenon_sdk::Item;

use super::client::{Errors, Session, Span};
use super::fault::{Fault, Patience};
use super::mentions::{Mentioning, words, words_in};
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
        patience: &Patience<'_>,
    ) -> Result<(), Fault> {
        let own = self.own_members(session);
        if own.is_empty() {
            return Ok(());
        }
        let namesakes = self.members_called(self.new_name);
        let own = own.into_iter().map(|it| (it, self.new_name));
        let probes: Vec<_> =
            namesakes.iter().map(|(_, it)| (it, self.old_name)).chain(own).collect();
        let mut answers = self.probe(session, &probes, Vec::new(), patience)?;
        for inherited in answers.split_off(namesakes.len()) {
            if let Some(member) = inherited.inside.first() {
                return Err(self.clash("its class has one already, from", member).into());
            } else if let Some(file) = inherited.outside.first() {
                let cause = format!("its class has one already, from {file}");
                return Err(Refusal::Clash { name: self.new_name.to_owned(), cause }.into());
            }
        }
        for ((span, _), inherited) in namesakes.iter().zip(answers) {
            if inherited.inside.iter().any(|it| self.old_places().any(|own| own.overlaps(it))) {
                return Err(self.clash("it would be overridden in", span).into());
            }
        }
        Ok(())
    }

    /// Compares the references to `place` before and after.
    pub fn refuse_clash_of_uses(
        &self,
        session: &mut Session,
        place: &Span,
        patience: &Patience<'_>,
    ) -> Result<(), Fault> {
        let (namesakes, landed) = (self.code_with(self.new_name), self.carried(place));
        let Some(new_place) =
            self.new_places().find(|it| !namesakes.is_empty() && it.overlaps(&landed))
        else {
            return Ok(());
        };
        let before = session.references(self.files, place, patience)?.inside;
        let after = session
            .supposing(self.files, &self.results(), |it| {
                it.references(self.files, new_place, patience)
            })?
            .inside;
        let is_use = |span: &Span| before.iter().any(|it| it.overlaps(span));
        let will_be_use = |span: &Span| {
            let span = self.carried(span);
            after.iter().any(|it| it.overlaps(&span))
        };
        if let Some(captured) = namesakes.iter().find(|it| !is_use(it) && will_be_use(it)) {
            return Err(self.clash("it means something else in", captured).into());
        }
        let at_risk = self.renamed.iter().filter(|file| file.before.has(self.new_name));
        match at_risk.flat_map(|file| &file.old_places).find(|it| is_use(it) && !will_be_use(it)) {
            Some(hidden) => Err(self.clash("another of that name would hide it in", hidden).into()),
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
                it.words() == self.new_name && self.new_places().any(|own| own.overlaps(it))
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
