//! What code means: references, renames, imports and type errors, from language servers.
//!
//! A server's answer is never taken on trust, and nothing here locks or writes a file. The editor
//! turns a checked answer into a change set.

mod answer;
mod asker;
mod clash;
mod client;
mod fault;
mod files;
mod imports;
mod leftovers;
mod mentions;
mod overrides;
mod references;
mod rename;
mod renamed;
mod symbol;
mod types;

pub(crate) use answer::Rewritten;
pub(crate) use asker::Asker;
pub(crate) use client::Servers;
pub use client::{Candidate, ServerOptions};
pub use fault::Progress;
pub(crate) use files::Files;
pub use references::{FileUses, References};
pub(crate) use symbol::Symbol;
pub use types::TypeErrors;
