//! Warns of a definition that an edit has doubled, which most languages allow.

use std::collections::HashSet;

use tenon_sdk::Item;

use crate::locate::label;
use crate::report::Note;
use crate::structure::Source;
use crate::text::{self, is_word};

/// The most new lines, and new items, that are looked at one by one.
const MOST_SEARCHES: usize = 64;

pub(crate) fn new_duplicate(old: &Source, new: &Source) -> Option<Note> {
    new.language()?;
    let text = new.text();
    let (old_range, changed) = text::differing(old.text(), text);
    let start = text::line_start(text, changed.start);
    let changed = start..text::line_end(text, changed.end);
    let old_lines = &old.text()[start..text::line_end(old.text(), old_range.end)];
    if !may_repeat_a_name(text, old_lines, &text[changed.clone()]) {
        return None;
    }
    let (items, old_items) = (new.items().ok()?, old.items().ok()?);
    let count = |items: &[Item], name: &str| items.iter().filter(|item| item.name == name).count();
    let line = |item: &Item| text::line_number(text, item.head.start);
    let brought = items.iter().filter(|item| changed.contains(&item.head.start));
    brought.take(MOST_SEARCHES).find_map(|item| {
        let twin = items.iter().find(|other| are_twins(item, other))?;
        let lines = (line(item).min(line(twin)), line(item).max(line(twin)));
        (count(items, &item.name) > count(old_items, &item.name))
            .then(|| Note::Duplicate { name: label(new, item), lines })
    })
}

/// Items cost a parse, so they are looked at only if a new line starts like another.
fn may_repeat_a_name(text: &str, old_lines: &str, new_lines: &str) -> bool {
    let were_there: HashSet<&str> = old_lines.lines().map(introduction).collect();
    let mut brought =
        new_lines.lines().map(introduction).filter(|words| !were_there.contains(words));
    brought.by_ref().take(MOST_SEARCHES).any(|words| is_introduced_twice(text, words))
        || brought.next().is_some()
}

/// Whether two lines at the indentation of `words` introduce the name that it ends in.
fn is_introduced_twice(text: &str, words: &str) -> bool {
    const MOST_MENTIONS: usize = 100_000;
    let name = words.rsplit(|c: char| !is_word(c)).next().unwrap_or_default();
    let introduces = |at: &usize| {
        let start = text::line_start(text, *at);
        let other = introduction(&text[start..]);
        start + other.len() == at + name.len()
            && text::indentation(other) == text::indentation(words)
    };
    let mentions = memchr::memmem::find_iter(text.as_bytes(), name).take(MOST_MENTIONS);
    !name.is_empty() && mentions.filter(introduces).nth(1).is_some()
}

fn are_twins(a: &Item, b: &Item) -> bool {
    // An `impl` only extends its type, and a declaration without a body defines nothing.
    let defines = |item: &Item| item.kind() != "impl" && !item.body.is_empty();
    let alike = (&a.name, a.parent, &a.kinds) == (&b.name, b.parent, &b.kinds);
    alike && a.whole != b.whole && defines(a) && defines(b)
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
