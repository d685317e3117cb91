//! `edit`.

use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use tenon_engine as engine;

use super::target::non_empty;
use super::{Change, Item, Target};
use crate::tool::{Call, Effect, IntendedWrite, Spelling, Tool, spellings_of};
use crate::{Error, Tenon};

/// Change a file at an anchor or a named item, and see the diff. Only the matched text changes.
/// Content is indented to fit, and list commas are supplied. An edit that would break the syntax,
/// or whose target is missing or ambiguous, is refused and changes nothing.
#[derive(Clone, Debug, Default, JsonSchema)]
#[non_exhaustive]
pub struct Edit {
    /// Absolute, or relative to the root.
    pub file_path: String,
    /// Default: replace, given a target and content. append: last in the file or item. wrap: the
    /// target's lines. create, overwrite, delete_file and move_file (folders too) take no target.
    #[serde(default)]
    pub operation: Operation,
    /// Where the content goes.
    #[serde(flatten)]
    pub target: Target,
    /// The new text, taken literally. replace without it deletes.
    pub content: Option<String>,
    /// wrap: the lines below. content goes above.
    pub closing: Option<String>,
    /// move_file: the new path. move_item: the file; default this one.
    pub to: Option<String>,
    /// move_item: behind this item. Default: at the end.
    pub after: Option<Item>,
    /// Overrides the file's own. "text" turns the checks off.
    pub language: Option<String>,
    /// Show the diff and write nothing.
    #[serde(default)]
    pub dry_run: bool,
}

// Not derived, since a plain default for `operation` would turn a lone anchor into a delete.
impl<'de> Deserialize<'de> for Edit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Sent {
            file_path: String,
            operation: Option<Operation>,
            #[serde(flatten)]
            target: Target,
            content: Option<String>,
            closing: Option<String>,
            to: Option<String>,
            after: Option<Item>,
            language: Option<String>,
            #[serde(default)]
            dry_run: bool,
        }
        let Sent { file_path, operation, target, content, closing, to, after, language, dry_run } =
            Sent::deserialize(deserializer)?;
        let has_anchor = target.anchor.as_ref().is_some_and(|anchor| !anchor.is_empty());
        let operation = match operation {
            Some(operation) => operation,
            None if content.is_some() && (has_anchor || target.item.is_some()) => {
                Operation::Replace
            }
            None => {
                return Err(D::Error::custom(format!(
                    "`operation` is required in the edit of {file_path:.200}, unless it has both \
                     `content` and an `anchor` or `item`"
                )));
            }
        };
        Ok(Self { file_path, operation, target, content, closing, to, after, language, dry_run })
    }
}

/// What an edit does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Operation {
    /// Puts the content in the target's place.
    #[default]
    Replace,
    /// Puts the content before the target.
    InsertBefore,
    /// Puts the content after the target.
    InsertAfter,
    /// Writes a file that is missing or empty, with its folders.
    Create,
    /// Replaces a whole file.
    Overwrite,
    /// Adds the content at the end of the file, or last in the item.
    Append,
    /// Puts the content above the target's lines and `closing` below, and indents them.
    Wrap,
    /// Moves the item to the end of the file `to`, or behind the item `after`.
    MoveItem,
    /// Deletes a file or a symlink. With `all`, a folder and all that it holds.
    DeleteFile,
    /// Moves a file, a symlink or a folder to the free path `to`.
    MoveFile,
}

impl Tool for Edit {
    const NAME: &str = "edit";
    const EFFECT: Effect = Effect::Writes;
    const SPELLING: Spelling = Spelling {
        positional: &["file_path", "operation", "anchor", "content"],
        long_text: &["anchor", "content"],
    };
    type Output = Change;

    fn run(self, tenon: &Tenon, call: &Call) -> Result<Change, Error> {
        let run = call.engine_run(self.dry_run);
        let outcome = tenon.editor().edit_with_imports(&[self.into()], &run, &call.waiting())?;
        Ok(Change::of_call(tenon, outcome, call))
    }

    fn intended_write(arguments: &Map<String, Value>) -> IntendedWrite {
        let mut intended_write = IntendedWrite::on_named_file(arguments);
        let is_for_real = arguments.get("dry_run").is_none_or(|dry| dry.is_null() || dry == false);
        if is_for_real && arguments.get("operation").is_none_or(|operation| operation != "wrap") {
            let content = spellings_of("content").find_map(|name| arguments.get(name)?.as_str());
            intended_write.content = non_empty(content.map(str::to_owned));
        }
        intended_write
    }
}

impl From<Edit> for engine::Edit {
    fn from(edit: Edit) -> Self {
        let operation = match edit.operation {
            Operation::Replace => engine::Operation::Replace,
            Operation::InsertBefore => engine::Operation::InsertBefore,
            Operation::InsertAfter => engine::Operation::InsertAfter,
            Operation::Create => engine::Operation::Create,
            Operation::Overwrite => engine::Operation::Overwrite,
            Operation::Append => engine::Operation::Append,
            Operation::Wrap => engine::Operation::Wrap,
            Operation::MoveItem => engine::Operation::MoveItem,
            Operation::DeleteFile => engine::Operation::DeleteFile,
            Operation::MoveFile => engine::Operation::MoveFile,
        };
        let mut request = Self::new(edit.file_path, operation, edit.target.into(), edit.content);
        request.language = non_empty(edit.language);
        (request.closing, request.to) = (non_empty(edit.closing), non_empty(edit.to));
        request.after = edit.after.filter(|item| !item.name.is_empty()).map(Item::into);
        request
    }
}
