//! What a change does to one file, as far as its callers care.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::graph::facts::{FileFacts, Symbol};

/// A file's facts before and after a change. The two have other paths where it moved.
pub struct ChangedFile {
    /// `None` for a new file.
    pub before: Option<Arc<FileFacts>>,
    /// `None` for a deleted file.
    pub after: Option<Arc<FileFacts>>,
}

impl ChangedFile {
    /// The indexes of the old symbols whose callers the change may break.
    pub(super) fn suspects(&self) -> Vec<u32> {
        let Some(before) = &self.before else { return Vec::new() };
        let after = self.after.iter().filter(|after| after.path == before.path);
        let after: Vec<_> = after.flat_map(|after| &after.symbols).collect();
        let mut unmatched: BTreeMap<&str, Vec<&Symbol>> = BTreeMap::new();
        after.iter().for_each(|&new| unmatched.entry(&new.name).or_default().push(new));
        let rules = &before.conventions;
        let mut suspects = Vec::new();
        for (index, old) in (0..).zip(&before.symbols).filter(|(_, old)| old.kind != "module") {
            let is_alike = |new: &&Symbol| match rules.has_parameters {
                true => new.head == old.head,
                false => new.signature == old.signature,
            };
            let alike = unmatched.entry(&old.name).or_default();
            match alike.iter().position(is_alike) {
                Some(at) => drop(alike.swap_remove(at)),
                None => suspects.push(index),
            }
        }
        // A type that gains a constructor may need arguments now.
        for new in unmatched.into_values().flatten() {
            let Some((owner, name)) = new.name.rsplit_once('.') else { continue };
            let is_constructor =
                rules.constructor_words.has(name) || owner.rsplit('.').next() == Some(name);
            if is_constructor && before.symbols.iter().all(|it| it.name != new.name) {
                suspects.extend(
                    before.symbols.iter().position(|it| it.name == owner).map(|it| it as u32),
                );
            }
        }
        suspects
    }

    /// Whether a call that led through this file may now lead elsewhere: it moved, or lost a
    /// top-level name, an import or an export.
    pub fn may_cut_routes(&self) -> bool {
        let Some(before) = &self.before else { return false };
        let Some(after) = self.after.as_ref().filter(|it| it.path == before.path) else {
            return true;
        };
        let hidden = |facts: &'_ FileFacts, name: &str| {
            facts.named(&facts.view.private).any(|it| it == name)
        };
        before.interface != after.interface
            && (!routes(before).is_subset(&routes(after))
                || routes(before).iter().any(|name| hidden(after, name) && !hidden(before, name)))
    }

    /// Whether the change gave the file a symbol of this name.
    pub(super) fn gained(&self, name: &str) -> bool {
        let has = |facts: &Option<Arc<FileFacts>>| {
            facts.iter().flat_map(|it| &it.symbols).any(|symbol| symbol.name == name)
        };
        has(&self.after) && !has(&self.before)
    }

    /// The short names of the symbols that are gone, or whose new head may break a call.
    pub fn suspect_names(&self) -> Vec<&str> {
        let Some(before) = &self.before else { return Vec::new() };
        let rules = &before.conventions;
        let keeps_calls = |old: &&Symbol| {
            let after = self.after.iter().filter(|after| after.path == before.path);
            after.flat_map(|after| &after.symbols).any(|new| {
                (new.name == old.name && new.is_function() && rules.has_parameters)
                    && new.head.takes_all_of(&old.head, rules)
            })
        };
        let suspects = self.suspects().into_iter().map(|index| &before.symbols[index as usize]);
        suspects.filter(|old| !keeps_calls(old)).map(Symbol::short_name).collect()
    }
}

/// The names by which a file leads to others, or others to it.
fn routes(facts: &FileFacts) -> BTreeSet<&str> {
    let view = &facts.view;
    let top = facts.members.iter().take_while(|member| member.space == 0);
    let lists = [&facts.imports, &view.namespaces, &view.usings, &view.global_usings];
    let listed = lists.into_iter().flat_map(|names| facts.named(names));
    top.map(|member| facts.names.get(member.name)).chain(listed).collect()
}
