//! The tree of calls on one side of a function, for the picture.

use std::collections::HashSet;

use serde::Serialize;
use tenon_pack_geml::codemap::LinkKind;

use crate::graph::files::Graph;
use crate::graph::hop::{self, Direction};

/// How many neighbours of the function are drawn at first, and of each one further out.
const FAN_OUT: [usize; 2] = [12, 3];
/// Each level has a budget of its own, so that a greater depth always shows more.
const MOST_IN_A_LEVEL: usize = 400;

/// A function in the graph. One that the graph has lost goes by its id.
#[derive(Serialize)]
pub(super) struct Named {
    pub doc: String,
    pub id: String,
    name: String,
    src: String,
}

impl Named {
    pub fn of(graph: &Graph<'_>, doc: &str, id: &str) -> Self {
        let document = graph.document(doc).ok();
        let method = document.as_ref().and_then(|document| document.method(id));
        let (name, src) = method.map_or((id, ""), |method| (&method.name, &method.src));
        Self { doc: doc.to_owned(), id: id.to_owned(), name: name.to_owned(), src: src.to_owned() }
    }
}

#[derive(Serialize)]
pub(super) struct Branch {
    #[serde(flatten)]
    function: Named,
    kind: LinkKind,
    children: Vec<Branch>,
    /// How many of its neighbours are not drawn here.
    hidden: usize,
}

/// Its neighbours, each once and the surest first, with the callers that have no row.
pub(super) fn neighbours(
    graph: &Graph<'_>,
    (doc, id): (&str, &str),
    direction: Direction,
) -> Vec<(String, String, LinkKind)> {
    let Ok(document) = graph.document(doc) else { return Vec::new() };
    let listed = hop::neighbours(&document, doc, id, direction);
    let mut all: Vec<_> = listed.iter().map(|it| (it.doc, it.id, it.kind)).collect();
    if direction == Direction::Callers {
        all.extend(
            graph.unlisted_callers(doc, id).iter().map(|it| (it.doc, it.id, LinkKind::Candidate)),
        );
    }
    all.sort_by_key(|&(.., kind)| kind);
    let mut seen = HashSet::new();
    all.retain(|&(doc, id, _)| seen.insert((doc, id)));
    all.into_iter().map(|(doc, id, kind)| (doc.to_owned(), id.to_owned(), kind)).collect()
}

/// Grows it level by level. Each function is followed once, and `is_whole` draws every neighbour
/// of the first.
pub(super) fn grow(
    graph: &Graph<'_>,
    root: Named,
    direction: Direction,
    depth: usize,
    is_whole: bool,
) -> Branch {
    let leaf = |function, kind| Branch { function, kind, children: Vec::new(), hidden: 0 };
    let next = |doc: &str, id: &str| neighbours(graph, (doc, id), direction);
    let (mut root, mut followed) = (leaf(root, LinkKind::Call), HashSet::new());
    let mut level = vec![&mut root];
    for distance in 0..=depth {
        let mut budget = if distance == depth { 0 } else { MOST_IN_A_LEVEL };
        let fan_out = match distance {
            0 if is_whole => MOST_IN_A_LEVEL,
            _ => FAN_OUT[distance.min(1)],
        };
        for branch in &mut level {
            let Named { doc, id, .. } = &branch.function;
            let mut all = next(doc, id);
            let is_new = budget > 0 && followed.insert((doc.clone(), id.clone()));
            let shown = if is_new { all.len().min(fan_out).min(budget) } else { 0 };
            if (1..all.len()).contains(&shown) {
                // Those that lead further say the most.
                let ranked = all.len().min(MOST_IN_A_LEVEL);
                all[..ranked]
                    .sort_by_cached_key(|(doc, id, kind)| (*kind, next(doc, id).is_empty()));
            }
            budget -= shown;
            branch.hidden = all.len() - shown;
            let children = all
                .iter()
                .take(shown)
                .map(|(doc, id, kind)| leaf(Named::of(graph, doc, id), *kind));
            branch.children = children.collect();
        }
        level = level.into_iter().flat_map(|branch| &mut branch.children).collect();
    }
    root
}
