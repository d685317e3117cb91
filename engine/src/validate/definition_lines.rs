//! Tells from the text alone that an edit cannot have doubled a definition, which spares a parse.
//!
//! A new line is suspect if it could be a definition, and another line of its block introduces the
//! same name:
//!
//! ```text
//! class Till:
//!     def open(self):     suspect if new: a keyword, and `open` again in this block
//!         log(1)          not suspect: a function's block holds statements
//!         log(2)
//!     def open(self):
//! ```

use std::collections::HashSet;
use std::ops::Range;

use tenon_sdk::{Definitions, Indentation, Punctuation};

use crate::structure::Source;
use crate::text;

/// Whether the lines in `changed`, which took the place of `old_lines`, need a look at the items.
pub(super) fn may_repeat_a_name(
    source: &Source,
    rules: &Definitions,
    old_lines: &str,
    changed: Range<usize>,
) -> bool {
    // Each new line costs a search of the text. Past this much, a parse is cheaper.
    const MOST_BYTES_SEARCHED: usize = 1 << 26;
    const LEAST_SEARCHES: usize = 64;
    let (text, marks) = (source.text(), source.punctuation());
    let were_there: HashSet<&str> = old_lines.lines().map(|old| introduction(marks, old)).collect();
    let mut searches_left = LEAST_SEARCHES.max(MOST_BYTES_SEARCHED / text.len().max(1));
    let mut next_start = changed.start;
    for line in text[changed].split_inclusive('\n') {
        let start = next_start;
        next_start += line.len();
        let words = introduction(marks, line);
        if words.is_empty() || were_there.contains(words) {
            continue;
        }
        if searches_left == 0 {
            return true;
        }
        searches_left -= 1;
        if !is_introduced_twice(marks, text, words) {
            continue;
        }
        let (header, block) = block_around(source, start);
        if could_define(marks, rules, header, &text[start..])
            && is_introduced_twice(marks, &text[block], words)
        {
            return true;
        }
    }
    false
}

/// The words that the first line of `text` starts with. A definition's end in its name.
fn introduction<'a>(marks: &Punctuation, text: &'a str) -> &'a str {
    const LONGEST: usize = 200;
    let line = text::line_at(&text[..text.floor_char_boundary(LONGEST)], 0);
    let openers = marks.brackets.iter().chain(&marks.list_brackets).map(|(opener, _)| opener);
    let ends = openers.chain(&marks.binders).chain([&marks.terminator]);
    let from = line.find(|c| marks.is_word(c)).unwrap_or_default();
    let length = ends.filter(|mark| !mark.is_empty()).filter_map(|mark| line[from..].find(mark));
    line[..length.min().map_or(line.len(), |length| from + length)]
        .trim_end_matches(|c| !marks.is_word(c))
}

/// Whether two lines at the indentation of `words` introduce the name that it ends in.
fn is_introduced_twice(marks: &Punctuation, text: &str, words: &str) -> bool {
    const MOST_MENTIONS: usize = 100_000;
    const FARTHEST_COLUMN: usize = 200;
    let name = words.rsplit(|c| !marks.is_word(c)).next().unwrap_or_default();
    let introduces = |&at: &usize| {
        let nearby = text.floor_char_boundary(at.saturating_sub(FARTHEST_COLUMN));
        let start = nearby + text::line_start(&text[nearby..], at - nearby);
        if text::indentation(&text[start..]) != text::indentation(words) {
            return false;
        }
        start + introduction(marks, &text[start..]).len() == at + name.len()
            && !text[..at].ends_with(|c| marks.is_word(c))
    };
    let mentions = memchr::memmem::find_iter(text.as_bytes(), name).take(MOST_MENTIONS);
    mentions.filter(introduces).nth(1).is_some()
}

/// The block that the line at `start` is in, by indentation, and the line that heads it.
fn block_around(source: &Source, start: usize) -> (Option<&str>, Range<usize>) {
    let (text, marks) = (source.text(), source.punctuation());
    let depth = text::width(text::indentation(&text[start..]));
    if depth == 0 {
        return (None, 0..text.len());
    }
    let is_header = |line: &&str| {
        let code = line.trim_ascii();
        if text::width(text::indentation(line)) >= depth || source.starts_comment(code) {
            return false;
        }
        // Labels and directives stand to the left of a block without ending it.
        let is_label = source.indentation() != Indentation::Significant
            && marks.binders.iter().any(|binder| code.ends_with(binder));
        code.starts_with(|c| marks.is_word(c)) && !is_label
            || code.contains(|c| marks.is_word(c)) && without_opener(marks, code).is_some()
    };
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let header = text[..start].lines().rev().find(is_header);
    let next_header = text[start..].lines().find(is_header);
    (header, header.map_or(0, offset)..next_header.map_or(text.len(), offset))
}

/// Whether the line that `rest` starts with could be a definition, in a block under `header`.
fn could_define(
    marks: &Punctuation,
    rules: &Definitions,
    header: Option<&str>,
    rest: &str,
) -> bool {
    let has_any = |text: &str, wanted: &[String]| {
        text.split(|c| !marks.is_word(c)).any(|word| wanted.iter().any(|wanted| wanted == word))
    };
    let words = introduction(marks, rest);
    if rules.keywords.is_empty() || has_any(words, &rules.keywords) {
        return true;
    }
    let holds_members = header.is_none_or(|header| {
        // As in `handlers = {`.
        let opens_value = without_opener(marks, header.trim_ascii_end()).is_some_and(|head| {
            marks.binders.iter().any(|binder| head.trim_ascii_end().ends_with(binder))
        });
        opens_value || has_any(header, &rules.containers)
    });
    holds_members && !has_any(words, &marks.closing_words) && !is_call(marks, &rest[words.len()..])
}

/// Whether all that follows a line's first words is nothing, or one pair of brackets with no body.
fn is_call(marks: &Punctuation, rest: &str) -> bool {
    let mut lines = rest.lines().map(str::trim_ascii);
    let (line, next) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    if next.starts_with(&marks.block_opener) {
        return false;
    }
    let line = line.strip_suffix(&marks.terminator).unwrap_or(line);
    let encloses = |(opener, closer): &(String, String)| {
        *opener != marks.block_opener && line.starts_with(opener) && line.ends_with(closer)
    };
    !line.contains(|c| !marks.quotes.contains(c)) || marks.brackets.iter().any(encloses)
}

fn without_opener<'a>(marks: &Punctuation, line: &'a str) -> Option<&'a str> {
    marks.brackets.iter().find_map(|(opener, _)| line.strip_suffix(opener))
}
