//! Judges a text by the parser's events. It builds no values, so no alias is ever expanded.

use std::collections::HashSet;

use libyaml_safer::{Error, EventData, MappingStyle, ScalarStyle, SequenceStyle};
use tenon_sdk::Diagnostic;
use tenon_sdk::limits::{self, MOST_LEVELS};

use crate::depth::{self, MOST_BRACKETS};
use crate::events::{events, range};

/// What the parser and the sets of keys take for each punctuation mark.
const TOKEN_BYTES: usize = 300;
/// Each error costs a new parser over the rest of the text.
const MOST_ERRORS: usize = 20;

/// A mapping or sequence that has not ended yet.
#[derive(Default)]
struct Collection {
    is_mapping: bool,
    /// How many brackets are open, with its own.
    brackets: usize,
    awaits_value: bool,
    /// The latest key, if it is a scalar.
    key: Option<String>,
    /// Each key so far, with its tag and whether it is a string: `1` and `"1"` are two keys.
    keys: HashSet<(String, Option<String>, bool)>,
}

pub(crate) fn validate(text: &str) -> Vec<Diagnostic> {
    if let Some((at, character)) = text.char_indices().find(|&(_, found)| is_forbidden(found)) {
        let message = format!("YAML cannot hold the character U+{:04X}", u32::from(character));
        return vec![Diagnostic::syntax(message, at..at + character.len_utf8())];
    }
    if let Err(excess) = limits::require_room(text, TOKEN_BYTES) {
        return vec![excess];
    }
    let mut found = Vec::new();
    let mut stop = match judge(text, &mut found) {
        Ok(stop) => stop,
        Err(excess) => return vec![excess],
    };
    // The parser stops at an error, so a new one reads on from the next line at the margin.
    for _ in 1..MOST_ERRORS {
        let Some(start) = stop.and_then(|stop| next_top_level_line(text, stop)) else { break };
        let mut later = Vec::new();
        stop = judge(&text[start..], &mut later).ok().flatten().map(|stop| start + stop);
        // The rest may rest on anchors and keys that this parser has not seen.
        if let Some(mut error) = later.pop().filter(|_| stop.is_some()) {
            error.range = start + error.range.start..start + error.range.end;
            found.push(error);
        }
    }
    found
}

fn is_forbidden(character: char) -> bool {
    matches!(character, '\u{fffe}' | '\u{ffff}')
        || character.is_control() && !matches!(character, '\t' | '\n' | '\r' | '\u{85}')
}

/// The start of the first line after `offset` that starts a key, an element or a document.
fn next_top_level_line(text: &str, offset: usize) -> Option<usize> {
    let mut starts = text[offset..].match_indices('\n').map(|(at, _)| offset + at + 1);
    starts.find(|&start| text[start..].starts_with(|c: char| c.is_alphanumeric() || c == '-'))
}

/// Adds its findings to `found`, and says where an error stopped the parser. Fails past a limit.
fn judge(text: &str, found: &mut Vec<Diagnostic>) -> Result<Option<usize>, Diagnostic> {
    let mut open: Vec<Collection> = Vec::new();
    let mut anchors = HashSet::new();
    for step in events(text) {
        let mut event = match step {
            Ok(event) => event,
            Err(error) => {
                let (finding, stop) = syntax_error(text, &error);
                found.push(finding);
                return Ok(Some(stop));
            }
        };
        let own = range(text, event.start_mark, event.end_mark);
        match &mut event.data {
            EventData::Scalar { anchor, .. }
            | EventData::SequenceStart { anchor, .. }
            | EventData::MappingStart { anchor, .. } => anchors.extend(anchor.take()),
            EventData::Alias { anchor } if !anchors.contains(anchor) => {
                let message = format!("unknown anchor: this document has no `&{anchor}` above");
                found.push(Diagnostic::syntax(message, own.clone()));
            }
            EventData::Alias { .. } => {}
            EventData::SequenceEnd | EventData::MappingEnd => {
                open.pop();
                continue;
            }
            _ => {
                anchors = HashSet::new();
                continue;
            }
        }
        if open.last_mut().is_some_and(|parent| parent.repeats_key(&mut event.data)) {
            let message = format!("duplicate key `{}`", path(&open));
            found.push(Diagnostic::rule("duplicate-key", message, own.clone()));
        }
        let (is_mapping, has_bracket) = match event.data {
            EventData::MappingStart { style, .. } => (true, style == MappingStyle::Flow),
            EventData::SequenceStart { style, .. } => (false, style == SequenceStyle::Flow),
            _ => continue,
        };
        let brackets = open.last().map_or(0, |parent| parent.brackets) + usize::from(has_bracket);
        if brackets > MOST_BRACKETS {
            return Err(depth::too_many_brackets(text, own.start));
        }
        if open.len() >= MOST_LEVELS {
            return Err(limits::too_deep(own.start));
        }
        open.push(Collection { is_mapping, brackets, ..Collection::default() });
    }
    Ok(None)
}

/// The finding, and how far the parser came.
fn syntax_error(text: &str, error: &Error) -> (Diagnostic, usize) {
    let offset = |mark| range(text, mark, mark).start;
    let stop = error.problem_mark().map_or(0, offset);
    // A quote or bracket that is never closed, or a key with no colon, shows only further on.
    let is_late = stop == text.len() || error.context() == Some("while scanning a simple key");
    let at = error.context_mark().filter(|_| is_late).map_or(stop, offset);
    let message = format!("{} {}", error.problem(), error.context().unwrap_or_default());
    (Diagnostic::syntax(message.trim_end(), at..text.ceil_char_boundary(at + 1)), stop)
}

impl Collection {
    /// Takes the next child, and says whether it is a key that came before.
    fn repeats_key(&mut self, child: &mut EventData) -> bool {
        self.awaits_value = self.is_mapping && !self.awaits_value;
        if !self.awaits_value {
            return false;
        }
        self.key = None;
        let EventData::Scalar { value, style, tag, .. } = child else { return false };
        self.key = Some(value.clone());
        let plain = *style == ScalarStyle::Plain;
        let is_merge = plain && value == "<<";
        let is_string = !plain || is_string(value);
        !(is_merge || self.keys.insert((std::mem::take(value), tag.take(), is_string)))
    }
}

/// Whether a plain scalar is a string, and not a null, a boolean or a decimal number.
fn is_string(plain: &str) -> bool {
    let is_number = plain.contains(|c: char| c.is_ascii_digit()) && plain.parse::<f64>().is_ok();
    !is_number && !matches!(plain, "" | "~" | "null" | "true" | "false")
}

/// It has no indexes, so that a duplicate stays the same one when elements come and go around it.
fn path(open: &[Collection]) -> String {
    let steps = open.iter().map(|step| match &step.key {
        Some(key) => format!(".{key}"),
        None => "[]".to_owned(),
    });
    let path: String = steps.collect();
    path.strip_prefix('.').unwrap_or(&path).replace(char::is_control, " ")
}
