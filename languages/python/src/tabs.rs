//! CPython's `TabError`. Ruff's lexer counts a tab as two columns, and so misses most of them.

use ruff_python_ast::token::{TokenKind, Tokens};
use ruff_text_size::Ranged;
use tenon_sdk::Diagnostic;

/// The first line whose depth depends on whether a tab is eight columns wide or one.
pub(crate) fn check(text: &str, tokens: &Tokens) -> Option<Diagnostic> {
    if !text.contains('\t') {
        return None;
    }
    let mut open = vec![Width::default()];
    let mut starts_line = true;
    for token in tokens.iter() {
        match token.kind() {
            TokenKind::Newline => starts_line = true,
            TokenKind::Comment
            | TokenKind::NonLogicalNewline
            | TokenKind::Indent
            | TokenKind::Dedent => {}
            _ if std::mem::take(&mut starts_line) => {
                let end = token.start().to_usize();
                let start = text.get(..end)?.trim_end_matches([' ', '\t']).len();
                let width = Width::of(text.get(start..end)?);
                let is_deeper = width.wide > open.last()?.wide;
                while open.pop_if(|outer| outer.wide > width.wide).is_some() {}
                let outer = open.last()?;
                if !is_deeper && width.wide != outer.wide {
                    let message = "unindent does not match any outer indentation level";
                    return Some(Diagnostic::syntax(message, start..end));
                }
                if width.wide.cmp(&outer.wide) != width.narrow.cmp(&outer.narrow) {
                    let message = "inconsistent use of tabs and spaces in indentation";
                    return Some(Diagnostic::syntax(message, start..end));
                }
                if is_deeper {
                    open.push(width);
                }
            }
            _ => {}
        }
    }
    None
}

/// Columns of indentation, with tab stops every eight columns and at every one.
#[derive(Default)]
struct Width {
    wide: usize,
    narrow: usize,
}

impl Width {
    fn of(indentation: &str) -> Self {
        let step = |column: usize, byte| match byte {
            b'\t' => (column + 1).next_multiple_of(8),
            _ => column + 1,
        };
        Self { wide: indentation.bytes().fold(0, step), narrow: indentation.len() }
    }
}
