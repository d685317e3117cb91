//! Finds the embeds, projections and views that come to include themselves.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use tenon_sdk::Diagnostic;

use super::files::Files;
use crate::document::target::{Role, Target};
use crate::document::{Document, Edition, normalized};

/// How far a chain is followed. The specification ends one at 16, and this bounds the recursion.
const LONGEST_CHAIN: usize = 64;
/// Each embed may select all the others, so the work needs a limit of its own.
const MOST_STEPS: usize = 1_000_000;

/// A place that takes in content from elsewhere.
struct Inclusion {
    place: Range<usize>,
    target: Target,
    is_view: bool,
    /// Whether it takes what is under a heading, without the heading's line.
    is_body_only: bool,
}

/// What a walk needs of a document.
struct Outline {
    /// In document order.
    inclusions: Vec<Inclusion>,
    /// What each id selects, whole and as a body.
    spans: HashMap<String, [Range<usize>; 2]>,
}

impl Outline {
    fn new(document: &Document<'_>) -> Self {
        let inclusions = document.links().mentions.iter().filter_map(|mention| {
            let node = document.structure.node_at(mention.place.start);
            let is_view = node.is_some_and(|node| node.kind() == Some("view"));
            let part = node.and_then(|node| node.attributes.get("part"));
            let includes = is_view || matches!(mention.role, Role::Embed | Role::Projection);
            // A head, a lead-in or a single value is not followed.
            let is_followed =
                mention.target.steps.is_empty() && !matches!(part, Some("head" | "intro"));
            (includes && is_followed).then(|| Inclusion {
                place: mention.place.clone(),
                target: mention.target.clone(),
                is_view,
                is_body_only: part == Some("body"),
            })
        });
        let inclusions: Vec<_> = inclusions.collect();
        let mut spans = HashMap::new();
        if !inclusions.is_empty() {
            let prose = document.prose().iter();
            spans.extend(prose.map(|(id, run)| (id.clone(), [run.span.clone(), run.span.clone()])));
            for (id, &index) in &document.first_with_id {
                let block = &document.blocks[index];
                let body = if block.kind == "heading" { &block.body } else { &block.span };
                spans.insert(id.clone(), [block.span.clone(), body.clone()]);
            }
        }
        Self { inclusions, spans }
    }

    /// The indexes of the inclusions in what `from` selects of this document.
    fn selected_by(&self, from: &Inclusion) -> Range<usize> {
        let Some(id) = &from.target.id else { return 0..self.inclusions.len() };
        let Some(spans) = self.spans.get(&*normalized(id)) else { return 0..0 };
        let span = &spans[usize::from(from.is_body_only)];
        // A view reads one block, and nothing that is nested in it.
        let end = if from.is_view { span.start + 1 } else { span.end };
        let index = |offset| self.inclusions.partition_point(|it| it.place.start < offset);
        index(span.start)..index(end)
    }
}

pub(super) fn find(document: &Document<'_>, files: &Files<'_>) -> Vec<Diagnostic> {
    let own = Rc::new(Outline::new(document));
    let outlines = HashMap::from([(Rc::from(""), Some(own.clone()))]);
    let mut walk = Walk { files, outlines, loops: HashMap::new(), steps: 0 };
    let looping = own
        .inclusions
        .iter()
        .enumerate()
        .filter(|&(index, _)| walk.loops(&Rc::from(""), &own, index, 0));
    let diagnose = |(_, inclusion): (usize, &Inclusion)| {
        let Target { document, id, .. } = &inclusion.target;
        let id = id.as_ref().map(|id| format!("#{id}")).unwrap_or_default();
        let message = format!(
            "`{}{id}` leads to content that includes itself",
            document.as_deref().unwrap_or_default()
        );
        let code = if inclusion.is_view { "view-source-cycle" } else { "transclusion-cycle" };
        Diagnostic::rule(code, message, inclusion.place.clone())
    };
    looping.map(diagnose).collect()
}

struct Walk<'a> {
    files: &'a Files<'a>,
    /// By path from the first document's folder. That document's own is empty.
    outlines: HashMap<Rc<str>, Option<Rc<Outline>>>,
    /// Whether each inclusion that was reached leads to a cycle. True too while it is being followed.
    loops: HashMap<(Rc<str>, usize), bool>,
    steps: usize,
}

impl Walk<'_> {
    fn loops(&mut self, path: &Rc<str>, outline: &Outline, index: usize, depth: usize) -> bool {
        let key = (path.clone(), index);
        if let Some(&known) = self.loops.get(&key) {
            return known;
        } else if depth > LONGEST_CHAIN {
            return false;
        }
        self.loops.insert(key.clone(), true);
        let loops = self.follow(path, &outline.inclusions[index], depth).is_some();
        self.loops.insert(key, loops);
        loops
    }

    /// An inclusion that `from` selects and that leads to a cycle.
    fn follow(&mut self, path: &Rc<str>, from: &Inclusion, depth: usize) -> Option<usize> {
        let path =
            from.target.document.as_deref().map_or(path.clone(), |link| beside(path, link).into());
        let files = self.files;
        let outline = self.outlines.entry(path.clone()).or_insert_with_key(|path| {
            Some(Rc::new(Outline::new(&Document::parse(&files.document(path, Edition::Current)?))))
        });
        let outline = outline.clone()?;
        for index in outline.selected_by(from) {
            self.steps += 1;
            if self.steps > MOST_STEPS {
                break;
            } else if outline.inclusions[index].is_view == from.is_view
                && self.loops(&path, &outline, index, depth + 1)
            {
                return Some(index);
            }
        }
        None
    }
}

/// `link` as the document at `path` writes it: `a/b.geml` and `../c.geml` give `c.geml`.
fn beside(path: &str, link: &str) -> String {
    if link.starts_with('/') {
        return link.to_owned();
    }
    let mut parts: Vec<&str> = path.split('/').collect();
    parts.pop();
    for part in link.split('/').filter(|part| !["", "."].contains(part)) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}
