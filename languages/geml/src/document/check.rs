//! Judges a document: its ids, its block types, and whether what it points at exists.

use std::collections::HashMap;

use tenon_sdk::{Diagnostic, Severity, Siblings};

use super::Document;
use super::links::{Target, is_geml};
use super::structure::{Content, Node};
use crate::table::{Finding, check_chart};

const BLOCK_TYPES: [&str; 8] =
    ["code", "diagram", "math", "meta", "note", "output", "table", "text"];
/// The languages whose bodies go to a renderer unread.
const HOSTED_FORMATS: [&str; 6] = ["d2", "dot", "graphviz", "mermaid", "plantuml", "vega-lite"];

impl Document<'_> {
    /// The errors and warnings, in document order. Each starts on the line to report, and no
    /// message holds a position. Each file that the document names is read and parsed once.
    pub fn check(&self, siblings: &dyn Siblings) -> Vec<Diagnostic> {
        let links = self.links();
        let linked = links.targets.iter().filter_map(|(target, _)| target.document.as_deref());
        let mut texts = HashMap::new();
        for path in linked.chain(self.structure.nodes.iter().filter_map(code_graph_source)) {
            texts.entry(plain(path)).or_insert_with_key(|path| siblings.read(path));
        }
        let files = texts.iter().filter_map(|(&path, text)| {
            let text = text.as_deref()?;
            Some((path, Document::parse(if is_geml(path) { text } else { "" })))
        });
        let checker = Checker { document: self, files: files.collect() };

        let mut found = [&self.structure.diagnostics[..], &links.diagnostics].concat();
        found.extend(self.duplicates());
        for (target, place) in &links.targets {
            let fault = checker.unresolved(target);
            found.extend(fault.map(|(code, why)| Diagnostic::rule(code, why, place.clone())));
        }
        for node in &self.structure.nodes {
            found.extend(checker.block(node).into_iter().map(|finding| diagnose(finding, node)));
        }
        found.sort_by_key(|diagnostic| diagnostic.range.start);
        found
    }

    fn duplicates(&self) -> impl Iterator<Item = Diagnostic> {
        let blocks = self.blocks.iter().enumerate();
        let later =
            blocks.filter(|(index, block)| self.first_with_id.get(&block.id) != Some(index));
        later.map(|(_, block)| {
            let message = format!("duplicate id `#{}`", block.id);
            Diagnostic::rule("duplicate-id", message, block.head.clone())
        })
    }
}

struct Checker<'a> {
    document: &'a Document<'a>,
    /// The files that could be read. One that is not GEML has no blocks.
    files: HashMap<&'a str, Document<'a>>,
}

impl Checker<'_> {
    fn home(&self, target: &Target) -> Option<&Document<'_>> {
        target.document.as_deref().map_or(Some(self.document), |path| self.files.get(plain(path)))
    }

    /// The code and the message for a target that does not exist.
    fn unresolved(&self, target: &Target) -> Option<(&'static str, String)> {
        let path = target.document.as_deref().unwrap_or_default();
        let Some(home) = self.home(target) else {
            return Some(("unresolvable-document", format!("cannot read the document `{path}`")));
        };
        let id = target.id.as_deref().filter(|id| home.block(id).is_none())?;
        if target.is_footnote {
            return Some(("unresolved-footnote", format!("unresolved footnote `[^{id}]`")));
        }
        let code = match target.document {
            Some(_) => "unresolved-cross-document-reference",
            None => "unresolved-reference",
        };
        Some((code, format!("unresolved reference `{path}#{id}`")))
    }

    fn block(&self, node: &Node<'_>) -> Vec<Finding> {
        match node.content {
            Content::Typed { kind: "diagram", body, .. } => self.diagram(node, body.text),
            Content::Typed { kind, .. } if !BLOCK_TYPES.contains(&kind) => {
                let message = format!("unknown block type `{kind}`: its body is kept as raw text");
                vec![warning("unknown-block-type", message)]
            }
            _ => Vec::new(),
        }
    }

    fn diagram(&self, node: &Node<'_>, body: &str) -> Vec<Finding> {
        let mut findings = Vec::new();
        let data = Target::of_block(node).and_then(|(target, _)| {
            let home = self.home(&target)?;
            let block = home.block(target.id.as_deref()?)?;
            if block.kind != "table" {
                let message = format!("`data` names `#{}`, which is not a table", block.id);
                findings.push(Finding { is_error: true, code: "chart-data-not-a-table", message });
            }
            home.links().tables.get(&block.span.start)
        });
        match node.attributes.get("format") {
            Some("geml-chart") => {
                findings.extend(check_chart(&|key| node.attributes.get(key), body, data));
            }
            Some("geml-code-graph") => findings.extend(self.code_graph(node, body)),
            Some(format) if !HOSTED_FORMATS.contains(&format) => {
                let message = format!("unknown diagram format `{format}`: its body is kept");
                findings.push(warning("unknown-diagram-format", message));
            }
            _ => {}
        }
        findings
    }

    fn code_graph(&self, node: &Node<'_>, body: &str) -> impl Iterator<Item = Finding> {
        let source = match code_graph_source(node) {
            None => Some(warning("code-graph-missing-src", "a code graph needs `src`".to_owned())),
            Some(path) if self.files.contains_key(plain(path)) => None,
            Some(path) => {
                let message = format!("cannot read the code graph `{path}`");
                Some(warning("code-graph-unresolvable-document", message))
            }
        };
        let ignored = (!body.trim().is_empty()).then(|| {
            warning("ignored-diagram-body", "the body of a code graph is ignored".to_owned())
        });
        source.into_iter().chain(ignored)
    }
}

fn code_graph_source<'a>(node: &Node<'a>) -> Option<&'a str> {
    let is_code_graph = matches!(node.content, Content::Typed { kind: "diagram", .. })
        && node.attributes.get("format") == Some("geml-code-graph");
    node.attributes.get("src").filter(|path| is_code_graph && !path.is_empty())
}

fn plain(path: &str) -> &str {
    path.trim_start_matches("./")
}

fn warning(code: &'static str, message: String) -> Finding {
    Finding { is_error: false, code, message }
}

/// Places a finding on its block's opening fence.
pub(super) fn diagnose(finding: Finding, node: &Node<'_>) -> Diagnostic {
    let severity = if finding.is_error { Severity::Rule } else { Severity::Warning };
    Diagnostic::new(severity, finding.code, finding.message, node.head.clone())
}
