//! What the page asks for, as JSON. Source is read only at the lines that the graph names.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use serde_json::{Value, json};

use super::function;
use super::rejection::{Rejection, not_found};
use super::survey::Survey;
use crate::graph::files::Graph;
use crate::{Error, Tenon};

const RESULTS_A_PAGE: usize = 100;

pub(super) struct Api<'a> {
    tenon: &'a Tenon,
    /// With the version of the live graph that it is of.
    survey: Mutex<Option<(u64, Arc<Survey>)>>,
}

impl<'a> Api<'a> {
    pub fn new(tenon: &'a Tenon) -> Self {
        Self { tenon, survey: Mutex::default() }
    }

    pub fn answer(&self, path: &str, query: &str) -> Result<Value, Rejection> {
        let query: HashMap<_, _> = form_urlencoded::parse(query.as_bytes()).collect();
        let given = |name: &str| {
            let value = query.get(name).map(Cow::as_ref);
            value.ok_or_else(|| {
                Rejection(StatusCode::BAD_REQUEST, format!("The address lacks `{name}`."))
            })
        };
        let number = |name: &str| query.get(name).and_then(|value| value.parse().ok());
        let graph = self.tenon.graph(None)?;
        match path {
            "/api/files" => Ok(self.survey(&graph)?.files()),
            "/api/place" => {
                let mut place = self.survey(&graph)?.place(given("path")?).ok_or_else(|| {
                    not_found("This file or folder is not in the graph. It may have been moved or deleted.")
                })?;
                place["notes"] = graph.skips(&[]).into();
                Ok(place)
            }
            "/api/search" => Ok(search(&graph, given("q")?, number("from").unwrap_or(0))?),
            "/api/function" => function::describe(&graph, given("doc")?, given("id")?),
            "/api/trees" => {
                let (depth, is_whole) = (number("depth").unwrap_or(2), query.contains_key("all"));
                function::trees(&graph, given("doc")?, given("id")?, depth, is_whole)
            }
            _ => Err(not_found("There is no such page.")),
        }
    }

    fn survey(&self, graph: &Graph<'_>) -> Result<Arc<Survey>, Error> {
        let Some(live) = graph.live() else { return Survey::of(graph).map(Arc::new) };
        let mut kept = self.survey.lock().unwrap_or_else(PoisonError::into_inner);
        match kept.as_ref().filter(|(version, _)| *version == live.version) {
            Some((_, survey)) => Ok(Arc::clone(survey)),
            None => Ok(Arc::clone(&kept.insert((live.version, Survey::of(graph)?.into())).1)),
        }
    }
}

fn search(graph: &Graph<'_>, query: &str, from: usize) -> Result<Value, Error> {
    let mut found = graph.search(query)?;
    found.sort_by_key(|one| one.name.len());
    // A method is listed under its short name and under its qualified one.
    let mut seen = HashSet::new();
    found.retain(|one| seen.insert(one.block.clone()));
    let mut functions = Vec::new();
    for one in found.iter().skip(from).take(RESULTS_A_PAGE) {
        let Some(symbol) = graph.symbol(one) else { continue };
        let (name, src) = graph.place(one)?.unwrap_or_else(|| (one.name.clone(), String::new()));
        functions.push(json!({"doc": symbol.doc, "id": symbol.id, "name": name, "src": src}));
    }
    Ok(json!({"total": found.len(), "functions": functions}))
}
