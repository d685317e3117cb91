//! The blank lines that content gets when the call does not say: as many as its neighbours have.

use tenon_sdk::{Indentation, Item};

use crate::structure::Source;
use crate::text;

/// The kinds of item that usually follow each other with no blank line.
const ENTRIES: &[&str] =
    &["key", "element", "const", "static", "variable", "field", "property", "variant"];

fn is_definition(item: &Item) -> bool {
    !ENTRIES.contains(&item.kind())
}

/// Content that is to follow the offset `end`, among the children of `parent`.
pub(super) struct Newcomer<'a> {
    pub source: &'a Source,
    pub parent: Option<usize>,
    pub end: usize,
    /// The item that the content starts with, if any.
    pub first: Option<&'a Item>,
}

impl Newcomer<'_> {
    pub fn gap(&self) -> usize {
        let (source, text) = (self.source, self.source.text());
        let items = source.items().unwrap_or_default();
        let siblings: Vec<&Item> = items.iter().filter(|item| item.parent == self.parent).collect();
        if source.indentation() == Indentation::Verbatim {
            // Sections of all levels are parted alike, and other text as its last lines are.
            return match (self.first, items.iter().rfind(|item| item.whole.start > 0)) {
                (Some(_), Some(last)) => self.blanks_above(last.whole.start),
                (Some(_), None) => 1,
                (None, _) => self.blanks_above(text[..self.end].trim_ascii_end().len()),
            };
        }
        let ends_there = |last: &&&Item| {
            source.code_after(last.whole.end).is_none_or(|next| {
                next.range.end >= self.end || source.punctuation().is_delimiter(next.text)
            })
        };
        let last = siblings.iter().rfind(|item| item.whole.end <= self.end).filter(ends_there);
        let is_top_level = self.parent.is_none();
        if self.first.is_some_and(is_definition) || last.is_some_and(|last| is_definition(last)) {
            let usual = match source.indentation() {
                Indentation::Significant if is_top_level => source.punctuation().top_level_gap,
                _ => 1,
            };
            let has_own_lines =
                |item: &&&Item| is_definition(item) && text::starts_line(text, item.whole.start);
            return siblings
                .iter()
                .skip(1)
                .rfind(has_own_lines)
                .map_or(usual, |last| self.blanks_above(last.whole.start));
        }
        let mut pairs = siblings.array_windows().filter(|[a, b]| {
            !is_definition(a) && !is_definition(b) && text::starts_line(text, b.whole.start)
        });
        match pairs.next_back().filter(|_| self.first.is_some()) {
            Some([_, last]) => self.blanks_above(last.whole.start),
            None => 0,
        }
    }

    /// The blank lines above the line at `offset`, and above the comments that lead it.
    fn blanks_above(&self, offset: usize) -> usize {
        let text = self.source.text();
        let above = text[..text::line_start(text, offset)].lines().rev();
        let above = above.skip_while(|line| self.source.starts_comment(line.trim_ascii_start()));
        above.take_while(|line| text::is_blank(line)).count()
    }
}

/// `content` as lines below another, after `gap` blank lines or as many as it brings itself.
pub(super) fn after_gap(content: &str, gap: usize) -> String {
    let start = text::line_start(content, text::trimmed(content, 0..content.len()).start);
    match gap.max(text::count_breaks(&content[..start])) {
        0 => content.to_owned(),
        gap => "\n".repeat(gap + 1) + &content[start..],
    }
}
