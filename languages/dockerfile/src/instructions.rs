//! Splits any text into instructions, as the builder does before it parses them.

use std::ops::Range;

use crate::tags;

/// One instruction, known or not.
pub(crate) struct Instruction {
    /// Its first word, in capitals.
    pub keyword: String,
    pub keyword_range: Range<usize>,
    /// What follows that on each line, without blank space at the ends or the escape character.
    pub arguments: Vec<Range<usize>>,
    /// The escape characters that carry it on to another line.
    pub escapes: Vec<usize>,
    /// The lines among its own that hold only a template's `if`, `else` or `end`.
    pub tags: Vec<Range<usize>>,
    pub heredocs: Vec<Heredoc>,
}

pub(crate) struct Heredoc {
    /// `<<EOF`
    pub opener: Range<usize>,
    /// Its lines, with the closing one. `None` where that is missing.
    pub lines: Option<Range<usize>>,
}

pub(crate) fn instructions(text: &str) -> Vec<Instruction> {
    let escape = if directive(text, "escape") == Some("`") { '`' } else { '\\' };
    let is_code = |line: &Range<usize>| {
        !matches!(text[line.clone()].trim_ascii_start().as_bytes(), [] | [b'#', ..])
    };
    let (mut lines, mut all) = (lines(text), Vec::new());
    while let Some(first) = lines.find(is_code) {
        let start = trimmed(text, first.clone()).start;
        let word = text[start..first.end].split([' ', '\t', '\r', escape]).next().unwrap_or("");
        let mut instruction = Instruction {
            keyword: word.to_ascii_uppercase(),
            keyword_range: start..start + word.len(),
            arguments: Vec::new(),
            escapes: Vec::new(),
            tags: Vec::new(),
            heredocs: Vec::new(),
        };
        let mut next = Some(start + word.len()..first.end);
        while let Some(line) = next.take() {
            let mut line = trimmed(text, line);
            if text[line.clone()].ends_with(escape) {
                instruction.escapes.push(line.end - 1);
                line = trimmed(text, line.start..line.end - 1);
                next = lines.find(is_code);
                while let Some(tag) = next.take_if(|next| tags::fill(&text[next.clone()])) {
                    instruction.tags.push(trimmed(text, tag));
                    next = lines.find(is_code);
                }
            }
            instruction.arguments.extend(Some(line).filter(|line| !line.is_empty()));
        }
        if matches!(&*instruction.keyword, "RUN" | "COPY" | "ADD" | "ONBUILD") {
            for opener in openers(text, &instruction.arguments) {
                let lines = heredoc_lines(text, &text[opener.clone()], &mut lines);
                instruction.heredocs.push(Heredoc { opener, lines });
            }
        }
        all.push(instruction);
    }
    all
}

/// The value of a parser directive, such as `# escape=`.
pub(crate) fn directive<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let mut all = text.lines().map_while(|line| line.strip_prefix('#')?.split_once('='));
    all.find(|(own, _)| own.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}

/// Each line, without its break.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split_inclusive('\n').scan(0, |end, line| {
        let start = std::mem::replace(end, *end + line.len());
        Some(start..start + line.trim_end_matches(['\r', '\n']).len())
    })
}

fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_ascii_start();
    let start = range.end - rest.len();
    start..start + rest.trim_ascii_end().len()
}

/// The words of `arguments`. Quotes hold a word together, though not beyond its line.
pub(crate) fn words(text: &str, arguments: &[Range<usize>]) -> Vec<Range<usize>> {
    let (mut words, mut quote) = (Vec::new(), None);
    for line in arguments {
        let (mut start, mut is_escaped) = (line.start, false);
        for (at, &byte) in line.clone().zip(&text.as_bytes()[line.clone()]) {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' if quote != Some(b'\'') => is_escaped = true,
                b'"' | b'\'' if quote.is_none() => quote = Some(byte),
                _ if quote == Some(byte) => quote = None,
                b' ' | b'\t' if quote.is_none() => {
                    words.push(start..at);
                    start = at + 1;
                }
                _ => {}
            }
        }
        words.push(start..line.end);
    }
    words.retain(|word| !word.is_empty());
    words
}

fn openers(text: &str, arguments: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut openers: Vec<Range<usize>> = Vec::new();
    for word in words(text, arguments) {
        let bare = text[word.clone()].trim_start_matches(|c: char| c.is_ascii_digit());
        match openers.last_mut() {
            // A space may part the label from its marks.
            Some(last) if label(&text[last.clone()]).is_empty() && last.end + 1 == word.start => {
                last.end = word.end;
            }
            _ if bare.strip_prefix("<<").is_some_and(|rest| !rest.contains('<')) => {
                openers.push(word.end - bare.len()..word.end);
            }
            _ => {}
        }
    }
    // `$((1 << 2))` opens nothing.
    openers.retain(|it| label(&text[it.clone()]).starts_with(|c: char| !c.is_ascii_digit()));
    openers
}

fn label(opener: &str) -> String {
    opener.trim_start_matches(['<', '-', ' ']).replace(['"', '\'', '\\'], "")
}

fn heredoc_lines(
    text: &str,
    opener: &str,
    lines: &mut impl Iterator<Item = Range<usize>>,
) -> Option<Range<usize>> {
    let (label, strips_tabs, mut start) = (label(opener), opener.starts_with("<<-"), None);
    let last = lines.find(|line| {
        start.get_or_insert(line.start);
        text[line.clone()].trim_start_matches(|c| strips_tabs && c == '\t') == label
    });
    Some(start?..last?.end)
}
