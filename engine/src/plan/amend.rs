//! Adds edits that were made for a file as it is on disk, to a change that has edited or moved it.

use crate::change::{ChangeSet, FileChange};
use crate::text::{self, Splice};

/// Applies `splices` to whatever the file at `index` has become, and says whether all of them fit.
///
/// Where the change has edited the file, a splice goes to its own line if that is still there, and
/// there just once. Otherwise the change is assumed to have updated that line itself.
pub(crate) fn splice_original(change: &mut ChangeSet, index: usize, splices: &[Splice]) -> bool {
    let original = change.files()[index].snapshot.clone();
    let came_from_it =
        |file: &FileChange| file.moved_from().is_some_and(|it| it.path() == original.path());
    let moved = change.files().iter().position(came_from_it);
    let file = &mut change.files_mut()[moved.unwrap_or(index)];
    let is_replaced = moved.is_none() && file.moved_from().is_some();
    let (Some(base), Some(now)) = (original.text(), file.new_text().filter(|_| !is_replaced))
    else {
        return true;
    };
    let carry = |splice: &Splice| {
        if base.as_str() == now {
            return Some(splice.clone());
        }
        let start = text::line_start(base, splice.range.start);
        let line = &base[start..text::line_end(base, splice.range.end)];
        let (at, _) = only_line(now, line).filter(|_| only_line(base, line).is_some())?;
        Some(Splice::new(
            splice.range.start - start + at..splice.range.end - start + at,
            &splice.text,
        ))
    };
    let mut carried: Vec<_> = splices.iter().filter_map(carry).collect();
    carried.sort_by_key(|splice| splice.range.start);
    file.splice(&carried);
    carried.len() == splices.len()
}

fn only_line<'a>(text: &'a str, line: &str) -> Option<(usize, &'a str)> {
    let is_whole = |(at, _): &(usize, &str)| {
        text::line_start(text, *at) == *at
            && text::line_end(text, at + line.len()) == at + line.len()
    };
    let mut found = text.match_indices(line).filter(is_whole);
    found.next().filter(|_| found.next().is_none())
}
