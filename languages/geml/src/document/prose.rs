//! The addresses of prose, which has no id and is named after the blocks around it.

use std::collections::HashMap;
use std::ops::Range;

use super::blocks::current_id;
use super::names::normalized;
use super::structure::{Content, FLOW_TYPES, Structure};

/// A run of paragraphs and lists, such as `intro-before-chart`.
pub(crate) struct Prose {
    anchors: [String; 2],
    relation: &'static str,
    pub span: Range<usize>,
}

impl Prose {
    /// Its address if the block `old` were called `new`.
    pub fn address_with(&self, old: &str, new: &str) -> String {
        let name = |anchor: &str| {
            if normalized(anchor) == normalized(old) { new } else { anchor }.to_owned()
        };
        format!("{}-{}-{}", name(&self.anchors[0]), self.relation, name(&self.anchors[1]))
    }
}

/// A section, a flow block or the document, as far as it has been read.
#[derive(Default)]
struct Container {
    id: Option<String>,
    end: usize,
    /// The last block or heading in it, with its id if it has one.
    previous: Option<Option<String>>,
    run: Option<Range<usize>>,
}

impl Container {
    /// Ends the prose at `next`, which is as `previous` is. Both of its anchors need an id.
    fn end_run(&mut self, next: Option<&Option<String>>) -> Option<Prose> {
        let span = self.run.take()?;
        let (first, relation, second) = match (&self.previous, next) {
            (Some(previous), Some(next)) => (previous, "between", next),
            (None, Some(next)) => (&self.id, "before", next),
            (Some(previous), None) => (&self.id, "after", previous),
            (None, None) => return None,
        };
        Some(Prose { anchors: [first.clone()?, second.clone()?], relation, span })
    }
}

/// Each run that has an address, by the normalized form of that address.
pub(super) fn addresses(structure: &Structure<'_>) -> HashMap<String, Prose> {
    let has_one_meta =
        structure.nodes.iter().filter(|node| node.kind() == Some("meta")).count() == 1;
    let mut open = vec![Container { end: usize::MAX, ..Container::default() }];
    let mut found = Vec::new();
    for node in &structure.nodes {
        while let Some(mut ended) = open.pop_if(|container| container.end <= node.span.start) {
            found.extend(ended.end_run(None));
        }
        let Some(container) = open.last_mut() else { break };
        match node.content {
            Content::Hidden => {}
            Content::Typed { .. } | Content::Heading { .. } => {
                let is_the_meta = has_one_meta && node.kind() == Some("meta");
                let id = current_id(node).or_else(|| is_the_meta.then(|| "meta".to_owned()));
                found.extend(container.end_run(Some(&id)));
                container.previous = Some(id.clone());
                if node.kind().is_none_or(|kind| FLOW_TYPES.contains(&kind)) {
                    open.push(Container { id, end: node.span.end, ..Container::default() });
                }
            }
            _ => container.run.get_or_insert(node.span.clone()).end = node.span.end,
        }
    }
    found.extend(open.iter_mut().filter_map(|container| container.end_run(None)));
    let address = |prose: &Prose| normalized(&prose.address_with("", "")).into_owned();
    found.into_iter().map(|prose| (address(&prose), prose)).collect()
}
