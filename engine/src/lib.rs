//! Tenon's editing engine, for no language in particular.

mod editor {
    pub mod request;
}
pub mod packs;
pub mod report;
pub mod structure;
pub mod text;

pub use editor::request::{Edit, OnAmbiguous, Operation, Part, Run, Target};
pub use packs::{Packs, STACK_SIZE};
pub use structure::{ItemName, Source};

pub mod commit;
pub mod journal;
pub mod read;
