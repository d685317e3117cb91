//! End-to-end tests of the built binary and the built packs: `cargo test --workspace --test e2e`.

// The harness fails a test by panicking, outside any `#[test]` function.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

// Some of it serves only the tests that need Unix.
#[cfg_attr(not(unix), allow(dead_code))]
mod harness;

mod anchors;
mod arguments;
mod checks;
mod cli;
mod codemap;
mod concurrency;
mod confinement;
mod embedded;
mod execution;
#[cfg(target_os = "linux")]
mod faults;
#[cfg(unix)]
mod files;
mod folders;
mod formatting;
mod geml_pack;
mod geml_tools;
mod graph_tools;
mod history;
mod http;
mod inspect;
mod journal;
mod limits;
mod manifests;
mod markdown;
#[cfg(unix)]
mod meaning;
mod move_item;
mod new_files;
mod notebooks;
mod packs;
#[cfg(unix)]
mod patches;
#[cfg(unix)]
mod project_formatters;
mod properties;
mod protocol;
mod refusals;
mod retarget;
mod rewrite;
mod samples;
#[cfg(target_os = "linux")]
mod sandbox;
mod saved_forms;
mod settings;
mod stored;
#[cfg(unix)]
mod stored_moves;
#[cfg(unix)]
mod surroundings;
#[cfg(unix)]
mod tasks;
mod tool_reference;
mod tools;
mod undo;
mod viewer;
#[cfg(windows)]
mod windows;
mod workspaces;
mod write_path;
