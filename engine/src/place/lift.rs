//! An item's text as it would be written from column 0, for a move.

use tenon_sdk::{Indentation, Item};

use super::bullets::column_at;
use super::{doubt, shared, trailer};
use crate::locate::label;
use crate::refusal::Refusal;
use crate::structure::Source;
use crate::text;

/// The item with its decorations and the comment that ends its line, which a delete takes too.
pub(crate) fn lifted(source: &Source, item: &Item) -> Result<String, Refusal> {
    if let Some(region) = source.region_around(&item.whole)
        && let Some(own) = region.own_item(item)
    {
        return lifted(&region.source, own);
    }
    doubt::check_extent(source, item, Default::default())?;
    if shared::statement_of(source, item).is_some() {
        let name = label(source, item);
        return Err(Refusal::Arguments(format!(
            "{name} shares its statement with other names, so it cannot move alone"
        )));
    }
    let (text, whole) = (source.text(), &item.whole);
    let column = if source.indentation() == Indentation::Verbatim {
        String::new()
    } else {
        column_at(source, whole.start)
    };
    let docstrings = source.docstrings_within(whole.clone());
    let (mut lines, mut start) = (String::new(), whole.start);
    for line in text[whole.clone()].split_inclusive('\n') {
        let is_fixed = start == whole.start
            || source.in_string(start) && !docstrings.iter().any(|it| it.contains(&start));
        let shared =
            if is_fixed { 0 } else { text::common_prefix(line.as_bytes(), column.as_bytes()) };
        lines.push_str(&line[shared..]);
        start += line.len();
    }
    let delimiter = trailer::delimiter_after(source, whole.end);
    let terminator =
        delimiter.clone().filter(|mark| text[mark.clone()] == source.punctuation().terminator);
    let comment = delimiter.map_or(whole.end, |mark| mark.end)..trailer::end(source, whole.end);
    Ok([&lines, &text[terminator.unwrap_or_default()], &text[comment]]
        .concat()
        .replace("\r\n", "\n"))
}
