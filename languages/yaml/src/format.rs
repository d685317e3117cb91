//! Formats with `yamlfmt`, in the file's own style unless the project has settings for it.

use libyaml_safer::{EventData, ScalarStyle};
use tenon_sdk::{Document, Formatted, Indent};

use crate::events::events;

const SETTINGS: &[&str] =
    &[".yamlfmt", ".yamlfmt.yaml", ".yamlfmt.yml", "yamlfmt.yaml", "yamlfmt.yml"];

pub(crate) fn format(document: &Document<'_>) -> Formatted {
    if document.files_above(SETTINGS).next().is_some() {
        return Formatted::command(&["yamlfmt", "-in"]);
    }
    // By default it writes `<<` as `!!merge <<`, and drops `---` and every blank line.
    let mut options = vec!["drop_merge_tag=true".to_owned()];
    if let Some(Indent::Spaces(width)) = document.indent() {
        options.push(format!("indent={width}"));
    }
    let mut lines = document.text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    if lines.next() == Some("---") {
        options.push("include_document_start=true".to_owned());
    }
    // Both of these options change the value of a string that has a space at the end of a line.
    if !document.text.lines().any(|line| line.ends_with([' ', '\t'])) {
        options.push("scan_folded_as_literal=true".to_owned());
        if can_retain_blank_lines(document.text) {
            options.push("retain_line_breaks=true".to_owned());
        }
    }
    Formatted::command(&["yamlfmt", "-formatter", &options.join(","), "-in"])
}

/// yamlfmt keeps a blank line by turning it into a comment for a while, even inside a string. Only
/// a block scalar comes back from that unchanged, and only without blank lines at its ends.
fn can_retain_blank_lines(text: &str) -> bool {
    events(text).map_while(Result::ok).all(|event| match event.data {
        EventData::Scalar { value, style: ScalarStyle::Literal | ScalarStyle::Folded, .. } => {
            !value.starts_with('\n') && !value.ends_with("\n\n")
        }
        EventData::Scalar { value, .. } => {
            event.start_mark.line == event.end_mark.line || !value.contains('\n')
        }
        _ => true,
    })
}
