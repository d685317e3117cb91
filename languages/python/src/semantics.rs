//! The errors that CPython finds after parsing, while it builds symbol tables and compiles.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Pattern, Stmt};
use ruff_python_parser::semantic_errors::SemanticSyntaxChecker;
use ruff_text_size::Ranged;
use tenon_sdk::Diagnostic;

use crate::scope::{Blocks, Kind, Scopes, Use};

pub(crate) fn check(text: &str, module: &[Stmt]) -> Vec<Diagnostic> {
    let mut walker = Walker { checker: SemanticSyntaxChecker::new(), scopes: Scopes::new(text) };
    walker.visit_body(module);
    walker.scopes.finish()
}

/// Shows every node to ruff's checker, in the scope in which Python evaluates it.
struct Walker<'a> {
    checker: SemanticSyntaxChecker,
    scopes: Scopes<'a>,
}

impl<'a> Walker<'a> {
    fn function(&mut self, function: &'a ast::StmtFunctionDef) {
        self.definition(&function.name, &function.decorator_list, function.type_params.as_deref());
        if let Some(returns) = &function.returns {
            self.visit_annotation(returns);
        }
        let kind = if function.is_async { Kind::AsyncFunction } else { Kind::Function };
        self.enter_function(kind, Some(&function.parameters));
        self.visit_body(&function.body);
        self.scopes.leave();
    }

    fn class(&mut self, class: &'a ast::StmtClassDef) {
        self.definition(&class.name, &class.decorator_list, class.type_params.as_deref());
        if let Some(arguments) = &class.arguments {
            self.visit_arguments(arguments);
        }
        self.scopes.enter(Kind::Class);
        self.visit_body(&class.body);
        self.scopes.leave();
    }

    fn definition(
        &mut self,
        name: &'a str,
        decorators: &'a [ast::Decorator],
        type_parameters: Option<&'a ast::TypeParams>,
    ) {
        self.scopes.record(name, Use::Assign);
        decorators.iter().for_each(|decorator| self.visit_decorator(decorator));
        if let Some(type_parameters) = type_parameters {
            self.visit_type_params(type_parameters);
        }
    }

    fn enter_function(&mut self, kind: Kind, parameters: Option<&'a ast::Parameters>) {
        // Defaults are evaluated outside the function.
        if let Some(parameters) = parameters {
            self.visit_parameters(parameters);
        }
        self.scopes.enter(kind);
        for parameter in parameters.into_iter().flatten() {
            self.scopes.record(parameter.name(), Use::Parameter);
        }
    }

    fn comprehension(
        &mut self,
        kind: Kind,
        clauses: &'a [ast::Comprehension],
        results: impl IntoIterator<Item = &'a Expr>,
    ) {
        let Some((first, rest)) = clauses.split_first() else { return };
        // The first iterable is evaluated outside the comprehension.
        self.visit_expr(&first.iter);
        self.scopes.enter(kind);
        self.visit_expr(&first.target);
        first.ifs.iter().for_each(|condition| self.visit_expr(condition));
        rest.iter().for_each(|clause| self.visit_comprehension(clause));
        results.into_iter().for_each(|result| self.visit_expr(result));
        self.scopes.leave();
    }

    fn within(&mut self, blocks: Blocks, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(self.scopes.blocks(), blocks);
        walk(self);
        *self.scopes.blocks() = outer;
    }

    fn loop_bodies(&mut self, body: &'a [Stmt], otherwise: &'a [Stmt]) {
        let outer = *self.scopes.blocks();
        let inner = Blocks { in_loop: true, loop_is_outside_except_star: false, ..outer };
        self.within(inner, |walker| walker.visit_body(body));
        self.visit_body(otherwise);
    }

    fn try_statement(&mut self, statement: &'a ast::StmtTry) {
        let blocks = Blocks { in_try: true, ..*self.scopes.blocks() };
        let handling = match statement.is_star {
            true => Blocks { in_except_star: true, loop_is_outside_except_star: true, ..blocks },
            false => blocks,
        };
        self.within(blocks, |walker| walker.visit_body(&statement.body));
        for (index, handler) in statement.handlers.iter().enumerate() {
            let ast::ExceptHandler::ExceptHandler(clause) = handler;
            if clause.type_.is_none() && index + 1 < statement.handlers.len() {
                self.scopes.report("a bare `except:` must be the last handler", clause.range);
            }
            if let Some(name) = &clause.name {
                self.scopes.record(name, Use::Assign);
            }
            self.within(handling, |walker| walker.visit_except_handler(handler));
        }
        self.within(blocks, |walker| {
            walker.visit_body(&statement.orelse);
            walker.visit_body(&statement.finalbody);
        });
    }

    /// Ruff's checker sees this only in a plain assignment.
    fn check_starred_value(&self, statement: &Stmt) {
        if let Stmt::AnnAssign(ast::StmtAnnAssign { value: Some(value), .. })
        | Stmt::AugAssign(ast::StmtAugAssign { value, .. }) = statement
            && value.is_starred_expr()
        {
            self.scopes.report("a starred expression cannot be used here", value.range());
        }
    }

    fn check_exit_from_except_star(&mut self, statement: &Stmt) {
        let leaves = match statement {
            Stmt::Return(_) => self.scopes.blocks().in_except_star,
            Stmt::Break(_) | Stmt::Continue(_) => self.scopes.blocks().loop_is_outside_except_star,
            _ => false,
        };
        if leaves {
            let message = "`break`, `continue` and `return` cannot leave an `except*` block";
            self.scopes.report(message, statement.range());
        }
    }
}

impl<'a> Visitor<'a> for Walker<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.checker.visit_stmt(statement, &self.scopes);
        self.check_exit_from_except_star(statement);
        self.check_starred_value(statement);
        match statement {
            Stmt::FunctionDef(function) => self.function(function),
            Stmt::ClassDef(class) => self.class(class),
            Stmt::Try(statement) => self.try_statement(statement),
            Stmt::For(ast::StmtFor { target, iter, body, orelse, .. }) => {
                self.visit_expr(iter);
                self.visit_expr(target);
                self.loop_bodies(body, orelse);
            }
            Stmt::While(ast::StmtWhile { test, body, orelse, .. }) => {
                self.visit_expr(test);
                self.loop_bodies(body, orelse);
            }
            Stmt::Global(ast::StmtGlobal { names, .. }) => {
                names.iter().for_each(|name| self.scopes.declare(name, Use::Global));
            }
            Stmt::Nonlocal(ast::StmtNonlocal { names, .. }) => {
                names.iter().for_each(|name| self.scopes.declare(name, Use::Nonlocal));
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, simple: true, .. }) => {
                if let Expr::Name(name) = &**target {
                    self.scopes.annotate(&name.id, name.range);
                }
                visitor::walk_stmt(self, statement);
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.checker.visit_expr(expression, &self.scopes);
        match expression {
            Expr::Name(name) => {
                let how = if name.ctx.is_load() { Use::Read } else { Use::Assign };
                self.scopes.record(&name.id, how);
            }
            Expr::Named(named) => {
                if let Expr::Name(name) = &*named.target {
                    self.scopes.record_outside_comprehensions(&name.id);
                }
                visitor::walk_expr(self, expression);
            }
            Expr::Lambda(lambda) => {
                self.enter_function(Kind::Function, lambda.parameters.as_deref());
                self.visit_expr(&lambda.body);
                self.scopes.leave();
            }
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::SetComp(ast::ExprSetComp { elt, generators, .. }) => {
                self.comprehension(Kind::Comprehension, generators, [&**elt]);
            }
            Expr::DictComp(ast::ExprDictComp { key, value, generators, .. }) => {
                let results = key.as_deref().into_iter().chain([&**value]);
                self.comprehension(Kind::Comprehension, generators, results);
            }
            Expr::Generator(ast::ExprGenerator { elt, generators, .. }) => {
                self.comprehension(Kind::Generator, generators, [&**elt]);
            }
            _ => visitor::walk_expr(self, expression),
        }
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        let path = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
        self.scopes.record(path.split_once('.').map_or(path, |(first, _)| first), Use::Import);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        if let Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
        | Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. })
        | Pattern::MatchMapping(ast::PatternMatchMapping { rest: Some(name), .. }) = pattern
        {
            self.scopes.record(name, Use::Assign);
        }
        visitor::walk_pattern(self, pattern);
    }
}
