//! Matches literal text, words and regular expressions, whichever line endings a file has.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};
use regex_syntax::ParserBuilder;

use crate::locate::splits_word;
use crate::refusal::Refusal;
use crate::structure::Source;
use crate::text;

pub(crate) struct TextQuery {
    regex: Regex,
    reach: Reach,
    is_word: bool,
    /// Whether it cannot tell the ends of a text from those of a line.
    is_blind_to_ends: bool,
}

/// The text that a query is run on.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// The file as it is.
    File,
    /// Each line alone. A regex that names no line break is held to one, or `\s` and `[^x]` would
    /// run on.
    Line,
    /// The file with every line break as `\n`.
    PlainBreaks,
}

impl TextQuery {
    pub(super) fn literal(query: &str) -> Result<Self, Refusal> {
        let source = regex::escape(&query.replace("\r\n", "\n")).replace('\n', r"\r?\n");
        let regex = build(&source).map_err(|_| Refusal::Arguments("`query` is too long".into()))?;
        Ok(Self { regex, reach: Reach::File, is_word: false, is_blind_to_ends: true })
    }

    pub(super) fn on_word_boundaries(self) -> Self {
        Self { is_word: true, ..self }
    }

    pub(super) fn regex(query: &str) -> Result<Self, Refusal> {
        static DOT_MATCHES_BREAK: LazyLock<Option<Regex>> =
            LazyLock::new(|| Regex::new(r"\(\?[a-zA-Z]*s[a-zA-Z-]*[:)]").ok());
        let query = query.replace("\r\n", "\n");
        let regex = build(&query).map_err(|error| {
            let told = error.to_string();
            let cause = told.lines().last().unwrap_or_default().trim_start_matches("error: ");
            let advice = "To find it as text, omit `regex` and `match`";
            Refusal::Arguments(format!("`query` is a bad regex: {cause}. {advice}"))
        })?;
        let escapes = query.replace(r"\\", "");
        let spans_lines = query.contains('\n')
            || escapes.contains(r"\n")
            || DOT_MATCHES_BREAK.as_ref().is_some_and(|flag| flag.is_match(&escapes));
        let reach = match (spans_lines, escapes.contains(r"\r")) {
            (false, _) => Reach::Line,
            (true, false) => Reach::PlainBreaks,
            (true, true) => Reach::File,
        };
        let parsed = ParserBuilder::new().multi_line(true).crlf(true).build().parse(&query);
        let is_blind_to_ends = parsed.is_ok_and(|parsed| {
            let looks = parsed.properties().look_set();
            !looks.contains_anchor_haystack() && !looks.contains_anchor_lf()
        });
        Ok(Self { regex, reach, is_word: false, is_blind_to_ends })
    }

    /// Whether one pass over the whole of `text` shows that it has no match.
    pub(super) fn rules_out(&self, text: &str) -> bool {
        let is_like_whole = match self.reach {
            Reach::File => true,
            Reach::Line => self.is_blind_to_ends,
            Reach::PlainBreaks => !text.contains('\r'),
        };
        is_like_whole && !self.regex.is_match(text)
    }

    /// The name of each group, from group 0, which is the whole match.
    pub fn group_names(&self) -> Vec<Option<&str>> {
        self.regex.capture_names().collect()
    }

    /// Calls `found` with each match in order, as the range of each of its groups. Matches do not
    /// overlap, and a group that took no part is empty.
    pub fn for_each(&self, source: &Source, mut found: impl FnMut(&[Range<usize>])) {
        for passage in source.passages() {
            self.for_each_in(source, passage, &mut found);
        }
    }

    fn for_each_in(
        &self,
        source: &Source,
        passage: Range<usize>,
        found: &mut impl FnMut(&[Range<usize>]),
    ) {
        let text = &source.text()[passage.clone()];
        // A view adds the line break that ends a passage, so no match starts with it.
        let own = text.strip_suffix('\n').filter(|_| source.is_view).unwrap_or(text);
        let own_end = passage.start + own.len();
        let mut locations = self.regex.capture_locations();
        let mut groups = Vec::new();
        let mut scan = |haystack: &str, place: &dyn Fn(usize) -> usize| {
            let place = |offset| passage.start + place(offset);
            let (mut from, mut last_end) = (0, None);
            while from <= haystack.len()
                && let Some(whole) = self.regex.captures_read_at(&mut locations, haystack, from)
            {
                let (start, end) = (place(whole.start()), place(whole.end()));
                let splits = |at| splits_word(source.punctuation_at(at), source.text(), at);
                // Nothing follows a final line break, not even an empty line.
                let is_past_end =
                    start >= own_end && (end > own_end || own.is_empty() || own.ends_with('\n'));
                let is_match = !(is_past_end
                    || whole.is_empty() && last_end == Some(end)
                    || self.is_word && (splits(start) || splits(end)));
                if is_match {
                    groups.clear();
                    groups.extend((0..locations.len()).map(|group| {
                        locations.get(group).map_or(start..start, |(a, b)| place(a)..place(b))
                    }));
                    found(&groups);
                    last_end = Some(end);
                }
                let step = haystack[whole.start()..].chars().next().map_or(1, char::len_utf8);
                from = if is_match && start < end { whole.end() } else { whole.start() + step };
            }
        };
        match self.reach {
            Reach::File => scan(text, &|offset| offset),
            Reach::Line => {
                let mut start = 0;
                for line in text.split_inclusive('\n') {
                    scan(text::without_break(line), &|offset| start + offset);
                    start += line.len();
                }
            }
            Reach::PlainBreaks => {
                // The offsets, in the plain text, of the line feeds that lost a carriage return.
                let shortened: Vec<usize> =
                    text.match_indices("\r\n").enumerate().map(|(n, (at, _))| at - n).collect();
                let plain: Cow<'_, str> = if shortened.is_empty() {
                    text.into()
                } else {
                    text.replace("\r\n", "\n").into()
                };
                scan(&plain, &|offset| offset + shortened.partition_point(|&at| at < offset));
            }
        }
    }
}

fn build(source: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(source).multi_line(true).crlf(true).build()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_with_a_match_is_ruled_out() {
        let queries = [
            r"^b$",
            r"\Ab",
            r"b\z",
            r"(?-m)^b$",
            r"(?i-m:^B)",
            r"a\nb",
            r"a\r\nb",
            r"b\b",
            r"^$",
            r"a.b",
            r"(?s)a.b",
            r"a\sb",
            r"(?-R)b$",
            r"(?x)( ?-m)^b",
        ];
        let mut ruled_out = 0;
        for query in queries.map(|query| TextQuery::regex(query).unwrap()) {
            for text in ["a\nb\nc\n", "a\r\nb\r\nc\r\n", "a\rb\rc", "b", "a\n\nc", "c"] {
                let mut matches = 0;
                query.for_each(&Source::new("a", text.to_owned(), None), |_| matches += 1);
                assert!(matches == 0 || !query.rules_out(text), "{} in {text:?}", query.regex);
                ruled_out += usize::from(query.rules_out(text));
            }
        }
        assert!(ruled_out > 20);
    }
}
