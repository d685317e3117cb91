//! The producers of changes: text goes in, and plain data comes out.

pub(crate) mod amend;
pub(crate) mod edit;
mod files;
mod home;
mod move_item;
pub(crate) mod new_file;
pub(crate) mod patch;
pub(crate) mod readings;
pub(crate) mod replace_all;
pub(crate) mod take_back;
mod view;
