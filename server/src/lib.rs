//! Exact, validated, reversible edits to code, for a host that runs Tenon's tools in-process.
//!
//! Build a [`Tenon`], and [`call`](Tenon::call) it with the arguments of one of the [`tools`].
//! Calls block, and need no async runtime.
//!
//! ```
//! use tenon::Tenon;
//! use tenon::tools::{Edit, Target};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (root, state) = (folder.path(), folder.path().join("state"));
//! std::fs::write(root.join("notes.txt"), "Ship on Friday.\n")?;
//! let tenon = Tenon::builder().root(root).state_dir(state).build()?;
//!
//! let change = tenon.call(Edit::replace("notes.txt", Target::anchor("Friday"), "Monday"))?;
//!
//! assert_eq!(change.files[0].diff.to_string(), "-1| Ship on Friday.\n+1| Ship on Monday.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Edits are written as given until [`Formatting`] says otherwise, at the
//! [start](Builder::formatting) or [later](Tenon::set_formatting):
//!
//! ```
//! # use tenon::tools::{Edit, Target};
//! use tenon::{Formatter, Formatting, Tenon};
//!
//! # if cfg!(not(feature = "toml")) { return Ok(()) }
//! # let folder = tempfile::tempdir()?;
//! # let (root, state) = (folder.path(), folder.path().join("state"));
//! let file = root.join("app.toml");
//! std::fs::write(&file, "port = 80\n")?;
//! let builder = Tenon::builder().root(root).state_dir(state);
//! let tenon = builder.formatting(Formatting::built_in()).build()?;
//! let replace = |old: &str, new: &str| Edit::replace("app.toml", Target::anchor(old), new);
//!
//! tenon.call(replace("port = 80", "port=81"))?;
//! assert_eq!(std::fs::read_to_string(&file)?, "port = 81\n");
//!
//! tenon.set_formatting(&Formatting::built_in().with("toml", Formatter::None))?;
//! tenon.call(replace("port = 81", "port=82"))?;
//! assert_eq!(std::fs::read_to_string(&file)?, "port=82\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`mcp`] serves the same tools, or mounts them in a host's own rmcp server. [`tool`] says how a
//! tool is defined.

mod builder;
mod bundled;
mod diff;
mod error;
mod execution;
mod folders;
mod formatting;
#[cfg(feature = "graph")]
pub mod graph;
mod instance;
#[cfg(any(feature = "http", feature = "graph"))]
mod loopback;
pub mod mcp;
mod meaning;
mod paths;
mod shell;
pub mod tool;
pub mod tools;

pub use builder::Builder;
pub use diff::Diff;
pub use error::Error;
pub use execution::Execution;
pub use folders::{settings_file, users_packs};
pub use formatting::{Formatter, Formatting, FormattingError, FormattingLayer};
pub use instance::Tenon;
pub use meaning::Meaning;
/// The engine, whose types a tool of the host's own works with.
pub use tenon_engine as engine;
pub use tenon_engine::packs::LoadError;
pub use tenon_engine::{OnAmbiguous, Packs, Refusal, STACK_SIZE};

/// The largest request, in MiB, over MCP or on the command line.
pub const REQUEST_LIMIT_MIB: usize = 64;
