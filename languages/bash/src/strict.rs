//! Finds what `bash -n` would refuse, with brush-parser's grammar.

use std::sync::Arc;

use brush_parser::{ParseError, ParserOptions, SourcePosition, SourceSpan};
use tenon_sdk::{Diagnostic, Document, Part, Parts, limits};

use crate::lexer::{self, Script, Token, WORD};

/// What the tokens and the tree take for each punctuation mark.
const TREE_BYTES: usize = 1500;

static PARTS: Parts = Parts::new();

pub(crate) fn validate(document: &Document<'_>) -> Vec<Diagnostic> {
    let text = document.text;
    if let Err(excess) = limits::require_room(text, TREE_BYTES) {
        return vec![excess];
    }
    let script = lexer::lex(text);
    if let Some(excess) = script.errors.iter().find(|error| error.code == limits::CODE) {
        return vec![excess.clone()];
    }
    let errors = errors(text, &script);
    if errors.is_empty() {
        let cuts = [&[0], &script.cuts[..]].concat();
        let part = |&[start, end]: &[usize; 2]| Part { whole: start..end, inner: start..end };
        PARTS.remember(document, (), || cuts.array_windows().map(part).collect());
        return errors;
    }
    // A stray tag does not turn a plain script into a template.
    let was_plain =
        || document.previous.is_some_and(|old| !old.trim().is_empty() && dialect(old).is_none());
    match dialect(text) {
        Some(name) if !was_plain() => vec![Diagnostic::dialect(name)],
        _ => errors,
    }
}

/// Judges an edit by the one top-level command that it changed.
pub(crate) fn stays_valid(document: &Document<'_>) -> bool {
    PARTS.stays_valid(document, |(), part| {
        let script = lexer::lex(part.text);
        script.errors.is_empty()
            && part.text.ends_with('\n')
            && script.cuts.last() == Some(&part.text.len())
            && errors(part.text, &script).is_empty()
    })
}

fn errors(text: &str, script: &Script<'_>) -> Vec<Diagnostic> {
    let mut errors = script.errors.clone();
    for list in &script.lists {
        let tokens = for_brush(list);
        let mut start = 0;
        while let Err(error) =
            brush_parser::parse_tokens(&tokens[start..], &ParserOptions::default())
        {
            let ParseError::ParsingNear(position) = error else {
                if !script.is_cut_short {
                    errors.extend(ends_early(text, &list[start..]));
                }
                break;
            };
            errors.extend(
                culprit(&list[start..], position.index - start).map(|it| unexpected(text, it)),
            );
            let starts_function = |&index: &usize| starts_function(text, &list[index..]);
            let Some(next) = (position.index + 1..list.len()).find(starts_function) else { break };
            start = next;
        }
    }
    errors.sort_by_key(|error| error.range.start);
    errors.dedup_by_key(|error| error.range.start);
    errors
}

/// Each token's position is its index, by which an error then names it.
fn for_brush(list: &[Token<'_>]) -> Vec<brush_parser::Token> {
    let convert = |(index, token): (usize, &Token<'_>)| {
        let position = Arc::new(SourcePosition { index, ..SourcePosition::default() });
        let span = SourceSpan { start: Arc::clone(&position), end: position };
        let new = if token.is_operator() {
            brush_parser::Token::Operator
        } else {
            brush_parser::Token::Word
        };
        new(token.spelling.to_owned(), span)
    };
    list.iter().enumerate().map(convert).collect()
}

/// The token at fault, where brush-parser stopped at `index`. It looks one token past a misplaced
/// reserved word, so that word is blamed wherever it could have been followed so.
fn culprit<'a>(tokens: &'a [Token<'a>], index: usize) -> Option<&'a Token<'a>> {
    let (Some(previous), Some(token)) = (tokens.iter().take(index).next_back(), tokens.get(index))
    else {
        return tokens.get(index);
    };
    let could_follow = match previous.spelling {
        "}" | "fi" | "done" | "esac" => {
            matches!(token.spelling, "\n" | ";" | "&" | "&&" | "||" | "|" | "<")
        }
        "then" | "do" | "else" | "elif" => matches!(token.spelling, "\n" | WORD),
        _ => false,
    };
    Some(if could_follow { previous } else { token })
}

/// After an error, parsing goes on at the next function that is defined at the margin.
fn starts_function(text: &str, tokens: &[Token<'_>]) -> bool {
    let [first, second, third, ..] = tokens else { return false };
    matches!([first.spelling, second.spelling, third.spelling], ["function", ..] | [WORD, "(", ")"])
        && text.as_bytes()[..first.range.start].ends_with(b"\n")
}

fn unexpected(text: &str, token: &Token<'_>) -> Diagnostic {
    const QUOTED_BYTES: usize = 40;
    let found = text.get(token.range.clone()).and_then(|it| it.lines().next()).unwrap_or_default();
    let message = match &found[..found.floor_char_boundary(QUOTED_BYTES)] {
        "" => "unexpected end of line".to_owned(),
        found => format!("unexpected `{found}`"),
    };
    Diagnostic::syntax(message, token.range.clone())
}

/// Blames the innermost command that is still open at the end of `tokens`, or else the last token.
fn ends_early(text: &str, tokens: &[Token<'_>]) -> Option<Diagnostic> {
    let mut open = Vec::new();
    for token in tokens {
        match token.spelling {
            "{" => open.push((token, "}")),
            "(" => open.push((token, ")")),
            "if" => open.push((token, "fi")),
            "for" | "while" | "until" => open.push((token, "done")),
            closer => drop(open.pop_if(|(_, wanted)| *wanted == closer)),
        }
    }
    let last = tokens.iter().rfind(|token| token.spelling != "\n")?;
    let (token, wanted) = match open.last() {
        Some((opener, closer)) => (*opener, format!("its `{closer}`")),
        None if matches!(last.spelling, "}" | "fi" | "done" | "esac") => {
            return Some(unexpected(text, last));
        }
        None => (last, "what must follow it".to_owned()),
    };
    let found = text.get(token.range.clone()).and_then(|it| it.lines().next()).unwrap_or_default();
    Some(Diagnostic::syntax(format!("`{found}` lacks {wanted}"), token.range.clone()))
}

/// The dialect that the first line, or the start of another, shows `text` to be in.
fn dialect(text: &str) -> Option<&'static str> {
    let first = text.lines().next()?;
    let names = |shell: &str| first.starts_with("#!") && first.contains(shell);
    if names("zsh") || first.starts_with("#compdef") {
        return Some("a zsh script");
    }
    if names("ksh") {
        return Some("a ksh script");
    }
    text.lines().map(str::trim_start).find_map(|line| {
        let starts = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
        if starts(&["@test "]) {
            Some("a Bats test")
        } else if starts(&["emulate -L zsh", "emulate zsh", "autoload -U", "zmodload ", "setopt "])
        {
            Some("a zsh script")
        } else if starts(&["{%", "{{", "<%"]) || line.contains("<%=") {
            Some("a template")
        } else {
            None
        }
    })
}
