//! Tenon's language pack for Python: tree-sitter for structure, and ruff's parser for validity.

mod depth;
mod format;
mod magics;
mod pattern_facts;
mod prescan;
mod scope;
mod semantics;
mod servers;
mod shortcut;
mod tabs;
mod versions;

use ruff_python_ast::{PySourceType, PythonVersion, Stmt};
use ruff_python_parser::{ParseOptions, parse_unchecked};
use ruff_text_size::{Ranged, TextRange};
use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Indentation, Language, LanguagePack,
    Parts, Punctuation, export_pack, limits,
};

/// The newest version that the parser knows, so that no valid code is refused.
const VERSION: PythonVersion = PythonVersion::PY315;

/// What ruff takes for each punctuation mark.
const TREE_BYTES: usize = 300;

const LISTS: &[&str] = &[
    "argument_list",
    "class_pattern",
    "dict_pattern",
    "dictionary",
    "future_import_statement",
    "global_statement",
    "import_from_statement",
    "import_statement",
    "lambda_parameters",
    "list",
    "list_pattern",
    "nonlocal_statement",
    "parameters",
    "set",
    "type_parameter",
    "with_clause",
];

const IPYTHON: &str = "ipython";

static PARTS: Parts = Parts::new();

/// The pack, with the languages `python`, and `ipython` for the cells of notebooks.
#[derive(Default)]
pub struct PythonPack;

impl LanguagePack for PythonPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_python::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .strings(&["string"])
            .interpolations(&["interpolation"])
            .lists(LISTS)
            .tuples(&["tuple", "tuple_pattern", "expression_list", "pattern_list"])
            .blocks(&["block"]);
        let marks = Punctuation::default().closing_words(&["elif", "else", "except", "finally"]);
        let definitions = Definitions::default()
            .keywords(&["def", "class"])
            .containers(&["class"])
            .qualifiers(&["overload", "getter", "setter", "deleter", "register"]);
        let python = Language::new("python")
            .extensions(&["py", "pyi", "pyw"])
            .shebangs(&["python", "pypy"])
            .indentation(Indentation::Significant)
            .comment_markers(&["#"])
            .definitions(definitions)
            .formatter("ruff")
            .project_formatters(format::project_formatters(), format::PROGRAM_FOLDERS)
            .servers(servers::servers())
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        let mut ipython = python.clone().extensions(&["ipy"]).shebangs(&[]).servers(Vec::new());
        (ipython.name, ipython.formatter) = (IPYTHON.to_owned(), None);
        vec![python, ipython]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        if document.language == IPYTHON {
            return Some(validate_cell(document));
        }
        let (text, mut warnings) = (document.text, Vec::new());
        let errors = validate(text, |module, recent| {
            PARTS.remember(document, (), || shortcut::parts(text, module));
            warnings = versions::warnings(document, recent);
        });
        Some([errors, warnings].concat())
    }

    fn stays_valid(&self, document: &Document<'_>) -> bool {
        document.language != IPYTHON
            && PARTS.stays_valid(document, |(), part| shortcut::is_valid(document, part))
    }

    fn structure_limit(&self, document: &Document<'_>) -> Option<Diagnostic> {
        depth::structure_limit(document.text)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        if document.language == IPYTHON { magics::mask(document.text) } else { None }
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        format::format(document)
    }
}

export_pack!(PythonPack);

fn validate_cell(document: &Document<'_>) -> Vec<Diagnostic> {
    let masked = magics::mask(document.text);
    let text = masked.as_deref().unwrap_or(document.text);
    let errors = |text: &str| {
        let mut found = validate(text, |_, _| {});
        // A cell runs in an event loop, and one statement at a time.
        let is_allowed = |message: &str| {
            message.contains("outside") && (message.contains("await") || message.contains("async"))
                || message.contains("__future__ imports must")
        };
        found.retain(|it| !is_allowed(&it.message));
        found
    };
    if magics::is_indented(text) && errors(&format!("if _:\n{text}")).is_empty() {
        return Vec::new();
    }
    errors(text)
}

/// Finds what CPython's `compile()` would refuse. If that is nothing, `on_valid` sees the module,
/// and where it has syntax that only recent versions know.
fn validate(text: &str, on_valid: impl FnOnce(&[Stmt], &[usize])) -> Vec<Diagnostic> {
    if let Some(at) = text.find('\0') {
        return vec![Diagnostic::syntax("source code cannot hold a null byte", at..at + 1)];
    }
    let is_parsable =
        prescan::require_parsable(text).and_then(|()| limits::require_room(text, TREE_BYTES));
    if let Err(excess) = is_parsable {
        return vec![excess];
    }
    let options = ParseOptions::from(PySourceType::Python).with_target_version(versions::OLDEST);
    let parsed = parse_unchecked(text, options);
    if let Some(Err(excess)) =
        parsed.syntax().as_module().map(|it| depth::require_shallow(&it.body))
    {
        return vec![excess];
    }

    let mut diagnostics: Vec<_> = tabs::check(text, parsed.tokens()).into_iter().collect();
    diagnostics.extend(parsed.errors().iter().map(|found| error(&found.error, found.location)));
    let unsupported = parsed.unsupported_syntax_errors().iter();
    let (removed, recent): (Vec<_>, Vec<_>) =
        unsupported.partition(|found| versions::is_removed(found));
    diagnostics.extend(removed.iter().map(|found| error(found, found.range())));
    // A tree with holes in it would only add echoes of the same errors.
    if diagnostics.is_empty()
        && let Some(module) = parsed.syntax().as_module()
    {
        diagnostics = semantics::check(text, &module.body);
        if diagnostics.is_empty() {
            let recent: Vec<usize> = recent.iter().map(|found| found.start().to_usize()).collect();
            on_valid(&module.body, &recent);
        }
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.range.start);
    diagnostics.dedup_by_key(|diagnostic| diagnostic.range.start);
    diagnostics
}

fn error(message: impl ToString, range: TextRange) -> Diagnostic {
    Diagnostic::syntax(message.to_string().replace(['\n', '\r'], " "), range.into())
}
