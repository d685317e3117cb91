//! Why a call changed nothing.

use crate::commit::CommitError;
use crate::journal::{ChangeId, JournalError};
use crate::packs::PackFault;
use crate::read::{FileError, Form, RootedPath};
use crate::report::{Listing, Missed, NearMiss, Place, Problem};
use crate::structure::Unparsable;

const RETARGET: &str = "The content is held: retarget_edit applies it without a resend.";
const AS_TEXT: &str = "To write it unchecked, send an `edit` with language: \"text\".";

/// Why a call was refused. No file has changed, unless [it is unsettled](Self::is_unsettled).
/// `Display` gives the cause, and what to send instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Refusal {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Commit(#[from] CommitError),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error("{0}. {AS_TEXT}")]
    Unparsable(#[from] Unparsable),
    #[error("{0}.")]
    Arguments(String),
    #[error("no language is called `{name}`. Known: {known}.")]
    UnknownLanguage { name: String, known: String },
    #[error("{0} does not exist. To make it, use operation \"create\".")]
    Missing(String),
    #[error("{0} does not exist. `outline` lists a folder's files.")]
    NotFound(String),
    #[error("{0} already has content. To replace all of it, use operation \"overwrite\".")]
    Exists(String),
    #[error("the anchor matches nothing{scope}. {}", closest.as_ref().map_or("Read the file and quote its text.".to_owned(), NearMiss::to_string))]
    NoMatch { scope: String, closest: Option<NearMiss> },
    #[error("{what} matches {} places:{places}\nChoose with `occurrence` or `all`, or be more exact.", places.total)]
    Ambiguous { what: String, places: Listing<Place> },
    #[error("editing all {count} matches passed the time limit of {} s. Edit fewer at once, or use operation \"overwrite\".", limit.as_secs())]
    TooManyMatches { count: usize, limit: std::time::Duration },
    #[error("the query matches nothing in {searched} text file{}.{hint} Check the query, `match`, `path` and `glob`.{}", if *searched == 1 { "" } else { "s" }, missed.as_aside())]
    NothingToRewrite { searched: usize, hint: String, missed: Listing<Missed> },
    #[error("`expect` is {expected}, but the matches number {found}:{files}{}", missed.as_aside())]
    WrongCount {
        expected: usize,
        found: usize,
        files: Listing<(String, usize)>,
        missed: Listing<Missed>,
    },
    #[error("`content` has `{variable}`, which the query does not bind. It binds {}. For that text itself, write `{literal}`.", if bound.is_empty() { "nothing".to_owned() } else { bound.join(", ") })]
    Unbound { variable: String, bound: Vec<String>, literal: String },
    #[error(
        "the pattern cannot be matched: {0}. Send one whole expression, statement or item, with `$A` for a node and `$$$A` for several."
    )]
    BadPattern(String),
    #[error(
        "the match in {path} at line {line} cannot be rewritten: {cause}. Mend the content, or `edit` that place first."
    )]
    UnsafeRewrite { path: String, line: usize, cause: String },
    #[error("there is no occurrence {wanted}: the matches number {}, from 1:{places}", places.total)]
    NoSuchOccurrence { wanted: usize, places: Listing<Place> },
    #[error("no item is called `{name}`. Nearest: {}.", nearest.join(", "))]
    UnknownItem { name: String, nearest: Vec<String> },
    #[error("this file has no items{}. Send an `anchor` instead.", if *is_text { ", as it is plain text" } else { "" })]
    NoItems { is_text: bool },
    #[error("this file has no items. Read all of it, or send `start_line` and `end_line`.")]
    NoItemsToRead,
    #[error("{0} has no body. Use part \"whole\".")]
    NoBody(String),
    #[error("{0}\n{RETARGET}")]
    Held(Box<Refusal>),
    #[error("{path} would not be valid {language}. In the result:{problems}\nMend the content, or send edits that are only valid together in one batch.{} {AS_TEXT}", if *by_grammar { " Only a grammar judged this." } else { "" })]
    Invalid { path: String, language: String, problems: Listing<Problem>, by_grammar: bool },
    #[error(
        "the content would take over the docs, attributes or keys of its neighbour. Insert it beside a whole `item`."
    )]
    TakesFromNeighbour,
    #[error(
        "the edit would {0}. To write it all the same, `replace` an anchor of several lines with the exact new text."
    )]
    Unconfirmed(String),
    #[error("the content cannot stand there. To change a value, `replace` it.")]
    NoPlace,
    #[error(
        "the content is only a value, and would take the name of {0} with it. To set its value, send part: \"body\"."
    )]
    LoneValue(String),
    #[error(
        "{0} takes its value by its position among other names, so it cannot go alone. `replace` their statement by an anchor."
    )]
    SharedValue(String),
    #[error(
        "`{0}` is a placeholder, and would take the place of real code. Send the code in full, or anchor on just the lines that change."
    )]
    Placeholder(String),
    #[error("edit {number} of the batch, in {path}: {cause}")]
    InBatch { number: usize, path: String, cause: Box<Refusal> },
    #[error("{0} has no change to undo.")]
    NothingToUndo(String),
    #[error(
        "{0} has no edit to retarget: the last call on it was not a single anchor or item edit, or was a dry run, or changed nothing. Send an `edit` with its content."
    )]
    NothingToRetarget(String),
    #[error(
        "the last edit of {0} came from another client, session or connection, so it is not yours to move. Send an `edit` with your content."
    )]
    OtherClientsEdit(String),
    #[error("{0}.")]
    NotInHistory(String),
    #[error(
        "a later change to {path} overlaps, at line {line}. The change left:\n{expected}\nThe file now has:\n{found}\nUndo the later change first, or make the edit by hand."
    )]
    Overlap { path: String, line: usize, expected: String, found: String },
    #[error("{formatter} formats the file as it was, but fails on the edit: {cause}")]
    FormatterRejects { formatter: String, cause: String },
    #[error("the call was cancelled.")]
    Cancelled,
    #[error(
        "the change was made in `{item}`, which is gone from {path}, or cannot be told from its look-alikes. Bring it back first, or make the edit by hand."
    )]
    ItemGone { path: String, item: String },
    #[error("where {item} starts and ends is in doubt: {cause}. Send an `anchor` instead.")]
    UnsureExtent { item: String, cause: &'static str },
    #[error(
        "one change takes at most 10,000 files and 256 MiB, which is the limit. Make it in parts."
    )]
    TooManyFiles,
    #[error("{path} is taken by a {}. {}", form.name(), if *form == Form::Folder { "`to` is the whole new path, with the name at its end." } else { "Move or delete that first, in the same batch if you like." })]
    Taken { path: String, form: Form },
    #[error("{path} is a {}, which has no text to edit.", form.name())]
    NoText { path: String, form: Form },
    #[error("{path} has been {how} since change {id}. Take that back first, or use `since`.")]
    FileChangedSince { path: String, id: u64, how: String },
    #[error("the patch cannot be read at line {line}: {cause}.")]
    BadPatch { line: usize, cause: String },
    #[error("in the patch of {path}{}: {cause}", hunk.map(|number| format!(", hunk {number}")).unwrap_or_default())]
    InPatch { path: String, hunk: Option<usize>, cause: String },
    #[error("{cause}. {advice}")]
    Server { cause: String, advice: &'static str },
    #[error("{0}. `rewrite` with match: \"word\" goes by name, and needs none.")]
    NoServer(String),
    #[error("`{name}` is more than one symbol here:{places}\nChoose with `occurrence`.")]
    SeveralSymbols { name: String, places: Listing<Place> },
    #[error("`{name}` is no identifier in {language}, or cannot stand there. Choose another name.")]
    BadName { name: String, language: String },
    #[error("`{name}` would clash: {cause}. Choose another name.")]
    Clash { name: String, cause: String },
    #[error(
        "`{name}` is defined in {path}, which is ignored or outside the roots, so it keeps its name."
    )]
    ForeignSymbol { name: String, path: String },
}

impl From<PackFault> for Refusal {
    fn from(fault: PackFault) -> Self {
        Self::Unparsable(fault.into())
    }
}

impl Refusal {
    /// Whether a change was left part made, for the next edit or start to finish or take back.
    pub fn is_unsettled(&self) -> bool {
        matches!(self, Self::Commit(CommitError::Unsettled { .. }))
    }

    pub(crate) fn no_such_change(path: &RootedPath, id: ChangeId) -> Self {
        Self::NotInHistory(format!("{path} has no change {id}. `history` lists its changes"))
    }

    /// Whether another target is all that the edit needs.
    pub(crate) fn missed_its_target(&self) -> bool {
        matches!(
            self,
            Self::NoMatch { .. }
                | Self::Ambiguous { .. }
                | Self::NoSuchOccurrence { .. }
                | Self::UnknownItem { .. }
                | Self::NoItems { .. }
        )
    }
}
