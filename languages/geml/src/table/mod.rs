//! Tables and the charts drawn from them: sections 6 and 7.1 of the GEML specification.

mod body;
mod chart;
mod compute;
mod display;
mod formula;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::OnceLock;

use body::Grid;
pub use chart::check_chart;
pub(crate) use compute::Budget;

/// A problem with a table or a chart. The caller knows which line it is on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    /// An error, rather than a warning.
    pub is_error: bool,
    /// The stable diagnostic code.
    pub code: &'static str,
    /// The cause. It holds no line or row number, so it stays the same when the text moves.
    pub message: String,
}

impl Finding {
    pub(crate) fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self { is_error: true, code, message: message.into() }
    }

    pub(crate) fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { is_error: false, code, message: message.into() }
    }
}

/// A rectangle of merged cells, cut to the table's size.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// The data rows that it covers, from 0.
    pub rows: Range<usize>,
    /// The columns that it covers, from 0.
    pub columns: Range<usize>,
}

/// A cell that a formula filled.
#[derive(Debug, Clone, Default)]
struct Value {
    text: String,
    number: Option<f64>,
}

/// A table block, with its formulas evaluated.
#[derive(Debug, Clone, Default)]
pub struct Table {
    columns: Vec<String>,
    positions: HashMap<String, usize>,
    grid: Grid,
    /// How many columns the body has. The computed ones follow them.
    width: usize,
    /// The values of each computed column, or none where its formula failed.
    computed: Vec<Vec<Value>>,
    summary: Option<BTreeMap<usize, Value>>,
    spans: Vec<Span>,
    is_external: bool,
    /// Whether it is drawn with pipes and no rule, so that its first row may be data.
    is_header_guessed: bool,
    /// Found once, however many charts ask.
    text_columns: OnceLock<HashSet<usize>>,
}

impl Table {
    /// Reads a table from its block's attributes and body. A bare flag's value is `"true"`.
    pub fn parse<'a>(
        attribute: &dyn Fn(&str) -> Option<&'a str>,
        body: &str,
    ) -> (Table, Vec<Finding>) {
        Self::parse_within(attribute, body, &Budget::default())
    }

    /// The same, with formulas that draw on `budget`.
    pub(crate) fn parse_within<'a>(
        attribute: &dyn Fn(&str) -> Option<&'a str>,
        body: &str,
        budget: &Budget,
    ) -> (Table, Vec<Finding>) {
        let mut findings = Vec::new();
        let mut table = Table::default();
        if attribute("src").is_some() {
            if body.trim().is_empty() {
                // The data arrives when the table is rendered, so nothing can be checked yet.
                table.is_external = true;
                return (table, findings);
            }
            let message = "the table has both `src` and a body; keep one of them";
            findings.push(Finding::error("table-src-and-body", message));
        }

        let has_header = !matches!(attribute("header"), Some("0" | "false"));
        let is_delimited = matches!(attribute("format"), Some("csv" | "tsv"));
        let delimiter = attribute("delim").and_then(|text| {
            delimiter(text, is_delimited).map_err(|finding| findings.push(finding)).ok()
        });
        table.is_header_guessed = !is_delimited && has_header && !body::has_rule(body);
        let (header, grid) = match attribute("format") {
            Some("csv") => body::delimited(body, delimiter.unwrap_or(','), has_header),
            Some("tsv") => body::delimited(body, delimiter.unwrap_or('\t'), has_header),
            None => body::visual(body, has_header),
            Some(other) => {
                let message = format!(
                    "table format `{other}` is not csv or tsv, so the body is read as a visual table"
                );
                findings.push(Finding::warning("unknown-table-format", message));
                body::visual(body, has_header)
            }
        };
        for name in header.unwrap_or_else(|| (0..grid.widest_row()).map(letters).collect()) {
            table.add_column(name);
        }
        table.width = table.columns.len();
        table.grid = grid;

        compute::apply(
            &mut table,
            attribute("compute"),
            attribute("summary"),
            budget,
            &mut findings,
        );
        let spans = attribute("span").unwrap_or_default().split([';', ',']).map(str::trim);
        for text in spans.filter(|text| !text.is_empty()) {
            match table.span(text) {
                Ok(span) => table.spans.push(span),
                Err(finding) => findings.push(finding),
            }
        }
        (table, findings)
    }

    /// The column names: the header's, or letters without one, then the computed columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Where each data cell stands in the body, without its padding and quotes.
    pub fn cells(&self) -> impl Iterator<Item = Range<usize>> {
        self.grid.sources()
    }

    /// The display text of each data row, with one entry for each column.
    pub fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        (0..self.grid.height())
            .map(|row| (0..self.columns.len()).map(|column| self.text(row, column)).collect())
    }

    /// The display text of the summary row, with one entry for each column.
    pub fn summary(&self) -> Option<Vec<&str>> {
        let cells = self.summary.as_ref()?;
        let text = |column| cells.get(&column).map_or("", |value| value.text.as_str());
        Some((0..self.columns.len()).map(text).collect())
    }

    /// The merged cells.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Whether its rows and the names of its columns are known.
    pub(crate) fn is_certain(&self) -> bool {
        !self.is_external && !self.is_header_guessed
    }

    pub(crate) fn height(&self) -> usize {
        self.grid.height()
    }

    pub(crate) fn has_summary(&self) -> bool {
        self.summary.is_some()
    }

    pub(crate) fn has_column(&self, name: &str) -> bool {
        self.positions.contains_key(name)
    }

    fn add_column(&mut self, name: String) {
        self.positions.entry(name.clone()).or_insert(self.columns.len());
        self.columns.push(name);
    }

    /// Finds a column by its name or, failing that, by its spreadsheet letters.
    fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied().or_else(|| {
            let ordinal = name.bytes().try_fold(0usize, |ordinal, letter| {
                let digit = letter.is_ascii_uppercase().then(|| usize::from(letter - b'A') + 1)?;
                ordinal.checked_mul(26)?.checked_add(digit)
            })?;
            ordinal.checked_sub(1).filter(|&column| column < self.columns.len())
        })
    }

    fn computed_value(&self, row: usize, column: usize) -> Option<&Value> {
        self.computed.get(column.checked_sub(self.width)?)?.get(row)
    }

    fn text(&self, row: usize, column: usize) -> &str {
        if column < self.width {
            self.grid.text(row, column)
        } else {
            self.computed_value(row, column).map_or("", |value| &value.text)
        }
    }

    fn number(&self, row: usize, column: usize) -> Option<f64> {
        if column < self.width {
            number(self.grid.text(row, column))
        } else {
            self.computed_value(row, column)?.number
        }
    }

    /// Whether a data cell of `column` is neither blank nor a number. No computed one is.
    fn holds_text(&self, column: usize) -> bool {
        let find = || {
            let is_text = |(_, text): &(usize, &str)| !text.is_empty() && number(text).is_none();
            self.grid.written().filter(is_text).map(|(column, _)| column).collect()
        };
        column < self.width && self.text_columns.get_or_init(find).contains(&column)
    }

    /// Reads `r2c1:2x1`: the first cell's row and column, then how many rows and columns.
    fn span(&self, text: &str) -> Result<Span, Finding> {
        let pair = |text: &str, separator: char| -> Option<(usize, usize)> {
            let (first, second) = text.split_once(separator)?;
            Some((first.parse().ok()?, second.parse().ok()?))
        };
        let parsed = text.strip_prefix('r').and_then(|text| {
            let (corner, size) = text.split_once(':')?;
            Some((pair(corner, 'c')?, pair(size, 'x')?))
        });
        let Some(((row, column), (height @ 1.., width @ 1..))) = parsed else {
            let message = format!("span `{text}` is not of the form `r2c1:2x1`");
            return Err(Finding::error("bad-span", message));
        };
        let cut = |first: usize, length: usize, limit: usize| {
            let start = first.checked_sub(1).filter(|&start| start < limit)?;
            Some(start..start.saturating_add(length).min(limit))
        };
        match (cut(row, height, self.grid.height()), cut(column, width, self.columns.len())) {
            (Some(rows), Some(columns)) => Ok(Span { rows, columns }),
            _ => {
                let message = format!("span `{text}` starts outside the table");
                Err(Finding::warning("span-outside-table", message))
            }
        }
    }
}

/// Reads `delim`. Its faults are warnings, since it was once an attribute without a meaning.
fn delimiter(text: &str, is_delimited: bool) -> Result<char, Finding> {
    if !is_delimited {
        return Err(Finding::warning(
            "ignored-table-delimiter",
            "`delim` needs `format=csv` or `format=tsv`",
        ));
    }
    text.parse().map_err(|_| {
        Finding::warning("bad-table-delimiter", format!("`delim={text}` is not one character"))
    })
}

/// A finite number. Words such as `inf` and `NaN` are text.
fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A column's spreadsheet name: `A` to `Z`, then `AA`.
fn letters(column: usize) -> String {
    let mut name = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    name.push(char::from(b'A' + (column % 26) as u8));
    name
}
