//! Finds the members that a renamed one overrides, or is overridden by. Some servers do not.
//!
//! ```text
//! class Base:        def total(self): …      Renamed to `sum` in Base alone, `Leaf().sum` leads
//! class Leaf(Base):  def total(self): …      there. Renamed in Leaf alone, `Leaf().total` does.
//! ```

use std::sync::Arc;

use super::client::{Session, Span, Spans};
use super::fault::{Fault, Patience};
use super::renamed::Renaming;
use super::symbol::Definition;
use crate::read::RootedPath;
use crate::refusal::Refusal;

/// The overrides that a rename has not reached.
#[derive(Default)]
pub(super) struct Overrides {
    /// The names of those that are items, as they are before the rename.
    pub items: Vec<Span>,
    /// Any others, as they are after it.
    pub others: Vec<Span>,
}

impl Renaming<'_> {
    pub fn overrides(
        &self,
        session: &mut Session,
        patience: &Patience<'_>,
    ) -> Result<Overrides, Fault> {
        let (mut found, own) = (Overrides::default(), self.own_members(session));
        if own.is_empty() {
            return Ok(found);
        }
        let mut namesakes = self.members_called(self.old_name);
        namesakes.retain(|(span, _)| !self.old_places().any(|own| own.overlaps(span)));
        let own = own.into_iter().map(|it| (it, self.old_name));
        let probes: Vec<_> =
            namesakes.iter().map(|(_, it)| (it, self.new_name)).chain(own).collect();
        let mut answers = self.probe(session, &probes, self.results(), patience)?;
        for above in answers.split_off(namesakes.len()) {
            let ignored = above.inside.iter().find(|it| self.survey.file(&it.path).is_none());
            if let Some(path) =
                above.outside.into_iter().next().or(ignored.map(|it| it.path.to_string()))
            {
                return Err(Refusal::ForeignSymbol { name: self.old_name.to_owned(), path }.into());
            }
            for span in above.inside {
                match namesakes.iter().find(|(it, _)| self.carried(it).overlaps(&span)) {
                    Some((item, _)) => found.items.push(item.clone()),
                    None => found.others.push(span),
                }
            }
        }
        for ((span, _), below) in namesakes.iter().zip(answers) {
            if below.inside.iter().any(|it| self.new_places().any(|own| own.overlaps(it))) {
                found.items.push(span.clone());
            }
        }
        Ok(found)
    }

    /// The renamed items that can inherit or be inherited.
    pub fn own_members(&self, session: &Session) -> Vec<&Definition> {
        let can_probe = !session.server.member_probes.is_empty();
        self.definitions.iter().filter(|it| can_probe && it.owner.is_some()).collect()
    }

    /// The members of classes that are called `name` before the rename.
    pub fn members_called(&self, name: &str) -> Vec<(Span, Definition)> {
        let defined = |span: Span| Definition::at(self.files, &span).map(|it| (span, it));
        self.code_with(name)
            .into_iter()
            .filter_map(defined)
            .filter(|(_, it)| it.owner.is_some())
            .collect()
    }

    /// For each member and name, what its class has under that name, where files have these `texts`.
    pub fn probe(
        &self,
        session: &mut Session,
        questions: &[(&Definition, &str)],
        mut texts: Vec<(RootedPath, Arc<String>)>,
        patience: &Patience<'_>,
    ) -> Result<Vec<Spans>, Fault> {
        let templates = session.server.member_probes.clone();
        let mut probes = Vec::new();
        for (Definition { path, qualified_name, .. }, name) in questions {
            let owner = qualified_name.rsplit_once('.').unwrap_or_default().0;
            for (lead, rest) in
                templates.iter().map(|it| it.split_once("$NAME").unwrap_or_default())
            {
                let shown =
                    texts.iter().position(|(other, _)| other == path).map(|at| texts.remove(at).1);
                let text = shown.or_else(|| session.peek(self.files, path)).unwrap_or_default();
                let lead = format!("{text}\n{}", lead.replace("$OWNER", owner));
                let text = Arc::new(format!("{lead}{name}{rest}\n"));
                texts.push((path.clone(), Arc::clone(&text)));
                probes.push(Span {
                    path: path.clone(),
                    text,
                    range: lead.len()..lead.len() + name.len(),
                });
            }
        }
        let answers = session
            .supposing(self.files, &texts, |it| it.definitions(self.files, &probes, patience))?;
        let mut answers = answers.into_iter();
        let merged = |(_, name): &(&Definition, &str)| {
            let mut all = Spans::default();
            for Spans { inside, outside } in answers.by_ref().take(templates.len()) {
                let is_member = |it: &Span| {
                    it.words() == *name && !probes.iter().any(|probe| probe.overlaps(it))
                };
                all.inside.extend(inside.into_iter().filter(is_member));
                all.outside.extend(outside);
            }
            all
        };
        Ok(questions.iter().map(merged).collect())
    }
}
