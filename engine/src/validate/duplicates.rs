//! Warns of a definition that an edit has doubled, which most languages allow.

use std::collections::HashSet;

use tenon_sdk::Item;

use crate::locate::label;
use crate::report::Note;
use crate::structure::Source;
use crate::text::{self, is_word};

pub(crate) fn new_duplicate(old: &Source, new: &Source) -> Option<Note> {
    new.language()?;
    let text = new.text();
    let (old_range, changed) = text::differing(old.text(), text);
    let start = text::line_start(text, changed.start);
    let changed = start..text::line_end(text, changed.end);
    let were_there: HashSet<&str> = old.text()[start..text::line_end(old.text(), old_range.end)]
        .lines()
        .map(introduction)
        .collect();
    let mut brought =
        text[changed.clone()].lines().map(introduction).filter(|words| !were_there.contains(words));
    // Items cost a parse, so they are looked at only if a new line starts like another.
    const CHEAP_SEARCHES: usize = 64;
    let repeats = |words: &str| {
        let name = words.rsplit(|c: char| !is_word(c)).next().unwrap_or_default();
        let lines = memchr::memmem::find_iter(text.as_bytes(), name).filter(|_| !name.is_empty());
        let alike = |at: &usize| {
            let line = &text[text::line_start(text, *at)..];
            let other = introduction(line);
            other.len() == at - text::line_start(text, *at) + name.len()
                && text::indentation(other) == text::indentation(words)
        };
        !name.is_empty() && lines.take(100_000).filter(alike).nth(1).is_some()
    };
    if !brought.by_ref().take(CHEAP_SEARCHES).any(repeats) && brought.next().is_none() {
        return None;
    }
    let (items, old_items) = (new.items().ok()?, old.items().ok()?);
    // An `impl` only extends its type, and a declaration without a body defines nothing.
    let twins = |a: &Item, b: &Item| {
        a.name == b.name
            && a.parent == b.parent
            && a.kinds == b.kinds
            && a.kind() != "impl"
            && !a.body.is_empty()
            && !b.body.is_empty()
    };
    let count = |items: &[Item], name: &str| items.iter().filter(|item| item.name == name).count();
    items.iter().filter(|item| changed.contains(&item.head.start)).take(CHEAP_SEARCHES).find_map(
        |item| {
            let twin =
                items.iter().find(|other| other.whole != item.whole && twins(item, other))?;
            let line = |item: &Item| text::line_number(text, item.head.start);
            let lines = (line(item).min(line(twin)), line(item).max(line(twin)));
            (count(items, &item.name) > count(old_items, &item.name))
                .then(|| Note::Duplicate { name: label(new, item), lines })
        },
    )
}

/// The words that a line starts with, which for a definition end in its name.
fn introduction(line: &str) -> &str {
    const LONGEST: usize = 200;
    let line = &line[..line.floor_char_boundary(LONGEST)];
    let from = line.find(is_word).unwrap_or_default();
    let end = line[from..]
        .find(['(', '=', ':', '{', '<', ';', '\n', '\r'])
        .map_or(line.len(), |at| from + at);
    line[..end].trim_end_matches(|c: char| !is_word(c))
}
