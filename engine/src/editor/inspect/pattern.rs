//! What a search looks for: the lines that match a query, in the files that match a glob.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use regex::{Regex, RegexBuilder};

use crate::refusal::Refusal;
use crate::report::QUOTED_BYTES;
use crate::text;

pub(super) struct Pattern {
    regex: Regex,
    /// A regex is held to one line unless it names a line break, or `\s` and `[^x]` would run on.
    is_by_line: bool,
}

impl Pattern {
    pub fn new(query: &str, is_regex: bool) -> Result<Self, Refusal> {
        if query.is_empty() {
            return Err(Refusal::Arguments("`query` is empty".into()));
        }
        let source = match is_regex {
            true => query.to_owned(),
            false => regex::escape(&query.replace("\r\n", "\n")).replace('\n', r"\r?\n"),
        };
        let regex = RegexBuilder::new(&source).multi_line(true).crlf(true).build();
        let regex = regex.map_err(|error| {
            let told = error.to_string();
            let cause = told.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Refusal::Arguments(match is_regex {
                true => {
                    format!("`query` is a bad regex: {cause}. To find it as text, omit `regex`")
                }
                false => "`query` is too long".to_owned(),
            })
        })?;
        let names_break = query.contains('\n') || query.replace(r"\\", "").contains(r"\n");
        Ok(Self { regex, is_by_line: is_regex && !names_break })
    }

    /// The offset of the first match on each line that has one.
    pub fn hits<'a>(&'a self, text: &'a str) -> impl Iterator<Item = usize> + 'a {
        let mut from = 0;
        std::iter::from_fn(move || {
            let hit = self.first_from(text, from).filter(|&hit| {
                // Nothing follows a final line break, not even an empty line.
                hit < text.len() || !text.ends_with('\n')
            })?;
            from = text::next_line_start(text, hit);
            Some(hit)
        })
    }

    /// `from` is the start of a line.
    fn first_from(&self, text: &str, mut from: usize) -> Option<usize> {
        while from < text.len() {
            if !self.is_by_line {
                let found = self.regex.find_at(text, from)?.range();
                let visible = text::trimmed(text, found.clone());
                return Some(if visible.is_empty() { found.start } else { visible.start });
            }
            let next = text::next_line_start(text, from);
            if let Some(found) = self.regex.find(text::without_break(&text[from..next])) {
                return Some(from + found.start());
            }
            from = next;
        }
        None
    }
}

/// A glob as in `.gitignore`. One that starts with `!` admits the files that it does not match.
pub(super) struct Glob {
    rule: Gitignore,
    is_negated: bool,
}

impl Glob {
    pub fn new(glob: &str) -> Result<Self, Refusal> {
        let plain = glob.strip_prefix('!').unwrap_or(glob);
        // In an ignore file, `/` is the folder itself and `#` starts a comment.
        let line = match plain.strip_prefix("./") {
            Some(rest) => format!("/{rest}"),
            None => plain.replace('#', r"\#"),
        };
        let mut rule = GitignoreBuilder::new(".");
        let rule = rule.allow_unclosed_class(false).add_line(None, &line).and_then(|r| r.build());
        let rule = rule.map_err(|error| {
            let cause = text::clip(&error.to_string(), 0, 2 * QUOTED_BYTES);
            Refusal::Arguments(format!("`glob` is bad: {cause}"))
        })?;
        Ok(Self { rule, is_negated: plain.len() < glob.len() })
    }

    /// Whether it admits `file`, which it may name from any of `bases`.
    pub fn admits(&self, file: &Path, bases: &[&Path]) -> bool {
        let mut relative = bases.iter().filter_map(|base| file.strip_prefix(base).ok());
        let matches = |path| self.rule.matched_path_or_any_parents(path, false).is_ignore();
        relative.any(matches) != self.is_negated
    }
}
