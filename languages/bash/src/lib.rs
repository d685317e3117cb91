//! Tenon's language pack for Bash and POSIX shell scripts: tree-sitter for structure, and
//! brush-parser for validity.

mod lexer;
mod mask;
mod pattern_facts;
mod strict;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Escape, Formatted, Grammar, Header, Indent, Language,
    LanguagePack, Lexicon, Punctuation, Quoted, export_pack,
};

const FILE_NAMES: &[&str] =
    &[".bash_aliases", ".bash_logout", ".bash_profile", ".bashrc", ".profile", "PKGBUILD"];

const BLOCKS: &[&str] = &[
    "compound_statement",
    "do_group",
    "subshell",
    "if_statement",
    "elif_clause",
    "else_clause",
    "case_statement",
    "case_item",
];

/// The pack, with the one language `bash`.
#[derive(Default)]
pub struct BashPack;

impl LanguagePack for BashPack {
    fn languages(&self) -> Vec<Language> {
        // The line that ends a heredoc must not move either.
        let grammar = Grammar::new(tree_sitter_bash::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .calls(include_str!("../queries/calls.scm"))
            .strings(&["string", "raw_string", "ansi_c_string", "heredoc_redirect"])
            .interpolations(&["command_substitution"])
            .blocks(BLOCKS)
            .spaced_lists(&["array", "command", "declaration_command", "for_statement"]);
        let marks = Punctuation::default()
            .closing_words(&["then", "elif", "else", "fi", "do", "done", "esac"])
            .binders(&["="])
            .joiners(&[]);
        let bash = Language::new("bash")
            .extensions(&["sh", "bash"])
            .file_names(FILE_NAMES)
            .shebangs(&["sh", "bash", "dash", "ash"])
            .header(Header::with_directives(&["shellcheck ", "#compdef", "#SBATCH", "#PBS"]))
            .comment_markers(&["#"])
            .lexicon(lexicon())
            .definitions(Definitions::default().keywords(&["function"]))
            .formatter("shfmt")
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![bash]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(strict::validate(document))
    }

    fn stays_valid(&self, document: &Document<'_>) -> bool {
        strict::stays_valid(document)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        // shfmt's settings are EditorConfig's, which any flag for style would turn off.
        let has_settings = document.files_above(&[".editorconfig"]).next().is_some();
        let flag = match document.indent() {
            _ if has_settings => "--apply-ignore".to_owned(),
            Some(Indent::Spaces(width)) => format!("-i={width}"),
            _ => "-i=0".to_owned(),
        };
        Formatted::command(&["shfmt", &flag, "--filename", document.path])
    }
}

export_pack!(BashPack);

/// How brackets are counted in a dialect. The `#` of `$#`, `${#a}` or `16#ff` starts no comment.
fn lexicon() -> Lexicon {
    let mut lexicon =
        Lexicon::new(&["# ", "#!"]).string(Quoted::block("${", "}", Escape::Backslash));
    lexicon.block_comments.push(("$#".to_owned(), String::new()));
    lexicon
}
