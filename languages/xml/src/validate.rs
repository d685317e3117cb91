//! Judges a text with roxmltree, which is shown no document type and so expands no entity.

use std::collections::HashSet;

use roxmltree::{Error, TextPos};
use tenon_sdk::{Diagnostic, Mask, limits};

use crate::markup::{self, Kind, Piece, is_name_part};

/// What roxmltree takes for each punctuation mark.
const TREE_BYTES: usize = 100;

pub(crate) fn validate(text: &str) -> Vec<Diagnostic> {
    if text.trim().is_empty() {
        return Vec::new();
    }
    let guarded =
        markup::require_shallow(text).and_then(|()| limits::require_room(text, TREE_BYTES));
    if let Err(excess) = guarded {
        return vec![excess];
    }
    let mut prolog = markup::pieces(text).take_while(|piece| !piece.is_tag());
    let doctype = prolog.find(|piece| piece.kind == Kind::Doctype).filter(is_whole_doctype);
    let masked = doctype.as_ref().and_then(|doctype| without_entities(text, doctype));
    let plain = masked.as_deref().unwrap_or(text);
    let mut found = Vec::new();
    match roxmltree::Document::parse(plain) {
        Ok(_) => {}
        // The parser stops there, and this must not hide a worse error.
        Err(error @ Error::UnknownNamespace(..)) => {
            // A document type can declare the prefix.
            if doctype.is_none() {
                let Diagnostic { message, range, .. } = convert(plain, text, &error);
                found.push(Diagnostic::rule("unknown-prefix", message, range));
            }
            let bare = without_prefixes(plain);
            found.extend(
                roxmltree::Document::parse(&bare).err().map(|it| convert(&bare, text, &it)),
            );
        }
        Err(error) => found.push(convert(plain, text, &error)),
    }
    found
}

fn is_whole_doctype(piece: &Piece<'_>) -> bool {
    let is_closed = |rest: &str| {
        let inner = rest.strip_suffix('>').unwrap_or("<").trim_end();
        rest.starts_with(char::is_whitespace)
            && (inner.ends_with(']') || !inner.is_empty() && !inner.contains('<'))
    };
    piece.text.strip_prefix("<!DOCTYPE").is_some_and(is_closed)
}

/// The text without its document type, and without the references that this may declare.
fn without_entities(text: &str, doctype: &Piece<'_>) -> Option<String> {
    let mut mask = Mask::new(text);
    mask.blank(doctype.range());
    let declarations = doctype.text.split("<!ENTITY").skip(1);
    let declared: HashSet<_> = declarations.filter_map(|it| it.split_whitespace().next()).collect();
    let head = doctype.text.split('[').next().unwrap_or_default();
    let reads_other_files = head.contains(['"', '\'']) || declared.contains("%");
    for (at, _) in text.match_indices('&').filter(|(at, _)| *at >= doctype.range().end) {
        let rest = &text[at + 1..];
        let name = rest.split(|c| !is_name_part(c)).next().unwrap_or_default();
        let is_reference = !name.is_empty() && rest[name.len()..].starts_with(';');
        if is_reference && (reads_other_files || declared.contains(name)) {
            mask.write(at..at + 1, "_");
        }
    }
    mask.finish()
}

fn without_prefixes(text: &str) -> String {
    text.replace(':', "_")
}

/// `parsed` is `text` with some of it masked.
fn convert(parsed: &str, text: &str, error: &Error) -> Diagnostic {
    let (position, mut message) = (error.pos(), error.to_string());
    let mut start = offset_of(parsed, position);
    match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream | Error::NoRootNode => {
            start = text.trim_end().len();
        }
        Error::DtdDetected => "this document type is malformed".clone_into(&mut message),
        _ => message = message.replace(&format!(" at {position}"), ""),
    }
    let start = text.floor_char_boundary(start);
    Diagnostic::syntax(message.replace('\n', "\\n"), start..text.ceil_char_boundary(start + 1))
}

fn offset_of(text: &str, position: TextPos) -> usize {
    let before = |count: u32| (count as usize).saturating_sub(1);
    let line: usize = text.split_inclusive('\n').take(before(position.row)).map(str::len).sum();
    line + text[line..].chars().take(before(position.col)).map(char::len_utf8).sum::<usize>()
}
