//! Gives ids to the constructs that have one, and finds their parents.

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::interpolation::{Interpolator, Metadata};
use super::structure::{Content, Node, Structure};
use super::verbatim::Verbatim;
use super::{Block, Element, ElementKind, Shape};

/// The addressable blocks, and the top-level elements.
pub(super) fn address(
    text: &str,
    structure: &Structure<'_>,
    metadata: &Metadata<'_>,
) -> (Vec<Block>, Vec<Element>) {
    let mut interpolator = Interpolator::new(metadata, text);
    let (mut blocks, mut outermost) = (Vec::<Block>::new(), Vec::new());
    let mut around: Vec<usize> = Vec::new();
    for node in &structure.nodes {
        let block = block(node, &mut interpolator);
        if !node.nested {
            outermost.push(element(node, block.as_ref()));
        }
        let Some(block) = block else { continue };
        while around.pop_if(|index| blocks[*index].span.end <= block.span.start).is_some() {}
        blocks.push(Block { parent: around.last().copied(), ..block });
        around.push(blocks.len() - 1);
    }
    (blocks, outermost)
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
            let text = interpolator.expand(title.text).text.into_owned();
            let id = explicit.map_or_else(|| automatic_id(&text), |id| id.text.to_owned());
            (id, "heading", Shape::Heading { level, text }, rest, [explicit, None])
        }
        Content::Footnote { label, .. } => {
            (label.text.to_owned(), "note", Shape::Footnote, rest, [Some(label), None])
        }
        _ => return None,
    };
    (!id.is_empty()).then(|| Block {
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
        Content::Footnote { .. } => (ElementKind::Footnote, &node.span),
        _ => (ElementKind::Prose, &node.span),
    };
    let id = block.map(|block| block.id.clone());
    Element { kind, span: span.clone(), attributes: node.attributes.range.clone(), id }
}

/// `The `get` verb, v1.2` gives `the-verb-v12`. A title without a word gives no id.
fn automatic_id(title: &str) -> String {
    let title = title.to_lowercase();
    let verbatim = Verbatim::new(&title);
    let mut kept = String::with_capacity(title.len());
    let mut at = 0;
    while let Some(letter) = title[at..].chars().next() {
        if letter == '`' {
            at = verbatim.code(at, title.len()).next;
            continue;
        }
        if letter == '-' || letter.is_whitespace() || is_letter_or_number(letter) {
            kept.push(letter);
        }
        at += letter.len_utf8();
    }
    kept.split_whitespace().collect::<Vec<_>>().join("-")
}

/// Narrower than `char::is_alphanumeric`, which also takes many combining marks.
fn is_letter_or_number(letter: char) -> bool {
    use GeneralCategoryGroup::{Letter, Number};
    if letter.is_ascii() {
        return letter.is_ascii_alphanumeric();
    }
    matches!(letter.general_category_group(), Letter | Number)
}
