//! Names the callers that an edit leaves behind, when it removes a function, changes its head
//! or breaks the way to it.

use std::sync::PoisonError;

use tenon_engine::FileOutcome;
use tenon_engine::internal::graph::{self, Break, Cause, ChangedFile, LeftBehind};

use super::folder::has_recipe;
use super::gaps::listing;
use super::live::Live;
use crate::Tenon;

const LISTED: usize = 20;

/// One sentence for each symbol that still has callers. Nothing without a graph that Tenon built.
pub(crate) fn left_behind(tenon: &Tenon, files: &[FileOutcome]) -> Vec<String> {
    let Some(dir) = tenon.found_graph().filter(|dir| has_recipe(tenon, dir)) else {
        return Vec::new();
    };
    let changed = graph::extract_change(files);
    let names: Vec<&str> = changed.iter().flat_map(ChangedFile::suspect_names).collect();
    if names.is_empty() && !changed.iter().any(ChangedFile::may_cut_routes) {
        return Vec::new();
    }
    let mut kept = tenon.graphs.live.lock().unwrap_or_else(PoisonError::into_inner);
    let live = match Live::read(&mut kept, tenon, &dir) {
        Ok(Some(live)) => live,
        Ok(None) => return Vec::new(),
        Err(cause) => return vec![format!("Warning: the callers could not be listed: {cause}")],
    };
    live.show(&changed, |file| &file.before);
    let exposed = live.map.calls.exposed_to(&changed);
    live.show(&changed, |file| &file.after);
    let breaks = live.map.calls.left_behind(&changed, &exposed);

    let mut sentences: Vec<_> = breaks.iter().take(LISTED).map(sentence).collect();
    let rest = breaks.iter().skip(LISTED).map(|it| format!("`{}`", it.name)).collect();
    sentences.extend(
        listing(rest, LISTED).map(|names| format!("Callers are left behind by {names} too.")),
    );
    sentences.extend(live.unread_mentions(tenon, &names));
    sentences
}

fn sentence(Break { name, cause, callers }: &Break) -> String {
    let places = callers.iter().map(|LeftBehind { is_guess, path, line }| {
        format!("{path}:{line}{}", if *is_guess { " (perhaps)" } else { "" })
    });
    let fate = match cause {
        Cause::Gone => "is gone",
        Cause::OutOfReach => "can no longer be reached",
        Cause::Changed => "has a new signature",
    };
    let places = listing(places.collect(), LISTED).unwrap_or_default();
    format!("`{name}` {fate}. Callers left behind: {places}.")
}
