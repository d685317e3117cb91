//! What a text is made of: its tree, its items and their names.

mod items;
mod lists;
mod names;
mod source;

pub(crate) use lists::List;
pub use names::{ItemName, enclosing, qualified_name};
pub(crate) use names::{nearest_names, select};
pub use source::Source;
