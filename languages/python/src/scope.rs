//! The scopes that are open during a walk, and the rules for `global` and `nonlocal`.

use std::cell::RefCell;

use ruff_python_ast::{Identifier, PythonVersion};
use ruff_python_parser::semantic_errors::{
    LazyImportContext, SemanticSyntaxContext, SemanticSyntaxError,
};
use ruff_text_size::TextRange;
use tenon_sdk::Diagnostic;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Module,
    Class,
    Function,
    AsyncFunction,
    Comprehension,
    Generator,
}

impl Kind {
    fn is_function(self) -> bool {
        matches!(self, Self::Function | Self::AsyncFunction)
    }

    fn is_comprehension(self) -> bool {
        matches!(self, Self::Comprehension | Self::Generator)
    }
}

/// What a scope does with a name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Use {
    Read,
    Assign,
    Import,
    Parameter,
    Global,
    Nonlocal,
}

/// The statements around the current one, within its scope.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blocks {
    pub(crate) in_loop: bool,
    pub(crate) in_try: bool,
    pub(crate) in_except_star: bool,
    /// Whether the innermost loop lies outside an `except*` that is open.
    pub(crate) loop_is_outside_except_star: bool,
}

#[derive(Default)]
struct Scope<'a> {
    kind: Kind,
    blocks: Blocks,
    /// A list, since nearly every name is recorded and hardly any is looked up.
    uses: Vec<(&'a str, Use)>,
    has_declarations: bool,
    /// `nonlocal` names from inner scopes. Their binding may come later in this one.
    unresolved: Vec<&'a Identifier>,
    nonlocals: Vec<&'a Identifier>,
}

impl Scope<'_> {
    fn has(&self, name: &str, uses: &[Use]) -> bool {
        self.uses.iter().any(|(used, how)| uses.contains(how) && *used == name)
    }
}

#[derive(Default)]
pub(crate) struct Scopes<'a> {
    text: &'a str,
    current: Scope<'a>,
    outer: Vec<Scope<'a>>,
    diagnostics: RefCell<Vec<Diagnostic>>,
}

impl<'a> Scopes<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    pub(crate) fn finish(self) -> Vec<Diagnostic> {
        for name in &self.current.unresolved {
            self.report(format!("no binding for nonlocal `{name}` found"), name.range);
        }
        self.diagnostics.into_inner()
    }

    pub(crate) fn report(&self, message: impl ToString, range: TextRange) {
        self.diagnostics.borrow_mut().push(crate::error(message, range));
    }

    pub(crate) fn blocks(&mut self) -> &mut Blocks {
        &mut self.current.blocks
    }

    pub(crate) fn enter(&mut self, kind: Kind) {
        self.outer.push(std::mem::replace(&mut self.current, Scope { kind, ..Scope::default() }));
    }

    pub(crate) fn leave(&mut self) {
        let inner = std::mem::replace(&mut self.current, self.outer.pop().unwrap_or_default());
        let binds = |name: &str| match inner.kind {
            Kind::Class => name == "__class__",
            _ => {
                inner.has(name, &[Use::Assign, Use::Import, Use::Parameter])
                    && !inner.has(name, &[Use::Global])
            }
        };
        let unbound = inner.unresolved.iter().filter(|name| !binds(name));
        self.current.unresolved.extend(unbound.chain(&inner.nonlocals));
    }

    pub(crate) fn record(&mut self, name: &'a str, how: Use) {
        self.current.uses.push((name, how));
    }

    /// The target of a `:=` belongs to the scope around its comprehensions.
    pub(crate) fn record_outside_comprehensions(&mut self, name: &'a str) {
        let mut scopes = std::iter::once(&mut self.current).chain(self.outer.iter_mut().rev());
        if let Some(scope) = scopes.find(|scope| !scope.kind.is_comprehension()) {
            scope.uses.push((name, Use::Assign));
        }
    }

    /// Records a name in a `global` or `nonlocal` statement.
    pub(crate) fn declare(&mut self, name: &'a Identifier, how: Use) {
        let (keyword, other) = match how {
            Use::Global => ("global", Use::Nonlocal),
            _ => ("nonlocal", Use::Global),
        };
        if self.current.has(name, &[Use::Read, Use::Assign]) {
            self.report(format!("`{name}` is used before its {keyword} declaration"), name.range);
        } else if self.current.has(name, &[other]) {
            self.report(format!("`{name}` is both nonlocal and global"), name.range);
        } else if how == Use::Nonlocal {
            self.current.nonlocals.push(name);
        }
        self.current.has_declarations = true;
        self.record(name, how);
    }

    pub(crate) fn annotate(&self, name: &str, range: TextRange) {
        if self.current.has_declarations
            && !self.in_module_scope()
            && self.current.has(name, &[Use::Global, Use::Nonlocal])
        {
            self.report(format!("annotated name `{name}` cannot be global or nonlocal"), range);
        }
    }

    /// From the innermost scope outwards.
    fn kinds(&self) -> impl Iterator<Item = Kind> {
        std::iter::once(&self.current).chain(self.outer.iter().rev()).map(|scope| scope.kind)
    }

    /// The innermost scope that is not a comprehension.
    fn host(&self) -> Kind {
        self.kinds().find(|kind| !kind.is_comprehension()).unwrap_or_default()
    }
}

impl SemanticSyntaxContext for Scopes<'_> {
    fn future_annotations_or_stub(&self) -> bool {
        false
    }

    fn lazy_import_context(&self) -> Option<LazyImportContext> {
        match self.current.kind {
            Kind::Module if self.current.blocks.in_try => Some(LazyImportContext::TryExceptBlocks),
            Kind::Module => None,
            Kind::Class => Some(LazyImportContext::Class),
            _ => Some(LazyImportContext::Function),
        }
    }

    fn python_version(&self) -> PythonVersion {
        crate::VERSION
    }

    fn source(&self) -> &str {
        self.text
    }

    // Answering this and the next would take a second walk, so `declare` and `leave` check instead.
    fn global(&self, _name: &str) -> Option<TextRange> {
        None
    }

    fn has_nonlocal_binding(&self, _name: &str) -> bool {
        true
    }

    fn in_async_context(&self) -> bool {
        self.host() == Kind::AsyncFunction
    }

    fn in_await_allowed_context(&self) -> bool {
        self.host().is_function() || self.in_generator_context()
    }

    fn in_yield_allowed_context(&self) -> bool {
        self.in_function_scope()
    }

    // Only versions before 3.11 mind.
    fn in_sync_comprehension(&self) -> bool {
        false
    }

    fn in_class_body_comprehension(&self) -> bool {
        self.host() == Kind::Class
    }

    fn in_module_scope(&self) -> bool {
        self.current.kind == Kind::Module
    }

    fn in_function_scope(&self) -> bool {
        self.current.kind.is_function()
    }

    fn in_generator_context(&self) -> bool {
        self.kinds().take_while(|kind| kind.is_comprehension()).any(|kind| kind == Kind::Generator)
    }

    fn in_notebook(&self) -> bool {
        false
    }

    fn report_semantic_error(&self, error: SemanticSyntaxError) {
        self.report(&error, error.range);
    }

    fn in_loop_context(&self) -> bool {
        self.current.blocks.in_loop
    }

    fn is_bound_parameter(&self, name: &str) -> bool {
        self.current.has(name, &[Use::Parameter])
    }
}
