//! Reads inline content, attributes and tables, and collects all that they point at.

use std::collections::HashMap;
use std::ops::Range;

use tenon_sdk::{Diagnostic, Severity};

use super::attributes::Spelled;
use super::inline::{Atom, MAX_DEPTH, atoms};
use super::interpolation::{Expanded, Interpolator};
use super::structure::{Content, Node};
use super::target::{Role, Target, is_geml, scheme};
use super::{Document, Edition, Reference};
use crate::table::{Budget, Finding, Table};

#[derive(Default)]
pub(super) struct Links {
    edition: Edition,
    pub references: Vec<Reference>,
    /// What must exist.
    pub mentions: Vec<Mention>,
    /// The tables, by where they start.
    pub tables: HashMap<usize, Table>,
    pub diagnostics: Vec<Diagnostic>,
}

/// One place that names a target.
pub(super) struct Mention {
    pub target: Target,
    pub role: Role,
    /// Where to report a fault.
    pub place: Range<usize>,
}

impl Document<'_> {
    /// The GEML block or document that an attribute of `node` names, and that attribute's key.
    pub(super) fn named_by(&self, node: &Node<'_>) -> Option<(Target, &'static str)> {
        let key = match (node.kind()?, self.edition) {
            ("output", _) => "of",
            ("diagram", _) => "data",
            ("embed" | "view" | "table", Edition::Current) => "src",
            ("data", Edition::Current) => "schema",
            _ => return None,
        };
        let value = node.attributes.decoded(key)?;
        let takes_document = matches!(node.kind(), Some("embed" | "data"));
        let target = Target::parse(value, self.edition)
            .filter(|target| target.id.is_some() || (takes_document && target.is_geml()));
        // A chart may leave out the `#`. A flag has no value spelled out.
        let may_be_file = self.edition == Edition::Current && value.contains(['.', '/', ':']);
        let is_bare_id = key == "data"
            && node.attributes.get("format") == Some("geml-chart")
            && !["", "#", "true"].contains(&value)
            && (!may_be_file || self.block(value).is_some());
        Some((target.or_else(|| is_bare_id.then(|| Target::local(value)))?, key))
    }
}

/// Places a finding on its block's opening fence.
pub(super) fn diagnose(finding: Finding, node: &Node<'_>) -> Diagnostic {
    let severity = if finding.is_error { Severity::Rule } else { Severity::Warning };
    Diagnostic::new(severity, finding.code, finding.message, node.head.clone())
}

impl Links {
    pub fn collect(document: &Document<'_>) -> Self {
        let mut links = Self { edition: document.edition, ..Self::default() };
        let mut interpolator = Interpolator::new(&document.metadata, document.text);
        let budget = Budget::default();
        for node in &document.structure.nodes {
            let mut flow = |text: &Spelled<'_>| {
                links.inline(&interpolator.expand(text.text), text.start, &text.range());
            };
            match &node.content {
                Content::Footnote { .. } if document.block_at(node.span.start).is_none() => {
                    flow(&Spelled {
                        text: document.text[node.span.clone()].trim_end(),
                        start: node.span.start,
                    });
                }
                Content::Paragraph(text)
                | Content::Heading { title: text, .. }
                | Content::Footnote { note: text, .. } => flow(text),
                Content::List(items) => items.iter().for_each(|(_, text)| flow(text)),
                Content::Typed { kind: "table", body, .. } => links.table(node, *body, &budget),
                Content::Typed { .. } | Content::Hidden => {}
            }
            if let Some((target, key)) = document.named_by(node) {
                links.attribute(node, target, key);
            }
        }
        // A link comes before the links in its text, though its target is spelled after them.
        links.references.sort_by_key(|reference| reference.range.start);
        links
    }

    fn attribute(&mut self, node: &Node<'_>, target: Target, key: &str) {
        if let Some(value) = node.attributes.spelled(key) {
            self.refer(&target, value.text, |id| {
                Some(value.start + id.start..value.start + id.end)
            });
        }
        let role = match node.kind() {
            // A table cannot take a block's rows, so it is told that and nothing more.
            Some("table") => return,
            Some("embed") => Role::Embed,
            _ => Role::Source,
        };
        self.mentions.push(Mention { target, role, place: node.head.clone() });
    }

    fn table(&mut self, node: &Node<'_>, body: Spelled<'_>, budget: &Budget) {
        let place = &node.head;
        let is_known = |key: &str| key != "delim" || self.edition == Edition::Current;
        let attribute = |key: &str| node.attributes.decoded(key).filter(|_| is_known(key));
        let (table, findings) = Table::parse_within(&attribute, body.text, budget);
        self.diagnostics.extend(findings.into_iter().map(|finding| diagnose(finding, node)));
        for cell in table.cells() {
            let text = Expanded::unchanged(body.text.get(cell.clone()).unwrap_or_default());
            self.inline(&text, body.start + cell.start, place);
        }
        self.tables.insert(node.span.start, table);
    }

    /// Reads a text whose source begins at `start`, and whose faults are reported at `place`.
    fn inline(&mut self, expanded: &Expanded<'_>, start: usize, place: &Range<usize>) {
        for key in &expanded.unknown_keys {
            let message = format!("unknown metadata key `{{{{{key}}}}}`");
            self.error("unknown-metadata-reference", message, place);
        }
        if expanded.is_too_large {
            let message = "metadata values expand to many times the size of the document";
            self.error("interpolation-too-large", message.to_owned(), place);
        }
        let text = &*expanded.text;
        if !text.contains('[') {
            return;
        }
        let mut is_too_deep = false;
        for atom in atoms(text, self.edition) {
            is_too_deep |= matches!(atom, Atom::TooDeep(_));
            let (role, range) = match atom {
                Atom::Footnote(id) => (Role::Footnote, id),
                Atom::AutoReference(to) if is_projected(&text[..to.start]) => {
                    (Role::Projection, to)
                }
                Atom::LinkStart(to) | Atom::AutoReference(to) => (Role::Link, to),
                Atom::Image(source) => {
                    self.image(&text[source], place);
                    continue;
                }
                _ => continue,
            };
            let written = &text[range.clone()];
            let target = match role {
                Role::Footnote => Some(Target::local(written)),
                // A destination that runs over a line's end makes no link.
                _ if written.contains('\n') => None,
                _ => Target::parse(written, self.edition),
            };
            let Some(target) = target else { continue };
            self.refer(&target, written, |id| {
                let id = expanded.source_range(range.start + id.start..range.start + id.end)?;
                Some(start + id.start..start + id.end)
            });
            self.mentions.push(Mention { target, role, place: place.clone() });
        }
        if is_too_deep {
            let message = format!("links nest more than {MAX_DEPTH} deep");
            self.error("inline-nesting-too-deep", message, place);
        }
    }

    fn image(&mut self, source: &str, place: &Range<usize>) {
        let path = source.split_once('#').map_or(source, |(path, _)| path);
        if is_geml(path) && scheme(source).is_none() {
            let message = format!("`{source}` is a document, which needs an `embed` block");
            let code = "media-target-is-document";
            self.diagnostics.push(Diagnostic::new(Severity::Warning, code, message, place.clone()));
        }
    }

    /// Lists the id of `target`. `locate` takes a range of `written` to one of the document.
    fn refer(
        &mut self,
        target: &Target,
        written: &str,
        locate: impl Fn(Range<usize>) -> Option<Range<usize>>,
    ) {
        let Some(id) = &target.id else { return };
        let start = if written == id { 0 } else { written.find('#').map_or(0, |hash| hash + 1) };
        if written[start..].starts_with(id)
            && let Some(range) = locate(start..start + id.len())
        {
            let document = target.document.clone();
            self.references.push(Reference { document, id: id.clone(), range });
        }
    }

    fn error(&mut self, code: &str, message: String, place: &Range<usize>) {
        self.diagnostics.push(Diagnostic::rule(code, message, place.clone()));
    }
}

/// Whether the auto-reference whose target follows `before` has a `!`.
fn is_projected(before: &str) -> bool {
    before.trim_end().strip_suffix("![[").is_some_and(|before| !before.ends_with('\\'))
}
