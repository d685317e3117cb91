//! Checks a `data` block: its format, its body or its file, and its schema.

use std::ops::Range;

use tenon_sdk::Diagnostic;

use super::Checker;
use super::json::{self, Fault, Value};
use crate::document::links::diagnose;
use crate::document::structure::Node;
use crate::document::target::{extension, is_remote, scheme};
use crate::table::Finding;

/// The formats that the specification names and leaves optional.
const RESERVED_FORMATS: [&str; 3] = ["edn", "toml", "yaml"];

impl Checker<'_> {
    pub(super) fn data(&self, node: &Node<'_>) -> Vec<Diagnostic> {
        if node.kind() != Some("data") {
            return Vec::new();
        }
        let (mut findings, mut in_body) = (Vec::new(), Vec::new());
        if let Some(schema) = node.attributes.get("schema")
            && self.own.document.named_by(node).is_none()
        {
            let message = format!("`schema={schema}` is not `#id`, `doc.geml` or `doc.geml#id`");
            findings.push(Finding::error("bad-data-schema", message));
        }
        let format = node.attributes.get("format");
        let source = source(node);
        if let Some(route) = source.filter(|_| !node.has_body()) {
            findings.extend(self.data_file(route, format));
        } else {
            if source.is_some() {
                let message = "the block has both `src` and a body; keep one of them";
                findings.push(Finding::error("data-src-and-body", message));
            }
            match read(node.body().text, format.unwrap_or("json")) {
                Err(warning) => findings.push(warning),
                Ok((_, faults)) => in_body = on_their_lines(node, faults),
            }
        }
        findings.into_iter().map(|finding| diagnose(finding, node)).chain(in_body).collect()
    }

    /// Checks `path`, or `path#L3-9`.
    fn data_file(&self, route: &str, format: Option<&str>) -> Option<Finding> {
        let unresolvable = || {
            Finding::error("unresolvable-data-source", format!("cannot read the data `{route}`"))
        };
        if scheme(route).is_some() {
            return (!is_remote(route)).then(unresolvable);
        }
        let (path, lines) =
            route.split_once('#').map_or((route, None), |(path, lines)| (path, Some(lines)));
        let implied = match extension(path).as_str() {
            "json" => "json",
            "jsonl" => "jsonl",
            "yaml" | "yml" => "yaml",
            _ => return Some(no_engine(route)),
        };
        let Some(text) = self.files.read(path) else { return Some(unresolvable()) };
        let text = text.trim_start_matches('\u{feff}');
        let Some(text) = lines.map_or(Some(text), |lines| line_range(text, lines)) else {
            let message =
                format!("`{route}` names no lines of the file, as `#L3` or `#L3-9` would");
            return Some(Finding::error("bad-source-range", message));
        };
        match read(text, format.unwrap_or(implied)) {
            Err(warning) => Some(warning),
            Ok((_, faults)) => faults.first().map(|fault| {
                Finding::error(
                    "data-parse",
                    format!("`{route}` is not valid JSON: {}", fault.cause),
                )
            }),
        }
    }
}

fn source<'a>(node: &'a Node<'_>) -> Option<&'a str> {
    node.attributes.decoded("src").filter(|route| !route.is_empty())
}

/// The value of a block that holds sound JSON in its own body.
pub(super) fn inline_value(node: &Node<'_>) -> Option<Value> {
    let format = node.attributes.get("format").unwrap_or("json");
    read(node.body().text, format).ok().filter(|_| source(node).is_none())?.0
}

/// The value of `text` or its faults, and else the warning that its format is not read.
pub(super) fn read(text: &str, format: &str) -> Result<(Option<Value>, Vec<Fault>), Finding> {
    match format {
        "json" => {
            Ok(json::parse(text)
                .map_or_else(|fault| (None, vec![fault]), |value| (value, Vec::new())))
        }
        "jsonl" => {
            let (mut records, mut faults) = (Vec::new(), Vec::new());
            for (line, record) in text.lines().enumerate().filter(|(_, it)| !it.trim().is_empty()) {
                let parsed =
                    json::parse(record).map_err(|fault| faults.push(Fault { line, ..fault }));
                records.push(parsed.ok().flatten());
            }
            Ok((records.into_iter().collect::<Option<_>>().map(Value::List), faults))
        }
        _ if RESERVED_FORMATS.contains(&format) => Err(no_engine(format)),
        _ => Err(Finding::warning(
            "unknown-data-format",
            format!("unknown data format `{format}`: it is not checked"),
        )),
    }
}

fn no_engine(what: &str) -> Finding {
    Finding::warning(
        "data-format-no-engine",
        format!("`{what}` is not checked: Tenon reads json and jsonl"),
    )
}

fn on_their_lines(node: &Node<'_>, faults: Vec<Fault>) -> Vec<Diagnostic> {
    if faults.is_empty() {
        return Vec::new();
    }
    let body = node.body();
    let lines: Vec<_> = line_spans(body.text).collect();
    let place = |fault: Fault| {
        let line = lines.get(fault.line).filter(|_| node.has_body());
        let range =
            line.map_or(node.head.clone(), |line| body.start + line.start..body.start + line.end);
        Diagnostic::rule(
            "data-parse",
            format!("the data is not valid JSON: {}", fault.cause),
            range,
        )
    };
    faults.into_iter().map(place).collect()
}

fn line_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some(*end - line.len()..*end)
    })
}

/// The lines that `L3` or `L3-9` names, if the text has them.
fn line_range<'a>(text: &'a str, fragment: &str) -> Option<&'a str> {
    let range = fragment.strip_prefix('L')?;
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let line = |number: &str| line_spans(text).nth(number.parse::<usize>().ok()?.checked_sub(1)?);
    let (first, last) = (line(first)?, line(last)?);
    (first.start <= last.start).then(|| &text[first.start..last.end])
}
