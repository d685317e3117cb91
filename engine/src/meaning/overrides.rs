//! Finds the members that a renamed one overrides, or is overridden by. Some servers do not.
//!
//! Each class that may have the member is probed under both names. Once `total` is renamed to `sum`
//! in `Base` alone, `Leaf().sum` leads there, and `Leaf().total` to the override:
//!
//! ```text
//! class Base:        def total(self): …
//! class Leaf(Base):  def total(self): …
//! ```

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use tenon_sdk::{Definitions, Item};

use super::client::{Session, Span, Spans};
use super::fault::{Fault, Patience};
use super::mentions::has_word;
use super::renamed::Renaming;
use crate::parallel::in_parallel;
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::structure::{Source, enclosing, qualified_name};

const MOST_CLASSES: usize = 500;

/// A class's file, and its qualified name there.
pub(super) type Class = (RootedPath, String);

/// The classes that are probed.
#[derive(Default)]
pub(super) struct Classes {
    pub all: Vec<Class>,
    /// Those that have the symbol as a member, or seem to inherit it.
    pub heirs: BTreeSet<Class>,
}

fn is_class(source: &Source, item: &Item) -> bool {
    let containers =
        source.language().map(|language| &language.description().definitions.containers);
    item.kinds.iter().any(|kind| containers.is_some_and(|all| all.contains(kind)))
}

/// Where a language spells its classes by their kind, a text without those words needs no parse.
fn may_have_class(source: &Source) -> bool {
    source.language().is_some_and(|language| {
        let Definitions { containers, keywords, .. } = &language.description().definitions;
        !containers.iter().any(|kind| keywords.contains(kind))
            || containers.iter().any(|kind| has_word(source.text(), kind))
    })
}

impl Renaming<'_> {
    pub fn class_around(&self, span: &Span) -> Option<Class> {
        let source = self.files.source(&span.path, &span.text);
        let items = source.items().ok()?;
        let mut outward =
            std::iter::successors(enclosing(items, span.range.start), |it| items.get(it.parent?));
        let class =
            outward.find(|it| is_class(&source, it) && it.body.contains(&span.range.start))?;
        Some((span.path.clone(), qualified_name(items, class)))
    }

    /// The classes that have the renamed symbol as a member, with all that may inherit it.
    pub fn classes(
        &self,
        session: &mut Session,
        patience: &Patience<'_>,
    ) -> Result<Classes, Fault> {
        if session.server.member_probes.is_empty() {
            return Ok(Classes::default());
        }
        let around: BTreeSet<_> =
            self.old_places().filter_map(|it| self.class_around(it)).collect();
        let around: Vec<_> = around.into_iter().take(MOST_CLASSES).collect();
        let found = self.probe(session, &around, [self.old_name], Vec::new(), patience)?;
        let has_it = around.into_iter().zip(found).filter(|(_, [old])| self.was_own(old));
        let mut classes: BTreeSet<_> = has_it.map(|(class, _)| class).collect();
        if classes.is_empty() {
            return Ok(Classes::default());
        }
        // An heir matters only if some code has the new name, or keeps the old one.
        let mut namesakes = [self.code_with(self.old_name), self.code_with(self.new_name)].concat();
        namesakes.retain(|span| !self.old_places().any(|own| own.overlaps(span)));
        let others: BTreeSet<_> = namesakes.iter().filter_map(|it| self.class_around(it)).collect();
        if !others.is_empty() {
            self.add_heirs(session, &mut classes);
        }
        Ok(Classes {
            all: classes.union(&others).take(MOST_CLASSES).cloned().collect(),
            heirs: classes,
        })
    }

    /// An heir is taken to be a class whose head has the name of one of `classes`.
    fn add_heirs(&self, session: &Session, classes: &mut BTreeSet<Class>) {
        let own_name = |(_, name): &Class| name.rsplit('.').next().unwrap_or(name).to_owned();
        let texts: Vec<_> = session
            .code()
            .into_iter()
            .filter_map(|it| Some((session.peek(self.files, &it)?, it)))
            .collect();
        let (mut pending, mut seen): (Vec<_>, _) =
            (classes.iter().map(own_name).collect(), HashSet::new());
        while let Some(name) = pending.pop().filter(|_| classes.len() < MOST_CLASSES) {
            let has_name = |text: &str| has_word(text, &name);
            let is_new = seen.insert(name.clone());
            let naming: Vec<_> =
                texts.iter().filter(|(text, _)| is_new && has_name(text)).collect();
            let files = self.files;
            let heirs = in_parallel(&naming, |(text, path)| {
                let source = files.source(path, text);
                let items =
                    if may_have_class(&source) { source.items().unwrap_or_default() } else { &[] };
                let is_heir =
                    |it: &&Item| is_class(&source, it) && has_name(&text[it.head.clone()]);
                let named =
                    |heir: &Item| (heir.name.clone(), (path.clone(), qualified_name(items, heir)));
                items.iter().filter(is_heir).map(named).collect::<Vec<_>>()
            });
            for (name, heir) in heirs.into_iter().flatten() {
                pending.push(name);
                classes.insert(heir);
            }
        }
    }

    pub fn was_own(&self, found: &Spans) -> bool {
        found.inside.iter().any(|it| self.old_places().any(|own| own.overlaps(it)))
    }

    /// Where the overrides that the rename has not reached are defined.
    pub fn overrides(
        &self,
        session: &mut Session,
        classes: &[Class],
        patience: &Patience<'_>,
    ) -> Result<Vec<Span>, Fault> {
        let (mut left, mut overrides) = (self.code_with(self.old_name), Vec::new());
        left.retain(|span| !self.old_places().any(|own| own.overlaps(span)));
        for [old, new] in
            self.probe(session, classes, [self.old_name, self.new_name], self.results(), patience)?
        {
            if !new.inside.iter().any(|it| self.new_places().any(|own| own.overlaps(it))) {
                continue;
            }
            let ignored = old.inside.iter().find(|it| self.survey.ignores(&it.path));
            if let Some(path) =
                old.outside.first().cloned().or(ignored.map(|it| it.path.to_string()))
            {
                return Err(Refusal::ForeignSymbol { name: self.old_name.to_owned(), path }.into());
            }
            overrides.extend(left.extract_if(.., |it| {
                old.inside.iter().any(|found| self.carried(it).overlaps(found))
            }));
        }
        Ok(overrides)
    }

    /// What each class has under each of `names`, where files have these `texts`.
    pub fn probe<const N: usize>(
        &self,
        session: &mut Session,
        classes: &[Class],
        names: [&str; N],
        mut texts: Vec<(RootedPath, Arc<String>)>,
        patience: &Patience<'_>,
    ) -> Result<Vec<[Spans; N]>, Fault> {
        if classes.is_empty() {
            return Ok(Vec::new());
        }
        let templates = session.server.member_probes.clone();
        let mut probes = Vec::new();
        for of_file in classes.chunk_by(|a, b| a.0 == b.0) {
            let path = &of_file[0].0;
            let shown =
                texts.iter().position(|(other, _)| other == path).map(|at| texts.remove(at).1);
            let mut text = String::clone(
                &shown.or_else(|| session.peek(self.files, path)).unwrap_or_default(),
            );
            let mut ranges = Vec::new();
            for ((_, class), name) in
                of_file.iter().flat_map(|class| names.map(|name| (class, name)))
            {
                for (lead, rest) in
                    templates.iter().map(|it| it.split_once("$NAME").unwrap_or_default())
                {
                    text += &format!("\n{}", lead.replace("$OWNER", class));
                    ranges.push(text.len()..text.len() + name.len());
                    text += &format!("{name}{rest}\n");
                }
            }
            let text = Arc::new(text);
            probes.extend(ranges.into_iter().map(|range| Span {
                path: path.clone(),
                text: Arc::clone(&text),
                range,
            }));
            texts.push((path.clone(), text));
        }
        let answers = session
            .supposing(self.files, &texts, |it| it.definitions(self.files, &probes, patience))?;
        let mut answers = answers.into_iter();
        let mut merged = |name: &str| {
            let mut all = Spans::default();
            for Spans { inside, outside } in answers.by_ref().take(templates.len()) {
                let is_member =
                    |it: &Span| it.spells(name) && !probes.iter().any(|probe| probe.overlaps(it));
                all.inside.extend(inside.into_iter().filter(is_member));
                all.outside.extend(outside);
            }
            all
        };
        Ok(classes.iter().map(|_| names.map(&mut merged)).collect())
    }
}
