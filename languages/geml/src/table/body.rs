//! Splits a table's body into cells.

use std::ops::Range;

#[derive(Debug, Clone)]
struct Cell {
    /// Where it stands in the body.
    source: Range<usize>,
    /// Where its unescaped text stands in the grid's.
    text: Range<usize>,
}

/// The data rows as written. All text shares one buffer, and short rows are not padded.
#[derive(Debug, Clone, Default)]
pub(super) struct Grid {
    text: String,
    cells: Vec<Cell>,
    rows: Vec<Range<usize>>,
}

impl Grid {
    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn widest_row(&self) -> usize {
        self.rows.iter().map(Range::len).max().unwrap_or(0)
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = Range<usize>> {
        self.cells.iter().map(|cell| cell.source.clone())
    }

    /// The column and text of each cell that is written.
    pub(super) fn written(&self) -> impl Iterator<Item = (usize, &str)> {
        let cells = self.rows.iter().flat_map(|row| self.cells[row.clone()].iter().enumerate());
        cells.map(|(column, cell)| (column, &self.text[cell.text.clone()]))
    }

    /// A cell's text, which is empty past the end of a short row.
    pub(super) fn text(&self, row: usize, column: usize) -> &str {
        let cell = self.rows.get(row).and_then(|cells| self.cells[cells.clone()].get(column));
        cell.map_or("", |cell| &self.text[cell.text.clone()])
    }

    /// Adds the cell at `offset` in the body. An `escape` stands for its own last character.
    fn push(&mut self, offset: usize, padded: &str, escape: Option<&str>) {
        let written = padded.trim();
        let source = offset + padded.len() - padded.trim_start().len();
        let start = self.text.len();
        match escape.filter(|escape| written.contains(escape)) {
            Some(escape) => self.text.push_str(&written.replace(escape, &escape[1..])),
            None => self.text.push_str(written),
        }
        self.cells
            .push(Cell { source: source..source + written.len(), text: start..self.text.len() });
    }

    fn end_row(&mut self) {
        self.rows.push(self.rows.last().map_or(0, |row| row.end)..self.cells.len());
    }

    /// Removes every row so far, and returns the text of the last.
    fn take_header(&mut self) -> Option<Vec<String>> {
        let grid = std::mem::take(self);
        let cells = &grid.cells[grid.rows.last()?.clone()];
        Some(cells.iter().map(|cell| grid.text[cell.text.clone()].to_owned()).collect())
    }
}

/// The lines that are not blank, with their offsets.
fn lines(body: &str) -> impl Iterator<Item = (usize, &str)> {
    let located = body.split('\n').scan(0, |next, line| {
        let offset = *next;
        *next += line.len() + 1;
        Some((offset, line))
    });
    located.filter(|(_, line)| !line.trim().is_empty())
}

/// Reads a CSV or TSV body, one row a line, into its header and data.
pub(super) fn delimited(
    body: &str,
    delimiter: char,
    has_header: bool,
) -> (Option<Vec<String>>, Grid) {
    let (mut header, mut grid) = (None, Grid::default());
    for (offset, line) in lines(body) {
        let mut start = 0;
        while let Some(rest) = line.get(start..) {
            let quoted = quoted_field(rest, delimiter);
            let after = quoted.as_ref().map_or(0, |inner| inner.end);
            let end = rest[after..].find(delimiter).map_or(rest.len(), |at| after + at);
            match quoted {
                Some(inner) => grid.push(offset + start + inner.start, &rest[inner], Some("\"\"")),
                None => grid.push(offset + start, &rest[..end], None),
            }
            start += end + delimiter.len_utf8();
        }
        grid.end_row();
        if has_header && header.is_none() {
            header = grid.take_header();
        }
    }
    (header, grid)
}

/// The inside of the first field, if quotes enclose all of it. Other quotes are ordinary text.
fn quoted_field(rest: &str, delimiter: char) -> Option<Range<usize>> {
    let is_padding = |c: char| c.is_whitespace() && c != delimiter;
    let start = rest.len() - rest.trim_start_matches(is_padding).strip_prefix('"')?.len();
    let mut end = start + rest[start..].find('"')?;
    while rest[end..].starts_with("\"\"") {
        end += 2 + rest[end + 2..].find('"')?;
    }
    let after = rest[end + 1..].trim_start_matches(is_padding);
    (after.is_empty() || after.starts_with(delimiter)).then_some(start..end)
}

/// Reads a body drawn with pipes. The header is the row above the rule, or else the first row.
pub(super) fn visual(body: &str, has_header: bool) -> (Option<Vec<String>>, Grid) {
    let (mut header, mut grid) = (None, Grid::default());
    for (index, (offset, line)) in lines(body).enumerate() {
        // Further down, a row of dashes is data.
        if index < 2 && is_rule(line) {
            header = grid.take_header();
            continue;
        }
        if index == 1 && has_header {
            header = grid.take_header();
        }
        let line = line.trim_end();
        let mut start =
            line.trim_start().strip_prefix('|').map_or(0, |rest| line.len() - rest.len());
        let mut is_escaped = false;
        for (at, byte) in line.bytes().enumerate().skip(start) {
            if byte == b'|' && !is_escaped {
                grid.push(offset + start, &line[start..at], Some("\\|"));
                start = at + 1;
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        if start < line.len() {
            grid.push(offset + start, &line[start..], Some("\\|"));
        }
        grid.end_row();
    }
    if has_header && lines(body).nth(1).is_none() {
        header = grid.take_header();
    }
    (header, grid)
}

pub(super) fn has_rule(body: &str) -> bool {
    lines(body).take(2).any(|(_, line)| is_rule(line))
}

fn is_rule(line: &str) -> bool {
    line.trim().trim_matches('|').split('|').all(|cell| {
        let dashes = cell.trim().trim_matches(':');
        !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
    })
}
