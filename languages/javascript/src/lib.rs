//! Tenon's language pack for JavaScript, JSX, TypeScript and TSX: tree-sitter for structure, and
//! oxc for validity.

mod aliases;
mod depth;
mod flow;
mod format;
mod mask;
mod omissions;
mod pattern_facts;
mod prescan;
mod servers;
mod shortcut;
mod validate;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Header, ImportAlias, Language,
    LanguageFn, LanguagePack, Parts, Punctuation, Severity, export_pack, formatters, limits,
};

const JAVASCRIPT_ITEMS: &str =
    concat!(include_str!("../queries/common.scm"), include_str!("../queries/javascript.scm"));
const TYPESCRIPT_ITEMS: &str =
    concat!(include_str!("../queries/common.scm"), include_str!("../queries/typescript.scm"));

const JAVASCRIPT_CALLS: &str =
    concat!(include_str!("../queries/calls-javascript.scm"), include_str!("../queries/calls.scm"));
const TYPESCRIPT_CALLS: &str =
    concat!(include_str!("../queries/calls-typescript.scm"), include_str!("../queries/calls.scm"));
const JSX_CALLS: &str = include_str!("../queries/calls-jsx.scm");

const LISTS: &[&str] = &[
    "arguments",
    "array",
    "array_pattern",
    "export_clause",
    "formal_parameters",
    "import_clause",
    "lexical_declaration",
    "named_imports",
    "object",
    "object_pattern",
    "variable_declaration",
];

/// Interface bodies and object types are left out: their members may end in `;` or nothing.
const TYPESCRIPT_LISTS: &[&str] = &[
    "enum_body",
    "extends_type_clause",
    "implements_clause",
    "tuple_type",
    "type_arguments",
    "type_parameters",
];

const BLOCKS: &[&str] =
    &["class_body", "statement_block", "switch_body", "switch_case", "switch_default"];
const TYPESCRIPT_BLOCKS: &[&str] = &["enum_body", "interface_body"];
const TAGS: &[&str] = &["jsx_opening_element", "jsx_self_closing_element"];

static PARTS: Parts<shortcut::Mode> = Parts::new();

/// What starts a comment that directs a tool for the whole file.
const DIRECTIVES: &[&str] = &[
    "@jsx",
    "@flow",
    "@format",
    "@ts-check",
    "@ts-nocheck",
    "@jest-environment",
    "@vitest-environment",
];

/// The pack, with the languages `javascript`, `jsx`, `typescript` and `tsx`.
#[derive(Default)]
pub struct JavaScriptPack;

impl LanguagePack for JavaScriptPack {
    fn languages(&self) -> Vec<Language> {
        vec![
            javascript("javascript")
                .extensions(&["js", "mjs", "cjs"])
                .shebangs(&["node", "nodejs"]),
            javascript("jsx").extensions(&["jsx"]).server_id("javascriptreact"),
            typescript("typescript", tree_sitter_typescript::LANGUAGE_TYPESCRIPT)
                .extensions(&["ts", "mts", "cts"])
                .shebangs(&["ts-node", "tsx", "deno", "bun"]),
            typescript("tsx", tree_sitter_typescript::LANGUAGE_TSX)
                .extensions(&["tsx"])
                .server_id("typescriptreact"),
        ]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        let found = validate::validate(document, |program, source_type| {
            let mode = shortcut::Mode::of(program, source_type);
            PARTS.remember(document, mode, || shortcut::parts(program));
        });
        let is_unread = found
            .iter()
            .any(|found| found.severity == Severity::Syntax && found.code != limits::CODE);
        let is_plain = |text: &str| {
            let earlier = Document::new(document.language, document.path, text);
            validate::validate(&earlier, |_, _| ()).is_empty()
        };
        Some(if is_unread && flow::is_flow(document, is_plain) {
            vec![Diagnostic::dialect("typed with Flow")]
        } else {
            found
        })
    }

    fn stays_valid(&self, document: &Document<'_>) -> bool {
        PARTS.stays_valid(document, shortcut::is_valid)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        match document.language {
            "typescript" | "tsx" => mask::mask(document.text, document.language == "tsx"),
            _ => None,
        }
    }

    fn import_aliases(&self, manifest: &Document<'_>) -> Vec<ImportAlias> {
        aliases::of(manifest).unwrap_or_default()
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        format::format(document)
    }
}

export_pack!(JavaScriptPack);

fn javascript(name: &str) -> Language {
    let grammar = Grammar::new(tree_sitter_javascript::LANGUAGE)
        .items(JAVASCRIPT_ITEMS)
        .calls(&[JAVASCRIPT_CALLS, JSX_CALLS].concat())
        .import_manifests(aliases::MANIFESTS)
        .strings(&["string", "template_string", "regex"])
        .interpolations(&["template_substitution"])
        .lists(LISTS)
        .spaced_lists(TAGS)
        .blocks(BLOCKS);
    described(name, grammar)
}

fn typescript(name: &str, language: LanguageFn) -> Language {
    let grammar = Grammar::new(language)
        .items(TYPESCRIPT_ITEMS)
        .calls(&[TYPESCRIPT_CALLS, if name == "tsx" { JSX_CALLS } else { "" }].concat())
        .import_manifests(aliases::MANIFESTS)
        .strings(&["string", "template_string", "template_literal_type", "regex"])
        .interpolations(&["template_substitution", "template_type"])
        .lists(&[LISTS, TYPESCRIPT_LISTS].concat())
        .spaced_lists(if name == "tsx" { TAGS } else { &[] })
        .blocks(&[BLOCKS, TYPESCRIPT_BLOCKS].concat());
    described(name, grammar).patterns(pattern_facts::typescript_patterns())
}

fn described(name: &str, grammar: Grammar) -> Language {
    let marks = Punctuation::default()
        .word_characters("_$")
        .closing_words(&["</", "/>", "else", "catch", "finally"]);
    let definitions = Definitions::default()
        .keywords(&["function", "class", "enum", "describe", "it", "test"])
        .containers(&["class", "interface", "enum", "namespace", "default"])
        .qualifiers(&["get", "set", "static"])
        .repeatable_kinds(&["interface", "namespace"]);
    formatters::of_node_projects(Language::new(name).formatter("biome"))
        .header(Header::with_directives(DIRECTIVES))
        .comment_markers(&["//", "/*"])
        .definitions(definitions)
        .lexicon(flow::lexicon())
        .punctuation(marks)
        .servers(servers::servers())
        .patterns(pattern_facts::patterns())
        .grammar(grammar)
}
