//! Gives each heading the text up to the next one of its level or above.

use std::ops::Range;

use tenon_sdk::Item;

use crate::headings::headings;

const LINE_BREAKS: [char; 2] = ['\n', '\r'];
const BLANKS: [char; 4] = [' ', '\t', '\n', '\r'];

pub(crate) fn sections(text: &str) -> Vec<Item> {
    let mut sections: Vec<Item> = Vec::new();
    // The level and index of each section that has not ended, outermost first.
    let mut open = Vec::new();
    for heading in headings(text) {
        while let Some((_, index)) = open.pop_if(|(level, _)| *level >= heading.level) {
            close(text, &mut sections[index], heading.range.start);
        }
        let head = filled_lines(text, heading.range);
        let mut section = Item::new("section", heading.name, head);
        section.parent = open.last().map(|&(_, index)| index);
        open.push((heading.level, sections.len()));
        sections.push(section);
    }
    for (_, index) in open {
        close(text, &mut sections[index], text.len());
    }
    sections
}

fn close(text: &str, section: &mut Item, limit: usize) {
    let body = filled_lines(text, section.head.end..limit);
    if !body.is_empty() {
        section.whole.end = body.end;
        section.body = body;
    }
}

/// `range` without the blank lines at its ends, and without its last line break.
fn filled_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let part = text.get(range.clone()).unwrap_or_default();
    let Some(first) = part.find(|character| !BLANKS.contains(&character)) else {
        return range.start..range.start;
    };
    let last = part.trim_end_matches(BLANKS).len();
    let start = part[..first].rfind(LINE_BREAKS).map_or(0, |line_break| line_break + 1);
    let end = part[last..].find(LINE_BREAKS).map_or(part.len(), |spaces| last + spaces);
    range.start + start..range.start + end
}
