//! What Svelte's compiler refuses in a component whose tags are sound.

use std::collections::HashSet;

use tenon_sdk::Diagnostic;
use tenon_sdk::markup::{Element, Markup};

pub(crate) fn broken(text: &str, markup: &Markup<'_>) -> Vec<Diagnostic> {
    let (mut found, mut blocks) = (Vec::new(), HashSet::new());
    let elements = if markup.is_sound() { markup.elements() } else { Vec::new() };
    for Element { tag, is_top_level, .. } in elements {
        let name = &text[tag.name.clone()];
        if is_top_level && matches!(name, "script" | "style") {
            let is_module = tag.attribute(text, "module").is_some()
                || tag.attribute(text, "context") == Some("module");
            let block = if is_module { "script module" } else { name };
            if !blocks.insert(block) {
                let message = format!("a component can have only one `<{block}>`");
                found.push(Diagnostic::rule("duplicate-block", message, tag.name.clone()));
            }
        }
        let mut seen = HashSet::new();
        for attribute in &tag.attributes {
            let name = &text[attribute.name.clone()];
            // Spreads, attachments, handlers and actions add to each other.
            let may_repeat = ["{", "on:", "use:"].iter().any(|lead| name.starts_with(lead));
            if !may_repeat && !seen.insert(name) {
                let message = format!("this tag has `{name}` twice");
                found.push(Diagnostic::rule(
                    "duplicate-attribute",
                    message,
                    attribute.name.clone(),
                ));
            }
            let takes_code =
                ["bind:", "on:", "class:", "use:"].iter().any(|it| name.starts_with(it));
            if takes_code && attribute.value.clone().is_some_and(|it| !text[it].contains('{')) {
                let message = format!("the value of `{name}` must be code in braces");
                found.push(Diagnostic::rule(
                    "malformed-directive",
                    message,
                    attribute.name.clone(),
                ));
            }
        }
    }
    found
}
