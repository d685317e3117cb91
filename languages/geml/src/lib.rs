//! GEML: the document, its history sidecar, and the language pack.

pub mod table;

pub mod history;
