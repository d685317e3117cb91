//! Refuses an index that would pass over an element which is no item.

use tenon_sdk::Item;

use crate::refusal::Refusal;
use crate::structure::{ItemName, Source, enclosing, tag_of};
use crate::text;

/// `item` is one that `name` was taken to mean.
pub(super) fn check_index(source: &Source, name: &ItemName, item: &Item) -> Result<(), Refusal> {
    let (text, items) = (source.text(), source.items()?);
    for item in std::iter::successors(Some(item), |item| items.get(item.parent?)) {
        let tag = tag_of(&text[item.head.clone()]);
        let is_indexed = !tag.is_empty()
            && name.name.split(tag).skip(1).any(|after| {
                let index = after.strip_prefix(['[', '.']);
                index.is_some_and(|index| index.starts_with(|it: char| it.is_ascii_digit()))
            });
        if !is_indexed {
            continue;
        }
        let parent = item.parent.and_then(|parent| items.get(parent));
        let mut earlier = source.unlisted_tags().iter().take_while(|it| it.start < item.head.start);
        let passed = earlier.find(|it| {
            tag_of(&text[it.start..it.end]) == tag && enclosing(items, it.start) == parent
        });
        if let Some(passed) = passed {
            let line = text::line_number(text, passed.start);
            return Err(Refusal::Arguments(format!(
                "`{name}` cannot be counted, since the `{tag}` on line {line} is no item. Send an `anchor`"
            )));
        }
    }
    Ok(())
}
