//! Gives the grammar plain words for the arguments of each instruction. It misreads many real ones,
//! and one that it misread would cut its stage short.

use std::ops::Range;

use crate::instructions::{self, Instruction, words};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "ADD", "ARG", "CMD", "COPY", "ENTRYPOINT", "ENV", "EXPOSE", "FROM", "HEALTHCHECK", "LABEL",
    "MAINTAINER", "ONBUILD", "RUN", "SHELL", "STOPSIGNAL", "USER", "VOLUME", "WORKDIR",
];

struct Skeleton<'a> {
    text: &'a str,
    bytes: Vec<u8>,
}

pub(crate) fn mask(text: &str) -> Option<String> {
    let mut skeleton = Skeleton { text, bytes: text.as_bytes().to_vec() };
    for instruction in instructions::instructions(text) {
        instruction.escapes.iter().for_each(|&at| skeleton.put(at, b'\\'));
        instruction.tags.iter().for_each(|tag| skeleton.put(tag.start, b'#'));
        if KEYWORDS.contains(&&*instruction.keyword) {
            skeleton.arguments(&instruction.keyword, &instruction.arguments);
            skeleton.heredocs(&instruction);
        } else {
            skeleton.hide(&instruction);
        }
    }
    if instructions::directive(text, "escape") == Some("`") {
        skeleton.put(text.find('`')?, b'\\');
    }
    String::from_utf8(skeleton.bytes).ok()
}

impl Skeleton<'_> {
    fn put(&mut self, at: usize, new: u8) {
        self.fill(at..at + 1, new);
    }

    /// A character outside ASCII can only be blanked, and is otherwise left.
    fn fill(&mut self, range: Range<usize>, new: u8) {
        for byte in self.bytes.get_mut(range).unwrap_or_default() {
            if (byte.is_ascii() || new == b' ') && !matches!(byte, b'\n' | b'\r') {
                *byte = new;
            }
        }
    }

    fn fill_all(&mut self, ranges: &[Range<usize>], new: u8) {
        ranges.iter().for_each(|range| self.fill(range.clone(), new));
    }

    fn hide(&mut self, instruction: &Instruction) {
        self.fill(instruction.keyword_range.clone(), b' ');
        self.fill_all(&instruction.arguments, b' ');
        instruction.escapes.iter().for_each(|&at| self.put(at, b' '));
    }

    fn arguments(&mut self, keyword: &str, lines: &[Range<usize>]) {
        let (text, words) = (self.text, words(self.text, lines));
        let Some(first) = words.first() else { return };
        match keyword {
            "FROM" => {
                for word in
                    words.iter().filter(|word| text[(*word).clone()].contains(['$', '{', '%']))
                {
                    let flag = if text[word.clone()].starts_with("--") { 2 } else { 0 };
                    self.fill(word.start + flag..word.end, b'x');
                }
            }
            "ONBUILD" => {
                let inner = text[first.clone()].to_ascii_uppercase();
                let rest = lines.iter().map(|line| line.start.max(first.end + 1)..line.end);
                if inner != keyword {
                    self.arguments(&inner, &rest.filter(|it| !it.is_empty()).collect::<Vec<_>>());
                }
            }
            "SHELL" => {}
            "CMD" | "ENTRYPOINT" | "RUN" | "VOLUME" | "COPY" | "ADD" if is_list(text, lines) => {}
            "ARG" | "ENV" | "LABEL" => self.pairs(keyword, lines, first),
            "EXPOSE" => self.fill_all(lines, b'0'),
            "STOPSIGNAL" => self.fill_all(lines, b'X'),
            "COPY" | "ADD" => self.fill_all(&words, b'x'),
            _ => self.fill_all(lines, b'x'),
        }
    }

    /// Leaves one key and one value. Over several lines, only the form with no `=` can be that.
    fn pairs(&mut self, keyword: &str, lines: &[Range<usize>], first: &Range<usize>) {
        self.fill_all(lines, b'x');
        let equals = self.text[first.clone()].find('=').map(|at| first.start + at);
        let lacks_value = keyword == "LABEL" && equals == lines.last().map(|line| line.end - 1);
        match equals {
            Some(_) if lacks_value => self.put(first.start + 1, b' '),
            Some(at) => self.put(at, if lines.len() == 1 { b'=' } else { b' ' }),
            None => {
                let gap = self.text[first.end..].bytes().take_while(|it| b" \t".contains(it));
                self.fill(first.end..first.end + gap.count(), b' ');
            }
        }
    }

    /// Every heredoc gets a plain label, as long as its own.
    fn heredocs(&mut self, instruction: &Instruction) {
        for heredoc in &instruction.heredocs {
            let Some(lines) = heredoc.lines.clone() else { continue };
            let last = self.text[lines.clone()].rsplit(['\n', '\t']).next().unwrap_or_default();
            let (opener, closer) = (&heredoc.opener, lines.end - last.len()..lines.end);
            let marks = if self.text[opener.clone()].starts_with("<<-") { 3 } else { 2 };
            self.fill(opener.start.saturating_sub(1)..opener.end + 1, b' ');
            self.fill(opener.start..opener.start + marks, b'-');
            self.fill(opener.start..opener.start + 2, b'<');
            self.fill(opener.start + marks..opener.start + marks + closer.len(), b'E');
            self.fill(closer, b'E');
        }
        instruction.escapes.iter().for_each(|&at| self.put(at, b'\\'));
    }
}

/// Whether the arguments are a list of strings with no escapes but JSON's.
fn is_list(text: &str, lines: &[Range<usize>]) -> bool {
    let (mut marks, mut in_string) = (String::new(), false);
    for line in lines {
        let mut characters = text[line.clone()].chars();
        while let Some(character) = characters.next() {
            match character {
                '"' => {
                    in_string = !in_string;
                    marks.push('"');
                }
                '\\' if !characters.next().is_some_and(|it| "\"\\/bfnrt".contains(it)) => {
                    return false;
                }
                _ if in_string || character.is_ascii_whitespace() => {}
                _ => marks.push(character),
            }
        }
        if in_string {
            return false;
        }
    }
    let inner = marks.strip_prefix('[').and_then(|marks| marks.strip_suffix(']'));
    inner.is_some_and(|inner| inner.split(',').all(|element| element == "\"\""))
}
