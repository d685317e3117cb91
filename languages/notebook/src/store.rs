//! Takes an edited view back into its notebook. Only the sources that changed are written anew.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::cells::{self, Cell, NEW_HEAD};
use crate::layout::Layout;
use crate::stored::{Notebook, StoredCell, range_in};

pub(crate) fn store(notebook: &Notebook<'_>, view: &str) -> Result<String, String> {
    let (cells, layout) = (cells::split(view), Layout::of(notebook.text));
    if !view[..cells.first().map_or(view.len(), |first| first.head.start)].trim().is_empty() {
        return Err(format!(
            "text would stand before the first cell. A new one starts with `{NEW_HEAD}`"
        ));
    }
    let labels = ["code", "markdown", "raw", &notebook.language];
    if let Some(cell) = cells.iter().find(|cell| !labels.contains(&cell.label)) {
        return Err(format!("a cell is `code`, `markdown` or `raw`, and not `{}`", cell.label));
    }
    let origins = origins(notebook, &cells);
    let has_new_neighbour = |index: usize| match origins.get(index + 1) {
        Some(next) => *next != origins[index].map(|number| number + 1),
        None => origins[index] != notebook.cells.len().checked_sub(1),
    };
    let mut entries = Vec::new();
    for (index, (cell, origin)) in cells.iter().zip(&origins).enumerate() {
        entries.push(match origin.and_then(|number| notebook.cells.get(number)) {
            // The blank lines that come or go with a neighbour are no edit of this cell.
            Some(old)
                if has_new_neighbour(index) && old.source.trim_end() == cell.source.trim_end() =>
            {
                old.json.to_owned()
            }
            Some(old) if is_magic_displaced(&old.source, cell.source) => {
                return Err(format!(
                    "the `%%` magic of cell {index} would no longer be its first line. Put the content below it"
                ));
            }
            Some(old) => with_source(&layout, old, cell.source),
            None => new_cell(&layout, notebook, cell, index),
        });
    }
    let (text, list) = (notebook.text, notebook.list.ok_or("it has no list of cells")?);
    if entries.iter().eq(notebook.cells.iter().map(|cell| cell.json)) {
        return Ok(text.to_owned());
    }
    let place = range_in(text, list);
    Ok([&text[..place.start], &layout.list_like(list, &entries, 1), &text[place.end..]].concat())
}

/// The stored cell that each one is. Of two heads with one number, that of the unchanged source wins.
fn origins(notebook: &Notebook<'_>, cells: &[Cell<'_>]) -> Vec<Option<usize>> {
    let (mut origins, mut taken) = (vec![None; cells.len()], HashSet::new());
    for must_be_unchanged in [true, false] {
        for (cell, origin) in cells.iter().zip(&mut origins).filter(|(_, origin)| origin.is_none())
        {
            let fits = |old: &StoredCell<'_>| {
                old.kind == cell.kind()
                    && (!must_be_unchanged || old.source.trim_end() == cell.source.trim_end())
            };
            *origin = cell
                .number
                .filter(|&it| notebook.cells.get(it).is_some_and(fits) && taken.insert(it));
        }
    }
    // A new head, in the place of a cell of its kind that has gone, is that cell's.
    let mut next = 0;
    for (cell, origin) in cells.iter().zip(&mut origins) {
        let is_alike = notebook.cells.get(next).is_some_and(|old| old.kind == cell.kind());
        if origin.is_none() && is_alike && taken.insert(next) {
            *origin = Some(next);
        }
        next = origin.map_or(next, |number| number + 1);
    }
    origins
}

/// A cell magic works only on the first line.
fn is_magic_displaced(old: &str, new: &str) -> bool {
    let magic = old.trim_start().lines().next().filter(|first| first.starts_with("%%"));
    !new.trim_start().starts_with("%%")
        && magic.is_some_and(|magic| new.lines().any(|line| line.trim() == magic.trim()))
}

fn with_source(layout: &Layout<'_>, old: &StoredCell<'_>, source: &str) -> String {
    if old.source == source {
        return old.json.to_owned();
    }
    let place = range_in(old.json, old.source_json);
    [&old.json[..place.start], &layout.source_like(old.source_json, source), &old.json[place.end..]]
        .concat()
}

fn new_cell(layout: &Layout<'_>, notebook: &Notebook<'_>, cell: &Cell<'_>, index: usize) -> String {
    let is_code = cell.kind() == "code";
    let mut hasher = DefaultHasher::new();
    (notebook.text, index).hash(&mut hasher);
    let fields = [
        Some(("cell_type", layout.string(cell.kind()))),
        is_code.then(|| ("execution_count", "null".to_owned())),
        notebook.has_ids.then(|| ("id", format!("\"{:016x}\"", hasher.finish()))),
        Some(("metadata", "{}".to_owned())),
        is_code.then(|| ("outputs", "[]".to_owned())),
        Some(("source", layout.source_like("[]", cell.source.trim_end_matches('\n')))),
    ];
    let fields: Vec<_> =
        fields.into_iter().flatten().map(|(key, json)| layout.field(key, &json)).collect();
    layout.nested(['{', '}'], &fields, 2)
}
