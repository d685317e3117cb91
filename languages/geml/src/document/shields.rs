//! Pairs of ``` lines, between which no line starts a block.

use std::collections::BTreeMap;

use super::lines::{Line, run};

/// The lines that hold only backticks, by how many, so that no opener searches the text.
#[derive(Default)]
pub(super) struct Shields(BTreeMap<usize, Vec<usize>>);

impl Shields {
    pub fn new(lines: &[Line<'_>]) -> Self {
        let mut closers: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (index, line) in lines.iter().enumerate() {
            if let Some((length, "")) = backticks(line) {
                closers.entry(length).or_default().push(index);
            }
        }
        Self(closers)
    }

    /// The line that closes the pair which `line`, at index `at`, opens.
    pub fn closer(&self, line: &Line<'_>, at: usize) -> Option<usize> {
        let (length, _) = backticks(line).filter(|(_, rest)| !rest.contains('`'))?;
        let next = |lines: &Vec<usize>| lines.get(lines.partition_point(|&it| it <= at)).copied();
        self.0.range(length..).filter_map(|(_, lines)| next(lines)).min()
    }
}

/// The length of the run of three or more backticks that starts a line, and what follows it.
fn backticks<'a>(line: &Line<'a>) -> Option<(usize, &'a str)> {
    let text = line.content.text.trim_start();
    let length = run(text, |byte| byte == b'`');
    (length >= 3).then(|| (length, text[length..].trim_end()))
}
