//! A first items query for a grammar, from its `tags.scm` or else from the names of its nodes.

use std::collections::BTreeSet;

use tree_sitter::{Language, Query};

const DEFINITION: &str = "@definition.";

fn kinds(language: &Language) -> BTreeSet<&str> {
    let ids = (0..=u16::MAX).take(language.node_kind_count());
    let visible =
        ids.filter(|&id| language.node_kind_is_named(id) && language.node_kind_is_visible(id));
    visible.filter_map(|id| language.node_kind_for_id(id)).collect()
}

/// The node kinds that look like whole strings.
pub fn strings(language: &Language) -> Vec<&str> {
    let is_string =
        |kind: &&str| ["string", "string_literal", "heredoc"].iter().any(|end| kind.ends_with(end));
    kinds(language).into_iter().filter(is_string).collect()
}

pub fn items(language: &Language, tags: &str) -> String {
    let is_sound = |pattern: &String| Query::new(language, pattern).is_ok();
    let mut patterns = from_tags(language, tags);
    if patterns.is_empty() {
        for kind in kinds(language) {
            let stem = ["_declaration", "_definition", "_item"]
                .iter()
                .find_map(|end| kind.strip_suffix(end));
            patterns.extend(stem.map(|stem| format!("({kind} name: (_) @name) @item.{stem}")));
        }
    }
    let best = patterns
        .into_iter()
        .filter_map(|it| [with_body(&it), Some(it)].into_iter().flatten().find(is_sound));
    let comments = kinds(language).into_iter().filter(|kind| kind.ends_with("comment"));
    let all: Vec<_> = best.chain(comments.map(|kind| format!("({kind}) @decoration"))).collect();
    all.join("\n\n") + "\n"
}

/// Each pattern for a definition, with Tenon's captures.
fn from_tags(language: &Language, tags: &str) -> Vec<String> {
    let Ok(query) = Query::new(language, tags) else { return Vec::new() };
    let pattern =
        |index| tags.get(query.start_byte_for_pattern(index)..query.end_byte_for_pattern(index));
    let definitions =
        (0..query.pattern_count()).filter_map(pattern).filter(|it| it.contains(DEFINITION));
    let converted = definitions.map(|pattern| {
        let lines = pattern.lines().filter(|line| !line.trim_start().starts_with(';'));
        lines.collect::<Vec<_>>().join("\n").trim().replace(DEFINITION, "@item.")
    });
    converted.collect()
}

/// The pattern with a capture of its item's field `body`, which its node may not have.
fn with_body(pattern: &str) -> Option<String> {
    let (node, rest) = pattern.rsplit_once("@item.")?;
    Some(format!("{} body: (_)? @body) @item.{rest}", node.trim_end().strip_suffix(')')?))
}
