//! What a caller asks for.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use crate::refusal::Refusal;
use crate::structure::ItemName;

/// One edit to one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// The file, absolute or relative to the first root.
    pub path: String,
    /// What to do.
    pub operation: Operation,
    /// Where to do it. `Create` and `Overwrite` take none.
    pub target: Target,
    /// The new text. A `Replace` without any deletes.
    pub content: Option<String>,
    /// The language to use instead of the file's own. `text`, `plain` and `other` turn checks off.
    pub language: Option<String>,
}

impl Edit {
    /// An edit in the file's own language.
    pub fn new(
        path: impl Into<String>,
        operation: Operation,
        target: Target,
        content: Option<String>,
    ) -> Self {
        Self { path: path.into(), operation, target, content, language: None }
    }

    pub(crate) fn content(&self) -> &str {
        self.content.as_deref().unwrap_or_default()
    }

    /// Refuses arguments that contradict each other, since ignoring one could edit the wrong thing.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let Target { item, part, occurrence, all, .. } = &self.target;
        let has_target = item.is_some() || self.target.anchor().is_some();
        let cause = match self.operation {
            Operation::Create | Operation::Overwrite if has_target => {
                "create and overwrite write the whole file, and take no `anchor` or `item`"
            }
            Operation::Overwrite if self.content.is_none() => {
                "overwrite needs `content`; send an empty one to empty the file"
            }
            Operation::InsertBefore | Operation::InsertAfter if self.content().is_empty() => {
                "an insert needs `content`"
            }
            _ if *part != Part::Whole && item.is_none() => "`part` needs an `item`",
            _ if *all && occurrence.is_some() => "send `occurrence` or `all`, not both",
            _ => return Ok(()),
        };
        Err(Refusal::Arguments(cause.to_owned()))
    }
}

/// What an [`Edit`] does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Operation {
    /// Puts the content in the target's place.
    #[default]
    Replace,
    /// Puts the content before the target.
    InsertBefore,
    /// Puts the content after the target.
    InsertAfter,
    /// Writes a file that is missing or empty.
    Create,
    /// Replaces a whole file.
    Overwrite,
}

impl Operation {
    pub(crate) fn is_whole_file(self) -> bool {
        matches!(self, Self::Create | Self::Overwrite)
    }
}

/// A place in a file. With both an item and an anchor, the anchor is sought inside the item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Target {
    /// Text that is in the file.
    pub anchor: Option<String>,
    /// An item of the file.
    pub item: Option<ItemName>,
    /// Which part of the item.
    pub part: Part,
    /// Which of several matches, from 1.
    pub occurrence: Option<usize>,
    /// Whether to take every match.
    pub all: bool,
}

impl Target {
    /// An empty anchor is none.
    pub(crate) fn anchor(&self) -> Option<&str> {
        self.anchor.as_deref().filter(|anchor| !anchor.is_empty())
    }
}

/// A part of an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Part {
    /// All of it, with its docs and attributes.
    #[default]
    Whole,
    /// Its signature, heading or key.
    Head,
    /// Its block, text or value.
    Body,
}

impl Part {
    /// What comes before an item's name in a summary.
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::Whole => "",
            Self::Head => "the head of ",
            Self::Body => "the body of ",
        }
    }
}

/// What to do when a target matches several places and the call does not choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnAmbiguous {
    /// Refuse, and list them.
    #[default]
    Refuse,
    /// Edit the first, and list the others.
    First,
}

/// How one call runs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Run {
    /// Do everything but write.
    pub dry_run: bool,
    /// Set from another thread to stop the call before it commits.
    pub cancelled: Arc<AtomicBool>,
}
