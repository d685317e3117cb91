//! Whether a reference leads to something, and to something that can stand in its place.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::json::Value;
use super::{BLOCK_TYPES, Checker, data};
use crate::document::coordinate::Step;
use crate::document::lines::{Form, lines};
use crate::document::links::Mention;
use crate::document::structure::{Content, Node};
use crate::document::target::Role;
use crate::document::{Attributes, Block, Document, Edition, normalized};
use crate::table::{Finding, Table};

/// A document that references lead into, with what was worked out for them.
pub(super) struct Home<'a> {
    pub document: &'a Document<'a>,
    has_meta: bool,
    values: RefCell<HashMap<usize, Option<Rc<Value>>>>,
    unread_ids: OnceCell<HashSet<String>>,
}

/// What a coordinate leads to.
enum Reached {
    /// A value or a row, which can be shown elsewhere.
    Leaf,
    /// A column, a list or a map.
    Collection,
    /// Something in content that Tenon does not read.
    Unknown,
    Nothing,
}

impl<'a> Home<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let has_meta = document.edition == Edition::Current
            && document.structure.nodes.iter().any(|node| node.kind() == Some("meta"));
        Self { document, has_meta, values: RefCell::default(), unread_ids: OnceCell::new() }
    }

    /// The value of a `data` block that holds sound JSON in its own body.
    pub fn value(&self, block: &Block) -> Option<Rc<Value>> {
        let read = || data::inline_value(self.document.structure.node_at(block.span.start)?);
        let mut values = self.values.borrow_mut();
        values.entry(block.span.start).or_insert_with(|| read().map(Rc::new)).clone()
    }

    pub fn table(&self, block: &Block) -> Option<&'a Table> {
        self.document.links().tables.get(&block.span.start)
    }

    /// Whether `id` is declared in the body of a profile's block, which the profile may read.
    fn may_declare(&self, id: &str) -> bool {
        let collect = || {
            let is_unknown =
                |node: &&Node<'_>| node.kind().is_some_and(|it| !BLOCK_TYPES.contains(&it));
            let bodies = self.document.structure.nodes.iter().filter(is_unknown);
            let lines = bodies.flat_map(|node| lines(node.body().text, Edition::Current));
            let ids = lines.filter_map(|line| match line.form {
                Form::Open { attributes, .. } | Form::Heading { attributes, .. } => {
                    Attributes::parse(attributes?, Edition::Current).id
                }
                _ => None,
            });
            ids.map(|id| normalized(id.text).into_owned()).collect()
        };
        self.document.edition == Edition::Current
            && self.document.meta("profile").is_some()
            && self.unread_ids.get_or_init(collect).contains(&*normalized(id))
    }

    fn follow(&self, block: Option<&Block>, steps: &[Step]) -> Reached {
        let Some(block) = block.filter(|block| block.kind != "meta") else {
            return match steps {
                [Step::Key(key)] if block.is_some() || self.has_meta => {
                    self.document.meta(key).map_or(Reached::Nothing, |_| Reached::Leaf)
                }
                _ => Reached::Nothing,
            };
        };
        match block.kind.as_str() {
            "table" => self.table(block).map_or(Reached::Unknown, |table| in_table(table, steps)),
            "data" => self.value(block).map_or(Reached::Unknown, |value| in_value(&value, steps)),
            kind if kind == "heading" || (kind != "view" && BLOCK_TYPES.contains(&kind)) => {
                Reached::Nothing
            }
            _ => Reached::Unknown,
        }
    }

    /// Whether `block` is a `text` block of one paragraph, or of a type that a profile defines.
    fn is_inline(&self, block: &Block) -> bool {
        if block.kind != "text" {
            return block.kind != "heading" && !BLOCK_TYPES.contains(&block.kind.as_str());
        }
        let nodes = &self.document.structure.nodes;
        let inner =
            nodes[nodes.partition_point(|node| node.span.start < block.body.start)..].iter();
        let mut inner = (inner.take_while(|node| node.span.start < block.body.end))
            .filter(|node| !matches!(node.content, Content::Hidden));
        matches!(
            (inner.next(), inner.next()),
            (Some(Node { content: Content::Paragraph(_), .. }), None)
        )
    }
}

fn in_table(table: &Table, steps: &[Step]) -> Reached {
    if !table.is_certain() {
        return Reached::Unknown;
    }
    let has_row = |step: &Step| match step {
        Step::Index(row) => (1..=table.height()).contains(row),
        Step::Word => table.has_summary(),
        Step::Key(_) => false,
    };
    match steps {
        [Step::Key(column)] if table.has_column(column) => Reached::Collection,
        [row] if has_row(row) => Reached::Leaf,
        [row, Step::Key(column)] if has_row(row) && table.has_column(column) => Reached::Leaf,
        _ => Reached::Nothing,
    }
}

fn in_value(value: &Value, steps: &[Step]) -> Reached {
    let reached = steps.iter().try_fold(value, |value, step| match (value, step) {
        (Value::List(items), Step::Index(index)) => items.get(*index),
        (Value::Map(members), Step::Key(key)) => members.get(key),
        _ => None,
    });
    match reached {
        None => Reached::Nothing,
        Some(Value::List(_) | Value::Map(_)) => Reached::Collection,
        Some(_) => Reached::Leaf,
    }
}

impl Checker<'_> {
    pub(super) fn mention(&self, Mention { target, role, .. }: &Mention) -> Option<Finding> {
        let path = target.document.as_deref().unwrap_or_default();
        let Some(home) = self.home(target) else { return self.file(path) };
        let id = target.id.as_deref()?;
        let name = || format!("{path}#{id}");
        let block = home.document.block(id);
        let is_meta = id == "meta" && home.has_meta;
        if block.is_none() && !is_meta && !home.document.prose().contains_key(&*normalized(id)) {
            if home.may_declare(id) {
                return Some(unchecked(format!("`{}` is within a block of a profile", name())));
            } else if *role == Role::Footnote {
                return Some(Finding::error(
                    "unresolved-footnote",
                    format!("unresolved footnote `[^{id}]`"),
                ));
            }
            let code = match target.document {
                Some(_) => "unresolved-cross-document-reference",
                None => "unresolved-reference",
            };
            return Some(Finding::error(code, format!("unresolved reference `{}`", name())));
        }
        // The earlier edition takes a projection for a link, so a wrong target is no error.
        let not_inline = || {
            let message =
                format!("`{}` is not one paragraph or value: use an `embed` block", name());
            Some(Finding::warning("inline-transclusion-not-inline", message))
        };
        if target.steps.is_empty() {
            let fits =
                *role != Role::Projection || block.is_some_and(|block| home.is_inline(block));
            return if fits { None } else { not_inline() };
        }
        let reached = if block.is_some() || is_meta {
            home.follow(block, &target.steps)
        } else {
            Reached::Nothing
        };
        match (reached, role) {
            (Reached::Nothing, _) => {
                let message = format!("a coordinate names no part of `{}`", name());
                Some(Finding::error("unresolved-reference", message))
            }
            (Reached::Unknown, _) => {
                Some(unchecked(format!("a coordinate leads into `{}`", name())))
            }
            (Reached::Collection, Role::Projection) => not_inline(),
            (Reached::Collection, Role::Embed) => {
                let message = format!("only a value or a row of `{}` can be embedded", name());
                Some(Finding::error("embed-target-not-projectable", message))
            }
            _ => None,
        }
    }

    /// A target that is no GEML document that could be read.
    fn file(&self, path: &str) -> Option<Finding> {
        let message = || format!("cannot read the document `{path}`");
        self.files.read(path).is_none().then(|| Finding::error("unresolvable-document", message()))
    }
}

pub(super) fn unchecked(what: String) -> Finding {
    Finding::warning("tenon-not-evaluated", format!("{what}, which Tenon does not evaluate"))
}
