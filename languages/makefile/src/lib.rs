//! Tenon's language pack for makefiles. It reads their lines itself, since tree-sitter's grammar
//! misreads many, and gives that grammar only their shape.

mod lines;
mod mask;
mod references;
mod slips;
mod validate;

use std::ops::Range;

use tenon_sdk::{
    Conditionals, Definitions, Diagnostic, Document, Grammar, Indentation, Language, LanguagePack,
    Punctuation, export_pack,
};

use crate::lines::{Branch, Kind};

#[rustfmt::skip]
const FILE_NAMES: &[&str] = &[
    "Makefile", "makefile", "GNUmakefile", "BSDmakefile", "Kbuild", "Makefile.am", "Makefile.in",
    "Makefile.inc", "Makefile.include", "Makefile.common",
];

/// The pack, with the one language `makefile`.
#[derive(Default)]
pub struct MakefilePack;

impl LanguagePack for MakefilePack {
    fn languages(&self) -> Vec<Language> {
        // No node is named a block, so the layout tells a recipe from a value.
        let grammar = Grammar::new(tree_sitter_make::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["raw_text"])
            .tab_indented()
            .flat();
        let mut marks = Punctuation::default()
            .word_characters("_-")
            .binders(&["="])
            .joiners(&[])
            .qualifiers(&[])
            .closing_words(&["endef"])
            .top_level_gap(1);
        marks.brackets.retain(|(opener, _)| opener != "[");
        let makefile = Language::new("makefile")
            .extensions(&["mk", "mak", "make"])
            .file_names(FILE_NAMES)
            .shebangs(&["make", "gmake"])
            .indentation(Indentation::Significant)
            .comment_markers(&["#"])
            .definitions(Definitions::default().repeatable_kinds(&["variable", "special"]))
            .punctuation(marks)
            .grammar(grammar);
        vec![makefile]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(validate::validate(document))
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }

    fn conditionals(&self, document: &Document<'_>) -> Vec<Vec<Range<usize>>> {
        let mut all = Conditionals::default();
        for line in lines::lines(document.text) {
            match line.kind {
                Kind::Conditional(Branch::If) => all.open(line.code),
                Kind::Conditional(Branch::Else) => all.part(line.code),
                Kind::Conditional(Branch::End) => all.close(line.code),
                _ => {}
            }
        }
        all.finish()
    }
}

export_pack!(MakefilePack);
