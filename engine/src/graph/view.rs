//! Finds a name that another file defines, and that needs no import of its own.
//!
//! The project may define a name that a library has too. So such a name is sure only with the
//! evidence that its language asks for, and is otherwise unknown, which makes it a candidate.

use rustc_hash::FxHashSet;

use super::evaluate::Evaluator;
use super::facts::FileFacts;
use super::paths::{split, without_extension};
use super::value::{SpaceId, Usage, Value};

impl<'a> Evaluator<'a> {
    pub fn in_view(&mut self, file: u32, name: &'a str, usage: Usage) -> Option<Value> {
        let facts = self.facts(file);
        if let Some(package) = self.package_called(file, name) {
            return Some(package);
        }
        let sharing = self.project.sharing(file, name);
        let seen: Vec<_> =
            sharing.iter().copied().filter(|&it| self.sees(file, it, name)).collect();
        let found = self.in_files(seen.into_iter(), name, usage);
        found.or((facts.conventions.sees_project && !sharing.is_empty()).then_some(Value::Unknown))
    }

    pub fn in_namespace(
        &mut self,
        file: u32,
        namespace: &str,
        name: &'a str,
        usage: Usage,
    ) -> Option<Value> {
        let mut files = self.project.sharing(file, name).to_vec();
        files.retain(|&other| namespaces(self.facts(other)).any(|own| own == namespace));
        self.in_files(files.into_iter(), name, usage).or_else(|| {
            self.missed_names.push(name);
            Some(Value::External)
        })
    }

    fn package_called(&mut self, file: u32, name: &str) -> Option<Value> {
        let project = self.project;
        for &import in &self.facts(file).view.packages {
            if let package @ Value::Folder(folder) = self.value(file, import, Usage::Read) {
                let mut files = project.modules.contents(folder).iter();
                if files.any(|&it| namespaces(self.facts(it)).any(|own| own == name)) {
                    return Some(package);
                }
            }
        }
        None
    }

    /// Whether `name` in `file` can be taken for the one that `other` defines.
    fn sees(&mut self, file: u32, other: u32, name: &'a str) -> bool {
        let (own, theirs) = (self.project.facts(file), self.project.facts(other));
        let rules = &own.conventions;
        if rules.sees_folder && split(&own.path).0 == split(&theirs.path).0 {
            return namespaces(own).eq(namespaces(self.facts(other)));
        } else if !rules.sees_project {
            return false;
        }
        self.facts(other);
        let mut evidence = rules.evidence.iter().peekable();
        evidence.peek().is_none()
            || evidence.any(|kind| match kind {
                "namespace" => self.sees_namespace(own, theirs),
                "include" => self.includes(file, other, name),
                "file-name" => {
                    let defined = self.own(SpaceId { file: other, space: 0 }, name, Usage::Read);
                    matches!(defined, Some(Value::Type(_)))
                        && letters(without_extension(split(&theirs.path).1)).eq(letters(name))
                }
                _ => false,
            })
    }

    fn sees_namespace(&self, own: &FileFacts, theirs: &FileFacts) -> bool {
        let separator = &own.conventions.namespace_separator;
        let is_within = |inner: &str, outer: &str| {
            inner.strip_prefix(outer).is_some_and(|rest| {
                rest.is_empty() || !separator.is_empty() && rest.starts_with(separator)
            })
        };
        theirs.view.namespaces.is_empty()
            || namespaces(theirs).any(|namespace| {
                namespaces(own).any(|inner| is_within(inner, namespace))
                    || own.named(&own.view.usings).any(|used| used == namespace)
                    || self.project.global_usings.contains(namespace)
            })
    }

    /// Whether `file` includes `other`, or anything that declares `name`.
    fn includes(&mut self, file: u32, other: u32, name: &str) -> bool {
        let project = self.project;
        if !self.included.contains_key(&file) {
            let (mut reached, mut pending) = (FxHashSet::from_iter([file]), vec![file]);
            while let Some(next) = pending.pop() {
                pending.extend(project.includes(next).iter().filter(|&&it| reached.insert(it)));
            }
            self.consulted.extend(&reached);
            self.included.insert(file, reached);
        }
        let reached = &self.included[&file];
        reached.contains(&other)
            || project.declaring(file, name).iter().any(|it| reached.contains(it))
    }
}

fn namespaces(facts: &FileFacts) -> impl Iterator<Item = &str> {
    facts.named(&facts.view.namespaces)
}

/// What `flat_map` and `FlatMap` have in common.
pub(super) fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
}
