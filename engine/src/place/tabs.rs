//! Converts between tabs and spaces, for content that is indented otherwise than its file.

use tenon_sdk::Indent;

use crate::structure::{Sort, Source};
use crate::text;

/// One level of the file's indentation.
pub(super) fn unit(text: &str) -> String {
    Indent::of(text).unwrap_or(Indent::Spaces(4)).text()
}

#[derive(PartialEq)]
pub(super) enum Conversion {
    None,
    /// With the spaces in one level of the content.
    ToTabs(usize),
    /// With one level of the file.
    ToSpaces(String),
}

impl Conversion {
    /// What brings these indentations to the file's kind, whether or not the file is of one kind.
    pub fn toward(source: &Source, indents: &[&str]) -> Self {
        let has_tabs = indents.iter().any(|indent| indent.contains('\t'));
        // One space only lines up the stars of a comment.
        let levels = || indents.iter().map(|indent| indent.len()).filter(|&width| width > 1);
        if !has_tabs && levels().next().is_none() {
            return Self::None;
        }
        if source.syntax().tab_indented {
            let step = levels().min().filter(|_| !has_tabs);
            return step.map_or(Self::None, Self::ToTabs);
        }
        match Indent::of(source.text()) {
            Some(Indent::Tab) if !has_tabs && levels().any(|width| width % 4 == 2) => {
                Self::ToTabs(2)
            }
            Some(Indent::Tab) if !has_tabs => Self::ToTabs(4),
            Some(unit @ Indent::Spaces(_)) if has_tabs => Self::ToSpaces(unit.text()),
            _ => Self::None,
        }
    }

    /// Whether no line of code in the file is indented as the content is.
    pub fn suits_all_of(&self, source: &Source) -> bool {
        let other_kind = if matches!(self, Self::ToTabs(_)) { "  " } else { "\t" };
        let text = source.text();
        let mut starts =
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1));
        !starts.any(|start| {
            let indent = text::indentation(&text[start..]);
            let first = start + indent.len();
            indent.contains(other_kind)
                && !text::ends_line(text, first)
                && source
                    .token_at(first)
                    .is_none_or(|t| t.range.start == first || t.sort == Sort::Code)
        })
    }

    pub fn apply(&self, indent: &str) -> String {
        match self {
            Self::None => indent.to_owned(),
            Self::ToTabs(step) => {
                "\t".repeat(indent.len() / step) + &" ".repeat(indent.len() % step)
            }
            Self::ToSpaces(level) => indent.replace('\t', level),
        }
    }
}
