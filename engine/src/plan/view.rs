//! Places an edit in a file's view, and has the pack store the result.

use std::borrow::Cow;
use std::sync::Arc;

use tenon_sdk::Item;

use super::readings::{LocatedEdit, Pick, Reading};
use crate::locate::{Site, label, locate};
use crate::refusal::Refusal;
use crate::report::Note;
use crate::request::{Edit, OnAmbiguous, Operation, Part};
use crate::structure::Source;
use crate::text::{self, Splice};
use crate::validate::Judge;

const IN_HEAD: &str = "the anchor reaches into the line that heads a cell, which is no text of the \
                       file. Quote the cell's own text, or send its `item`";

/// The edit's reading, which is yet to be judged, and its summary. A target that the view lacks is
/// sought in the stored text. `None` for an edit of the whole file, or a language with no view.
pub(super) fn place(
    stored: &Source,
    edit: &Edit,
    on_ambiguous: OnAmbiguous,
    (judge, pick): (&Judge<'_>, Pick),
) -> Result<Option<(Reading, String)>, Refusal> {
    let Some(plain) = stored.as_stored().filter(|_| !edit.operation.is_whole_file()) else {
        return Ok(None);
    };
    let pick = if pick == Pick::First { pick } else { Pick::ValidOrFirst };
    let done = |splices: Vec<Splice>, notes, located: &LocatedEdit<'_>| {
        let result = Arc::new(stored.with_text(text::apply_all(&splices, stored.text())));
        Ok(Some((Reading { result, splices, notes }, located.summary())))
    };
    let mut miss = None;
    if let Some(view) = stored.view() {
        let edit = with_head(stored, view, edit, on_ambiguous);
        match LocatedEdit::new(view, &edit, on_ambiguous) {
            Ok(located) => {
                let is_wrapped = |cell: &Item| {
                    located.sites().iter().any(|site| text::overlaps(&site.range(), &cell.head))
                };
                if edit.operation == Operation::Wrap && view.cells().iter().any(is_wrapped) {
                    return Err(Refusal::Arguments(IN_HEAD.to_owned()));
                }
                let Reading { result, splices, mut notes } =
                    located.pick(&judge.of_view(), pick)?;
                if !edit.content().is_empty() || edit.target.anchor().is_some() {
                    notes.extend(dropped(view, &result, &splices));
                }
                return done(vec![stored_as(stored, view, &splices)?], notes, &located);
            }
            Err(Refusal::NoMatch { .. }) if is_part_of_head(view, &edit) => {
                return Err(Refusal::Arguments(IN_HEAD.to_owned()));
            }
            Err(
                refusal @ (Refusal::NoMatch { .. }
                | Refusal::UnknownItem { .. }
                | Refusal::NoItems { .. }),
            ) => miss = Some(refusal),
            Err(refusal) => return Err(refusal),
        }
    }
    let located =
        LocatedEdit::new(&plain, edit, on_ambiguous).map_err(|own| miss.unwrap_or(own))?;
    let Reading { splices, notes, .. } = located.pick(judge, pick)?;
    done(splices, notes, &located)
}

/// The splice that makes `splices` of its `view` in `stored`. Each head that they spare keeps a line
/// to itself, or its cell would run into a neighbour.
pub(super) fn stored_as(
    stored: &Source,
    view: &Source,
    splices: &[Splice],
) -> Result<Splice, Refusal> {
    let edited = text::apply_all(splices, view.text());
    let (mut breaks, mut rest) = (Vec::new(), splices.iter().peekable());
    let (mut added, mut removed) = (0, 0);
    for Item { head, .. } in view.cells() {
        while let Some(splice) = rest.next_if(|splice| splice.range.end <= head.start) {
            (added, removed) = (added + splice.text.len(), removed + splice.range.len());
        }
        if rest.peek().is_some_and(|splice| splice.range.start < head.end) {
            continue;
        }
        let [start, end] = [head.start, head.end].map(|at| (at + added).saturating_sub(removed));
        if edited.get(..start).is_some_and(|above| !above.is_empty() && !above.ends_with('\n')) {
            breaks.push(Splice::new(start..start, "\n"));
        }
        if edited.is_char_boundary(end) && !text::ends_line(&edited, end) {
            breaks.push(Splice::new(end..end, "\n"));
        }
    }
    stored.storing(&text::apply_all(&breaks, &edited))?.map_err(Refusal::Arguments)
}

fn is_part_of_head(view: &Source, edit: &Edit) -> bool {
    let anchor = edit.target.anchor().unwrap_or_default().trim_ascii();
    view.cells().iter().any(|cell| view.text()[cell.head.clone()].contains(anchor))
}

/// A note for each cell whose head goes, with no other of its kind in its place.
fn dropped(view: &Source, result: &Source, splices: &[Splice]) -> Vec<Note> {
    let mut gone = view.cells();
    gone.retain(|cell| splices.iter().any(|splice| text::overlaps(&splice.range, &cell.head)));
    let Some((first, last)) = gone.first().zip(gone.last()) else { return Vec::new() };
    let place = text::carry_range(splices, first.head.start..last.head.end);
    for new in result.cells().iter().filter(|new| text::overlaps(&new.head, &place)) {
        if let Some(kept) = gone.iter().position(|old| old.kinds == new.kinds) {
            gone.remove(kept);
        }
    }
    gone.iter().map(|cell| Note::DroppedUnshown(label(view, cell))).collect()
}

/// Keeps content that stands for a whole top-level item from running into the one before.
fn with_head<'a>(
    stored: &Source,
    view: &Source,
    edit: &'a Edit,
    on_ambiguous: OnAmbiguous,
) -> Cow<'a, Edit> {
    let is_top_level =
        |site: &Site<'_>| matches!(site, Site::Item { item, .. } if item.parent.is_none());
    let names_cells = || {
        locate(view, &edit.target, on_ambiguous)
            .is_ok_and(|found| found.sites.iter().all(is_top_level))
    };
    let is_for_item = match (edit.operation, edit.target.part) {
        (Operation::Append, _) => edit.target.item.is_none(),
        (Operation::Wrap, Part::Whole) | (Operation::InsertAfter, Part::Head) if names_cells() => {
            let mut edit = edit.clone();
            edit.target.part = Part::Body;
            if edit.operation == Operation::InsertAfter {
                edit.operation = Operation::InsertBefore;
            }
            return Cow::Owned(edit);
        }
        (Operation::Replace | Operation::InsertAfter, Part::Whole)
        | (Operation::InsertBefore, Part::Whole | Part::Head) => names_cells(),
        _ => false,
    };
    let content = edit.content().trim_start_matches(['\r', '\n']);
    let has_head = || {
        view.with_text(content.to_owned())
            .items()
            .is_ok_and(|all| all.first().is_some_and(|it| it.whole.start == 0))
    };
    if !is_for_item || content.is_empty() || has_head() {
        return Cow::Borrowed(edit);
    }
    let mut edit = edit.clone();
    match stored.language().and_then(|it| it.description().view.as_ref()) {
        Some(view) if edit.operation != Operation::Replace => {
            edit.content = Some(format!("{}\n{content}", view.new_head))
        }
        _ => edit.target.part = Part::Body,
    }
    Cow::Owned(edit)
}
