//! The families that tools are listed in.

use super::Entry;
use crate::Error;

/// Which choice of [`Builder::tools`](crate::Builder::tools) lists a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The family of this name.
    Named(&'static str),
    /// Whichever families are chosen.
    Every,
}

impl Family {
    /// The family that is listed by default.
    pub const EDIT: Self = Self::Named("edit");

    /// The name that chooses it, if it has one.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Named(name) => Some(name),
            Self::Every => None,
        }
    }

    /// The families that these tools make up, in the order that they first appear.
    pub fn names(tools: &[Entry]) -> Vec<&'static str> {
        let mut names = Vec::new();
        for name in tools.iter().filter_map(|entry| entry.family.name()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Checks that each of the `chosen` families has one of these tools.
    pub fn check(chosen: &[String], tools: &[Entry]) -> Result<(), Error> {
        let known = Self::names(tools);
        match chosen.iter().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(Error::UnknownFamily { name: name.clone(), known }),
            None => Ok(()),
        }
    }
}
