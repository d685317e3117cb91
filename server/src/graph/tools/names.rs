//! The tools that lead from a name to its blocks.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tenon_pack_geml::codemap::Symbol;

use super::{clamped, write_notes};
use crate::graph::gaps::short_name;
use crate::tool::{Call, Tool};
use crate::{Error, Tenon};

/// Find functions in the code graph by part of a name. Gives name, doc#id and source lines.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SearchSymbols {
    /// Part of a name, in any case.
    pub query: String,
    /// The most results, 1 to 500. Default: 50.
    pub limit: Option<f64>,
    /// Another graph's folder in the root.
    pub graph_dir: Option<String>,
}

/// What a search found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FoundSymbols {
    /// What was looked for.
    pub query: String,
    /// The first matches, by name. A symbol is listed under each of its names.
    pub symbols: Vec<FoundSymbol>,
    /// How many matches there are in all.
    pub total: usize,
    /// How many names they have.
    pub names: usize,
    /// What the answer leaves out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// One match.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FoundSymbol {
    /// The name that matched.
    pub name: String,
    /// Its document.
    pub doc: String,
    /// Its block.
    pub id: String,
    /// Its source, as `path#L3-9`. Empty if the graph has lost the block.
    pub src: String,
}

impl fmt::Display for FoundSymbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { query, symbols, total, names, notes } = self;
        if symbols.is_empty() {
            write!(f, "No symbol's name contains `{query}`.")?;
            return write_notes(f, notes);
        }
        for FoundSymbol { name, doc, id, src } in symbols {
            writeln!(f, "{name}\t{doc}#{id}\t{src}")?;
        }
        let matches = if *total == 1 { "match" } else { "matches" };
        let plural = if *names == 1 { "" } else { "s" };
        write!(f, "\n{} of {total} {matches}, under {names} name{plural}.", symbols.len())?;
        if symbols.len() < *total {
            f.write_str(" Narrow the query, or raise the limit.")?;
        }
        write_notes(f, notes)
    }
}

impl Tool for SearchSymbols {
    graph_tool!("search_symbols", ["query"]);
    type Output = FoundSymbols;

    fn run(self, tenon: &Tenon, _: &Call) -> Result<FoundSymbols, Error> {
        let graph = tenon.graph(self.graph_dir.as_deref())?;
        let found = graph.search(&self.query)?;
        let mut symbols = Vec::new();
        for one in found.iter().take(clamped(self.limit, 50, 500)) {
            let Some(Symbol { doc, id, .. }) = graph.symbol(one) else { continue };
            let (_, src) = graph.place(one)?.unwrap_or_default();
            symbols.push(FoundSymbol { name: one.name.clone(), doc, id, src });
        }
        Ok(FoundSymbols {
            symbols,
            total: found.len(),
            names: found.chunk_by(|a, b| a.name == b.name).count(),
            notes: graph.skips(&[]),
            query: self.query,
        })
    }
}

/// Give the doc and id of each function in the code graph with exactly this name.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ResolveName {
    /// Such as `add` or `Cart.add`.
    pub name: String,
    /// Another graph's folder in the root.
    pub graph_dir: Option<String>,
}

/// The blocks that go by a name.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ResolvedName {
    /// The name.
    pub name: String,
    /// Its entries in the graph's index.
    pub symbols: Vec<Symbol>,
    /// What the answer leaves out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl fmt::Display for ResolvedName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.symbols.is_empty() {
            let name = &self.name;
            write!(f, "No symbol is named `{name}`. search_symbols takes part of a name.")?;
            return write_notes(f, &self.notes);
        }
        // The reply stays one JSON list, so its first entry carries the notes.
        let mut entries = serde_json::json!(self.symbols);
        if !self.notes.is_empty() {
            entries[0]["notes"] = self.notes.clone().into();
        }
        f.write_str(&crate::tool::json(&entries))
    }
}

impl Tool for ResolveName {
    graph_tool!("resolve_name", ["name"]);
    type Output = ResolvedName;

    fn run(self, tenon: &Tenon, _: &Call) -> Result<ResolvedName, Error> {
        let graph = tenon.graph(self.graph_dir.as_deref())?;
        let found = graph.search(&self.name)?;
        let exact = found.iter().filter(|one| one.name == self.name);
        let symbols: Vec<_> = exact.filter_map(|one| graph.symbol(one)).collect();
        let missing = symbols.is_empty().then(|| short_name(&self.name));
        Ok(ResolvedName { notes: graph.skips(missing.as_slice()), symbols, name: self.name })
    }
}
