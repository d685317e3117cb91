//! A first items query for a grammar, from its `tags.scm` or else from the names of its nodes.

use std::collections::BTreeSet;

use serde_json::Value;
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
    let is_string = |kind: &&str| {
        ["string", "sigil", "charlist", "heredoc", "heredoc_body", "text_block"].contains(kind)
            || ["_string", "string_literal"].iter().any(|end| kind.ends_with(end))
    };
    kinds(language).into_iter().filter(is_string).collect()
}

/// `node_types` is the grammar's `node-types.json`, which tells each node's fields.
pub fn items(language: &Language, tags: &str, node_types: &Value) -> String {
    let has_field = |kind: &str, field: &str| {
        let mut nodes = node_types.as_array().into_iter().flatten();
        nodes.any(|node| node["type"] == kind && node["fields"][field].is_object())
    };
    let is_sound = |pattern: &String| Query::new(language, pattern).is_ok();
    let mut patterns = from_tags(language, tags);
    if patterns.is_empty() {
        for kind in kinds(language).into_iter().filter(|kind| has_field(kind, "name")) {
            let stem = ["_declaration", "_definition", "_item"]
                .iter()
                .find_map(|end| kind.strip_suffix(end));
            patterns.extend(stem.map(|stem| format!("({kind} name: (_) @name) @item.{stem}")));
        }
    }
    let best = patterns.into_iter().filter_map(|it| {
        [with_body(&it, |kind| has_field(kind, "body")), Some(it)]
            .into_iter()
            .flatten()
            .find(is_sound)
    });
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

/// The pattern with a capture of its item's field `body`, if its node has one.
fn with_body(pattern: &str, has_body: impl Fn(&str) -> bool) -> Option<String> {
    let (node, rest) = pattern.rsplit_once("@item.")?;
    let (inside, mut depth) = (node.trim_end().strip_suffix(')')?, 1);
    let opener = inside.rfind(|character| {
        depth += i32::from(character == ')') - i32::from(character == '(');
        depth == 0
    })?;
    let kind = inside[opener + 1..].split(|it: char| it != '_' && !it.is_alphanumeric()).next()?;
    has_body(kind).then(|| format!("{inside} body: (_)? @body) @item.{rest}"))
}
