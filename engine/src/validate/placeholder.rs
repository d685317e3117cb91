//! Refuses a comment such as `// ... rest unchanged` that takes the place of real code.

use tenon_sdk::unclaimed;

use crate::refusal::Refusal;
use crate::report::QUOTED_BYTES;
use crate::structure::Source;
use crate::text;
use crate::text::diff::{DiffTag, Effort, diff, group_diff_ops};

const LONGEST_COMMENT: usize = 120;
/// Words that speak of code that is not shown.
const LEFT_OUT: [&str; 14] = [
    "existing",
    "unchanged",
    "rest",
    "remaining",
    "same",
    "previous",
    "original",
    "other",
    "omitted",
    "keep",
    "kept",
    "before",
    "truncated",
    "unmodified",
];
/// Phrases that do so even without an ellipsis.
const PHRASES: [&str; 7] = [
    "remains the same",
    "remain the same",
    "remains unchanged",
    "remain unchanged",
    "same as before",
    "for brevity",
    "code unchanged",
];

/// What a placeholder calls the text that it stands for.
const CODE: [&str; 24] = [
    "code",
    "implementation",
    "logic",
    "function",
    "functions",
    "method",
    "methods",
    "class",
    "file",
    "body",
    "module",
    "component",
    "imports",
    "fields",
    "cases",
    "tests",
    "config",
    "configuration",
    "content",
    "script",
    "setup",
    "styles",
    "routes",
    "handlers",
];
/// Words that make a comment a statement about the program, unless it also says that code stays.
const VERBS: [&str; 8] = ["is", "are", "has", "holds", "will", "can", "must", "gets"];
const STAYS: [&str; 9] = [
    "unchanged",
    "same",
    "omitted",
    "kept",
    "truncated",
    "unmodified",
    "before",
    "here",
    "identical",
];

/// How sure it is that a comment stands for code left out.
#[derive(Clone, Copy, PartialEq)]
enum Wording {
    /// An ellipsis with words such as "existing".
    Certain,
    /// Only one of the two, which ordinary comments have too.
    Likely,
}

pub(crate) fn refuse_placeholder(old: &Source, new: &Source) -> Result<(), Refusal> {
    let (old_range, new_range) = text::differing(old.text(), new.text());
    let start = text::line_start(new.text(), new_range.start);
    let before = &old.text()[start..text::next_line_start(old.text(), old_range.end)];
    let after = &new.text()[start..text::next_line_start(new.text(), new_range.end)];
    let suspect = |line: &str| wording(new, line).filter(|_| !before.contains(line.trim()));
    if old_range.is_empty() || !after.lines().any(|line| suspect(line).is_some()) {
        return Ok(());
    }
    let new_lines: Vec<&str> = after.split_inclusive('\n').collect();
    // Code that only moved to another depth is still there.
    let old_trimmed: Vec<&str> = before.lines().map(str::trim).collect();
    let new_trimmed: Vec<&str> = after.lines().map(str::trim).collect();
    let code_lines = |source: &Source, lines: &[&str]| {
        let is_code = |line: &str| {
            line.contains(char::is_alphanumeric) && comment_column(source, line) != Some(0)
        };
        lines.iter().filter(|line| is_code(line)).count()
    };
    // A blank line or a brace in common does not part a placeholder from the code it replaced.
    for hunk in group_diff_ops(diff(&old_trimmed, &new_trimmed, Effort::Check), 1) {
        let changed = || hunk.iter().filter(|op| op.tag() != DiffTag::Equal);
        let removed: usize =
            changed().map(|op| code_lines(old, &old_trimmed[op.old_range()])).sum();
        let added: usize = changed().map(|op| code_lines(new, &new_trimmed[op.new_range()])).sum();
        for index in changed().flat_map(|op| op.new_range()) {
            let Some((column, wording)) = suspect(new_lines[index]) else { continue };
            let offset =
                start + new_lines[..index].iter().map(|line| line.len()).sum::<usize>() + column;
            let replaces_code =
                if wording == Wording::Certain { removed > 0 } else { removed > added };
            if replaces_code && (new.tree().is_none() || new.in_comment(offset)) {
                return Err(Refusal::Placeholder(text::clip(new_trimmed[index], 0, QUOTED_BYTES)));
            }
        }
    }
    Ok(())
}

/// The column and wording of the placeholder on `line`, a slice of `source`, if it has one.
fn wording(source: &Source, line: &str) -> Option<(usize, Wording)> {
    let column = comment_column(source, line)?;
    if line.len() - column > LONGEST_COMMENT {
        return None;
    }
    let comment = line[column..].to_lowercase().replace('…', "...");
    let wording = wording_of(comment.trim_matches(|c: char| !c.is_alphanumeric() && c != '.'))?;
    // In prose with no pack, `# The rest of the world` is more likely a heading than a comment.
    if wording == Wording::Likely && source.language().is_none() && source.is_prose() {
        return None;
    }
    Some((column, wording))
}

/// Where a comment seems to start on `line`, a slice of `source`. This builds no tree.
fn comment_column(source: &Source, line: &str) -> Option<usize> {
    let start = line.as_ptr().addr() - source.text().as_ptr().addr();
    let can_start_comment = |&column: &usize| {
        let before = &line[..column];
        if text::is_blank(before) {
            return true;
        }
        // Without a pack, the marks in `50%`, `done;` and `this -- or that` are no comments.
        let is_text = source.language().is_none()
            && (source.is_prose() || before.ends_with(char::is_alphanumeric));
        !is_text && !source.looks_quoted(start + column)
    };
    let first = |marker: &str| line.match_indices(marker).map(|(at, _)| at).find(can_start_comment);
    match source.language() {
        Some(language) => {
            language.description().comment_markers.iter().filter_map(|marker| first(marker)).min()
        }
        None => unclaimed::COMMENT_MARKERS.iter().filter_map(|marker| first(marker)).min(),
    }
}

/// Judges a comment's text, in lower case and without its markers.
fn wording_of(comment: &str) -> Option<Wording> {
    let words: Vec<&str> =
        comment.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    // In `...rest holds the other keys` the dots belong to a name.
    let has_ellipsis = comment.starts_with("... ") || comment.ends_with("...");
    if !has_ellipsis && is_statement(&words) {
        return None;
    }
    let says_left_out = words.iter().any(|word| LEFT_OUT.contains(word));
    let is_short = words.len() <= 8;
    let is_likely = if comment.starts_with("...") {
        if says_left_out && is_short {
            return Some(Wording::Certain);
        }
        says_left_out || words.is_empty()
    } else if comment.ends_with("...") {
        says_left_out && is_short
    } else {
        is_short && has_stock_phrase(comment, &words)
    };
    is_likely.then_some(Wording::Likely)
}

/// "The rest is handled by the caller" is one. "The rest is unchanged" and "rest as is" are not.
fn is_statement(words: &[&str]) -> bool {
    let has_verb = words.windows(3).any(|three| three[0] != "as" && VERBS.contains(&three[1]));
    has_verb
        && !words.iter().any(|word| STAYS.contains(word) || CODE.contains(word) || *word == "as")
}

fn has_stock_phrase(comment: &str, words: &[&str]) -> bool {
    // "Skip the rest of the line" is an ordinary comment, so these words must lead.
    let names_the_rest = matches!(
        words,
        ["rest", "of", ..] | ["the" | "keep", "rest", ..] | ["keep", "the", "rest", ..]
    );
    let says_unchanged =
        words.contains(&"unchanged") && (words.len() <= 3 || words.contains(&"rest"));
    // "Previous code here" names code. "Remove existing code" says what the program does.
    let is_lead =
        |word: &&str| matches!(*word, "the" | "keep" | "your" | "all" | "leave" | "insert");
    let named = &words[words.iter().take_while(|word| is_lead(word)).count()..];
    let names_code = match named {
        ["existing", "code" | "implementation", ..] => true,
        ["existing" | "previous" | "remaining" | "original" | "other", noun, rest @ ..] => {
            CODE.contains(noun) && rest.last().is_some_and(|word| STAYS.contains(word))
        }
        _ => false,
    };
    names_the_rest
        || names_code
        || says_unchanged
        || PHRASES.iter().any(|phrase| comment.contains(phrase))
}
