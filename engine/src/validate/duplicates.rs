//! Warns of a definition that an edit has doubled, which most languages allow.

use std::ops::Range;

use tenon_sdk::{Definitions, Item};

use super::definition_lines::may_repeat_a_name;
use crate::locate::label;
use crate::report::Note;
use crate::structure::Source;
use crate::text;

/// The most new items that are looked at one by one.
const MOST_ITEMS: usize = 64;

pub(crate) fn new_duplicate(old: &Source, new: &Source) -> Option<Note> {
    let rules = &new.language()?.description().definitions;
    if rules.checked_by_pack {
        return None;
    }
    let text = new.text();
    let (old_range, changed) = text::differing(old.text(), text);
    let start = text::line_start(text, changed.start);
    let changed = start..text::line_end(text, changed.end);
    let old_lines = &old.text()[start..text::line_end(old.text(), old_range.end)];
    if !may_repeat_a_name(new, rules, old_lines, changed.clone()) {
        return None;
    }
    let (items, old_items) = (new.items().ok()?, old.items().ok()?);
    let count = |items: &[Item], name: &str| items.iter().filter(|item| item.name == name).count();
    let line = |item: &Item| text::line_number(text, item.head.start) + new.nest.lines_above;
    for item in items.iter().filter(|item| changed.contains(&item.head.start)).take(MOST_ITEMS) {
        if count(items, &item.name) > count(old_items, &item.name)
            && let Some(other) = items.iter().find(|other| clash(new, rules, item, other))
        {
            let lines = (line(item).min(line(other)), line(item).max(line(other)));
            return Some(Note::Duplicate { name: label(new, item), lines });
        }
    }
    None
}

/// Whether two items define the same thing.
fn clash(source: &Source, rules: &Definitions, a: &Item, b: &Item) -> bool {
    if (&a.name, a.parent, &a.kinds) != (&b.name, b.parent, &b.kinds) || a.whole == b.whole {
        return false;
    }
    let may_repeat = rules.repeatable_names.contains(&a.name)
        || a.kinds.iter().any(|kind| rules.repeatable_kinds.contains(kind));
    // A declaration without a body defines nothing.
    if may_repeat || a.body.is_empty() || b.body.is_empty() {
        return false;
    }
    let (a_words, b_words) = (words_before_body(source, a), words_before_body(source, b));
    let own_name = a.name.rsplit('.').next().unwrap_or_default();
    let is_qualifier =
        |word: &&str| *word != own_name && rules.qualifiers.iter().any(|q| q == word);
    if a_words != b_words && a_words.iter().chain(&b_words).any(is_qualifier) {
        return false;
    }
    if rules.overloads && !parameters(source, a, own_name).eq(parameters(source, b, own_name)) {
        return false;
    }
    // Each branch of an `if` or a `try` is a node of its own. That of an `#if` need not be.
    let between = a.whole.end.min(b.whole.end)..a.whole.start.max(b.whole.start);
    holder(source, a) == holder(source, b)
        && (between.is_empty() || !source.crosses_condition(between))
}

/// The words of an item's attributes and head, without those of its comments.
fn words_before_body<'a>(source: &'a Source, item: &Item) -> Vec<&'a str> {
    let (text, marks) = (source.text(), source.punctuation());
    let is_code = |word: &&str| !source.in_comment(word.as_ptr().addr() - text.as_ptr().addr());
    let words = text[item.whole.start..item.head.end].split(|c| !marks.is_word(c));
    words.filter(|word| !word.is_empty()).filter(is_code).collect()
}

/// What follows the name in an item's head, without whitespace.
fn parameters<'a>(source: &'a Source, item: &Item, name: &str) -> impl Iterator<Item = char> + 'a {
    let head = &source.text()[item.head.clone()];
    head[head.find(name).unwrap_or_default()..].chars().filter(|c| !c.is_whitespace())
}

/// The range of the innermost node that holds more than `item` and its terminator.
fn holder(source: &Source, item: &Item) -> Option<Range<usize>> {
    let (text, marks) = (source.text(), source.punctuation());
    let holds_more = |node: &Range<usize>| {
        let after = text.get(item.whole.end..node.end).unwrap_or_default().trim_ascii();
        node.start < item.whole.start || !after.is_empty() && !marks.is_delimiter(after)
    };
    source.nodes_over(&item.whole).iter().rev().map(|node| node.byte_range()).find(holds_more)
}
