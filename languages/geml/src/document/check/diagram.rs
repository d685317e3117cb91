//! Checks a `diagram` block, and the data that a chart draws.

use super::json::Value;
use super::references::unchecked;
use super::{Checker, data};
use crate::document::Edition;
use crate::document::structure::Node;
use crate::document::target::{extension, is_remote};
use crate::table::{Finding, Table, check_chart};

/// The languages whose bodies go to a renderer unread.
const HOSTED_FORMATS: [&str; 6] = ["d2", "dot", "graphviz", "mermaid", "plantuml", "vega-lite"];

impl Checker<'_> {
    pub(super) fn diagram(&self, node: &Node<'_>) -> Vec<Finding> {
        let mut findings = Vec::new();
        let source = self.source_of(node);
        if let Some((_, block)) = source
            && !["table", "view", "data"].contains(&block.kind.as_str())
        {
            let message =
                format!("`data` names `#{}`, which is not a table, a view or data", block.id);
            findings.push(Finding::error("chart-data-not-a-table", message));
        }
        match node.attributes.get("format") {
            Some("geml-chart") => {
                let from_file = self.chart_file(node, &mut findings);
                let table =
                    source.and_then(|(home, block)| home.table(block)).or(from_file.as_ref());
                findings.extend(check_chart(
                    &|key| node.attributes.decoded(key),
                    node.body().text,
                    table,
                ));
                if let Some((home, block)) = source.filter(|(_, block)| block.kind != "table") {
                    let value = (block.kind == "data").then(|| home.value(block)).flatten();
                    match value {
                        Some(value) => findings.extend(records(node, &value)),
                        None if ["view", "data"].contains(&block.kind.as_str()) => {
                            findings.push(unchecked(format!(
                                "the chart's columns come from `#{}`",
                                block.id
                            )));
                        }
                        None => {}
                    }
                }
            }
            Some("geml-code-graph") => findings.extend(self.code_graph(node)),
            Some(format) if !HOSTED_FORMATS.contains(&format) => {
                let message = format!("unknown diagram format `{format}`: its body is kept");
                findings.push(Finding::warning("unknown-diagram-format", message));
            }
            _ => {}
        }
        findings
    }

    /// Checks a chart's `data` where that is a file, and gives the table if it holds one.
    fn chart_file(&self, node: &Node<'_>, findings: &mut Vec<Finding>) -> Option<Table> {
        let document = self.own.document;
        let path = node.attributes.decoded("data").filter(|path| path.contains(['.', '/', ':']))?;
        if document.edition == Edition::Earlier || document.named_by(node).is_some() {
            return None;
        }
        let extension = extension(path);
        let is_json = ["json", "jsonl"].contains(&extension.as_str());
        if is_remote(path) {
            let message = format!("`{path}` is remote, so a `data` block must name it");
            findings.extend(is_json.then(|| Finding::error("bad-data-source", message)));
            return None;
        }
        let Some(text) = self.files.read(path) else {
            let code =
                if is_json { "unresolvable-data-source" } else { "unresolvable-table-source" };
            findings.push(Finding::error(code, format!("cannot read the data `{path}`")));
            return None;
        };
        let text = text.trim_start_matches('\u{feff}');
        if is_json {
            let (value, faults) = data::read(text, &extension).ok()?;
            findings.extend(value.and_then(|value| records(node, &value)));
            findings.extend(faults.first().map(|fault| {
                Finding::error("data-parse", format!("`{path}` is not valid JSON: {}", fault.cause))
            }));
            return None;
        }
        let attribute = |key: &str| match key {
            "format" => Some(if extension == "tsv" { "tsv" } else { "csv" }),
            "delim" | "header" => node.attributes.decoded(key),
            _ => None,
        };
        Some(Table::parse(&attribute, text).0)
    }

    fn code_graph(&self, node: &Node<'_>) -> impl Iterator<Item = Finding> {
        let source = match node.attributes.decoded("src").filter(|path| !path.is_empty()) {
            None => Some(Finding::warning("code-graph-missing-src", "a code graph needs `src`")),
            Some(path) if self.files.read(path).is_some() => None,
            Some(path) => {
                let message = format!("cannot read the code graph `{path}`");
                Some(Finding::warning("code-graph-unresolvable-document", message))
            }
        };
        let ignored = node.has_body().then(|| {
            Finding::warning("ignored-diagram-body", "the body of a code graph is ignored")
        });
        source.into_iter().chain(ignored)
    }
}

/// The first reason that a chart cannot draw `value`, which must be a list of maps.
fn records(chart: &Node<'_>, value: &Value) -> Option<Finding> {
    let not_records = |message: String| Some(Finding::error("chart-data-not-records", message));
    let records = match value {
        Value::List(items)
            if !items.is_empty() && items.iter().all(|it| matches!(it, Value::Map(_))) =>
        {
            items
        }
        _ => return not_records("the chart's data is not a list of records".to_owned()),
    };
    let kind = chart.attributes.get("type");
    let channels = [
        ("x", true),
        ("y", true),
        ("series", kind != Some("pie")),
        ("size", kind == Some("scatter")),
    ];
    for (channel, _) in channels.into_iter().filter(|&(_, is_drawn)| is_drawn) {
        let names = chart.attributes.decoded(channel).unwrap_or_default();
        let names = names.split(|letter| letter == ',' && channel == "y").map(str::trim);
        for name in names.filter(|name| !name.is_empty()) {
            for record in records {
                let Value::Map(members) = record else { continue };
                match members.get(name) {
                    Some(Value::Text) if channel == "y" => {
                        let message =
                            format!("chart channel `y` needs numbers, but `{name}` holds text");
                        return Some(Finding::error("chart-non-numeric-value", message));
                    }
                    Some(Value::Text | Value::Scalar) => {}
                    _ => return not_records(format!("a record has no plain value for `{name}`")),
                }
            }
        }
    }
    None
}
