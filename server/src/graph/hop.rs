//! The symbols that lie one call away from another, for the tools and the viewer alike.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tenon_pack_geml::codemap::{CALLED_BY, CALLS, LinkKind, MapDocument, split_reference};

/// Which way calls are followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Direction {
    /// To what the function calls.
    #[default]
    Callees,
    /// To what calls it.
    Callers,
}

pub(super) struct Neighbour<'a> {
    pub doc: &'a str,
    pub id: &'a str,
    /// The surest of the edges to it.
    pub kind: LinkKind,
}

/// The neighbours of `doc#id`, each once, in the order of the rows of `document`, which is `doc`.
pub(super) fn neighbours<'a>(
    document: &'a MapDocument,
    doc: &'a str,
    id: &str,
    direction: Direction,
) -> Vec<Neighbour<'a>> {
    let is_downstream = direction == Direction::Callees;
    let (mut found, mut places) = (Vec::new(), HashMap::new());
    for edge in document.edges(if is_downstream { CALLS } else { CALLED_BY }) {
        let (near, far) =
            if is_downstream { (&edge.from, &edge.to) } else { (&edge.to, &edge.from) };
        if split_reference(near, doc) == Some((doc, id))
            && let Some(far) = split_reference(far, doc)
        {
            let place = *places.entry(far).or_insert(found.len());
            if place == found.len() {
                found.push(Neighbour { doc: far.0, id: far.1, kind: LinkKind::Candidate });
            }
            found[place].kind = found[place].kind.min(LinkKind::of(&edge.kind));
        }
    }
    found
}
