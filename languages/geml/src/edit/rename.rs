//! Renames an id, with its true references and nothing else.

use super::{EditError, Plan, find};
use crate::document::{Document, is_valid_id};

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
    let mut plan = rename_references(document, old, new, |path| path.is_none_or(&is_this));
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
    let references = document
        .references()
        .iter()
        .filter(|reference| reference.id == old && is_target(reference.document.as_deref()));
    let mut splices: Vec<_> =
        references.map(|reference| (reference.range.clone(), new.to_owned())).collect();
    splices.sort_by_key(|(place, _)| place.start);
    Plan { splices, ..Plan::default() }
}
