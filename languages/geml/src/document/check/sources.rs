//! Checks the blocks that hold nothing and name their content: `embed` and `view`.

use super::Checker;
use super::references::unchecked;
use crate::document::Edition;
use crate::document::structure::Node;
use crate::document::target::{Target, is_geml, is_remote, scheme};
use crate::table::Finding;

const VIEW_OPERATIONS: [&str; 8] =
    ["aggregate", "by", "compute", "limit", "order", "select", "summary", "where"];

/// Whether its target exists is checked with the other references.
pub(super) fn embed(node: &Node<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let source = node.attributes.decoded("src").unwrap_or_default().trim();
    let path = source.split_once('#').map_or(source, |(path, _)| path);
    if ["", "#"].contains(&source) {
        findings.push(Finding::error("embed-missing-src", "an embed needs `src`"));
    } else if scheme(source).is_some_and(|it| !["http", "https", "mailto", "tel"].contains(&&*it)) {
        let message = format!("an embed cannot have the URL scheme of `{source}`");
        findings.push(Finding::error("unsafe-embed-scheme", message));
    } else if !path.is_empty() && !is_geml(path) {
        let message = format!("an embed needs a `.geml` document, which `{path}` is not");
        findings.push(Finding::error("embed-target-not-geml", message));
    } else if Target::parse(source, Edition::Current).is_none() {
        let message = format!("`{source}` is remote, so it is not checked");
        findings.push(Finding::warning("unchecked-cross-document-reference", message));
    }
    if let Some(part) = node.attributes.get("part")
        && !["whole", "head", "body", "intro"].contains(&part)
    {
        let message = format!("`part={part}` is not whole, head, body or intro");
        findings.push(Finding::warning("bad-embed-part", message));
    }
    if node.has_body() {
        findings.push(Finding::warning("ignored-embed-body", "the body of an embed is ignored"));
    }
    findings
}

impl Checker<'_> {
    pub(super) fn view(&self, node: &Node<'_>) -> Vec<Finding> {
        let mut findings = Vec::new();
        match node.attributes.decoded("src").filter(|source| !source.is_empty()) {
            None => findings.push(Finding::error("view-missing-src", "a view needs `src`")),
            Some(path) if self.own.document.named_by(node).is_none() => {
                if !is_remote(path) && self.files.read(path).is_none() {
                    let message = format!("cannot read the data `{path}`");
                    findings.push(Finding::error("unresolvable-table-source", message));
                }
            }
            Some(_) => {
                let block = self.source_of(node).map(|(_, block)| block);
                findings.extend(block.filter(|it| it.kind != "table" && it.kind != "view").map(
                    |block| {
                        let message =
                            format!("`src` names `#{}`, which is not a table or a view", block.id);
                        Finding::error("view-source-not-a-relation", message)
                    },
                ));
            }
        }
        if node.has_body() {
            findings.push(Finding::error("view-src-and-body", "a view takes no body"));
        }
        let operations =
            VIEW_OPERATIONS.into_iter().filter(|key| node.attributes.get(key).is_some());
        let operations: Vec<_> = operations.collect();
        if !operations.is_empty() {
            findings.push(unchecked(format!("the view has `{}`", operations.join("`, `"))));
        }
        findings
    }
}
