//! Judges an edit by the one definition that it changed.

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;
use tenon_sdk::{Document, EditedPart, Part};

use crate::versions;

/// Cuts a module before each of its functions and classes. What precedes the first is no part,
/// since it decides whether a `from __future__` import is in its place.
pub(crate) fn parts(text: &str, module: &[Stmt]) -> Vec<Part> {
    if declares_global(module) {
        return Vec::new();
    }
    let starts_line = |at: &usize| {
        let before = text[..*at].strip_suffix('\n').map(|line| line.trim_end_matches('\r'));
        *at == 0 || before.is_some_and(|line| !line.ends_with('\\'))
    };
    let definitions =
        module.iter().filter(|it| it.is_function_def_stmt() || it.is_class_def_stmt());
    let starts = definitions.map(|definition| definition.start().to_usize()).filter(starts_line);
    let cuts: Vec<usize> = starts.chain([text.len()]).collect();
    cuts.array_windows()
        .map(|&[start, end]| Part { whole: start..end, inner: start..end })
        .collect()
}

pub(crate) fn is_valid(document: &Document<'_>, part: &EditedPart<'_>) -> bool {
    let text = part.text;
    let ends_line = text.ends_with('\n') && !text.trim_end_matches(['\r', '\n']).ends_with('\\');
    // The lexer would pass over a byte-order mark, which is an error in the middle of a file.
    let stands_anywhere = !text.starts_with('\u{feff}') && !text.contains("__future__");
    let mut is_valid = false;
    if stands_anywhere && (ends_line || part.is_last) {
        crate::validate(text, |module, recent| {
            // Whether new syntax deserves a warning is for the whole check to say.
            let may_warn = !recent.is_empty() && {
                let lines = versions::lines_of_interest(document);
                recent.iter().any(|offset| lines.contains(&(part.start + offset)))
            };
            is_valid = !declares_global(module) && !may_warn;
        });
    }
    is_valid
}

/// Outside a function or class, `global` forbids every earlier use of its name in the module.
fn declares_global(statements: &[Stmt]) -> bool {
    use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};

    struct Finder(bool);

    impl StatementVisitor<'_> for Finder {
        fn visit_stmt(&mut self, statement: &Stmt) {
            match statement {
                Stmt::Global(_) => self.0 = true,
                Stmt::FunctionDef(_) | Stmt::ClassDef(_) => {}
                _ => walk_stmt(self, statement),
            }
        }
    }

    let mut finder = Finder(false);
    finder.visit_body(statements);
    finder.0
}
