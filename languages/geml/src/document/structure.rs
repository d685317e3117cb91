//! Groups lines into blocks, headings, lists and paragraphs.
//!
//! An outer block finds its closing fence first, and only then is its body read. So a bare fence
//! of its length closes it, whatever was opened in between.

use std::collections::HashMap;
use std::ops::Range;

use tenon_sdk::Diagnostic;

use super::Edition;
use super::attributes::{Attributes, Spelled};
use super::lines::{Form, Line, form, indent_columns, lines};
use super::shields::Shields;

/// How deep blocks and lists may nest. It also bounds the recursion here.
const MAX_DEPTH: usize = 256;
pub(super) const FLOW_TYPES: [&str; 2] = ["note", "text"];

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
    /// Its first line, and those folded into it.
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

impl<'a> Node<'a> {
    /// The type of a fenced block.
    pub fn kind(&self) -> Option<&'a str> {
        match self.content {
            Content::Typed { kind, .. } => Some(kind),
            _ => None,
        }
    }

    /// The body of a fenced block, and nothing for any other node.
    pub fn body(&self) -> Spelled<'a> {
        match self.content {
            Content::Typed { body, .. } => body,
            _ => Spelled { text: "", start: self.head.end },
        }
    }

    pub fn has_body(&self) -> bool {
        !self.body().text.trim().is_empty()
    }
}

impl<'a> Structure<'a> {
    pub fn parse(text: &'a str, edition: Edition) -> Self {
        let lines = lines(text, edition);
        let mut closes: HashMap<Close<'_>, Vec<usize>> = HashMap::new();
        for (index, line) in lines.iter().enumerate() {
            let close = match line.form {
                Form::Close { fence } => Close::Bare(fence),
                Form::LabelledClose { label } => Close::Labelled(label.text),
                _ => continue,
            };
            closes.entry(close).or_default().push(index);
        }
        let shields = match edition {
            Edition::Current => Shields::new(&lines),
            Edition::Earlier => Shields::default(),
        };
        let found = Self::default();
        let mut parser =
            Parser { text, edition, lines: &lines, closes, shields, shield_end: 0, found };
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
    edition: Edition,
    lines: &'lines [Line<'a>],
    /// The lines of each closing fence, so that no block searches for its own.
    closes: HashMap<Close<'a>, Vec<usize>>,
    shields: Shields,
    /// The line after the latest pair of ``` lines.
    shield_end: usize,
    found: Structure<'a>,
}

impl<'a> Parser<'a, '_> {
    fn container(&mut self, Range { start: mut at, end }: Range<usize>, depth: usize) {
        // The level and node of each section that has not ended.
        let mut sections: Vec<(usize, usize)> = Vec::new();
        while at < end {
            let (form, head_end) = self.logical_line(at..end);
            at = match form {
                Form::Blank => at + 1,
                Form::Open { fence, kind, attributes } => {
                    let attributes = self.attributes(attributes);
                    self.typed(at..end, head_end, depth, fence, kind, attributes)
                }
                Form::Heading { level, title, attributes } => {
                    while let Some((_, node)) = sections.pop_if(|(open, _)| *open >= level) {
                        self.found.nodes[node].span.end = self.lines[at].content.start;
                    }
                    sections.push((level, self.found.nodes.len()));
                    let attributes = self.attributes(attributes);
                    let content = Content::Heading { level, title };
                    self.push_headed(content, at..end, head_end, depth, attributes);
                    head_end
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

    /// What the first of `lines` starts, and the line after it and those folded into it.
    fn logical_line(&self, Range { start, end }: Range<usize>) -> (Form<'a>, usize) {
        let line = &self.lines[start];
        if start < self.shield_end && !matches!(line.form, Form::Blank) {
            return (Form::Text, start + 1);
        }
        let last = line.fold_end.min(end - 1);
        if last > start
            && self.edition == Edition::Current
            && line.content.text.starts_with(['=', '#'])
        {
            let mut folded = self.slice(line.content.start..self.lines[last].content.range().end);
            if matches!(self.lines[last].form, Form::Blank) {
                folded = self.slice(folded.start..self.lines[last - 1].content.range().end - 1);
            }
            if let Some(form @ (Form::Open { .. } | Form::Heading { .. })) =
                form(folded, self.edition)
            {
                return (form, last + 1);
            }
        }
        (line.form, start + 1)
    }

    /// Notes the pair of ``` lines that starts `lines`, if one does and ends within them.
    fn open_shield(&mut self, Range { start, end }: Range<usize>) {
        if start >= self.shield_end
            && let Some(closer) = self.shields.closer(&self.lines[start], start)
            && closer < end
        {
            self.shield_end = closer + 1;
        }
    }

    fn attributes(&self, object: Option<Spelled<'a>>) -> Attributes<'a> {
        object.map(|object| Attributes::parse(object, self.edition)).unwrap_or_default()
    }

    fn push(&mut self, content: Content<'a>, lines: Range<usize>, depth: usize) {
        let head_end = lines.start + 1;
        self.push_headed(content, lines, head_end, depth, Attributes::default());
    }

    fn push_headed(
        &mut self,
        content: Content<'a>,
        lines: Range<usize>,
        head_end: usize,
        depth: usize,
        attributes: Attributes<'a>,
    ) {
        let start = self.lines[lines.start].content.start;
        self.found.nodes.push(Node {
            content,
            span: start..self.lines[lines.end - 1].end,
            head: start..self.lines[head_end - 1].end,
            attributes,
            nested: depth > 0,
        });
    }

    fn error(&mut self, code: &str, message: String, line: usize) {
        let range = self.lines[line].content.range();
        self.found.diagnostics.push(Diagnostic::rule(code, message, range));
    }

    fn typed(
        &mut self,
        Range { start, end }: Range<usize>,
        head_end: usize,
        depth: usize,
        fence: usize,
        kind: &'a str,
        attributes: Attributes<'a>,
    ) -> usize {
        let id = attributes.id.map(|id| id.text);
        let closes = [Some(Close::Bare(fence)), id.map(Close::Labelled)].into_iter().flatten();
        let close = closes
            .filter_map(|close| self.closes.get(&close))
            .filter_map(|lines| lines.get(lines.partition_point(|&line| line < head_end)).copied())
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
        let body = self.slice(self.lines[head_end - 1].end..self.lines[body_end - 1].end);
        let content = Content::Typed { kind, body, closed: close.is_some(), label };
        self.push_headed(content, start..next, head_end, depth, attributes);
        if FLOW_TYPES.contains(&kind) {
            if depth < MAX_DEPTH {
                self.container(head_end..body_end, depth + 1);
            } else {
                let message = format!("blocks nest more than {MAX_DEPTH} deep");
                self.error("block-nesting-too-deep", message, start);
            }
        }
        next
    }

    fn list(&mut self, lines: Range<usize>, depth: usize) -> usize {
        let mut items: Vec<(ListItem, Spelled<'a>)> = Vec::new();
        // Text that is indented past this continues the last item.
        let mut marker_column = usize::MAX;
        // The indentation of each open list, and whether it is ordered.
        let mut open: Vec<(usize, bool)> = Vec::new();
        let mut next = lines.start;
        let mut too_deep = None;
        for at in lines.clone() {
            let line = self.lines[at].content;
            let (indent, number, content) = match self.logical_line(at..lines.end).0 {
                Form::Blank => continue,
                Form::Item { indent, number, content } => (indent, number, content),
                Form::Text if at == next && indent_columns(line.text) > marker_column => {
                    if let Some((_, content)) = items.last_mut() {
                        *content = self.slice(content.start..line.trimmed().range().end);
                    }
                    self.open_shield(at..lines.end);
                    next = at + 1;
                    continue;
                }
                _ => break,
            };
            if self.edition == Edition::Current {
                marker_column = indent_columns(line.text);
            }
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
        let mut next = start;
        while next == start || (next < end && is_text(self.logical_line(next..end).0)) {
            self.open_shield(next..end);
            next += 1;
        }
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
