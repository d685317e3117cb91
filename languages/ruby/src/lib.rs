//! Tenon's language pack for Ruby: tree-sitter for structure, and Prism for validity.

mod depth;
mod heredocs;
mod pattern_facts;
mod strict;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Grammar, Header, Language, LanguagePack, Punctuation,
    export_pack,
};

/// `uninterpreted` is the data after `__END__`.
const STRINGS: &[&str] =
    &["delimited_symbol", "heredoc_body", "regex", "string", "subshell", "uninterpreted"];

const LISTS: &[&str] = &[
    "argument_list",
    "array",
    "array_pattern",
    "block_parameters",
    "exceptions",
    "hash",
    "hash_pattern",
    "lambda_parameters",
    "method_parameters",
    "right_assignment_list",
];

/// What starts a comment that directs a tool for the whole file.
const DIRECTIVES: &[&str] = &[
    "frozen_string_literal:",
    "encoding:",
    "coding:",
    "typed:",
    "warn_indent:",
    "shareable_constant_value:",
    "rbs_inline:",
];

/// The pack, with the one language `ruby`.
#[derive(Default)]
pub struct RubyPack;

impl LanguagePack for RubyPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_ruby::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .strings(STRINGS)
            .interpolations(&["interpolation"])
            .heredocs(&["heredoc_body"])
            .lists(LISTS)
            .tuples(&["left_assignment_list"])
            .blocks(&[
                "body_statement",
                "block_body",
                "block",
                "then",
                "else",
                "ensure",
                "begin",
                "do",
            ])
            .spaced_lists(&["string_array", "symbol_array"]);
        let marks = Punctuation::default()
            .word_suffixes("?!")
            .closing_words(&["end", "else", "elsif", "when", "rescue", "ensure"])
            .binders(&["="])
            .joiners(&[]);
        let definitions = Definitions::default()
            .keywords(&["def", "class", "module"])
            .containers(&["class", "module"])
            .qualifiers(&["self"]);
        let ruby = Language::new("ruby")
            .extensions(&["rb", "rake", "gemspec", "ru"])
            .file_names(&["Rakefile", "Gemfile", "Guardfile", "Podfile", "Vagrantfile"])
            .shebangs(&["ruby", "jruby"])
            .header(Header::with_directives(DIRECTIVES))
            .comment_markers(&["#"])
            .definitions(definitions)
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![ruby]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        strict::validate(document)
    }

    fn structure_limit(&self, document: &Document<'_>) -> Option<Diagnostic> {
        heredocs::structure_limit(document.text)
    }
}

export_pack!(RubyPack);
