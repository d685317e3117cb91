//! One function's page: its source, each call of it, and what it calls.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::{Value, json};
use tenon_pack_geml::codemap::{CALLED_BY, LinkKind, MapDocument, MapMethod, split_reference};

use super::code::Code;
use super::rejection::{Rejection, not_found};
use super::tree::{self, Named};
use crate::graph::files::Graph;
use crate::graph::gaps::{short_name, unresolved};
use crate::graph::hop::Direction;

const DEEPEST: usize = 4;
/// The most calls that are listed. The page is told how many there are in all.
const MOST_CALLS: usize = 3000;
const GONE: &str = "This function is not in the graph. It may have been renamed, moved or deleted.";

fn document_with(graph: &Graph<'_>, doc: &str, id: &str) -> Result<Arc<MapDocument>, Rejection> {
    graph.document(doc).ok().filter(|it| it.method(id).is_some()).ok_or_else(|| not_found(GONE))
}

pub(super) fn describe(graph: &Graph<'_>, doc: &str, id: &str) -> Result<Value, Rejection> {
    let document = document_with(graph, doc, id)?;
    let method = document.method(id).ok_or_else(|| not_found(GONE))?;
    let callees = tree::neighbours(graph, (doc, id), Direction::Callees);
    let callees = callees
        .iter()
        .map(|(doc, id, kind)| json!({"to": Named::of(graph, doc, id), "kind": kind}));
    let mut notes = graph.skips(&[short_name(&method.name)]);
    notes.extend(graph.outdated(doc, &document));
    Ok(json!({
        "name": method.name,
        "src": method.src,
        "source": source(graph, method),
        "callers": callers(graph, &document, doc, id),
        "callees": Value::from_iter(callees),
        "unresolved": BTreeSet::from_iter(unresolved(&document, id)),
        "notes": notes,
    }))
}

pub(super) fn trees(
    graph: &Graph<'_>,
    doc: &str,
    id: &str,
    depth: usize,
    is_whole: bool,
) -> Result<Value, Rejection> {
    document_with(graph, doc, id)?;
    let grow = |side| {
        tree::grow(graph, Named::of(graph, doc, id), side, depth.clamp(1, DEEPEST), is_whole)
    };
    Ok(json!({"callers": grow(Direction::Callers), "callees": grow(Direction::Callees)}))
}

/// Each call with its line of code, the surest first and then by file.
fn callers(graph: &Graph<'_>, document: &MapDocument, doc: &str, id: &str) -> Value {
    let rows = document
        .edges(CALLED_BY)
        .iter()
        .filter(|it| split_reference(&it.to, doc) == Some((doc, id)));
    let listed = rows.filter_map(|row| {
        let (path, line) = row.site.rsplit_once(':').unwrap_or((&row.site, ""));
        Some((
            LinkKind::of(&row.kind),
            path,
            line.parse().unwrap_or(0),
            split_reference(&row.from, doc)?,
        ))
    });
    let unlisted = graph.unlisted_callers(doc, id);
    let unlisted =
        unlisted.iter().map(|it| (LinkKind::Candidate, it.path, it.line, (it.doc, it.id)));
    let calls: BTreeSet<_> = listed.chain(unlisted).collect();

    let mut counts = BTreeMap::new();
    for (kind, ..) in &calls {
        *counts.entry(kind.word()).or_insert(0) += 1;
    }
    let shown: Vec<_> = calls.into_iter().take(MOST_CALLS).collect();
    let files = shown.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(|calls| {
        let (kind, path, ..) = calls[0];
        let code = Code::read(graph.tenon, path, false);
        let calls = calls.iter().map(|&(_, _, line, (doc, id))| {
            // Another tool's graph can be older than the file, and a wrong line is worse than none.
            let code = code.as_ref().filter(|_| !graph.is_outdated(doc, path));
            let code = code.and_then(|code| code.line(line)).map(str::trim_start);
            json!({"from": Named::of(graph, doc, id), "line": line, "code": code})
        });
        json!({"kind": kind, "path": path, "calls": Value::from_iter(calls)})
    });
    json!({"counts": counts, "files": Value::from_iter(files)})
}

fn source(graph: &Graph<'_>, method: &MapMethod) -> Value {
    let (path, lines) = method.location();
    let Some(code) = Code::read(graph.tenon, path, true) else {
        return json!({"problem": format!("{path} is missing, or cannot be read.")});
    };
    let (first, last) = lines.map_or((1, u32::MAX), |(first, last)| (first.max(1), last));
    // Its name is in its head, after any decorators. One with no name of its own cannot be checked.
    let name = short_name(&method.name).split('-').next().unwrap_or_default();
    let is_unnamed = !name.starts_with(char::is_alphabetic) || name == "constructor";
    let ends_head =
        |line: &str| line.trim_start().starts_with(char::is_alphabetic) && line.contains('(');
    let mut lines = (first..=last).map_while(|line| code.line(line));
    let head = lines.find(|line| is_unnamed || line.contains(name) || ends_head(line));
    let is_there = head.is_some_and(|line| is_unnamed || line.contains(name));
    if graph.live().is_none() && !is_there {
        let problem = format!(
            "{path} has changed, and this function is no longer at line {first}. Build the graph again."
        );
        return json!({"problem": problem});
    }
    json!({"first": first, "lines": code.coloured(first..=last)})
}
