//! Warns of syntax that is newer than the project's `requires-python`.

use std::ops::Range;
use std::path::Path;

use ruff_python_ast::{PySourceType, PythonVersion};
use ruff_python_parser::{
    ParseOptions, UnsupportedSyntaxError, UnsupportedSyntaxErrorKind, parse_unchecked,
};
use tenon_sdk::text::differing;
use tenon_sdk::{Diagnostic, Document, Severity};

/// Texts are parsed for this version, so that the parser reports all syntax that came later.
pub(crate) const OLDEST: PythonVersion = PythonVersion::PY38;

/// Whether the syntax is invalid in every version since [`OLDEST`], and not just new.
pub(crate) fn is_removed(found: &UnsupportedSyntaxError) -> bool {
    matches!(found.kind, UnsupportedSyntaxErrorKind::ParenthesizedKeywordArgumentName)
}

/// The lines that an edit brought, or else all of the text. Older syntax is no news to an editor.
pub(crate) fn lines_of_interest(document: &Document<'_>) -> Range<usize> {
    let text = document.text;
    match document.previous.map(|previous| differing(previous, text).1) {
        None => 0..text.len(),
        Some(brought) if brought.is_empty() => brought,
        Some(brought) => {
            let start = text[..brought.start].rfind('\n').map_or(0, |at| at + 1);
            let last = text.floor_char_boundary(brought.end - 1);
            start..text[last..].find('\n').map_or(text.len(), |at| last + at)
        }
    }
}

/// `recent` holds the places whose syntax is newer than [`OLDEST`]. Without one of interest, no
/// other file is read.
pub(crate) fn warnings(document: &Document<'_>, recent: &[usize]) -> Vec<Diagnostic> {
    if recent.is_empty() {
        return Vec::new();
    }
    let lines = lines_of_interest(document);
    if !recent.iter().any(|start| lines.contains(start)) {
        return Vec::new();
    }
    let Some(version) = required_version(document) else { return Vec::new() };
    let options = ParseOptions::from(PySourceType::Python).with_target_version(version);
    let parsed = parse_unchecked(document.text, options);
    let warning = |found: &UnsupportedSyntaxError| {
        let message = format!("{found}, and `requires-python` allows {version}");
        Diagnostic::new(Severity::Warning, "newer-syntax", message, found.range.into())
    };
    let warnings = parsed.unsupported_syntax_errors().iter().map(warning);
    warnings.filter(|warning| lines.contains(&warning.range.start)).collect()
}

/// The oldest version that the nearest `pyproject.toml` with a `[project]` allows.
fn required_version(document: &Document<'_>) -> Option<PythonVersion> {
    let folders = Path::new(document.path).ancestors().skip(1).count();
    let mut settings = (0..folders)
        .filter_map(|up| document.siblings.read(&("../".repeat(up) + "pyproject.toml")));
    let project = settings.find_map(|text| text.parse::<toml::Table>().ok()?.remove("project"))?;
    project.get("requires-python")?.as_str()?.split(',').filter_map(lower_bound).max()
}

/// `3.10` for `>=3.10.2`, and nothing for `<4`.
fn lower_bound(clause: &str) -> Option<PythonVersion> {
    let mut operators = [">=", ">", "~=", "===", "=="].into_iter();
    let version = operators.find_map(|operator| clause.trim().strip_prefix(operator))?;
    let mut numbers = version.trim().split(|character: char| !character.is_ascii_digit());
    let major = numbers.next()?.parse().ok()?;
    Some(PythonVersion {
        major,
        minor: numbers.next().and_then(|minor| minor.parse().ok()).unwrap_or(0),
    })
}
