//! The producers of changes: text goes in, and plain data comes out.

pub(crate) mod edit;
pub(crate) mod readings;
pub(crate) mod replace_all;
pub(crate) mod take_back;
