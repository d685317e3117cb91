//! Fills the computed columns and the summary row.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::formula::{Formula, Reference, Step};
use super::{Finding, Table, Value, display};

/// Work is rows times formula length, so a limit is what keeps a small document quick to check.
const MOST_STEPS: usize = 10_000_000;

/// What storing a computed cell counts for, in steps.
const STEPS_PER_CELL: usize = 4;

/// How much of a cell's format and text counts for one more step, since a format can be any length.
const BYTES_PER_STEP: usize = 8;

pub(super) fn apply(
    table: &mut Table,
    compute: Option<&str>,
    summary: Option<&str>,
    budget: &Budget,
    findings: &mut Vec<Finding>,
) {
    for text in entries(compute.unwrap_or_default()) {
        let error = |code, cause| Finding::error(code, format!("compute `{text}`: {cause}"));
        let entry = Assignment::parse(text).map_err(|cause| error("bad-compute-formula", cause));
        let outcome = entry.and_then(|entry| {
            let values = column(table, &entry, budget);
            // A failed column keeps its name, so that charts of it report nothing more.
            table.add_column(entry.name.to_owned());
            table.computed.push(Vec::new());
            let last = table.computed.len() - 1;
            let code =
                if entry.is_lexable() { "compute-error" } else { "unlexable-compute-formula" };
            values.map(|values| table.computed[last] = values).map_err(|cause| error(code, cause))
        });
        findings.extend(outcome.err());
    }
    for text in entries(summary.unwrap_or_default()) {
        let error = |code, cause| Finding::error(code, format!("summary `{text}`: {cause}"));
        let entry = Assignment::parse(text).map_err(|cause| error("bad-summary-entry", cause));
        let cell = entry.and_then(|entry| {
            let column = position(table, entry.name)
                .map_err(|cause| error("summary-unknown-column", cause))?;
            let code =
                if entry.is_lexable() { "summary-error" } else { "unlexable-summary-expression" };
            let value = summary_value(table, &entry, budget).map_err(|cause| error(code, cause))?;
            Ok((column, value))
        });
        let row = table.summary.get_or_insert_with(BTreeMap::new);
        match cell {
            Ok(cell) => row.extend([cell]),
            Err(finding) => findings.push(finding),
        }
    }
}

/// The steps that are left. The tables of a document share one, or many would multiply the limit.
pub(crate) struct Budget(Cell<usize>);

impl Default for Budget {
    fn default() -> Self {
        Self(Cell::new(MOST_STEPS))
    }
}

impl Budget {
    fn spend(&self, steps: usize) -> Result<(), String> {
        let left = self.0.get().checked_sub(steps);
        self.0.set(
            left.ok_or_else(|| {
                format!("the document's formulas take more than {MOST_STEPS} steps")
            })?,
        );
        Ok(())
    }
}

/// `Name [format] = expression`.
struct Assignment<'a> {
    name: &'a str,
    format: Option<&'a str>,
    expression: &'a str,
}

impl<'a> Assignment<'a> {
    fn parse(text: &'a str) -> Result<Self, String> {
        let parts = text.split_once(outside_quotes('='));
        let (left, expression) = parts.ok_or("expected `Name = expression`")?;
        let left = left.trim();
        // Brackets without a `%` belong to the name, as in `Mass [kg]`.
        let formatted = left.strip_suffix(']').and_then(|left| left.rsplit_once('['));
        let (name, format) = match formatted {
            Some((name, format)) if format.contains('%') => (name.trim_end(), Some(format)),
            _ => (left, None),
        };
        match unquote(name).unwrap_or(name) {
            "" => Err("the column's name is missing".into()),
            name => Ok(Assignment { name, format, expression: expression.trim() }),
        }
    }

    /// Whether the expression has only the characters of names, numbers and operators.
    fn is_lexable(&self) -> bool {
        let is_known =
            |c: char| c.is_alphanumeric() || c.is_whitespace() || "_.,+-*/()".contains(c);
        let mut unquoted = self.expression.split('\'').step_by(2);
        self.expression.matches('\'').count().is_multiple_of(2)
            && unquoted.all(|part| part.chars().all(is_known))
    }

    fn value(&self, number: f64, budget: &Budget) -> Result<Value, String> {
        let text = display::show(number, self.format);
        budget.spend((self.format.map_or(0, str::len) + text.len()) / BYTES_PER_STEP)?;
        Ok(Value { text, number: Some(number) })
    }
}

/// Matches `separator` in a forward search, except within single quotes or a format's brackets.
fn outside_quotes(separator: char) -> impl FnMut(char) -> bool {
    let mut closer = None;
    move |c| {
        match (closer, c) {
            (None, '\'') => closer = Some('\''),
            (None, '[') => closer = Some(']'),
            (None, _) => return c == separator,
            (Some(end), _) if c == end => closer = None,
            (Some(_), _) => {}
        }
        false
    }
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(outside_quotes(';')).map(str::trim).filter(|entry| !entry.is_empty())
}

fn unquote(text: &str) -> Option<&str> {
    ['\'', '"'].into_iter().find_map(|quote| {
        text.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote))
    })
}

fn position(table: &Table, name: &str) -> Result<usize, String> {
    table.position(name).ok_or_else(|| format!("unknown column `{name}`"))
}

/// A formula sees only the columns before its own, so no cycle can form.
fn column(table: &Table, entry: &Assignment<'_>, budget: &Budget) -> Result<Vec<Value>, String> {
    let formula = Formula::compile(entry.expression, &mut |reference| match reference {
        Reference::Column(name) => position(table, name).map(Step::Column),
        Reference::Aggregate { function, column } => aggregate(table, function, column, budget),
    })?;
    let height = table.grid.height();
    budget.spend(height.saturating_mul(formula.steps() + STEPS_PER_CELL))?;
    let value = |row| match formula.evaluate(|column| table.number(row, column)) {
        Ok(number) => entry.value(number, budget),
        Err(column) => {
            // A formula can reach a long name by its letter, and any number of them can.
            Err(format!("column `{:.80}` has a cell that is not a number", table.columns[column]))
        }
    };
    (0..height).map(value).collect()
}

fn summary_value(table: &Table, entry: &Assignment<'_>, budget: &Budget) -> Result<Value, String> {
    if let Some(label) = unquote(entry.expression) {
        return Ok(Value { text: label.to_owned(), number: None });
    }
    let formula = Formula::compile(entry.expression, &mut |reference| match reference {
        Reference::Column(name) => {
            Err(format!("`{name}` needs an aggregate such as `sum`, or quotes if it is a label"))
        }
        Reference::Aggregate { function, column } => aggregate(table, function, column, budget),
    })?;
    entry.value(formula.evaluate(|_| None).unwrap_or(f64::NAN), budget)
}

/// `count` counts the cells that are not blank. The others fold the numbers and skip the rest.
fn aggregate(table: &Table, function: &str, name: &str, budget: &Budget) -> Result<Step, String> {
    let column = position(table, name)?;
    let rows = 0..table.grid.height();
    budget.spend(rows.len())?;
    let numbers = rows.clone().filter_map(|row| table.number(row, column));
    let numbers = numbers.filter(|number| number.is_finite());
    Ok(Step::Number(match function.to_ascii_lowercase().as_str() {
        "sum" => numbers.sum(),
        "avg" => numbers.clone().sum::<f64>() / numbers.count() as f64,
        "min" => numbers.fold(f64::NAN, f64::min),
        "max" => numbers.fold(f64::NAN, f64::max),
        "count" => rows.filter(|&row| !table.text(row, column).is_empty()).count() as f64,
        _ => return Err(format!("`{function}` is not sum, avg, min, max or count")),
    }))
}
