//! Groups lines into blocks, headings, lists and paragraphs.
//!
//! An outer block finds its closing fence first, and only then is its body read. So a bare fence
//! of its length closes it, whatever was opened in between.

use std::collections::HashMap;
use std::ops::Range;

use tenon_sdk::Diagnostic;

use super::attributes::{Attributes, Spelled};
use super::lines::{Form, Line, lines};

/// How deep blocks and lists may nest. It also bounds the recursion here.
const MAX_DEPTH: usize = 256;
const FLOW_TYPES: [&str; 2] = ["note", "text"];

/// Every construct of a document in the order in which they start, nested ones included.
#[derive(Default)]
pub(super) struct Structure<'a> {
    pub nodes: Vec<Node<'a>>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(super) struct Node<'a> {
    pub content: Content<'a>,
    /// Whole lines. A heading's is its section.
    pub span: Range<usize>,
    pub head: Range<usize>,
    pub attributes: Attributes<'a>,
    pub nested: bool,
}

pub(super) enum Content<'a> {
    Typed { kind: &'a str, body: Spelled<'a>, closed: bool, label: Option<Spelled<'a>> },
    Heading { level: usize, title: Spelled<'a> },
    Footnote { label: Spelled<'a>, note: Spelled<'a> },
    List(Vec<(ListItem, Spelled<'a>)>),
    Paragraph(Spelled<'a>),
    Hidden,
}

/// The place of one item line in a run of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListItem {
    /// The number of lists around its own.
    pub depth: usize,
    /// Whether it is the first of its list.
    pub is_first: bool,
    /// The number that it is written with, in an ordered list.
    pub number: Option<u64>,
    /// Whether a blank line parts it from its sibling, which makes the list loose.
    pub is_loose: bool,
    /// Whether it is done, where it is a task.
    pub task: Option<bool>,
}

impl<'a> Structure<'a> {
    pub fn parse(text: &'a str) -> Self {
        let lines = lines(text);
        let mut closes: HashMap<Close<'_>, Vec<usize>> = HashMap::new();
        for (index, line) in lines.iter().enumerate() {
            let close = match line.form {
                Form::Close { fence } => Close::Bare(fence),
                Form::LabelledClose { label } => Close::Labelled(label.text),
                _ => continue,
            };
            closes.entry(close).or_default().push(index);
        }
        let mut parser = Parser { text, lines: &lines, closes, found: Self::default() };
        parser.container(0..lines.len(), 0);
        parser.found
    }

    pub fn node_at(&self, start: usize) -> Option<&Node<'a>> {
        self.nodes.get(self.nodes.binary_search_by_key(&start, |node| node.span.start).ok()?)
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Close<'a> {
    Bare(usize),
    Labelled(&'a str),
}

/// Its methods take ranges of line numbers, and return the first line that they leave unread.
struct Parser<'a, 'lines> {
    text: &'a str,
    lines: &'lines [Line<'a>],
    /// The lines of each closing fence, so that no block searches for its own.
    closes: HashMap<Close<'a>, Vec<usize>>,
    found: Structure<'a>,
}

impl<'a> Parser<'a, '_> {
    fn container(&mut self, Range { start: mut at, end }: Range<usize>, depth: usize) {
        // The level and node of each section that has not ended.
        let mut sections: Vec<(usize, usize)> = Vec::new();
        while at < end {
            at = match self.lines[at].form {
                Form::Blank => at + 1,
                Form::Open { fence, kind, attributes } => {
                    let attributes = attributes.map(Attributes::parse).unwrap_or_default();
                    self.typed(at..end, depth, fence, kind, attributes)
                }
                Form::Heading { level, title, attributes } => {
                    while let Some((_, node)) = sections.pop_if(|(open, _)| *open >= level) {
                        self.found.nodes[node].span.end = self.lines[at].content.start;
                    }
                    sections.push((level, self.found.nodes.len()));
                    let node = self.push(Content::Heading { level, title }, at..end, depth);
                    node.attributes = attributes.map(Attributes::parse).unwrap_or_default();
                    at + 1
                }
                Form::Footnote { label, note } => {
                    self.push(Content::Footnote { label, note }, at..at + 1, depth);
                    at + 1
                }
                Form::Hidden => {
                    self.push(Content::Hidden, at..at + 1, depth);
                    at + 1
                }
                Form::Item { .. } => self.list(at..end, depth),
                _ => self.paragraph(at..end, depth),
            };
        }
    }

    fn push(&mut self, content: Content<'a>, lines: Range<usize>, depth: usize) -> &mut Node<'a> {
        let first = &self.lines[lines.start];
        self.found.nodes.push_mut(Node {
            content,
            span: first.content.start..self.lines[lines.end - 1].end,
            head: first.content.start..first.end,
            attributes: Attributes::default(),
            nested: depth > 0,
        })
    }

    fn error(&mut self, code: &str, message: String, line: usize) {
        let range = self.lines[line].content.range();
        self.found.diagnostics.push(Diagnostic::rule(code, message, range));
    }

    fn typed(
        &mut self,
        Range { start, end }: Range<usize>,
        depth: usize,
        fence: usize,
        kind: &'a str,
        attributes: Attributes<'a>,
    ) -> usize {
        let id = attributes.id.map(|id| id.text);
        let closes = [Some(Close::Bare(fence)), id.map(Close::Labelled)].into_iter().flatten();
        let close = closes
            .filter_map(|close| self.closes.get(&close))
            .filter_map(|lines| lines.get(lines.partition_point(|&line| line <= start)).copied())
            .min()
            .filter(|&line| line < end);
        if close.is_none() {
            let fence = "=".repeat(fence);
            let message = match id {
                Some(id) => format!(
                    "unterminated `{kind}` block `#{id}`: close it with `{fence}` or `=== #{id}`"
                ),
                None => format!("unterminated `{kind}` block: close it with `{fence}`"),
            };
            self.error("unterminated-block", message, start);
        }
        let label = close.and_then(|line| match self.lines[line].form {
            Form::LabelledClose { label } => Some(label),
            _ => None,
        });
        let (body_end, next) = close.map_or((end, end), |line| (line, line + 1));
        let body = self.slice(self.lines[start].end..self.lines[body_end - 1].end);
        let content = Content::Typed { kind, body, closed: close.is_some(), label };
        self.push(content, start..next, depth).attributes = attributes;
        if FLOW_TYPES.contains(&kind) {
            if depth < MAX_DEPTH {
                self.container(start + 1..body_end, depth + 1);
            } else {
                let message = format!("blocks nest more than {MAX_DEPTH} deep");
                self.error("block-nesting-too-deep", message, start);
            }
        }
        next
    }

    fn list(&mut self, lines: Range<usize>, depth: usize) -> usize {
        let mut items = Vec::new();
        // The indentation of each open list, and whether it is ordered.
        let mut open: Vec<(usize, bool)> = Vec::new();
        let mut next = lines.start;
        let mut too_deep = None;
        for at in lines.clone() {
            let (indent, number, content) = match self.lines[at].form {
                Form::Blank => continue,
                Form::Item { indent, number, content } => (indent, number, content),
                _ => break,
            };
            let own = (indent, number.is_some());
            while open.pop_if(|list| list.0 >= indent && *list != own).is_some() {}
            let mut is_first = open.last() != Some(&own);
            if is_first && open.len() == MAX_DEPTH {
                too_deep.get_or_insert(at);
                is_first = false;
            } else if is_first {
                open.push(own);
            }
            let (task, content) = task(content);
            let is_loose = !is_first && at > next;
            let depth = open.len() - 1;
            items.push((ListItem { depth, is_first, number, is_loose, task }, content));
            next = at + 1;
        }
        if let Some(line) = too_deep {
            let message = format!("lists nest more than {MAX_DEPTH} deep");
            self.error("list-nesting-too-deep", message, line);
        }
        self.push(Content::List(items), lines.start..next, depth);
        next
    }

    fn paragraph(&mut self, Range { start, end }: Range<usize>, depth: usize) -> usize {
        let is_text =
            |form| matches!(form, Form::Text | Form::Close { .. } | Form::LabelledClose { .. });
        let next = (start + 1..end).find(|&at| !is_text(self.lines[at].form)).unwrap_or(end);
        let text = self.lines[start].content.start..self.lines[next - 1].content.range().end;
        self.push(Content::Paragraph(self.slice(text)), start..next, depth);
        next
    }

    fn slice(&self, range: Range<usize>) -> Spelled<'a> {
        Spelled { start: range.start, text: &self.text[range] }
    }
}

/// Parts an item's task marker from its text.
fn task(content: Spelled<'_>) -> (Option<bool>, Spelled<'_>) {
    match content.text.get(..4) {
        Some("[ ] ") => (Some(false), content.after(4)),
        Some("[x] " | "[X] ") => (Some(true), content.after(4)),
        _ => (None, content),
    }
}
