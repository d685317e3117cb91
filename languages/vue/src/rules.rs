//! What Vue's compiler refuses in a component whose tags are sound.

use std::collections::HashSet;

use tenon_sdk::markup::{Element, Markup, Tag};
use tenon_sdk::{Diagnostic, Severity};

pub(crate) fn broken(text: &str, markup: &Markup<'_>) -> Vec<Diagnostic> {
    let (mut found, mut blocks) = (Vec::new(), HashSet::new());
    let elements = if markup.is_sound() { markup.elements() } else { Vec::new() };
    for Element { tag, is_top_level, follows, .. } in elements {
        let mut report = |code: &str, message: String| {
            found.push(Diagnostic::rule(code, message, tag.name.clone()));
        };
        let has = |tag: &Tag, name: &str| tag.attribute(text, name).is_some();
        let name = &text[tag.name.clone()];
        // uni-app gives each further script a `module`.
        if is_top_level && matches!(name, "template" | "script") && !has(tag, "module") {
            let block = if has(tag, "setup") { "script setup" } else { name };
            if !blocks.insert(block) {
                report("duplicate-block", format!("a component can have only one `<{block}>`"));
            }
        }
        let continues_chain = follows.is_some_and(|it| has(it, "v-if") || has(it, "v-else-if"));
        let mut seen = HashSet::new();
        for attribute in &tag.attributes {
            let name = &text[attribute.name.clone()];
            let code = attribute.value.clone().map_or("", |it| text[it].trim_matches(['"', '\'']));
            if !seen.insert(name) {
                report("duplicate-attribute", format!("this tag has `{name}` twice"));
            } else if matches!(name, "v-else" | "v-else-if") && !continues_chain {
                report("lone-else", format!("this `{name}` follows no `v-if`"));
            } else if matches!(name, "v-if" | "v-else-if" | "v-show") && code.trim().is_empty() {
                report("malformed-directive", format!("this `{name}` lacks its condition"));
            } else if name == "v-for" && !is_loop(code) {
                report("malformed-directive", "this `v-for` lacks `… in …`".to_owned());
            }
        }
    }
    found
}

fn is_loop(code: &str) -> bool {
    let words: Vec<_> = code.split_whitespace().collect();
    words.windows(3).any(|three| matches!(three[1], "in" | "of"))
}

/// The dialect of a component whose template is in another language, such as Pug.
pub(crate) fn dialect(text: &str, markup: &Markup<'_>) -> Option<Diagnostic> {
    let blocks = markup.elements().into_iter().filter(|element| element.is_top_level);
    let mut templates = blocks.filter(|block| text[block.tag.name.clone()] == *"template");
    let language = templates.next()?.tag.attribute(text, "lang")?;
    let is_other = !matches!(language, "" | "html");
    is_other.then(|| Diagnostic::dialect(&format!("a component whose template is in `{language}`")))
}

/// The compiler passes over text between the blocks, so code that stands there never runs.
pub(crate) fn ignored(markup: &Markup<'_>) -> Vec<Diagnostic> {
    let message = "Vue ignores text outside `<template>`, `<script>` and `<style>`";
    let stray = markup.top_level_text().into_iter().filter(|_| markup.is_sound());
    stray.map(|text| Diagnostic::new(Severity::Warning, "outside-blocks", message, text)).collect()
}
