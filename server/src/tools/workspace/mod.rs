//! The `workspace` tools, which read and write the projects under `workspaces/` by line.

pub(crate) mod envelope;

pub use envelope::Failure;
