//! The `workspace` tools, which read and write the projects under `workspaces/` by line.

pub(crate) mod envelope;
mod history;
mod read;
mod write;

pub use history::{CodeHistory, GetCodeHistory, LineDiff, Opcode};
pub use read::{CodeText, ReadCodeFile, ReadCodeFileLines};
use serde_json::{Map, Value};
use tenon_engine::read::RootedPath;
pub use write::{RevertToVersion, WriteCodeFile, Written};

pub use crate::error::Failure;
use crate::tool::{Entry, IntendedWrite};
use crate::{Error, Tenon};

pub(super) fn all() -> [Entry; 5] {
    [
        Entry::of::<ReadCodeFile>(),
        Entry::of::<ReadCodeFileLines>(),
        Entry::of::<WriteCodeFile>(),
        Entry::of::<GetCodeHistory>(),
        Entry::of::<RevertToVersion>(),
    ]
}

/// The parts of [`Tool`](crate::tool::Tool) that this family has in common.
macro_rules! a_workspace_tool {
    ($name:literal, $effect:ident, $output:ty, $positional:expr, $long_text:expr) => {
        const NAME: &'static str = $name;
        const EFFECT: $crate::tool::Effect = $crate::tool::Effect::$effect;
        const FAMILY: $crate::tool::Family = $crate::tool::Family::Named("workspace");
        const SPELLING: $crate::tool::Spelling =
            $crate::tool::Spelling { positional: &$positional, long_text: &$long_text };
        type Output = $output;

        fn intended_write(
            arguments: &serde_json::Map<String, serde_json::Value>,
        ) -> $crate::tool::IntendedWrite {
            super::intended_write(arguments)
        }

        fn reply(
            result: Result<$output, Error>,
            format: $crate::tool::Format,
        ) -> $crate::tool::Reply {
            super::envelope::reply(result, format)
        }
    };
}
use a_workspace_tool;

fn intended_write(arguments: &Map<String, Value>) -> IntendedWrite {
    let text = |name: &str| arguments.get(name).and_then(Value::as_str);
    let project = text("project").unwrap_or_default();
    IntendedWrite::on(text("path").map(|path| format!("{}/{project}/{path}", envelope::WORKSPACES)))
}

/// A file inside one project.
struct ProjectFile {
    project: RootedPath,
    path: RootedPath,
}

impl ProjectFile {
    /// Without a project, `path` starts with one.
    fn find(tenon: &Tenon, project: Option<&str>, path: &str) -> Result<Self, Error> {
        let named = project.filter(|project| !project.is_empty()).map(|project| (project, path));
        let (project, path) = named
            .or_else(|| path.split_once('/').filter(|(project, _)| !project.is_empty()))
            .ok_or_else(|| {
                Failure::Validation("send `project`, or a `path` of the form project/file.".into())
            })?;
        let project = envelope::project_dir(tenon, Some(project))?;
        let file = tenon.editor().roots().resolve_path(&project.absolute().join(path)).ok();
        match file
            .filter(|file| *file != project && file.absolute().starts_with(project.absolute()))
        {
            Some(path) => Ok(Self { project, path }),
            None => {
                Err(Failure::Validation(format!("`{path:.200}` is not a file inside {project}."))
                    .into())
            }
        }
    }
}

/// The lines from `start` to `end`, both included and from 0, as a half-open range.
fn line_range(start: usize, end: Option<usize>) -> Result<std::ops::Range<usize>, Failure> {
    match end.unwrap_or(start) {
        end if end < start => {
            Err(Failure::Validation(format!("end_line {end} is before start_line {start}.")))
        }
        end => Ok(start..end.saturating_add(1)),
    }
}
