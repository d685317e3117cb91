//! The messages of `scip.proto`, with only the fields that the graph reads.
//!
//! `prost` decodes them. They are declared here because generating them needs `protoc` at build
//! time, and would decode fields that are never read.

use prost::Message;

/// The bit of [`Occurrence::symbol_roles`] that marks a definition.
pub const DEFINITION: i32 = 1;

#[derive(Message)]
pub struct Index {
    #[prost(message, optional, tag = "1")]
    pub metadata: Option<Metadata>,
    #[prost(message, repeated, tag = "2")]
    pub documents: Vec<Document>,
}

#[derive(Message)]
pub struct Metadata {
    #[prost(message, optional, tag = "2")]
    pub tool_info: Option<ToolInfo>,
}

#[derive(Message)]
pub struct ToolInfo {
    #[prost(string, tag = "1")]
    pub name: String,
}

#[derive(Message)]
pub struct Document {
    #[prost(string, tag = "1")]
    pub relative_path: String,
    #[prost(message, repeated, tag = "2")]
    pub occurrences: Vec<Occurrence>,
    #[prost(message, repeated, tag = "3")]
    pub symbols: Vec<SymbolInformation>,
    /// 1, 2 and 3 count columns in units of UTF-8, UTF-16 and UTF-32. Older indexers leave it 0.
    #[prost(int32, tag = "6")]
    pub position_encoding: i32,
}

#[derive(Message)]
pub struct Occurrence {
    /// From 0: `[line, start, end]`, or `[line, start, end line, end]`.
    #[prost(int32, repeated, tag = "1")]
    pub range: Vec<i32>,
    #[prost(string, tag = "2")]
    pub symbol: String,
    #[prost(int32, tag = "3")]
    pub symbol_roles: i32,
    /// What newer indexers write in place of `range`.
    #[prost(message, optional, tag = "8")]
    pub single_line_range: Option<SingleLineRange>,
}

#[derive(Message)]
pub struct SingleLineRange {
    #[prost(int32, tag = "1")]
    pub line: i32,
    #[prost(int32, tag = "2")]
    pub start: i32,
    #[prost(int32, tag = "3")]
    pub end: i32,
}

#[derive(Message)]
pub struct SymbolInformation {
    #[prost(string, tag = "1")]
    pub symbol: String,
    #[prost(message, repeated, tag = "4")]
    pub relationships: Vec<Relationship>,
}

#[derive(Message)]
pub struct Relationship {
    #[prost(string, tag = "1")]
    pub symbol: String,
    #[prost(bool, tag = "3")]
    pub is_implementation: bool,
}

impl Occurrence {
    /// The line, start and end, from 0. A name never spans lines, so such a range gives `None`.
    pub fn span(&self) -> Option<(u32, u32, u32)> {
        let (line, start, end) = match (&self.single_line_range, self.range.as_slice()) {
            (Some(range), _) => (range.line, range.start, range.end),
            (None, &[line, start, end]) => (line, start, end),
            (None, &[line, start, last, end]) if line == last => (line, start, end),
            _ => return None,
        };
        let unsigned = |value| u32::try_from(value).ok();
        Some((unsigned(line)?, unsigned(start)?, unsigned(end)?))
    }
}
