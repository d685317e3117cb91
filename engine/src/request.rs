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
    // These are left out when absent, so that a call keeps the fingerprint that the journal has.
    /// What `Wrap` puts below the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closing: Option<String>,
    /// The new path for `MoveFile`, or the file that `MoveItem` moves to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// The item that `MoveItem` moves behind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<ItemName>,
}

impl Edit {
    /// An edit in the file's own language.
    pub fn new(
        path: impl Into<String>,
        operation: Operation,
        target: Target,
        content: Option<String>,
    ) -> Self {
        Self { path: path.into(), operation, target, content, ..Self::default() }
    }

    pub(crate) fn content(&self) -> &str {
        self.content.as_deref().unwrap_or_default()
    }

    /// Refuses arguments that contradict each other, since ignoring one could edit the wrong thing.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let Target { item, part, occurrence, all, .. } = &self.target;
        let has_target = item.is_some() || self.target.anchor().is_some();
        let moves = matches!(self.operation, Operation::MoveFile | Operation::MoveItem);
        let cause = match self.operation {
            _ if self.to.is_some() && !moves => "`to` is only for move_file and move_item",
            _ if self.after.is_some() && self.operation != Operation::MoveItem => {
                "`after` is only for move_item"
            }
            _ if self.closing.is_some() && self.operation != Operation::Wrap => {
                "`closing` is only for wrap"
            }
            Operation::DeleteFile | Operation::MoveFile
                if has_target || !self.content().is_empty() =>
            {
                "delete_file and move_file take a whole file, and no `anchor`, `item` or `content`"
            }
            Operation::MoveFile if self.to.is_none() => "move_file needs `to`, the new path",
            Operation::MoveItem
                if item.is_none()
                    || self.target.anchor().is_some()
                    || *part != Part::Whole
                    || *all
                    || !self.content().is_empty() =>
            {
                "move_item needs one whole `item`, and takes no `anchor`, `part`, `all` or `content`"
            }
            Operation::Append if self.target.anchor().is_some() || *part == Part::Head => {
                "append goes last in the file or in an `item`. Beside an `anchor`, use insert_after"
            }
            Operation::Append | Operation::Wrap if self.content().trim().is_empty() => {
                "append and wrap need `content`"
            }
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
    /// Adds the content at the end of the file, or last in the target's item.
    Append,
    /// Puts the content above the target's lines and `closing` below, and indents them.
    Wrap,
    /// Moves the target's item to the end of the file `to`, or behind the item `after`.
    MoveItem,
    /// Deletes a file or a symlink. With the target's `all`, a folder and all that it holds.
    DeleteFile,
    /// Moves a file, a symlink or a folder to the free path `to`.
    MoveFile,
}

impl Operation {
    pub(crate) fn is_whole_file(self) -> bool {
        matches!(self, Self::Create | Self::Overwrite) || self.is_on_entry()
    }

    /// Whether it acts on whatever is at a path, and follows no symlink there.
    pub(crate) fn is_on_entry(self) -> bool {
        matches!(self, Self::DeleteFile | Self::MoveFile)
    }

    /// Whether it puts content at a target, so that a retarget can move it.
    pub(crate) fn is_movable(self) -> bool {
        matches!(self, Self::Replace | Self::InsertBefore | Self::InsertAfter | Self::Append)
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
    /// Who calls, where several share a server. A retarget takes only its own client's content.
    pub client: Option<u64>,
}
