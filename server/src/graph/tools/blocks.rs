//! The tools that quote a document of the graph.

use schemars::JsonSchema;
use serde::Deserialize;
use tenon_pack_geml::codemap::{CALLED_BY, CALLS, split_reference};
use tenon_pack_geml::edit::bare_id;

use super::{GraphText, no_block, source};
use crate::graph::gaps::{cut_calls, listing, short_name};
use crate::tool::{Call, Tool};
use crate::{Error, Tenon};

/// Read a function's block in the code graph, which says where its source is.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct OpenSymbol {
    /// From search_symbols or resolve_name.
    pub doc: String,
    /// A function's id, or a table's: calls, called-by, unresolved.
    pub id: String,
    /// Another graph's folder in the root.
    pub graph_dir: Option<String>,
}

impl Tool for OpenSymbol {
    graph_tool!("open_symbol", ["doc", "id"]);
    type Output = GraphText;

    fn run(self, tenon: &Tenon, _: &Call) -> Result<GraphText, Error> {
        let graph = tenon.graph(self.graph_dir.as_deref())?;
        let (document, id) = (graph.document(&self.doc)?, bare_id(&self.id));
        let text = source(&document, &self.doc, id)?.to_owned();
        let mut notes = Vec::from_iter(graph.outdated(&self.doc, &document));
        if id == CALLS {
            let cut = document.methods().iter().flat_map(|method| cut_calls(&document, &method.id));
            let cut = listing(cut.map(str::to_owned).collect(), 5);
            notes.extend(cut.map(|calls| format!("Not every candidate has a row: {calls}.")));
        } else if id == CALLED_BY {
            let doc = graph.plain_name(&self.doc)?;
            notes.extend(graph.cut_callers(document.methods().iter().map(|it| (&*doc, &*it.id))));
            notes.extend(graph.skips(&[]));
        }
        Ok(GraphText { found: true, text, notes })
    }
}

/// List the calls to a function, each with its file:line. A `candidate` is uncertain; a `use` passes it on.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetBacklinks {
    /// From search_symbols or resolve_name.
    pub doc: String,
    /// Default: every function in doc.
    pub id: Option<String>,
    /// Another graph's folder in the root.
    pub graph_dir: Option<String>,
}

impl Tool for GetBacklinks {
    graph_tool!("get_backlinks", ["doc", "id"]);
    type Output = GraphText;

    fn run(self, tenon: &Tenon, _: &Call) -> Result<GraphText, Error> {
        let graph = tenon.graph(self.graph_dir.as_deref())?;
        let doc = &graph.plain_name(&self.doc)?;
        let Some(document) = graph.find_document(doc)? else {
            let text = format!("No callers are recorded: {}", graph.lacks(doc));
            return Ok(GraphText { found: false, text, notes: graph.skips(&[]) });
        };
        let id = self.id.as_deref().map(bare_id).filter(|id| !id.is_empty());
        let text = match (id, document.table(CALLED_BY)) {
            (_, None) => None,
            (None, Some(_)) => document.source(CALLED_BY).map(str::to_owned),
            (Some(id), Some(table)) => {
                let text = document.text();
                let rows = table.rows.iter();
                let rows = rows.filter(|row| split_reference(&row.to, doc) == Some((doc, id)));
                let rows: String = rows.map(|row| &text[row.span.clone()]).collect();
                (!rows.is_empty()).then(|| [&text[table.opening.clone()], &rows].concat())
            }
        };
        let found = text.is_some();
        let text = text.unwrap_or_else(|| match id {
            Some(id) if document.source(id).is_none() => {
                format!("No callers are recorded: {}", no_block(doc, id))
            }
            _ => format!(
                "No callers of `{doc}{}` are recorded. A call that was not resolved may reach it.",
                id.map(|id| format!("#{id}")).unwrap_or_default()
            ),
        });
        let asked = document.methods().iter().filter(|method| id.is_none_or(|id| method.id == id));
        let mut notes = Vec::from_iter(graph.cut_callers(asked.map(|it| (&**doc, &*it.id))));
        let name = id.and_then(|id| document.method(id)).map(|method| short_name(&method.name));
        notes.extend(graph.skips(name.as_slice()));
        notes.extend(graph.outdated(doc, &document));
        Ok(GraphText { found, text, notes })
    }
}
