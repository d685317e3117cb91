//! The one model of structure.

use std::ops::Range;

/// A named part of a file: a function, a key, a section, a block.
///
/// All ranges count bytes and lie within `whole`. None ends in a line break.
///
/// ```text
/// /** Adds one. */                   decorations  ┐
/// export function inc(x: number)     head         │ whole
/// { return x + 1; }                  body         ┘
/// ```
///
/// What lies between the decorations and the head, here `export`, stays when the item is replaced
/// by content that leaves it out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// The words that people call it by, the most exact first: `["function", "const"]`.
    pub kinds: Vec<String>,
    /// Its name, qualified only where it is declared outside its owner, as in `Box.Size`.
    pub name: String,
    /// The qualifiers and the last part of `name`, without quotes: `["Box", "Size"]`. Empty where
    /// `name` is its own only part. The host works it out, so a pack leaves it empty.
    pub name_parts: Vec<String>,
    /// The index of the enclosing item, which comes earlier in the list.
    pub parent: Option<usize>,
    /// All of it.
    pub whole: Range<usize>,
    /// Its leading docs, attributes and decorators. Empty, at the start of `whole`, without any.
    pub decorations: Range<usize>,
    /// Its signature, heading or key, with the `:` or `=` that leads to its body.
    pub head: Range<usize>,
    /// Its block, text or value. It has the block's brackets, but neither a closing word such as
    /// `end` nor the item's terminator. Without one it is empty, at the end of `whole`. A block
    /// that holds nothing before its closing word is empty at the end of the head.
    pub body: Range<usize>,
}

impl Item {
    /// A top-level item that is all head. Set the other fields to say more.
    pub fn new(kind: impl Into<String>, name: impl Into<String>, whole: Range<usize>) -> Self {
        Self {
            kinds: vec![kind.into()],
            name: name.into(),
            name_parts: Vec::new(),
            parent: None,
            decorations: whole.start..whole.start,
            head: whole.clone(),
            body: whole.end..whole.end,
            whole,
        }
    }

    /// The most exact of its kinds.
    pub fn kind(&self) -> &str {
        self.kinds.first().map_or("item", String::as_str)
    }
}
