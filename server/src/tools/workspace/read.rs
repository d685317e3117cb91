//! `read_code_file` and `read_code_file_lines`.

use std::ops::Range;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tenon_engine::internal::text::indentation;

use super::{Failure, ProjectFile, a_workspace_tool, line_range};
use crate::tool::{Call, Tool, displayed_as_json};
use crate::tools::existing_text;
use crate::{Error, Tenon};

displayed_as_json!(CodeText);

/// Some or all of a file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CodeText {
    /// The whole text, or the lines joined by line feeds.
    pub content: String,
    /// The first line, from 0, unless it is the whole file.
    pub start_line: Option<usize>,
    /// The last line.
    pub end_line: Option<usize>,
}

impl CodeText {
    fn of(lines: &[&str], range: Range<usize>) -> Self {
        Self {
            start_line: Some(range.start),
            end_line: Some(range.end - 1),
            content: lines[range].join("\n"),
        }
    }
}

fn text_of(tenon: &Tenon, project: &str, path: &str) -> Result<Arc<String>, Error> {
    Ok(existing_text(&ProjectFile::find(tenon, Some(project), path)?.path)?)
}

/// Read a file of a project, or one section of it. Lines count from 0, and end_line is included.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReadCodeFile {
    /// A folder in workspaces/.
    pub project: String,
    /// Relative to the project.
    pub path: String,
    /// Literal text. Gives the first line that has it, with the deeper lines that follow.
    pub search: Option<String>,
}

impl Tool for ReadCodeFile {
    a_workspace_tool!("read_code_file", Reads, CodeText, ["project", "path"], []);

    fn run(self, tenon: &Tenon, _: &Call) -> Result<CodeText, Error> {
        let text = text_of(tenon, &self.project, &self.path)?;
        let Some(search) = self.search.filter(|search| !search.is_empty()) else {
            return Ok(CodeText { content: text.to_string(), start_line: None, end_line: None });
        };
        let lines: Vec<&str> = text.lines().collect();
        let start = lines.iter().position(|line| line.contains(&search));
        let start = start.ok_or_else(|| {
            Failure::File(format!("no line of {} has `{search:.200}`.", self.path))
        })?;
        let is_blank = |line: &&str| line.trim().is_empty();
        let ends_section = |line: &&str| {
            !is_blank(line) && indentation(line).len() <= indentation(lines[start]).len()
        };
        let rest = &lines[start + 1..];
        // Blank lines after the section are part of it, unless they end the file.
        let length = rest
            .iter()
            .position(ends_section)
            .or_else(|| rest.iter().rposition(|line| !is_blank(line)).map(|last| last + 1));
        Ok(CodeText::of(&lines, start..start + 1 + length.unwrap_or_default()))
    }
}

/// Read some lines of a file of a project. Lines count from 0, and end_line is included.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReadCodeFileLines {
    /// A folder in workspaces/.
    pub project: String,
    /// Relative to the project.
    pub path: String,
    /// From 0.
    pub start_line: usize,
    /// Default: start_line.
    pub end_line: Option<usize>,
}

impl Tool for ReadCodeFileLines {
    a_workspace_tool!(
        "read_code_file_lines",
        Reads,
        CodeText,
        ["project", "path", "start_line", "end_line"],
        []
    );

    fn run(self, tenon: &Tenon, _: &Call) -> Result<CodeText, Error> {
        let range = line_range(self.start_line, self.end_line)?;
        let text = text_of(tenon, &self.project, &self.path)?;
        let lines: Vec<&str> = text.lines().collect();
        if range.start >= lines.len() {
            let cause = format!(
                "start_line {} is past the end: {} has {} lines, from 0.",
                range.start,
                self.path,
                lines.len()
            );
            return Err(Failure::Validation(cause).into());
        }
        Ok(CodeText::of(&lines, range.start..range.end.min(lines.len())))
    }
}
