//! A notebook's JSON, with the place of each part that an edit may change.

use std::ops::Range;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tenon_sdk::Diagnostic;

pub(crate) struct Notebook<'a> {
    pub text: &'a str,
    /// The list of cells, which a notebook from before version 4 does not have.
    pub list: Option<&'a str>,
    pub cells: Vec<StoredCell<'a>>,
    /// The language of its code.
    pub language: String,
    /// Whether its version wants an id on each cell.
    pub has_ids: bool,
}

pub(crate) struct StoredCell<'a> {
    pub json: &'a str,
    pub kind: String,
    /// The JSON of its source: one string, or a list of them.
    pub source_json: &'a str,
    pub source: String,
    pub outputs: usize,
}

#[derive(Deserialize)]
#[serde(expecting = "a notebook's object")]
struct Top<'a> {
    #[serde(borrow)]
    cells: Option<&'a RawValue>,
    #[serde(default)]
    metadata: Value,
    nbformat: u64,
    #[serde(default)]
    nbformat_minor: u64,
}

#[derive(Deserialize)]
#[serde(expecting = "a cell's object")]
struct Fields<'a> {
    cell_type: String,
    #[serde(borrow)]
    source: &'a RawValue,
    #[serde(borrow, default)]
    outputs: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cell's source is a string, or a list of strings")]
enum Source {
    Whole(String),
    Lines(Vec<String>),
}

impl<'a> Notebook<'a> {
    pub fn read(text: &'a str) -> Result<Self, Diagnostic> {
        let top: Top<'_> = parse(text, text)?;
        let list = top.cells.map(RawValue::get);
        if list.is_none() && top.nbformat >= 4 {
            return Err(Diagnostic::syntax("missing field `cells`", 0..0));
        }
        let mut cells = Vec::new();
        for json in
            parse::<Vec<&RawValue>>(text, list.unwrap_or("[]"))?.into_iter().map(RawValue::get)
        {
            let Fields { cell_type: kind, source, outputs } = parse(text, json)?;
            let (source_json, outputs) = (source.get(), outputs.len());
            let source = match parse(text, source_json)? {
                Source::Whole(text) => text,
                Source::Lines(lines) => lines.concat(),
            };
            cells.push(StoredCell { json, kind, source_json, source, outputs });
        }
        let named = ["/language_info/name", "/kernelspec/language"]
            .map(|it| top.metadata.pointer(it)?.as_str());
        let is_plain = |name: &&str| !name.is_empty() && !name.contains([',', '\n', '\r', ' ']);
        let language =
            named.into_iter().flatten().find(is_plain).unwrap_or("python").to_lowercase();
        Ok(Self {
            text,
            list,
            cells,
            language,
            has_ids: (top.nbformat, top.nbformat_minor) >= (4, 5),
        })
    }
}

/// Where `part`, which is a slice of `text`, lies in it.
pub(crate) fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len());
    start..(start + part.len()).min(text.len())
}

fn parse<'a, T: Deserialize<'a>>(text: &str, part: &'a str) -> Result<T, Diagnostic> {
    serde_json::from_str(part).map_err(|error| {
        let above: usize =
            part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = text.floor_char_boundary(
            range_in(text, part).start + above + error.column().saturating_sub(1),
        );
        let message = error.to_string();
        Diagnostic::syntax(message.split(" at line ").next().unwrap_or_default(), at..at)
    })
}
