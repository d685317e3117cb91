//! The tool that follows calls for several hops.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tenon_pack_geml::codemap::{LinkKind, split_reference};
use tenon_pack_geml::edit::bare_id;

use super::{clamped, source, write_notes};
use crate::graph::files::Graph;
use crate::graph::gaps::{cut_calls, listing, short_name};
use crate::graph::hop::{self, Direction, Neighbour};
use crate::tool::{Call, Tool};
use crate::{Error, Tenon};

const MAX_LINES: usize = 200;

/// Follow calls from or to a function for several hops, as a tree of doc#id.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TraceCalls {
    /// From search_symbols or resolve_name.
    pub doc: String,
    /// With or without #.
    pub id: String,
    /// Default: callees. callers shows what a change affects.
    pub direction: Option<Direction>,
    /// Hops, 1 to 6. Default: 3.
    pub depth: Option<f64>,
    /// Another graph's folder in the root.
    pub graph_dir: Option<String>,
}

/// A tree of calls.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// Which way it goes.
    pub direction: Direction,
    /// How many hops it may go.
    pub depth: usize,
    /// Its symbols, depth first, starting with the one that was asked for.
    pub symbols: Vec<TraceLine>,
    /// Whether it stops short because of its length.
    pub truncated: bool,
    /// What the answer leaves out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// One symbol in a [`Trace`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TraceLine {
    /// As `doc#id`.
    pub symbol: String,
    /// How many hops it is from the first.
    pub level: usize,
    /// Whether every edge between it and its parent is uncertain.
    pub candidate: bool,
    /// Whether the one passes the other on, and does not call it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_use: bool,
    /// Why it was not followed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<TraceMark>,
    #[serde(skip)]
    is_last: bool,
}

/// Why a symbol's edges are not shown under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TraceMark {
    /// It is further up.
    AlreadyShown,
    /// It has edges, which lie beyond the depth.
    DepthLimit,
    /// The graph has lost its block.
    Missing,
}

impl Tool for TraceCalls {
    graph_tool!("trace_calls", ["doc", "id"]);
    type Output = Trace;

    fn run(self, tenon: &Tenon, _: &Call) -> Result<Trace, Error> {
        let graph = tenon.graph(self.graph_dir.as_deref())?;
        let (doc, id) = (graph.plain_name(&self.doc)?, bare_id(&self.id));
        let document = graph.document(&doc)?;
        source(&document, &doc, id)?;
        let (direction, depth) = (self.direction.unwrap_or_default(), clamped(self.depth, 3, 6));

        let mut pending = vec![TraceLine::new(format!("{doc}#{id}"), 0, LinkKind::Call)];
        let (mut symbols, mut seen, mut lines) = (Vec::new(), HashSet::new(), 0);
        while lines < MAX_LINES
            && let Some(mut line) = pending.pop()
        {
            line.mark = if seen.insert(line.symbol.clone()) {
                match neighbours(&graph, &line, direction)? {
                    None => Some(TraceMark::Missing),
                    Some(next) if line.level < depth || next.is_empty() => {
                        pending.extend(next.into_iter().rev());
                        None
                    }
                    Some(_) => Some(TraceMark::DepthLimit),
                }
            } else {
                Some(TraceMark::AlreadyShown)
            };
            lines += 1 + usize::from(line.mark == Some(TraceMark::DepthLimit));
            symbols.push(line);
        }
        let mut notes = Vec::from_iter(cuts(&graph, &symbols, direction));
        let name = document.method(id).filter(|_| direction == Direction::Callers);
        notes.extend(graph.skips(name.map(|method| short_name(&method.name)).as_slice()));
        notes.extend(graph.outdated(&doc, &document));
        Ok(Trace { direction, depth, symbols, truncated: !pending.is_empty(), notes })
    }
}

/// Says where the tree lacks candidates, since a call had too many.
fn cuts(graph: &Graph<'_>, lines: &[TraceLine], direction: Direction) -> Option<String> {
    let followed = lines.iter().filter(|line| line.mark.is_none());
    let followed = followed.filter_map(|line| split_reference(&line.symbol, ""));
    if direction == Direction::Callers {
        return graph.cut_callers(followed);
    }
    let mut calls = Vec::new();
    for (doc, id) in followed {
        let Ok(document) = graph.document(doc) else { continue };
        calls.extend(cut_calls(&document, id).map(|call| format!("{call} in {doc}#{id}")));
    }
    listing(calls, 10).map(|calls| format!("Not every candidate is shown: {calls}."))
}

impl TraceLine {
    fn new(symbol: String, level: usize, kind: LinkKind) -> Self {
        let (candidate, is_use) = (kind == LinkKind::Candidate, kind == LinkKind::Use);
        Self { symbol, level, candidate, is_use, mark: None, is_last: false }
    }
}

/// The symbols one hop on, each once, in the order of the rows. `None` if there is no such block.
fn neighbours(
    graph: &Graph<'_>,
    parent: &TraceLine,
    direction: Direction,
) -> Result<Option<Vec<TraceLine>>, Error> {
    let Some((doc, id)) = split_reference(&parent.symbol, "") else { return Ok(None) };
    let document = graph.find_document(doc)?.filter(|document| document.source(id).is_some());
    let Some(document) = document else { return Ok(None) };
    let line = |next: Neighbour<'_>| {
        TraceLine::new(format!("{}#{}", next.doc, next.id), parent.level + 1, next.kind)
    };
    let mut found: Vec<_> =
        hop::neighbours(&document, doc, id, direction).into_iter().map(line).collect();
    if let Some(last) = found.last_mut() {
        last.is_last = true;
    }
    Ok(Some(found))
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rails = Vec::new();
        for line in &self.symbols {
            if let Some(ancestors) = line.level.checked_sub(1) {
                rails.truncate(ancestors);
                let (branch, rail) =
                    if line.is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
                write!(f, "{}{branch}", rails.concat())?;
                rails.push(rail);
            }
            f.write_str(&line.symbol)?;
            match line.mark {
                None => writeln!(f),
                Some(TraceMark::AlreadyShown) => writeln!(f, " (already shown)"),
                Some(TraceMark::Missing) => writeln!(f, " (missing from the graph)"),
                Some(TraceMark::DepthLimit) => {
                    writeln!(f, "\n{}└─ … (depth limit)", rails.concat())
                }
            }?;
        }
        let way = if self.direction == Direction::Callees { "callees" } else { "callers" };
        write!(f, "\nDirection: {way}, depth {}.", self.depth)?;
        if self.symbols.len() == 1 {
            write!(f, " No {way} are recorded.")?;
        }
        if self.truncated {
            write!(f, " Stopped at {MAX_LINES} lines: lower the depth, or start further on.")?;
        }
        // The lines stay bare, so that each can be passed on as it is.
        let reached = |is_so: fn(&&TraceLine) -> bool| {
            let symbols: BTreeSet<_> =
                self.symbols.iter().filter(is_so).map(|it| &*it.symbol).collect();
            (!symbols.is_empty()).then(|| Vec::from_iter(symbols).join(", "))
        };
        if let Some(symbols) = reached(|line| line.candidate) {
            write!(f, " Reached by a candidate edge, which is uncertain: {symbols}.")?;
        }
        if let Some(symbols) = reached(|line| line.is_use) {
            write!(f, " Reached by a use that is no call: {symbols}.")?;
        }
        write_notes(f, &self.notes)
    }
}
