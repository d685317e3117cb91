//! What the workspace and execution tools share: their replies and their folders.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::Serialize;
use serde_json::json;
use tenon_engine::Refusal;
use tenon_engine::read::RootedPath;

use crate::error::Failure;
use crate::tool::{Format, Reply, Status};
use crate::{Error, Tenon};

/// The folder of the projects, in the first root.
pub(super) const WORKSPACES: &str = "workspaces";

/// The envelope, which tells a failure by `success` alone and is never cut.
pub(crate) fn reply<T: Serialize>(result: Result<T, Error>, _: Format) -> Reply {
    let (data, error) = (result.as_ref().ok(), result.as_ref().err());
    let envelope = json!({
        "success": error.is_none(),
        "timestamp": seconds(SystemTime::now()),
        "data": data,
        "error": error.map(|error| Failure::from(error).to_string()),
    });
    Reply {
        text: envelope.to_string(),
        status: error.map_or(Status::Done, Status::of),
        is_error: false,
    }
}

/// Unix seconds, to the microsecond, which a double holds exactly enough to come back the same.
pub(super) fn seconds(time: SystemTime) -> f64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as f64 / 1e6
}

/// `workspaces/`, or one project in it. Neither need exist.
pub(crate) fn project_dir(tenon: &Tenon, project: Option<&str>) -> Result<RootedPath, Error> {
    let roots = tenon.editor().roots();
    let workspaces = roots.resolve(WORKSPACES).map_err(Refusal::from)?;
    let Some(project) = project.filter(|project| !project.is_empty()) else {
        return Ok(workspaces);
    };
    let dir = roots.resolve_path(&workspaces.absolute().join(project)).ok();
    let is_name = !project.contains(['/', '\\']);
    dir.filter(|dir| is_name && dir.absolute().parent() == Some(workspaces.absolute())).ok_or_else(
        || {
            Failure::Validation(format!(
                "the project `{project:.100}` must be one folder in {WORKSPACES}/."
            ))
            .into()
        },
    )
}
