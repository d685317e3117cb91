//! Finds missing tokens that oxc's parser does without, and that tsc and Node.js demand.

use oxc_ast::ast::{
    Declaration, ExportNamedDeclaration, Program, Statement, TSConstructorType, TSFunctionType,
    TSInterfaceBody, TSSignature, TSTypeAnnotation, TSTypeLiteral,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use tenon_sdk::Diagnostic;

pub(crate) fn find(program: &Program<'_>) -> Vec<Diagnostic> {
    let mut finder = Finder { text: program.source_text, diagnostics: Vec::new() };
    if program.source_type.is_typescript() {
        finder.visit_program(program);
    } else {
        // JavaScript can only lack what an export needs, and exports stand at the top.
        for statement in &program.body {
            if let Statement::ExportNamedDeclaration(export) = statement {
                finder.visit_export_named_declaration(export);
            }
        }
    }
    finder.diagnostics
}

struct Finder<'a> {
    text: &'a str,
    diagnostics: Vec<Diagnostic>,
}

impl Finder<'_> {
    fn text(&self, start: u32, end: u32) -> &str {
        self.text.get(start as usize..end as usize).unwrap_or_default()
    }

    fn expected(&mut self, what: &str, at: u32) {
        let at = at as usize;
        self.diagnostics.push(Diagnostic::syntax(format!("Expected {what}"), at..at));
    }

    fn check_separators(&mut self, members: &[TSSignature<'_>]) {
        for [member, next] in members.array_windows() {
            let Span { start, end, .. } = member.span();
            let gap = self.text(end, next.span().start);
            if !self.text(start, end).ends_with([';', ','])
                && !gap.contains([';', ',', '\n', '\r', '\u{2028}', '\u{2029}'])
            {
                self.expected("`;`, `,` or a line break after this member", end);
            }
        }
    }

    fn check_arrow(&mut self, return_type: &TSTypeAnnotation<'_>) {
        if !self.text(return_type.span.start, return_type.span.end).starts_with("=>") {
            self.expected("`=>`", return_type.span.start);
        }
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_ts_interface_body(&mut self, body: &TSInterfaceBody<'a>) {
        self.check_separators(&body.body);
        walk::walk_ts_interface_body(self, body);
    }

    fn visit_ts_type_literal(&mut self, literal: &TSTypeLiteral<'a>) {
        self.check_separators(&literal.members);
        walk::walk_ts_type_literal(self, literal);
    }

    fn visit_ts_function_type(&mut self, function: &TSFunctionType<'a>) {
        self.check_arrow(&function.return_type);
        walk::walk_ts_function_type(self, function);
    }

    fn visit_ts_constructor_type(&mut self, constructor: &TSConstructorType<'a>) {
        self.check_arrow(&constructor.return_type);
        walk::walk_ts_constructor_type(self, constructor);
    }

    fn visit_declaration(&mut self, declaration: &Declaration<'a>) {
        if let Declaration::FunctionDeclaration(function) = declaration
            && function.id.is_none()
        {
            let generics = function.type_parameters.as_ref().map(|generics| generics.span);
            self.expected("function name", generics.unwrap_or(function.params.span).start);
        }
        walk::walk_declaration(self, declaration);
    }

    fn visit_export_named_declaration(&mut self, export: &ExportNamedDeclaration<'a>) {
        let last = export.specifiers.last().map_or(export.span.start, |last| last.span.end);
        let after_names = self.text(last, export.span.end).split_once('}');
        if after_names.is_some_and(|(_, rest)| rest.trim_start().starts_with("from")) {
            self.expected("a module's name after `from`", export.span.end);
        }
    }
}
