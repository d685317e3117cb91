//! Tenon's language pack for XML: tree-sitter for structure, and roxmltree for validity.

mod dialect;
mod files;
mod items;
mod markup;
mod mask;
mod spans;
mod validate;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Escape, Grammar, Language, LanguagePack, Lexicon,
    Punctuation, Quoted, Span, export_pack,
};

/// The pack, with the one language `xml`.
#[derive(Default)]
pub struct XmlPack;

impl LanguagePack for XmlPack {
    fn languages(&self) -> Vec<Language> {
        // No node is named a block: content is one on lines of its own, and a value on its tag's.
        let grammar = Grammar::new(tree_sitter_xml::LANGUAGE_XML)
            .items(&items::query())
            .strings(&["AttValue", "CDSect"])
            .spaced_lists(&["STag", "EmptyElemTag"]);
        let mut marks = Punctuation::default()
            .word_characters("_-")
            .binders(&[">"])
            .joiners(&[])
            .qualifiers(&[])
            .top_level_gap(1);
        // Text need not balance its brackets or quotes. Braces are counted for a template's tags.
        marks.brackets.retain(|(opener, _)| opener == "{");
        marks.quotes = "\"'".to_owned();
        let mut lexicon = Lexicon::new(&["<!--"]);
        lexicon.strings = vec![Quoted::block("<![CDATA[", "]]>", Escape::None)];
        let xml = Language::new("xml")
            .extensions(files::EXTENSIONS)
            .file_names(files::NAMES)
            .comment_markers(&["<!--"])
            .lexicon(lexicon)
            .definitions(Definitions::default().repeatable_kinds(&["table"]))
            .punctuation(marks)
            .grammar(grammar);
        vec![xml]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        let found = validate::validate(document.text);
        Some(dialect::findings(document, &found).unwrap_or(found))
    }

    fn structure_limit(&self, document: &Document<'_>) -> Option<Diagnostic> {
        markup::require_shallow(document.text).err()
    }

    fn spans(&self, document: &Document<'_>) -> Vec<Span> {
        spans::of(document.text)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }
}

export_pack!(XmlPack);
