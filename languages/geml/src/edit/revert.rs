//! Returns one block to what it was in an earlier revision.

use super::{EditError, Plan, Position, add, as_lines, delete, with_id};
use crate::document::{Block, Document};

/// The source of the block `id`, in a form that compares equal whatever its line endings.
pub fn block_text(document: &Document<'_>, id: &str) -> Option<String> {
    let source = &document.text()[document.block(id)?.span.clone()];
    Some(source.lines().collect::<Vec<_>>().join("\n"))
}

/// Makes the block `id` of `present` what it is in `past`: changed, brought back or removed.
pub fn revert(present: &Document<'_>, past: &Document<'_>, id: &str) -> Result<Plan, EditError> {
    match (present.block(id), past.block(id)) {
        (Some(now), Some(then)) => {
            let source = &past.text()[then.span.clone()];
            Ok(Plan::of(now.span.clone(), as_lines(present.text(), &now.span, source)))
        }
        (Some(now), None) => {
            refuse_rename(present, now, past)?;
            delete(present, &[id])
        }
        (None, Some(then)) => {
            refuse_rename(past, then, present)?;
            add(
                present,
                &past.text()[then.span.clone()],
                place_among_survivors(present, past, then),
            )
        }
        (None, None) => Err(EditError::UnknownId(id.to_owned())),
    }
}

/// After a rename, one side's block is the other's under another id, and a revert would double
/// or lose it.
fn refuse_rename(
    holder: &Document<'_>,
    block: &Block,
    other: &Document<'_>,
) -> Result<(), EditError> {
    let anonymous = |document: &Document<'_>, block: &Block| {
        with_id(document.text(), block.span.clone(), block, "")
            .replace("\r\n", "\n")
            .trim_end()
            .to_owned()
    };
    let source = anonymous(holder, block);
    let mut newcomers =
        other.blocks().iter().filter(|candidate| holder.block(&candidate.id).is_none());
    match newcomers.find(|candidate| anonymous(other, candidate) == source) {
        Some(twin) => Err(EditError::LooksRenamed { id: block.id.clone(), other: twin.id.clone() }),
        None => Ok(()),
    }
}

fn place_among_survivors<'a>(
    present: &Document<'_>,
    past: &'a Document<'_>,
    block: &Block,
) -> Position<'a> {
    let (earlier, later) = past
        .blocks()
        .split_at(past.blocks().partition_point(|other| other.span.start < block.span.start));
    let survives = |other: &&Block| present.block(&other.id).is_some();
    let after = earlier.iter().rev().find(survives).map(|other| Position::After(&other.id));
    let before = || later.iter().find(survives).map(|other| Position::Before(&other.id));
    after.or_else(before).unwrap_or(Position::Append)
}
