//! Lines of source for the page, in coloured pieces.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::{Value, json};
use tenon_engine::Source;
use tenon_engine::internal::graph::highlight;
use tenon_engine::read::Snapshot;

use crate::Tenon;

/// A longer line is minified, and is cut.
const LONGEST_LINE: usize = 2000;

/// One source file, as it is now.
pub(super) struct Code {
    source: Source,
    /// Where each line starts, and where the last ends.
    starts: Vec<usize>,
}

impl Code {
    /// `None` for a file that is missing, outside the root or no text.
    pub fn read(tenon: &Tenon, path: &str, is_coloured: bool) -> Option<Self> {
        let path = tenon.editor().roots().resolve(path).ok()?;
        let text = Arc::clone(Snapshot::read(&path).ok()?.text()?);
        let ends = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some(*end)
        });
        let starts = std::iter::once(0).chain(ends).collect();
        let language =
            tenon.packs().for_file(path.absolute(), &text).filter(|_| is_coloured).cloned();
        Some(Self {
            source: Source::new(&path.absolute().to_string_lossy(), text, language),
            starts,
        })
    }

    /// A line's text, from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        let [start, end] = *self.starts.get((number as usize).checked_sub(1)?..)?.first_chunk()?;
        let line = self.source.text()[start..end].trim_end();
        Some(&line[..line.floor_char_boundary(LONGEST_LINE)])
    }

    /// Each line as a list of `[text, sort]`.
    pub fn coloured(&self, lines: RangeInclusive<u32>) -> Vec<Value> {
        let offset =
            |line: usize| self.starts.get(line).copied().unwrap_or(self.source.text().len());
        let range =
            offset((*lines.start() as usize).saturating_sub(1))..offset(*lines.end() as usize);
        let tokens = highlight(&self.source, range);
        let coloured = lines.map_while(|number| {
            let (line, start) = (self.line(number)?, offset(number as usize - 1));
            let (mut pieces, mut done) = (Vec::new(), 0);
            let first = tokens.partition_point(|(range, _)| range.end <= start);
            for (range, sort) in
                tokens[first..].iter().take_while(|it| it.0.start < start + line.len())
            {
                let (from, to) = (
                    range.start.saturating_sub(start).max(done),
                    (range.end - start).min(line.len()),
                );
                pieces.extend([(line.get(done..from)?, ""), (line.get(from..to)?, *sort)]);
                done = to;
            }
            pieces.push((line.get(done..)?, ""));
            if self.source.text()[start + line.len()..offset(number as usize)].trim() != "" {
                pieces.push((" … (line cut)", "comment"));
            }
            pieces.retain(|(text, _)| !text.is_empty());
            Some(json!(pieces))
        });
        coloured.collect()
    }
}
