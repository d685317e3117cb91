//! The rules that the current edition added for constructs that the earlier one had.
//!
//! A valid document of the earlier edition may break any of them, so each gives a warning.

use std::collections::HashSet;

use tenon_sdk::Diagnostic;

use crate::document::interpolation::pairs;
use crate::document::links::diagnose;
use crate::document::structure::Node;
use crate::document::{Document, normalized};
use crate::table::Finding;

const HISTORY_PROFILE: &str = "geml-history/v1";
const HISTORY_TYPES: [&str; 3] = ["history-blob", "history-keyframe", "history-revision"];
const KNOWN_PROFILES: [&str; 2] = ["geml-codemap/v1", HISTORY_PROFILE];

/// Whether a profile that the document declares defines this block type.
pub(super) fn is_admitted(document: &Document<'_>, kind: &str) -> bool {
    HISTORY_TYPES.contains(&kind) && profiles(document).any(|name| name == HISTORY_PROFILE)
}

fn profiles<'a>(document: &Document<'a>) -> impl Iterator<Item = &'a str> {
    document.meta("profile").unwrap_or_default().split_whitespace()
}

pub(super) fn warnings(document: &Document<'_>) -> Vec<Diagnostic> {
    let nodes = &document.structure.nodes;
    let has_several_metas = nodes.iter().filter(|node| node.kind() == Some("meta")).count() > 1;
    let (mut found, mut earlier_keys) = (Vec::new(), HashSet::new());
    for node in nodes {
        let mut warn =
            |code, message: String| found.push(diagnose(Finding::warning(code, message), node));
        if let Some(name) = repeated_name(node) {
            warn("duplicate-name", format!("`{name}` is written twice in the attributes"));
        }
        if has_several_metas && node.attributes.id.is_some_and(|id| id.text == "meta") {
            warn("reserved-id", "`#meta` stands for all the `meta` blocks together".to_owned());
        }
        match node.kind() {
            Some("code") if node.attributes.get("src").is_some() && node.has_body() => {
                warn("code-src-and-body", "the block has both `src` and a body".to_owned());
            }
            Some("table") if document.named_by(node).is_some() => {
                warn(
                    "table-source-is-block",
                    "`src` names a block, which needs a `view`".to_owned(),
                );
            }
            Some("meta") => {
                let keys: Vec<_> =
                    pairs(node.body().text).map(|(key, _)| normalized(key)).collect();
                for key in keys.iter().filter(|&key| earlier_keys.contains(key)) {
                    warn(
                        "duplicate-meta-key",
                        format!("an earlier block defines `{key}`, and counts"),
                    );
                }
                if !earlier_keys.contains("profile") && keys.iter().any(|key| key == "profile") {
                    for name in profiles(document).filter(|name| !KNOWN_PROFILES.contains(name)) {
                        warn(
                            "unrecognized-vocabulary",
                            format!("the profile `{name}` is not checked"),
                        );
                    }
                }
                earlier_keys.extend(keys);
            }
            _ => {}
        }
    }
    found
}

fn repeated_name<'a>(node: &Node<'a>) -> Option<&'a str> {
    let mut seen = HashSet::new();
    node.attributes.names().find(|name| !seen.insert(normalized(name)))
}
