//! The view: each cell's head, then its source and one more line break.

use std::fmt::Write;
use std::ops::Range;

use tenon_sdk::Item;

use crate::stored::Notebook;

const LEAD: &str = "# %% cell";
pub(crate) const NEW_HEAD: &str = "# %% cell: code";

/// The cell magics that run the cell as Python. After any other it is that magic's own text.
const PYTHON_MAGICS: &[&str] = &["capture", "debug", "prun", "time", "timeit"];

/// One cell of a view.
pub(crate) struct Cell<'a> {
    /// Its place in the stored notebook, unless it is new.
    pub number: Option<usize>,
    /// `markdown`, `raw`, or for code its language or `code`.
    pub label: &'a str,
    pub head: Range<usize>,
    /// Its source, with the line break that ends it.
    pub lines: Range<usize>,
    pub source: &'a str,
}

/// `None` for a notebook that no view could tell apart from another.
pub(crate) fn show(notebook: &Notebook<'_>) -> Option<String> {
    let mut view = String::new();
    for (number, cell) in notebook.cells.iter().enumerate() {
        let label = match cell.kind.as_str() {
            "code" => &notebook.language,
            kind @ ("markdown" | "raw") => kind,
            _ => return None,
        };
        if cell.source.split('\n').any(|line| head(line).is_some()) {
            return None;
        }
        let outputs = match cell.outputs {
            0 => String::new(),
            1 => ", 1 output".to_owned(),
            count => format!(", {count} outputs"),
        };
        writeln!(view, "{LEAD} {number}: {label}{outputs}\n{}", cell.source).ok()?;
    }
    notebook.list.map(|_| view)
}

/// The number and label of a head.
fn head(line: &str) -> Option<(Option<usize>, &str)> {
    let (number, rest) = line.strip_prefix(LEAD)?.split_once(": ")?;
    let number =
        if number.is_empty() { None } else { Some(number.strip_prefix(' ')?.parse().ok()?) };
    let label = rest.split(',').next()?.trim_end();
    (!label.is_empty() && !label.contains(' ')).then_some((number, label))
}

pub(crate) fn split(view: &str) -> Vec<Cell<'_>> {
    let (mut cells, mut start) = (Vec::<Cell<'_>>::new(), 0);
    for line in view.split_inclusive('\n') {
        let end = start + line.len();
        if let Some((number, label)) = head(line) {
            let head = start..start + line.trim_end().len();
            cells.push(Cell { number, label, head, lines: end..end, source: "" });
        } else if let Some(cell) = cells.last_mut() {
            cell.lines.end = end;
            let lines = &view[cell.lines.clone()];
            cell.source = lines.strip_suffix('\n').unwrap_or(lines);
        }
        start = end;
    }
    cells
}

impl Cell<'_> {
    pub fn kind(&self) -> &str {
        if matches!(self.label, "markdown" | "raw") { self.label } else { "code" }
    }

    pub fn item(&self, index: usize) -> Item {
        let code = self.source.trim_end().len();
        let end = if code == 0 { self.head.end } else { self.lines.start + code };
        let mut item = Item::new("cell", index.to_string(), self.head.start..end);
        item.kinds.push(self.kind().to_owned());
        (item.head, item.body) = (self.head.clone(), self.lines.start.min(end)..end);
        item
    }

    /// Its code below any cell magic, and that code's language.
    pub fn region(&self, view: &str) -> (Range<usize>, String) {
        let item = self.item(0);
        let first = self.source.trim_start().lines().next().unwrap_or_default();
        let magic =
            first.strip_prefix("%%").map(|it| it.split_whitespace().next().unwrap_or_default());
        let below = || view[item.body.clone()].find(first).map_or(0, |at| at + first.len());
        let (skipped, language) = match (self.label, magic) {
            ("raw" | "code", _) => (0, "text"),
            ("python", None) => (0, "ipython"),
            ("python", Some(magic)) if PYTHON_MAGICS.contains(&magic) => (below(), "ipython"),
            ("python", Some("bash" | "sh")) => (below(), "bash"),
            ("python", Some("javascript" | "js")) => (below(), "javascript"),
            ("python", Some(_)) => (below(), "text"),
            (label, _) => (0, label),
        };
        ((item.body.start + skipped).min(item.body.end)..item.body.end, language.to_owned())
    }
}
