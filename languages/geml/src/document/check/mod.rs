//! Judges a document: its ids, its block types, and whether what it points at exists.

mod cycles;
mod data;
mod diagram;
mod files;
mod json;
mod references;
mod sources;
mod style;

use std::collections::{HashMap, HashSet};

use tenon_sdk::{Diagnostic, Severity, Siblings};

use super::links::diagnose;
use super::structure::Node;
use super::target::Target;
use super::{Block, Document, Edition};
use crate::table::Finding;
use files::{Files, plain, with_line_feeds};
use references::Home;

pub(super) const BLOCK_TYPES: [&str; 11] =
    ["code", "data", "diagram", "embed", "math", "meta", "note", "output", "table", "text", "view"];
/// The earlier edition knows nothing of these, so it cannot excuse their errors.
const NEWER_TYPES: [&str; 3] = ["data", "embed", "view"];

impl Document<'_> {
    /// The errors and warnings, in document order. Each starts on the line to report, and no
    /// message holds a position. Each file that the document names is read once.
    pub fn check(&self, siblings: &dyn Siblings) -> Vec<Diagnostic> {
        let files = &Files::new(siblings);
        let reparsed;
        let text = with_line_feeds(self.text);
        let document = if let Some(text) = &text {
            reparsed = Document::parse(text);
            &reparsed
        } else {
            self
        };
        let mut found = document.diagnostics(files);
        let is_excusable =
            |found: &Diagnostic| found.is_error() && !document.is_in_newer_block(found);
        let was_valid = || {
            let earlier = Document::parse_as(self.text, Edition::Earlier);
            !earlier.diagnostics(files).iter().any(Diagnostic::is_error)
        };
        if found.iter().any(is_excusable) && was_valid() {
            for error in found.iter_mut().filter(|found| is_excusable(found)) {
                error.severity = Severity::Warning;
                error.message.push_str(" (only the earlier GEML specification allows this)");
            }
        }
        found
    }

    fn is_in_newer_block(&self, found: &Diagnostic) -> bool {
        let nodes = &self.structure.nodes;
        let before = nodes.partition_point(|node| node.span.start <= found.range.start);
        let kind = nodes[..before].last().and_then(Node::kind);
        kind.is_some_and(|kind| NEWER_TYPES.contains(&kind))
    }

    fn diagnostics(&self, files: &Files<'_>) -> Vec<Diagnostic> {
        let links = self.links();
        let mut texts = HashMap::new();
        for mention in links.mentions.iter().filter(|mention| mention.target.is_geml()) {
            if let Some(path) = mention.target.document.as_deref() {
                texts.entry(plain(path)).or_insert_with(|| files.document(path, self.edition));
            }
        }
        let parsed: Vec<_> = (texts.iter())
            .filter_map(|(&path, text)| {
                Some((path, Document::parse_as(text.as_deref()?, self.edition)))
            })
            .collect();
        let others = parsed.iter().map(|(path, document)| (*path, Home::new(document))).collect();
        let checker = Checker { own: Home::new(self), others, files };

        let mut found = [&self.structure.diagnostics[..], &links.diagnostics].concat();
        found.extend(self.duplicates());
        for mention in &links.mentions {
            found.extend(checker.mention(mention).map(|finding| {
                let severity = if finding.is_error { Severity::Rule } else { Severity::Warning };
                Diagnostic::new(severity, finding.code, finding.message, mention.place.clone())
            }));
        }
        for node in &self.structure.nodes {
            found.extend(checker.block(node).into_iter().map(|finding| diagnose(finding, node)));
        }
        if self.edition == Edition::Current {
            found.extend(self.structure.nodes.iter().flat_map(|node| checker.data(node)));
            found.extend(style::warnings(self));
            found.extend(cycles::find(self, files));
        }
        found.sort_by_key(|diagnostic| diagnostic.range.start);
        found
    }

    fn duplicates(&self) -> impl Iterator<Item = Diagnostic> {
        let mut seen = HashSet::new();
        self.blocks.iter().enumerate().filter_map(move |(index, block)| {
            let id = self.aliases.get(&index).unwrap_or(&block.id);
            let message = || format!("duplicate id `#{id}`");
            (!id.is_empty() && !seen.insert(self.key(id)))
                .then(|| Diagnostic::rule("duplicate-id", message(), block.head.clone()))
        })
    }
}

struct Checker<'a> {
    own: Home<'a>,
    /// The GEML documents that it names and that could be read.
    others: HashMap<&'a str, Home<'a>>,
    files: &'a Files<'a>,
}

impl<'a> Checker<'a> {
    fn home(&self, target: &Target) -> Option<&Home<'a>> {
        target.document.as_deref().map_or(Some(&self.own), |path| self.others.get(plain(path)))
    }

    /// The block that an attribute of `node` names, if it is there.
    fn source_of(&self, node: &Node<'_>) -> Option<(&Home<'a>, &'a Block)> {
        let (target, _) = self.own.document.named_by(node)?;
        let home = self.home(&target).filter(|_| target.steps.is_empty())?;
        Some((home, home.document.block(target.id.as_deref()?)?))
    }

    fn block(&self, node: &Node<'_>) -> Vec<Finding> {
        let document = self.own.document;
        match node.kind() {
            Some("diagram") => self.diagram(node),
            Some("embed") if document.edition == Edition::Current => sources::embed(node),
            Some("view") if document.edition == Edition::Current => self.view(node),
            Some(kind) if !BLOCK_TYPES.contains(&kind) && !style::is_admitted(document, kind) => {
                let message = format!("unknown block type `{kind}`: its body is kept as raw text");
                vec![Finding::warning("unknown-block-type", message)]
            }
            _ => Vec::new(),
        }
    }
}
