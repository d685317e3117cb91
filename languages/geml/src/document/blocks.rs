//! Gives ids to the constructs that have one, and finds their parents.

use std::collections::{HashMap, HashSet};

use super::attributes::unfold;
use super::interpolation::{Interpolator, Metadata};
use super::names::{automatic_id, normalized};
use super::structure::{Content, Node, Structure};
use super::{Block, Edition, Element, ElementKind, Shape};

/// The addressable blocks, and the top-level elements.
pub(super) struct Addressed {
    pub blocks: Vec<Block>,
    pub outermost: Vec<Element>,
    /// By a heading's index, the id that the current edition derives where it is listed by another.
    pub aliases: HashMap<usize, String>,
}

pub(super) fn address(
    text: &str,
    structure: &Structure<'_>,
    metadata: &Metadata<'_>,
    edition: Edition,
) -> Addressed {
    let mut interpolator = Interpolator::new(metadata, text);
    let mut rivals = Rivals::new(structure, edition);
    let (mut blocks, mut outermost) = (Vec::<Block>::new(), Vec::new());
    let mut aliases = HashMap::new();
    let mut around: Vec<usize> = Vec::new();
    for node in &structure.nodes {
        let mut block = block(node, &mut interpolator);
        if edition == Edition::Current {
            block = block.filter(|block| !rivals.is_mere_reference(block));
            if let Some(alias) = block.as_mut().and_then(|block| rivals.settle(node, block)) {
                aliases.insert(blocks.len(), alias);
            }
        }
        let block = block.filter(|block| !block.id.is_empty());
        if !node.nested {
            outermost.push(element(node, block.as_ref()));
        }
        let Some(block) = block else { continue };
        while around.pop_if(|index| blocks[*index].span.end <= block.span.start).is_some() {}
        blocks.push(Block { parent: around.last().copied(), ..block });
        around.push(blocks.len() - 1);
    }
    Addressed { blocks, outermost, aliases }
}

/// Decides between the editions where they give a construct different ids.
struct Rivals<'a, 'nodes> {
    nodes: &'nodes [Node<'a>],
    /// The ids of the fenced blocks, if the document has a footnote's definition.
    fenced: HashSet<String>,
    /// The ids of the current edition and those listed so far. Few documents need them.
    taken: Option<HashSet<String>>,
}

impl<'a, 'nodes> Rivals<'a, 'nodes> {
    fn new(structure: &'nodes Structure<'a>, edition: Edition) -> Self {
        let nodes = &structure.nodes;
        let mut fenced = HashSet::new();
        let is_footnote = |node: &Node<'_>| matches!(node.content, Content::Footnote { .. });
        if edition == Edition::Current && nodes.iter().any(is_footnote) {
            let ids = nodes.iter().filter(|node| node.kind().is_some()).filter_map(current_id);
            fenced.extend(ids.map(|id| normalized(&id).into_owned()));
        }
        Self { nodes, fenced, taken: None }
    }

    /// `[^id]: text` defines nothing in the current edition, so it yields to a block with that id.
    fn is_mere_reference(&self, block: &Block) -> bool {
        block.shape == Shape::Footnote && self.fenced.contains(&*normalized(&block.id))
    }

    /// Leaves a heading its earlier automatic id unless that is another's, and gives its alias.
    fn settle(&mut self, node: &Node<'_>, block: &mut Block) -> Option<String> {
        if !block.declarations.is_empty() {
            return None;
        }
        let current = current_id(node).unwrap_or_default();
        if normalized(&current) == normalized(&block.id) {
            return None;
        }
        let taken = self.taken.get_or_insert_with(|| {
            self.nodes
                .iter()
                .filter_map(current_id)
                .map(|id| normalized(&id).into_owned())
                .collect()
        });
        if !block.id.is_empty() && taken.insert(normalized(&block.id).into_owned()) {
            return Some(current);
        }
        block.id = current;
        None
    }
}

/// The id of a heading or a fenced block in the current edition, which does not interpolate it.
pub(super) fn current_id(node: &Node<'_>) -> Option<String> {
    match (node.attributes.id, &node.content) {
        (Some(id), _) => Some(id.text.to_owned()),
        (None, Content::Heading { title, .. }) => {
            Some(automatic_id(title.text, Edition::Current)).filter(|id| !id.is_empty())
        }
        _ => None,
    }
}

fn block(node: &Node<'_>, interpolator: &mut Interpolator<'_>) -> Option<Block> {
    let explicit = node.attributes.id;
    let rest = node.head.end..node.span.end;
    let (id, kind, shape, body, spellings) = match node.content {
        Content::Typed { kind, body, closed, label } => {
            let id = explicit?.text.to_owned();
            (id, kind, Shape::Typed { closed }, body.range(), [explicit, label])
        }
        Content::Heading { level, title } => {
            let text = interpolator.expand(unfold(title.text).trim_end()).text.into_owned();
            let id = explicit
                .map_or_else(|| automatic_id(&text, Edition::Earlier), |id| id.text.to_owned());
            (id, "heading", Shape::Heading { level, text }, rest, [explicit, None])
        }
        Content::Footnote { label, .. } => {
            (label.text.to_owned(), "note", Shape::Footnote, rest, [Some(label), None])
        }
        _ => return None,
    };
    Some(Block {
        id,
        kind: kind.to_owned(),
        shape,
        span: node.span.clone(),
        head: node.head.clone(),
        body,
        parent: None,
        declarations: spellings.into_iter().flatten().map(|id| id.range()).collect(),
    })
}

fn element(node: &Node<'_>, block: Option<&Block>) -> Element {
    let (kind, span) = match node.content {
        Content::Typed { .. } => (ElementKind::Typed, &node.span),
        Content::Heading { level, .. } => (ElementKind::Heading(level), &node.head),
        Content::Footnote { .. } if block.is_some() => (ElementKind::Footnote, &node.span),
        _ => (ElementKind::Prose, &node.span),
    };
    let id = block.map(|block| block.id.clone());
    Element { kind, span: span.clone(), attributes: node.attributes.range.clone(), id }
}
