//! What a text is made of: its tree, its items and their names.

mod budget;
mod captures;
mod carried;
mod conditionals;
mod decorations;
mod embedded;
mod extents;
mod heads;
mod items;
mod lists;
mod lookup;
mod names;
mod nesting;
mod paths;
mod positions;
mod reuse;
mod seed;
mod sort;
mod source;
mod spans;
mod spelling;
mod surroundings;
mod tokens;
mod unparsable;
mod view;

pub(crate) use budget::for_each_match;
pub(crate) use embedded::Region;
pub(crate) use lists::List;
pub use names::{ItemName, enclosing, qualified_name};
pub(crate) use names::{last_part, listed, nearest_names, select};
pub(crate) use positions::{Positions, tag_of};
pub(crate) use sort::Sort;
pub(crate) use sort::is_comment;
pub use source::Source;
pub(crate) use tokens::{Token, is_among};
pub use unparsable::Unparsable;
