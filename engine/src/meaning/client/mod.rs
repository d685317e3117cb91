//! A client of the Language Server Protocol, for servers that cannot be relied on.
//!
//! `pool` → `session` → `connection` → `wire`, from the top down.

mod commands;
mod connection;
mod diagnostics;
mod disk_check;
mod inbox;
mod mirror;
mod pool;
mod positions;
mod session;
mod symbols;
mod wire;

pub use commands::{Candidate, ServerOptions};
pub(crate) use pool::{Project, Servers};
pub(crate) use positions::{Lines, rooted};
pub(crate) use session::{Earlier, Errors, Session, hash};
pub(crate) use symbols::{Span, Spans};
