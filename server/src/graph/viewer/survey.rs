//! The whole graph at a glance: its files, where it is entered, and what is called most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;
use serde_json::{Value, json};
use tenon_engine::internal::in_parallel;
use tenon_pack_geml::codemap::{CALLED_BY, CALLS, LinkKind, MapDocument, split_reference};

use crate::Error;
use crate::graph::files::Graph;
use crate::graph::gaps::short_name;

/// The most rows of one list. The page is told how many there are in all.
const MOST_ROWS: usize = 500;

pub(super) struct Survey {
    project: String,
    /// By their true paths.
    files: BTreeMap<String, File>,
}

#[derive(Default)]
struct File {
    functions: Vec<Function>,
    /// How many sure calls reach it from each file.
    calls_from: HashMap<String, usize>,
}

#[derive(Serialize)]
struct Function {
    doc: String,
    id: String,
    name: String,
    src: String,
    /// How many functions surely call or use it, may call it, and are called by it.
    callers: usize,
    guesses: usize,
    callees: usize,
    #[serde(skip)]
    is_test: bool,
}

impl Survey {
    pub fn of(graph: &Graph<'_>) -> Result<Self, Error> {
        let (project, names) = graph.contents()?;
        let read = |doc: &String| Some(files_in(doc, &*graph.find_document(doc).ok()??));
        let files = in_parallel(&names, read).into_iter().flatten().flatten().collect();
        Ok(Self { project, files })
    }

    pub fn files(&self) -> Value {
        let files = self.files.iter().map(|(path, file)| json!([path, file.functions.len()]));
        json!({"project": self.project, "files": Value::from_iter(files)})
    }

    /// A file, or a folder. The root's path is empty.
    pub fn place(&self, path: &str) -> Option<Value> {
        let prefix = if path.is_empty() { String::new() } else { format!("{path}/") };
        let inside = |other: &str| other == path || other.starts_with(&prefix);
        let files: Vec<_> = self.files.iter().filter(|(other, _)| inside(other)).collect();
        if files.is_empty() && !path.is_empty() {
            return None;
        }
        let functions: Vec<_> = files.iter().flat_map(|(_, file)| &file.functions).collect();
        let is_file = self.files.contains_key(path);

        let is_main = |it: &Function| short_name(&it.name) == "main";
        let mut entries = functions.clone();
        entries.retain(|it| {
            !it.is_test && (is_main(it) || it.callers + it.guesses == 0 && it.callees > 0)
        });
        entries.sort_by_key(|it| Reverse((is_main(it), it.callees)));
        let mut called = functions.clone();
        called.retain(|it| !it.is_test && it.callers > 0);
        called.sort_by_key(|it| Reverse(it.callers));

        // A module is a folder, unless all of this lies in one.
        let is_flat = files.windows(2).all(|pair| folder_of(pair[0].0) == folder_of(pair[1].0));
        let mut edges: BTreeMap<_, usize> = BTreeMap::new();
        for (to, file) in &self.files {
            for (from, calls) in
                file.calls_from.iter().filter(|(from, _)| inside(from) || inside(to))
            {
                let ends =
                    [from, to].map(|end| if is_flat { end.as_str() } else { folder_of(end) });
                *edges.entry(ends).or_default() += calls;
            }
        }
        let mut edges: Vec<_> = edges.into_iter().filter(|([from, to], _)| from != to).collect();
        edges.sort_by_key(|(_, calls)| Reverse(*calls));

        Some(json!({
            "project": self.project,
            "files": files.len(),
            "count": functions.len(),
            "functions": is_file.then_some(functions),
            "entries": first_rows(&entries),
            "called": first_rows(&called),
            "edges": first_rows(&edges),
        }))
    }
}

fn first_rows(all: &[impl Serialize]) -> Value {
    json!({"total": all.len(), "rows": all[..all.len().min(MOST_ROWS)]})
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Another tool's document may hold several files.
fn files_in(doc: &str, document: &MapDocument) -> BTreeMap<String, File> {
    let mut files: BTreeMap<String, File> = BTreeMap::new();
    let (mut callers, mut callees) = (HashMap::new(), HashMap::new());
    for edge in document.edges(CALLED_BY) {
        let Some(method) = split_reference(&edge.to, doc).and_then(|it| document.method(it.1))
        else {
            continue;
        };
        let kind = LinkKind::of(&edge.kind);
        let sides: &mut [HashSet<&str>; 2] = callers.entry(&method.id).or_default();
        sides[usize::from(kind == LinkKind::Candidate)].insert(&edge.from);
        if let Some((from, _)) = edge.site.rsplit_once(':').filter(|_| kind == LinkKind::Call) {
            let file = files.entry(method.location().0.to_owned()).or_default();
            *file.calls_from.entry(from.to_owned()).or_default() += 1;
        }
    }
    for edge in
        document.edges(CALLS).iter().filter(|it| LinkKind::of(&it.kind) != LinkKind::Candidate)
    {
        let reached: &mut HashSet<&str> =
            callees.entry(edge.from.trim_start_matches('#')).or_default();
        reached.insert(&edge.to);
    }
    for method in document.methods() {
        let [sure, guessed] = callers.remove(&method.id).unwrap_or_default();
        files.entry(method.location().0.to_owned()).or_default().functions.push(Function {
            doc: doc.to_owned(),
            id: method.id.clone(),
            name: method.name.clone(),
            src: method.src.clone(),
            callers: sure.len(),
            guesses: guessed.difference(&sure).count(),
            callees: callees.get(&*method.id).map_or(0, HashSet::len),
            is_test: method.classes.iter().any(|class| class == "test"),
        });
    }
    if files.is_empty() {
        files.extend(document.meta("src").map(|path| (path.to_owned(), File::default())));
    }
    files
}
