//! Judges a text with parse-dockerfile, and makes up for what that leaves to the builder.

use tenon_sdk::{Diagnostic, Mask};

use crate::instructions::{self, Instruction, words};

pub(crate) fn validate(text: &str) -> Vec<Diagnostic> {
    let (all, mut mask, mut found) =
        (instructions::instructions(text), Mask::new(text), Vec::new());
    if all.is_empty() {
        return found;
    }
    for instruction in &all {
        // The parser knows a heredoc only as the first word of a command.
        for heredoc in &instruction.heredocs {
            let opener = heredoc.opener.clone();
            mask.write(opener.start..opener.start + 2, "xx");
            match heredoc.lines.clone() {
                Some(lines) => mask.blank(lines),
                None => {
                    mask.blank(instruction.arguments.last().map_or(0, |it| it.end)..text.len());
                    found.push(Diagnostic::syntax("this heredoc is never closed", opener));
                }
            }
        }
        found.extend(unpaired(text, instruction));
    }
    let masked = mask.finish();
    if let Err(error) = parse_dockerfile::parse(masked.as_deref().unwrap_or(text)) {
        // Its columns are not to be trusted.
        let line = instructions::lines(text).nth(error.line().saturating_sub(1));
        let line = line.unwrap_or(text.len()..text.len());
        found.push(Diagnostic::syntax(format!("{error:#}"), line));
    }
    found.sort_by_key(|error| error.range.start);
    found
}

/// The error in an `ENV` or `LABEL` that has a name with no value. A stray `\` at the end of one
/// leaves the next instruction so.
fn unpaired(text: &str, instruction: &Instruction) -> Option<Diagnostic> {
    if !matches!(&*instruction.keyword, "ENV" | "LABEL") {
        return None;
    }
    let mut joined = String::new();
    for line in &instruction.arguments {
        let is_spaced = |edge: Option<&u8>| edge.is_some_and(|byte| b" \t".contains(byte));
        let space = |is_there| if is_there { " " } else { "" };
        joined += space(is_spaced(text.as_bytes()[..line.start].last()));
        joined += &text[line.clone()];
        joined += space(is_spaced(text.as_bytes().get(line.end)));
    }
    let words = words(&joined, std::slice::from_ref(&(0..joined.len())));
    let mut words = words.into_iter().map(|word| &joined[word]);
    let first = words.next()?;
    let lone = match first.contains('=') {
        // With another escape character, the words may have been split in the wrong places.
        true => words.find(|word| !word.contains('=') && !joined.contains(['`', '\\']))?,
        false => words.next().is_none().then_some(first)?,
    };
    Some(Diagnostic::syntax(format!("`{lone}` has no value"), instruction.keyword_range.clone()))
}
