//! The model of flow content. It is flat, so that no depth of nesting costs stack.

use super::attributes::unfold;
use super::inline::{Atom, atoms};
use super::interpolation::Interpolator;
use super::structure::Content;
use super::{Document, Edition, ListItem, emphasis};

/// A flow block, after interpolation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flow {
    /// A paragraph.
    Paragraph(Vec<Inline>),
    /// A heading of this level.
    Heading(usize, Vec<Inline>),
    /// The item lines of one or more lists that follow each other.
    List(Vec<(ListItem, Vec<Inline>)>),
    /// The definition of the footnote with this id.
    Footnote(String, Vec<Inline>),
}

/// One step through inline content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inline {
    /// Literal text, with LF for every line break.
    Text(String),
    /// A code span.
    Code(String),
    /// Inline math.
    Math(String),
    /// A hard line break.
    Break,
    /// An embed of this source.
    Image(String),
    /// An auto-reference to this target.
    AutoReference(String),
    /// A reference to the footnote with this id.
    Footnote(String),
    /// A style that lasts until its [`End`](Self::End).
    Start(Style),
    /// The end of the innermost style.
    End,
}

/// What encloses inline content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Style {
    /// `*text*`
    Emphasis,
    /// `**text**`
    Strong,
    /// `~~text~~`
    Strike,
    /// A link to this target.
    Link(String),
}

impl Document<'_> {
    /// The flow blocks in document order, those within typed blocks included.
    pub fn flow(&self) -> Vec<Flow> {
        let mut interpolator = Interpolator::new(&self.metadata, self.text);
        let mut read = |text: &str| inlines(&interpolator.expand(text).text.replace("\r\n", "\n"));
        let flow = self.structure.nodes.iter().filter_map(|node| match &node.content {
            Content::Paragraph(text) => Some(Flow::Paragraph(read(text.text))),
            Content::Heading { level, title } => {
                Some(Flow::Heading(*level, read(&unfold(title.text))))
            }
            Content::List(items) => Some(Flow::List(
                items.iter().map(|(item, text)| (*item, read(&unindented(text.text)))).collect(),
            )),
            Content::Footnote { label, note } => {
                Some(Flow::Footnote(label.text.to_owned(), read(note.text)))
            }
            Content::Typed { .. } | Content::Hidden => None,
        });
        flow.collect()
    }
}

/// A list item without the indentation of the lines that continue it.
fn unindented(item: &str) -> String {
    item.lines().map(str::trim_start).collect::<Vec<_>>().join("\n")
}

fn inlines(text: &str) -> Vec<Inline> {
    let mut inlines = Vec::new();
    // Links do not nest, so one within another leaves only its text.
    let mut links = 0;
    for atom in atoms(text, Edition::Current) {
        match atom {
            Atom::Text(range) => emphasis::resolve(&text[range], &mut inlines),
            Atom::Escaped(range) | Atom::TooDeep(range) => push_text(&mut inlines, &text[range]),
            Atom::AutoReference(range) | Atom::Footnote(range) if links > 0 => {
                push_text(&mut inlines, &text[range]);
            }
            Atom::Code(range) => inlines.push(Inline::Code(text[range].into())),
            Atom::Math(range) => inlines.push(Inline::Math(text[range].into())),
            Atom::Break => inlines.push(Inline::Break),
            Atom::Image(range) => inlines.push(Inline::Image(text[range].into())),
            Atom::AutoReference(range) => inlines.push(Inline::AutoReference(text[range].into())),
            Atom::Footnote(range) => inlines.push(Inline::Footnote(text[range].into())),
            Atom::LinkStart(range) => {
                inlines
                    .extend((links == 0).then(|| Inline::Start(Style::Link(text[range].into()))));
                links += 1;
            }
            Atom::LinkEnd => {
                links -= 1;
                inlines.extend((links == 0).then_some(Inline::End));
            }
        }
    }
    inlines
}

pub(super) fn push_text(inlines: &mut Vec<Inline>, text: &str) {
    match inlines.last_mut() {
        Some(Inline::Text(last)) => last.push_str(text),
        _ if text.is_empty() => {}
        _ => inlines.push(Inline::Text(text.to_owned())),
    }
}
