//! Reads the `*** Begin Patch` format.

use super::hunk::{Hunk, Sign};
use super::{FilePatch, malformed};
use crate::refusal::Refusal;

const STARTS: [&str; 4] =
    ["*** Begin Patch", "*** Update File:", "*** Add File:", "*** Delete File:"];

/// Whether this format starts before any diff does. A diff may quote it.
pub(super) fn is_used_in(lines: &[&str]) -> bool {
    let mut preamble =
        lines.iter().take_while(|line| !line.starts_with("diff ") && !line.starts_with("--- "));
    preamble.any(|line| STARTS.iter().any(|start| line.trim_start().starts_with(start)))
}

pub(super) fn parse(lines: &[&str]) -> Result<Vec<FilePatch>, Refusal> {
    let mut files = Vec::new();
    let (mut at, mut begun) = (0, None);
    while let Some(line) = lines.get(at) {
        let (command, name) = line.trim().split_once(':').unwrap_or((line.trim(), ""));
        let name = Some(name.trim().to_owned());
        at += 1;
        let mut file = match command {
            "*** Begin Patch" | "*** End Patch" => {
                begun = (command == "*** Begin Patch").then_some(at - 1);
                continue;
            }
            "*** Update File" => FilePatch { old: name.clone(), new: name, ..FilePatch::default() },
            "*** Add File" => FilePatch { new: name, ..FilePatch::default() },
            "*** Delete File" => FilePatch { old: name, ..FilePatch::default() },
            // Text around the patch, such as a shell's heredoc.
            _ if line.trim().is_empty()
                || begun.is_none() && !line.starts_with(['+', '-', '@']) =>
            {
                continue;
            }
            _ => {
                return Err(malformed(
                    at - 1,
                    "expected `*** Update File:`, `*** Add File:` or `*** Delete File:`",
                ));
            }
        };
        let start = at - 1;
        let moved = lines.get(at).and_then(|line| line.strip_prefix("*** Move to:"));
        if let Some(name) = moved.filter(|_| file.old.is_some() && file.new.is_some()) {
            (file.new, at) = (Some(name.trim().to_owned()), at + 1);
        }
        file.hunks = hunks(lines, &mut at, file.old.is_none())?;
        if file.old == file.new && file.hunks.is_empty() {
            return Err(malformed(start, "this file has no hunk"));
        }
        files.push(file);
    }
    match begun {
        Some(index) => Err(malformed(index, "it has no `*** End Patch`, so it may be cut short")),
        None => Ok(files),
    }
}

/// Reads up to the next command.
fn hunks(lines: &[&str], at: &mut usize, is_new: bool) -> Result<Vec<Hunk>, Refusal> {
    let mut hunks = Vec::new();
    loop {
        let (start, mut hunk, mut empty) = (*at, Hunk::default(), 0);
        while let Some(header) = lines.get(*at).filter(|line| line.starts_with("@@")) {
            hunk.add_header(header);
            *at += 1;
        }
        while let Some(line) =
            lines.get(*at).filter(|line| !line.starts_with("@@") && !line.starts_with("*** "))
        {
            let is_taken = hunk.add_line(line);
            if is_new
                && !line.is_empty()
                && hunk.lines.last().is_none_or(|last| last.sign != Sign::Added || !is_taken)
            {
                return Err(malformed(*at, "each line of a new file starts with `+`"));
            }
            if !is_taken {
                return Err(malformed(*at, "each line of a hunk starts with a space, `-` or `+`"));
            }
            (empty, *at) = (if line.is_empty() { empty + 1 } else { 0 }, *at + 1);
        }
        hunk.is_at_end = lines.get(*at).is_some_and(|line| line.trim() == "*** End of File");
        *at += usize::from(hunk.is_at_end);
        if hunk.lines.len() > empty || lines.get(start).is_some_and(|line| line.starts_with("@@")) {
            hunk.finish(empty, start)?;
            hunks.push(hunk);
        }
        if !lines.get(*at).is_some_and(|line| line.starts_with("@@")) {
            return Ok(hunks);
        }
    }
}
