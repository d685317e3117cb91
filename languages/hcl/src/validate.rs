//! Judges a text with hcl-edit, unless it is a template.

use std::borrow::Cow;

use tenon_sdk::{Diagnostic, Document, LexemeKind, Lexicon, limits};

/// What hcl-edit takes for each punctuation mark.
const TREE_BYTES: usize = 800;
/// Each takes another parse.
const MOST_RENAMES: usize = 50;
/// What a renamed key gains: `_07_`.
const PREFIX_BYTES: usize = 4;
/// No HCL has these outside its strings.
const TEMPLATE_TAGS: &[&str] = &["{{", "{%", "<%", "${", "%{", "[[ ", "[[-"];

pub(crate) fn validate(document: &Document<'_>) -> Vec<Diagnostic> {
    let Some(error) = first_error(document.text) else { return Vec::new() };
    // An edit cannot turn a plain file into a template.
    let is_template = error.code != limits::CODE
        && has_tag_at(document, error.range.start)
        && document.previous.is_none_or(|old| first_error(old).is_some());
    vec![if is_template { Diagnostic::dialect("a template") } else { error }]
}

fn first_error(text: &str) -> Option<Diagnostic> {
    if let Err(excess) = limits::require_room(text, TREE_BYTES) {
        return Some(excess);
    }
    // An object may repeat a key, at which the parser stops. So that key is renamed.
    let (mut parsed, mut added) = (Cow::Borrowed(text), Vec::new());
    loop {
        let error = hcl_edit::parser::parse_body(&parsed).err()?;
        let at = parsed.floor_char_boundary(error.location().offset());
        if !error.message().contains("redefined object key") {
            let shift = added.iter().filter(|&&place| place < at).count() * PREFIX_BYTES;
            let start = text.floor_char_boundary(at.saturating_sub(shift));
            let message = error.message().replace('\n', "; ");
            // The parser bounds its own recursion.
            if let Some((_, limit)) = message.split_once("expected at most ") {
                return Some(limits::past_limit(
                    format!("the code passes the limit of {limit}"),
                    start,
                ));
            }
            return Some(Diagnostic::syntax(message, start..text.ceil_char_boundary(start + 1)));
        }
        let key = parsed[at..].trim_start();
        let is_plain = key.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '"');
        if !is_plain || added.len() == MOST_RENAMES {
            return Some(Diagnostic::dialect("HCL whose objects repeat their keys"));
        }
        let place = parsed.len() - key.len() + usize::from(key.starts_with('"'));
        parsed.to_mut().insert_str(place, &format!("_{:02}_", added.len()));
        added.push(place);
    }
}

/// Whether a tag stands bare on the line of `offset`. In Terraform's own files a bare `${` is a
/// slip, and `[[` starts a list of lists.
fn has_tag_at(document: &Document<'_>, offset: usize) -> bool {
    let text = document.text;
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let tags = if document.extension() == "tf" { &TEMPLATE_TAGS[..3] } else { TEMPLATE_TAGS };
    let lexicon = Lexicon::new(&["#", "//"]);
    let mut marks = lexicon
        .lexemes(line)
        .filter(|lexeme| matches!(lexeme.kind, LexemeKind::Mark | LexemeKind::Word));
    marks.any(|mark| {
        let rest = &line[mark.start..];
        tags.iter().any(|tag| rest.strip_prefix(tag).is_some_and(|it| it.contains(['}', '>', ']'])))
    })
}
