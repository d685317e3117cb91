//! Places an edit in a file's view, and has the pack store the result.

use std::borrow::Cow;
use std::sync::Arc;

use super::readings::{LocatedEdit, Pick, Reading};
use crate::locate::{Site, locate};
use crate::refusal::Refusal;
use crate::request::{Edit, OnAmbiguous, Operation, Part};
use crate::structure::Source;
use crate::text::{self, Splice};
use crate::validate::Judge;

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
                let Reading { result, notes, .. } = located.pick(&judge.of_view(), pick)?;
                return done(vec![stored_as(stored, result.text())?], notes, &located);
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

/// The splice that gives `stored` the view `edited`.
pub(super) fn stored_as(stored: &Source, edited: &str) -> Result<Splice, Refusal> {
    stored.storing(edited)?.map_err(Refusal::Arguments)
}

/// Keeps content that stands for a whole top-level item from running into the one before.
fn with_head<'a>(
    stored: &Source,
    view: &Source,
    edit: &'a Edit,
    on_ambiguous: OnAmbiguous,
) -> Cow<'a, Edit> {
    let is_top_level = |site: &Site<'_>| matches!(site, Site::Item { item, part: Part::Whole } if item.parent.is_none());
    let is_for_item = match edit.operation {
        Operation::Append => edit.target.item.is_none(),
        Operation::Replace | Operation::InsertBefore | Operation::InsertAfter => {
            locate(view, &edit.target, on_ambiguous)
                .is_ok_and(|found| found.sites.iter().all(is_top_level))
        }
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
