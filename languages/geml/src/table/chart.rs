//! Checks a `geml-chart` diagram against its table.

use std::collections::HashSet;

use super::{Finding, Table};

const TYPES: [&str; 5] = ["bar", "line", "area", "pie", "scatter"];

/// Checks a `geml-chart` block. `table` is what `data=` names; where the caller could not resolve
/// it, and has reported so, only the attributes are checked.
pub fn check_chart<'a>(
    attribute: &dyn Fn(&str) -> Option<&'a str>,
    body: &str,
    table: Option<&Table>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !body.trim().is_empty() {
        let message = "a geml-chart is described by its attributes, so its body is ignored";
        findings.push(Finding::warning("ignored-diagram-body", message));
    }
    if attribute("data").is_none_or(str::is_empty) {
        findings.push(Finding::error(
            "chart-missing-data",
            "the chart needs `data=#id`, naming a table",
        ));
    }
    let kind = attribute("type");
    if !kind.is_some_and(|kind| TYPES.contains(&kind)) {
        let types = TYPES.join(", ");
        findings.push(match kind {
            Some(kind) => Finding::error(
                "chart-unknown-type",
                format!("chart type `{kind}` is not one of {types}"),
            ),
            None => Finding::error(
                "chart-missing-type",
                format!("the chart needs a `type`: one of {types}"),
            ),
        });
        // The type decides what the channels mean.
        return findings;
    }

    // The columns of a `src` table are not known until it is rendered.
    let table = table.filter(|table| !table.is_external);
    let scope = attribute("rows").unwrap_or("data");
    findings.extend(check_scope(scope, table));

    for channel in ["x", "y", "series", "size"] {
        let Some(value) = attribute(channel) else {
            if matches!(channel, "x" | "y") {
                findings.push(Finding::error(
                    "chart-missing-channel",
                    format!("the chart needs the `{channel}` channel"),
                ));
            }
            continue;
        };
        if let ("size", Some(kind @ ("bar" | "line" | "area" | "pie")))
        | ("series", Some(kind @ "pie")) = (channel, kind)
        {
            findings.push(Finding::warning(
                "chart-unused-channel",
                format!("a chart of type `{kind}` does not use `{channel}`"),
            ));
            continue;
        }
        let mut seen = HashSet::new();
        let names = value.split(|c| c == ',' && channel == "y").map(str::trim);
        for name in names.filter(|name| !name.is_empty() && seen.insert(*name)) {
            findings.extend(table.and_then(|table| check_column(table, channel, name, scope)));
        }
        if seen.is_empty() {
            findings.push(Finding::error(
                "chart-empty-channel",
                format!("chart channel `{channel}` names no column"),
            ));
        }
    }
    findings
}

fn check_scope(scope: &str, table: Option<&Table>) -> Option<Finding> {
    let lacks_summary = table.is_some_and(|table| table.summary.is_none());
    match scope {
        "summary" if lacks_summary => Some(Finding::error(
            "chart-missing-summary-row",
            "`rows=summary` needs a table with a summary row",
        )),
        "all" if lacks_summary => Some(Finding::warning(
            "chart-summary-row-unavailable",
            "the table has no summary row for `rows=all` to add",
        )),
        "data" | "all" | "summary" => None,
        _ => Some(Finding::error(
            "chart-unknown-rows-scope",
            format!("`rows={scope}` is not data, all or summary"),
        )),
    }
}

fn check_column(table: &Table, channel: &str, name: &str, scope: &str) -> Option<Finding> {
    let by_letter = || table.position(name).filter(|_| table.is_header_guessed);
    let Some(column) = table.positions.get(name).copied().or_else(by_letter) else {
        let message =
            format!("chart channel `{channel}` names `{name}`, which is not a column of the table");
        return Some(Finding::error("chart-unknown-column", message));
    };
    if !matches!(channel, "y" | "size") {
        return None;
    }
    let in_data = scope != "summary" && table.holds_text(column);
    let summary = table.summary.as_ref().filter(|_| matches!(scope, "all" | "summary"));
    // A blank cell is a gap in the chart.
    let in_summary = summary
        .and_then(|row| row.get(&column))
        .is_some_and(|cell| !cell.text.is_empty() && cell.number.is_none());
    (in_data || in_summary).then(|| {
        let message =
            format!("chart channel `{channel}` needs numbers, but column `{name}` holds text");
        Finding::error("chart-non-numeric-value", message)
    })
}
