//! GEML: the document, its history sidecar, and the language pack.

pub mod table;

pub mod history;

pub mod codemap;
pub mod document;
pub mod edit;
mod pack;

pub use pack::GemlPack;
