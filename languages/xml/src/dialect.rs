//! Tells the files that are not meant to be XML as they stand, and weighs their tags.

use std::collections::HashMap;

use tenon_sdk::{Diagnostic, Document, limits};

use crate::markup::{self, Kind};
use crate::{files, validate};

/// The marks of Jinja, Liquid, ERB, FreeMarker, PHP, Handlebars and Go's templates.
#[rustfmt::skip]
const TEMPLATE_MARKS: &[&str] = &[
    "{% ", "{%-", "<%", "<#", "<?php", "<?=", "{{#", "{{-", "{{.", "{{ .", "{{if ", "{{ if ",
    "{{range ", "{{ range ", "{{ printf ",
];

/// What to say in the place of `errors`, if the text is in a dialect.
pub(crate) fn findings(document: &Document<'_>, errors: &[Diagnostic]) -> Option<Vec<Diagnostic>> {
    errors.first().filter(|first| first.code != limits::CODE)?;
    let name = dialect(document, document.text)?;
    // An edit cannot turn a plain file into a template.
    if document.previous.is_some_and(|old| validate::validate(old).is_empty()) {
        return None;
    }
    let mut found = vec![Diagnostic::dialect(name)];
    found.extend(unbalanced(document.text));
    Some(found)
}

fn dialect(document: &Document<'_>, text: &str) -> Option<&'static str> {
    let is_markup = text.trim_start().starts_with('<');
    if !is_markup && files::SHARED_EXTENSIONS.contains(&document.extension()) {
        return Some("in another format than XML");
    }
    let is_template = text.starts_with("---")
        || text.trim_start().starts_with("{{")
        || TEMPLATE_MARKS.iter().any(|mark| text.contains(mark));
    is_template.then_some("a template")
}

/// Each tag or block of the template that lacks its other half. They are only counted, since a
/// template's branches need not nest with its elements.
fn unbalanced(text: &str) -> Vec<Diagnostic> {
    let (mut found, mut open) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    let tags = markup::pieces(text).filter(|piece| matches!(piece.kind, Kind::Start | Kind::End));
    let tags = tags.map(|tag| (format!("<{}>", tag.name()), tag.kind == Kind::Start, tag.range()));
    let blocks = text.match_indices("{%").filter_map(|(at, _)| {
        let rest = text[at + 2..].trim_start_matches(['-', ' ']);
        let word = rest.split(|c: char| !c.is_ascii_alphabetic()).next()?;
        let name = word.strip_prefix("end").unwrap_or(word);
        let is_block = ["if", "for", "unless", "case", "block", "macro", "with"].contains(&name);
        is_block.then(|| (format!("{{% {name} %}}"), name == word, at..at + 2))
    });
    for (name, opens, range) in tags.chain(blocks) {
        if opens {
            open.entry(name).or_default().push(range);
        } else if open.get_mut(&name).and_then(Vec::pop).is_none() {
            found.push(Diagnostic::unbalanced(format!("this closes no `{name}`"), range));
        }
    }
    for (name, ranges) in open {
        let unclosed = |range| Diagnostic::unbalanced(format!("`{name}` is never closed"), range);
        found.extend(ranges.into_iter().map(unclosed));
    }
    found.sort_by_key(|half| half.range.start);
    found
}
