//! Tenon's language pack for JSON, strict or with comments and trailing commas, and JSON Lines.

mod dialect;
mod lines;
mod pattern_facts;
mod scan;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Language, LanguagePack, Punctuation,
    export_pack, formatters,
};

use crate::dialect::Dialect;

const EXTENSIONS: &[&str] = &[
    "json",
    "jsonc",
    "code-snippets",
    "code-workspace",
    "geojson",
    "har",
    "ipynb",
    "jsonld",
    "webmanifest",
];

const FILE_NAMES: &[&str] = &[
    ".babelrc",
    ".eslintrc",
    ".hintrc",
    ".jscsrc",
    ".jshintrc",
    ".swcrc",
    ".watchmanconfig",
    "Pipfile.lock",
    "bun.lock",
    "composer.lock",
    "deno.lock",
    "flake.lock",
];

/// The pack, with the languages `json` and `jsonl`. A JSON file's name and past decide its dialect.
#[derive(Default)]
pub struct JsonPack;

impl LanguagePack for JsonPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_json5_orchard::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["string"])
            .lists(&["object", "array"]);
        let marks = Punctuation::default().word_characters("_-").qualifiers(&[]);
        let json = Language::new("json")
            .extensions(EXTENSIONS)
            .file_names(FILE_NAMES)
            .comment_markers(&["//", "/*"])
            .punctuation(marks.clone())
            .definitions(Definitions::default().checked_by_pack())
            .formatter("biome")
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![formatters::of_node_projects(json), lines::language(marks, pattern_facts::patterns())]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        if document.language == lines::NAME {
            return Some(lines::validate(document));
        }
        let found = scan::scan(document.text);
        let mut diagnostics = found.diagnostics;
        if !found.comments.is_empty() || !found.trailing_commas.is_empty() {
            let dialect = Dialect::of(document);
            let comments = found.comments.into_iter().filter(|_| !dialect.comments);
            let commas = found.trailing_commas.into_iter().filter(|_| !dialect.trailing_commas);
            diagnostics
                .extend(comments.map(|at| Diagnostic::syntax("JSON allows no comments", at)));
            diagnostics
                .extend(commas.map(|at| Diagnostic::syntax("JSON allows no trailing comma", at)));
            diagnostics.sort_by_key(|diagnostic| diagnostic.range.start);
        }
        Some(diagnostics)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        if document.language == lines::NAME { lines::mask(document.text) } else { None }
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        let mut formatted = formatters::biome(document, "");
        // The text is valid in its own dialect, and biome knows fewer names that allow these.
        if let Formatted::Command(words) = &mut formatted {
            let allowed = ["comments", "trailing-commas"];
            words.extend(allowed.map(|syntax| format!("--json-parse-allow-{syntax}=true")));
        }
        formatted
    }
}

export_pack!(JsonPack);
