//! Shows `ast-grep-core` a tree that the host has parsed.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use ast_grep_core::matcher::PatternBuilder;
use ast_grep_core::source::Edit;
use ast_grep_core::{Doc, Pattern, PatternError};
use tree_sitter::{Node, Tree};

use crate::structure::Source;
use crate::text;

pub(super) type HostNode<'a> = ast_grep_core::Node<'a, HostTree>;

/// A tree with the file's true text, even where the grammar was given a masked one.
#[derive(Clone)]
pub(super) struct HostTree {
    text: Arc<String>,
    tree: Tree,
}

impl HostTree {
    pub fn new(source: &Source, tree: &Tree) -> Self {
        Self { text: Arc::clone(source.shared_text()), tree: tree.clone() }
    }
}

impl Doc for HostTree {
    type Source = String;
    type Lang = AnyLanguage;
    type Node<'a> = Node<'a>;

    fn get_lang(&self) -> &AnyLanguage {
        &AnyLanguage
    }

    fn get_source(&self) -> &String {
        &self.text
    }

    fn do_edit(&mut self, _: &Edit<String>) -> Result<(), String> {
        Err("the host's trees are only read".to_owned())
    }

    fn root_node(&self) -> Node<'_> {
        self.tree.root_node()
    }

    fn get_node_text<'a>(&'a self, node: &Node<'a>) -> Cow<'a, str> {
        self.text.get(node.byte_range()).unwrap_or_default().into()
    }
}

/// The matcher asks a language only to parse patterns and name kinds, and `goal` needs neither.
#[derive(Clone)]
pub(super) struct AnyLanguage;

impl ast_grep_core::Language for AnyLanguage {
    fn kind_to_id(&self, _: &str) -> u16 {
        0
    }

    fn field_to_id(&self, _: &str) -> Option<u16> {
        None
    }

    fn build_pattern(&self, _: &PatternBuilder<'_>) -> Result<Pattern, PatternError> {
        Err(PatternError::Parse("the host parses its own patterns".to_owned()))
    }
}

/// A node's bytes, on character boundaries even where a mask has split one.
pub(super) fn range_of(text: &str, node: &Node<'_>) -> Range<usize> {
    text.floor_char_boundary(node.start_byte())..text.ceil_char_boundary(node.end_byte())
}

/// The same without blank space at the ends, which many grammars let a node run over.
pub(super) fn trimmed_range(text: &str, node: &Node<'_>) -> Range<usize> {
    text::trimmed(text, range_of(text, node))
}
