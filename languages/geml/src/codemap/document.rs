//! Reads one document of a code map.

use std::collections::HashMap;
use std::ops::Range;

use super::{EDGE_TABLES, MODULES};
use crate::document::{Block, Document};

/// A document of a code map, which owns its text. Any text is one.
#[derive(Clone, Debug)]
pub struct MapDocument {
    text: String,
    meta: HashMap<String, String>,
    blocks: HashMap<String, Located>,
    methods: Vec<MapMethod>,
    tables: Vec<EdgeTable>,
}

#[derive(Clone, Debug)]
struct Located {
    span: Range<usize>,
    method: Option<usize>,
}

/// A method's block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapMethod {
    /// Its id, without `#`.
    pub id: String,
    /// Its `name`, or else its id.
    pub name: String,
    /// Where its source is, as `path#L3-9`. Empty if the block does not say.
    pub src: String,
    /// Its classes, such as `leaf` and `test`.
    pub classes: Vec<String>,
}

/// One of the tables whose rows have a `from` and a `to`.
#[derive(Clone, Debug)]
pub struct EdgeTable {
    /// Its id, without `#`.
    pub id: String,
    /// Its opening fence and its header, with their line breaks.
    pub opening: Range<usize>,
    /// Its closing fence.
    pub closing: Range<usize>,
    /// Its rows, in order.
    pub rows: Vec<Edge>,
}

/// A row of an [`EdgeTable`]. A cell that the table lacks is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    /// The caller, as `#id` or `doc#id`.
    pub from: String,
    /// The callee, likewise. In the table of unresolved calls it is plain text.
    pub to: String,
    /// `call`, `use` or `candidate`.
    pub kind: String,
    /// Empty for high.
    pub confidence: String,
    /// The call's place, as `file:line`.
    pub site: String,
    /// Its line in the document's text, with the line break.
    pub span: Range<usize>,
}

/// Splits `doc#id` into its document and id. The document of `#id` is `here`.
pub fn split_reference<'a>(reference: &'a str, here: &'a str) -> Option<(&'a str, &'a str)> {
    let (document, id) = reference.rsplit_once('#')?;
    Some((if document.is_empty() { here } else { document.trim_start_matches("./") }, id))
}

impl MapDocument {
    /// Reads the metadata, the methods and the edges of `text`.
    pub fn parse(text: &str) -> Self {
        Self::of(&Document::parse(text))
    }

    pub(super) fn of(document: &Document<'_>) -> Self {
        let text = document.text();
        let (mut blocks, mut methods, mut tables) = (HashMap::new(), Vec::new(), Vec::new());
        for block in document.blocks() {
            if blocks.contains_key(&block.id) {
                continue;
            }
            let method = (block.kind == "code").then_some(methods.len());
            blocks.insert(block.id.clone(), Located { span: block.span.clone(), method });
            if method.is_some() {
                let attributes = document.attributes(block);
                methods.push(MapMethod {
                    id: block.id.clone(),
                    name: attributes.get("name").unwrap_or(&block.id).to_owned(),
                    src: attributes.get("src").unwrap_or_default().to_owned(),
                    classes: attributes.classes().iter().map(|&class| class.to_owned()).collect(),
                });
            } else if block.kind == "table" && EDGE_TABLES.contains(&&*block.id) {
                tables.push(EdgeTable::parse(text, block));
            }
        }
        let meta = document.metadata().map(|(key, value)| (key.to_owned(), value.to_owned()));
        Self { text: text.to_owned(), meta: meta.collect(), blocks, methods, tables }
    }

    /// The text that was parsed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The value of `key` in the `meta` block.
    pub fn meta(&self, key: &str) -> Option<&str> {
        self.meta.get(key).map(String::as_str)
    }

    /// The exact source of any block.
    pub fn source(&self, id: &str) -> Option<&str> {
        self.text.get(self.blocks.get(id)?.span.clone())
    }

    /// The names of the documents that an index lists.
    pub fn listed_documents(&self) -> impl Iterator<Item = &str> {
        // The table's fence and header come first.
        let rows = self.source(MODULES).unwrap_or_default().lines().skip(2);
        rows.filter_map(|row| Some(row.split(',').nth(1)?.trim()))
    }

    /// The methods, in order.
    pub fn methods(&self) -> &[MapMethod] {
        &self.methods
    }

    /// The method with this id.
    pub fn method(&self, id: &str) -> Option<&MapMethod> {
        self.methods.get(self.blocks.get(id)?.method?)
    }

    /// The edge table with this id, such as [`CALLS`](super::CALLS).
    pub fn table(&self, id: &str) -> Option<&EdgeTable> {
        self.tables.iter().find(|table| table.id == id)
    }

    /// The rows of an edge table, or none if the document lacks it.
    pub fn edges(&self, table: &str) -> &[Edge] {
        self.table(table).map_or(&[], |table| &table.rows)
    }
}

impl MapMethod {
    /// The path in [`src`](Self::src), and its first and last lines if it gives them.
    pub fn location(&self) -> (&str, Option<(u32, u32)>) {
        let located = self.src.rsplit_once("#L").and_then(|(path, lines)| {
            let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
            Some((path, Some((first.parse().ok()?, last.parse().ok()?))))
        });
        located.unwrap_or((&self.src, None))
    }
}

impl EdgeTable {
    /// No cell of a code map holds a comma, so a row needs no more than splitting.
    fn parse(text: &str, block: &Block) -> Self {
        let mut end = block.body.start;
        let lines = text[block.body.clone()].split_inclusive('\n').map(|line| {
            end += line.len();
            (line, end - line.len()..end)
        });
        let mut lines = lines.filter(|(line, _)| !line.trim().is_empty());
        let (header, header_span) = lines.next().unwrap_or(("", block.head.clone()));
        let columns: Vec<&str> = header.split(',').map(str::trim).collect();
        let row = |(line, span): (&str, _)| {
            let mut edge = Edge { span, ..Edge::default() };
            for (&column, cell) in columns.iter().zip(line.split(',')) {
                let field = match column {
                    "from" => &mut edge.from,
                    "to" => &mut edge.to,
                    "kind" => &mut edge.kind,
                    "confidence" => &mut edge.confidence,
                    "site" => &mut edge.site,
                    _ => continue,
                };
                cell.trim().clone_into(field);
            }
            edge
        };
        Self {
            id: block.id.clone(),
            opening: block.span.start..header_span.end,
            closing: block.body.end..block.span.end,
            rows: lines.map(row).collect(),
        }
    }
}
