//! Tells the files that the builder is not meant to read as they stand.

use std::ops::Range;

use tenon_sdk::{Diagnostic, Document};

use crate::instructions::{self, directive};
use crate::tags::{self, Role, tags};
use crate::validate::validate;

/// What starts a placeholder that stands for whole instructions.
const PLACEHOLDERS: [char; 5] = ['%', '@', '$', '_', '{'];
const TEMPLATE_EXTENSIONS: &[&str] =
    &["template", "tmpl", "tpl", "in", "j2", "jinja", "jinja2", "erb", "tt", "m4"];

/// What to say in the place of `errors`, if the text is in a dialect.
pub(crate) fn findings(document: &Document<'_>, errors: &[Diagnostic]) -> Option<Vec<Diagnostic>> {
    let name = dialect(document, &errors.first()?.range)?;
    // An edit cannot turn a plain file into a template, unless it is named as one.
    let was_plain = document.previous.is_some_and(|old| validate(old).is_empty());
    if was_plain && !is_named_otherwise(document) {
        return None;
    }
    let mut found = vec![Diagnostic::dialect(name)];
    let mut open = Vec::new();
    for (role, tag) in tags(document.text) {
        match role {
            Role::Opens => open.push(Diagnostic::unbalanced("this tag has no `end`", tag)),
            Role::Closes if open.pop().is_none() => {
                found.push(Diagnostic::unbalanced("this `end` closes nothing", tag));
            }
            _ => {}
        }
    }
    found.extend(open);
    Some(found)
}

fn is_named_otherwise(document: &Document<'_>) -> bool {
    document.extension() == "dockerignore" || TEMPLATE_EXTENSIONS.contains(&document.extension())
}

fn dialect(document: &Document<'_>, error: &Range<usize>) -> Option<&'static str> {
    let text = document.text;
    let has_tag = |line: &str| tags::OPENERS.iter().any(|opener| line.contains(opener));
    let blamed = text[error.start..].lines().next().unwrap_or_default().trim_start();
    let has_stage = || instructions::instructions(text).iter().any(|it| it.keyword == "FROM");
    if document.extension() == "dockerignore" {
        Some("a list of ignored files")
    } else if is_named_otherwise(document)
        || has_tag(blamed)
        || blamed.starts_with(PLACEHOLDERS)
        || !tags(text).is_empty()
    {
        Some("a template")
    } else if directive(text, "syntax").is_some_and(|image| !image.contains("docker/dockerfile")) {
        Some("for another builder")
    } else if !document.extension().is_empty() && !has_stage() {
        Some("a fragment with no `FROM`")
    } else {
        None
    }
}
