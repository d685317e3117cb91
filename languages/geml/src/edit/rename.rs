//! Renames an id, with its true references and nothing else.

use std::collections::HashMap;

use super::{EditError, Plan, find};
use crate::document::{Document, is_valid_id, normalized};

/// Renames `old` where `document` declares it, and where it refers to it. `is_this` says whether a
/// path in a link leads back to the document.
pub fn rename(
    document: &Document<'_>,
    old: &str,
    new: &str,
    is_this: impl Fn(&str) -> bool,
) -> Result<Plan, EditError> {
    let block = find(document, old)?;
    if block.declarations.is_empty() {
        return Err(EditError::AutomaticId(old.to_owned()));
    } else if !is_valid_id(new) {
        return Err(EditError::InvalidId(new.to_owned()));
    } else if document.block(new).is_some() {
        return Err(EditError::IdTaken(new.to_owned()));
    }
    let renaming = Renaming::new(document, old, new);
    let mut plan = renaming.references(document, |path| path.is_none_or(&is_this));
    plan.splices.extend(block.declarations.iter().map(|place| (place.clone(), new.to_owned())));
    plan.splices.sort_by_key(|(place, _)| place.start);
    Ok(plan)
}

/// Renames the references to `old` whose path `is_target` accepts. `None` is the document itself.
pub fn rename_references(
    document: &Document<'_>,
    old: &str,
    new: &str,
    is_target: impl Fn(Option<&str>) -> bool,
) -> Plan {
    Renaming::of_id(old, new).references(document, is_target)
}

/// The addresses that change with an id: its own, and those of the prose beside its block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renaming(HashMap<String, String>);

impl Renaming {
    /// What changes when `old`, which `document` declares, becomes `new`.
    pub fn new(document: &Document<'_>, old: &str, new: &str) -> Self {
        let mut renaming = Self::of_id(old, new);
        for (address, prose) in document.prose() {
            let renamed = prose.address_with(old, new);
            // A block whose id is spelled like an address hides that prose.
            if normalized(&renamed) != **address && document.block(address).is_none() {
                renaming.0.insert(address.clone(), renamed);
            }
        }
        renaming
    }

    fn of_id(old: &str, new: &str) -> Self {
        Self(HashMap::from([(normalized(old).into_owned(), new.to_owned())]))
    }

    /// Renames the references in `document` whose path `is_target` accepts. `None` is the
    /// document itself.
    pub fn references(
        &self,
        document: &Document<'_>,
        is_target: impl Fn(Option<&str>) -> bool,
    ) -> Plan {
        let splices = document.references().iter().filter_map(|reference| {
            let new = self.0.get(&*normalized(&reference.id))?;
            is_target(reference.document.as_deref()).then(|| (reference.range.clone(), new.clone()))
        });
        Plan { splices: splices.collect(), ..Plan::default() }
    }
}
