//! The index that tells an item from the siblings of its name or tag: `bin[1]`, `li[2]`.

use std::collections::HashMap;

use tenon_sdk::Item;

use crate::text;

/// For each item, how many of its like come before it in its parent.
#[derive(Default)]
pub(crate) struct Positions<'a> {
    /// For a table, among those of its name.
    by_name: Vec<Option<usize>>,
    /// For an element, among all that have its tag, whatever their names.
    by_tag: Vec<Option<(&'a str, usize)>>,
    namesakes: HashMap<(Option<usize>, &'a str), usize>,
}

impl<'a> Positions<'a> {
    pub fn of(text: &'a str, items: &'a [Item]) -> Self {
        let (mut positions, mut tags) = (Self::default(), HashMap::new());
        let next = |count: &mut usize| std::mem::replace(count, *count + 1);
        for item in items {
            let tag = is_tagged(item).then(|| tag_of(&text[item.head.clone()]));
            let by_tag = tag.map(|tag| (tag, next(tags.entry((item.parent, tag)).or_default())));
            let by_name = has_kind(item, &["table"])
                .then(|| next(positions.namesakes.entry((item.parent, &item.name)).or_default()));
            positions.by_name.push(by_name.filter(|_| tag != Some(&item.name)));
            positions.by_tag.push(by_tag);
        }
        positions
    }

    pub(super) fn by_name(&self, index: usize) -> Option<usize> {
        *self.by_name.get(index)?
    }

    pub(super) fn by_tag(&self, index: usize) -> Option<(&'a str, usize)> {
        *self.by_tag.get(index)?
    }

    /// The qualified name of the item at `index`, with an index on each element that needs one.
    pub fn qualified_name(&self, items: &[Item], index: usize) -> String {
        let name = |index: usize| {
            let item = &items[index];
            let namesakes = self.namesakes.get(&(item.parent, item.name.as_str()));
            match self.by_tag(index).filter(|_| namesakes.is_some_and(|&count| count > 1)) {
                Some((_, own)) => format!("{}[{}]", item.name, self.by_name(index).unwrap_or(own)),
                None => item.name.clone(),
            }
        };
        let outward = std::iter::successors(Some(index), |&index| items[index].parent);
        let mut names: Vec<String> = outward.map(name).collect();
        names.reverse();
        names.join(".")
    }
}

/// Whether it has any of `kinds`.
pub(super) fn has_kind(item: &Item, kinds: &[&str]) -> bool {
    item.kinds.iter().any(|own| kinds.iter().any(|kind| own.eq_ignore_ascii_case(kind)))
}

/// Whether it is an element of markup, unlike one of a list.
pub(super) fn is_tagged(item: &Item) -> bool {
    has_kind(item, &["element"]) && has_kind(item, &["table", "block"])
}

/// The first word of an element's head, without the marks around it.
pub(crate) fn tag_of(head: &str) -> &str {
    let first = head.split_ascii_whitespace().next().unwrap_or_default();
    first.trim_matches(|character| !text::is_word(character))
}
