//! What the page asks for, as JSON. A request names a block of the graph, never a source file.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};

use axum::http::StatusCode;
use serde_json::{Value, json};
use tenon_engine::Refusal;
use tenon_engine::read::Snapshot;
use tenon_pack_geml::codemap::{Edge, INDEX, MapDocument, MapMethod, UNRESOLVED, split_reference};

use crate::graph::Graph;
use crate::graph::hop::{self, Neighbour};
use crate::tools::graph::Direction;
use crate::{Error, Tenon};

const MAX_RESULTS: usize = 100;

/// A status, and the reason for a person to read.
pub(super) struct Rejection(pub StatusCode, pub String);

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self(StatusCode::NOT_FOUND, error.to_string())
    }
}

pub(super) fn answer(tenon: &Tenon, path: &str, query: &str) -> Result<Value, Rejection> {
    let query: HashMap<_, _> = form_urlencoded::parse(query.as_bytes()).collect();
    let given = |name: &str| {
        let value = query.get(name).map(Cow::as_ref);
        value.ok_or_else(|| Rejection(StatusCode::BAD_REQUEST, format!("the query lacks `{name}`")))
    };
    let graph = tenon.graph(None)?;
    Ok(match path {
        "/api/modules" => modules(&*graph.document(INDEX)?),
        "/api/module" => module(&graph, given("doc")?)?,
        "/api/search" => search(&graph, given("q")?)?,
        "/api/function" => function(&graph, given("doc")?, given("id")?)?,
        "/api/source" => source(tenon, &graph, given("doc")?, given("id")?)?,
        _ => return Err(Rejection(StatusCode::NOT_FOUND, "there is no such page".into())),
    })
}

fn modules(index: &MapDocument) -> Value {
    // The table's fence and header come first. No cell of a code map holds a comma.
    let rows = index.source("modules").unwrap_or_default().lines().skip(2);
    let modules = rows.filter_map(|row| {
        let mut cells = row.split(',').map(str::trim);
        Some(json!({"name": cells.next()?, "doc": cells.next()?, "functions": cells.next()?}))
    });
    json!({"project": index.meta("repo").unwrap_or("Modules"), "modules": Value::from_iter(modules)})
}

fn module(graph: &Graph, doc: &str) -> Result<Value, Error> {
    let document = graph.document(doc)?;
    let functions: Value = document.methods().iter().map(|method| describe(doc, method)).collect();
    Ok(json!({"name": document.meta("module").unwrap_or(doc), "functions": functions}))
}

fn search(graph: &Graph, query: &str) -> Result<Value, Error> {
    let lookup = graph.lookup()?;
    let mut names = lookup.search(query);
    names.sort_by_key(|(name, _)| name.len());
    // A method is listed under its short name and under its qualified one.
    let mut seen = HashSet::new();
    let symbols = names.into_iter().flat_map(|(_, symbols)| symbols);
    let found: Vec<_> = symbols.filter(|symbol| seen.insert((&symbol.doc, &symbol.id))).collect();
    let shown =
        found.iter().take(MAX_RESULTS).map(|symbol| look_up(graph, &symbol.doc, &symbol.id));
    Ok(json!({"total": found.len(), "functions": Value::from_iter(shown)}))
}

fn function(graph: &Graph, doc: &str, id: &str) -> Result<Value, Error> {
    let document = graph.document(doc)?;
    let mut function = describe(doc, method(&document, doc, id)?);
    let from_here = |edge: &&Edge| split_reference(&edge.from, doc) == Some((doc, id));
    let unresolved: BTreeSet<_> =
        document.edges(UNRESOLVED).iter().filter(from_here).map(|edge| &edge.to).collect();
    function["module"] = document.meta("module").unwrap_or(doc).into();
    for (key, direction) in [("callers", Direction::Callers), ("callees", Direction::Callees)] {
        function[key] = sure_first(graph, hop::neighbours(&document, doc, id, direction));
    }
    function["unresolved"] = json!(unresolved);
    Ok(function)
}

fn sure_first(graph: &Graph, mut neighbours: Vec<Neighbour<'_>>) -> Value {
    neighbours.sort_by_key(|neighbour| neighbour.is_candidate);
    let described = neighbours.into_iter().map(|Neighbour { doc, id, is_candidate }| {
        let mut neighbour = look_up(graph, doc, id);
        neighbour["candidate"] = is_candidate.into();
        neighbour
    });
    described.collect()
}

fn source(tenon: &Tenon, graph: &Graph, doc: &str, id: &str) -> Result<Value, Error> {
    let document = graph.document(doc)?;
    let (file, lines) = method(&document, doc, id)?.location();
    let path = tenon.editor().roots().resolve(file).map_err(Refusal::from)?;
    let snapshot = Snapshot::read(&path).map_err(Refusal::from)?;
    let text = snapshot.text().ok_or_else(|| Error::Failed(format!("`{path}` does not exist.")))?;
    let (first, last) = lines.unwrap_or((1, u32::MAX));
    let named = (1..=last).zip(text.lines()).filter(|&(number, _)| number >= first);
    let lines: Vec<_> = named.map(|(_, line)| line).collect();
    if lines.is_empty() {
        return Err(Error::Failed(format!(
            "`{path}` has no line {first}. Run `tenon codemap refresh`."
        )));
    }
    Ok(json!({"first": first.max(1), "lines": lines}))
}

fn method<'a>(document: &'a MapDocument, doc: &str, id: &str) -> Result<&'a MapMethod, Error> {
    document.method(id).ok_or_else(|| Error::Failed(format!("`{doc}` has no function `{id}`.")))
}

/// A dangling reference is shown by its id, so that it hides none of its neighbours.
fn look_up(graph: &Graph, doc: &str, id: &str) -> Value {
    let document = graph.document(doc).ok();
    match document.as_ref().and_then(|document| document.method(id)) {
        Some(method) => describe(doc, method),
        None => json!({"doc": doc, "id": id, "name": id, "src": ""}),
    }
}

fn describe(doc: &str, method: &MapMethod) -> Value {
    json!({"doc": doc, "id": method.id, "name": method.name, "src": method.src})
}
