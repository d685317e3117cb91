//! Finds the faults that PHP refuses and its parser here lets through.

use std::ops::ControlFlow;

use php_ast::visitor::{Visitor, walk_expr, walk_type_hint};
use php_ast::{Expr, ExprKind, Program, Span, TypeHint, TypeHintKind};
use tenon_sdk::{Diagnostic, limits};

/// The reserved words that the parser takes for the name of a type.
const KEYWORDS: &str = "abstract and as break case catch class clone const continue declare default \
    do echo else elseif empty extends final finally fn for foreach function global goto if \
    implements include instanceof interface isset list match namespace new or print private \
    protected public require return switch throw trait try unset use var while xor yield";

/// `None` where the tree is too deep to walk.
pub(crate) fn find(text: &str, program: &Program<'_, '_>) -> Option<Vec<Diagnostic>> {
    let mut finder = Finder { text, depth: 0, errors: Vec::new() };
    finder.visit_program(program).continue_value()?;
    Some(finder.errors)
}

struct Finder<'a> {
    text: &'a str,
    depth: usize,
    errors: Vec<Diagnostic>,
}

impl<'arena, 'src> Visitor<'arena, 'src> for Finder<'_> {
    type Break = ();

    fn visit_expr(&mut self, expression: &Expr<'arena, 'src>) -> ControlFlow<()> {
        if self.depth > limits::MOST_LEVELS {
            return ControlFlow::Break(());
        }
        if let ExprKind::Assign(assignment) = &expression.kind
            && is_inside_constant(assignment.target)
        {
            let message = "cannot assign to a property of a constant: is a `$` missing?";
            self.errors.push(Diagnostic::syntax(message, range(assignment.target.span)));
        }
        self.depth += 1;
        walk_expr(self, expression)?;
        self.depth -= 1;
        ControlFlow::Continue(())
    }

    fn visit_type_hint(&mut self, hint: &TypeHint<'arena, 'src>) -> ControlFlow<()> {
        if let TypeHintKind::Named(_) = hint.kind
            && let Some(name) = self.text.get(range(hint.span))
            && name.starts_with(char::is_lowercase)
            && KEYWORDS.split(' ').any(|keyword| keyword == name)
        {
            self.errors.push(Diagnostic::syntax(format!("`{name}` is no type"), range(hint.span)));
        }
        walk_type_hint(self, hint)
    }
}

/// Whether `target` is like `this->a[1]`, which starts at a bare name.
fn is_inside_constant(mut target: &Expr<'_, '_>) -> bool {
    loop {
        target = match &target.kind {
            ExprKind::PropertyAccess(access) => access.object,
            ExprKind::ArrayAccess(access) => access.array,
            kind => return matches!(kind, ExprKind::Identifier(_) | ExprKind::Name(_)),
        };
    }
}

fn range(span: Span) -> std::ops::Range<usize> {
    span.start as usize..span.end as usize
}
