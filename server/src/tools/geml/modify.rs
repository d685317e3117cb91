//! The `geml` tools that write.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use tenon_engine::Refusal;
use tenon_engine::read::{RootedPath, Snapshot, Walk, Walked};
use tenon_pack_geml::document::Document;
use tenon_pack_geml::edit::{self, Renaming, bare_id, block_text};
use tenon_pack_geml::history::Sidecar;

use super::change::{self, Errors, Stop, WriteResult};
use super::nearby::Nearby;
use super::{a_geml_tool, sidecar};
use crate::tool::{ArgumentError, Call, Tool};
use crate::tools::Part;
use crate::{Error, Tenon};

/// The parts of [`Tool`] that every write has in common.
macro_rules! a_write {
    ($name:literal, $positional:expr, $long_text:expr) => {
        a_geml_tool!($name, Writes, WriteResult, $positional, $long_text, |result| result.ok);
    };
}

fn resolved(tenon: &Tenon, file: &str) -> Result<RootedPath, Refusal> {
    Ok(tenon.editor().roots().resolve(file)?)
}

/// Replace one block, or a heading's section, and keep its id. A result with errors is refused.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GemlWriteBlock {
    /// Relative to the root.
    pub file: String,
    /// With or without #.
    pub id: String,
    /// The new text of the part.
    pub body: String,
    /// whole (the default) takes one block with its fences, head its first line, body the rest.
    pub part: Option<Part>,
}

impl Tool for GemlWriteBlock {
    a_write!("geml_write_block", ["file", "id", "body"], ["body"]);

    fn run(self, tenon: &Tenon, call: &Call) -> Result<WriteResult, Error> {
        let id = bare_id(&self.id);
        let part = match self.part {
            None | Some(Part::Whole) => edit::Part::Whole,
            Some(Part::Head) => edit::Part::Head,
            Some(Part::Body) => edit::Part::Body,
        };
        change::make(
            tenon,
            call,
            vec![resolved(tenon, &self.file)?],
            format!("write #{id}"),
            |change, document| {
                change.apply(document, &edit::write(document, id, &self.body, part)?, Errors::Fewer)
            },
        )
    }
}

/// Insert blocks or prose, with blank lines around them. A result with errors is refused.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GemlAddBlock {
    /// Relative to the root.
    pub file: String,
    /// The new text. Its ids are kept.
    pub content: String,
    /// after a heading means after its section.
    pub position: Position,
    /// The id to go before or after.
    pub anchor: Option<String>,
}

/// Where new content goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Position {
    /// At the end of the document.
    #[default]
    Append,
    /// Before the anchor.
    Before,
    /// After the anchor.
    After,
}

impl Tool for GemlAddBlock {
    a_write!("geml_add_block", ["file", "position", "content"], ["content"]);

    fn run(self, tenon: &Tenon, call: &Call) -> Result<WriteResult, Error> {
        let anchor = self.anchor.as_deref().map(bare_id).filter(|id| !id.is_empty());
        let (position, summary) = match (self.position, anchor) {
            (Position::Append, _) => (edit::Position::Append, "append".to_owned()),
            (Position::Before, Some(id)) => {
                (edit::Position::Before(id), format!("add before #{id}"))
            }
            (Position::After, Some(id)) => (edit::Position::After(id), format!("add after #{id}")),
            (_, None) => return Err(ArgumentError::Missing { name: "anchor".to_owned() }.into()),
        };
        change::make(
            tenon,
            call,
            vec![resolved(tenon, &self.file)?],
            summary,
            |change, document| {
                change.apply(
                    document,
                    &edit::add(document, &self.content, position)?,
                    Errors::Fewer,
                )
            },
        )
    }
}

/// Remove blocks by id. References left dangling are reported, and do not stop it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GemlDeleteBlock {
    /// Relative to the root.
    pub file: String,
    /// A heading's id removes its section. Unknown ids are skipped.
    pub ids: Vec<String>,
}

impl Tool for GemlDeleteBlock {
    a_write!("geml_delete_block", ["file", "ids"], []);

    fn run(self, tenon: &Tenon, call: &Call) -> Result<WriteResult, Error> {
        let ids: Vec<&str> = self.ids.iter().map(|id| bare_id(id)).collect();
        if ids.is_empty() {
            return Err(ArgumentError::Invalid("`ids` must name at least one block.".into()).into());
        }
        change::make(
            tenon,
            call,
            vec![resolved(tenon, &self.file)?],
            format!("delete #{:.200}", ids.join(" #")),
            |change, document| change.apply(document, &edit::delete(document, &ids)?, Errors::Any),
        )
    }
}

/// Rename an id and every reference to it, in this document and in the others under the root.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GemlRenameId {
    /// The document that declares the id.
    pub file: String,
    /// The id as it is.
    pub old: String,
    /// The id as it is to be.
    pub new: String,
}

impl Tool for GemlRenameId {
    a_write!("geml_rename_id", ["file", "old", "new"], []);

    fn run(self, tenon: &Tenon, call: &Call) -> Result<WriteResult, Error> {
        let (old, new, path) =
            (bare_id(&self.old), bare_id(&self.new), resolved(tenon, &self.file)?);
        let leads_here = |from: &RootedPath, link: &str| {
            Nearby::new(tenon.editor().roots(), from).resolve(link).as_ref() == Some(&path)
        };
        let plan_for = |renaming: &Renaming, other: &RootedPath, text: &str| {
            renaming.references(&Document::parse(text), |link| {
                link.is_some_and(|link| leads_here(other, link))
            })
        };
        // This only finds the documents to lock. They are planned again from the locked text.
        let text = text_of(&path).unwrap_or_default();
        super::require_room(&text)?;
        let renaming = Renaming::new(&Document::parse(&text), old, new);
        let refers_here = |other: &RootedPath| {
            *other != path
                && text_of(other).is_some_and(|text| {
                    // An id with accents has several spellings.
                    (!old.is_ascii() || text.contains(old))
                        && !plan_for(&renaming, other, &text).splices.is_empty()
                })
        };
        let documents = documents(tenon)?;
        let others: Vec<RootedPath> =
            documents.iter().filter(|it| refers_here(it)).cloned().collect();
        let all = [vec![path.clone()], others.clone()].concat();
        let mut result = change::make(
            tenon,
            call,
            all,
            format!("rename #{old} to #{new}"),
            |change, document| {
                let plan = edit::rename(document, old, new, |link| leads_here(&path, link))?;
                let renaming = Renaming::new(document, old, new);
                for other in &others {
                    if let Some(text) = change.read(other)? {
                        change.stage(
                            other,
                            change::spliced(&text, &plan_for(&renaming, other, &text)),
                        )?;
                    }
                }
                change.apply(document, &plan, Errors::Fewer)
            },
        )?;
        if result.ok
            && let Some(note) = left_behind(&documents, &path, old)
        {
            result.hint = Some(result.hint.map_or(note.clone(), |hint| format!("{hint} {note}")));
        }
        Ok(result)
    }
}

fn text_of(path: &RootedPath) -> Option<Arc<String>> {
    Snapshot::read(path).ok()?.text().cloned()
}

/// Names the documents in which a block of an unknown type may still refer to `old` in `home`.
fn left_behind(documents: &[RootedPath], home: &RootedPath, old: &str) -> Option<String> {
    let name = home.absolute().file_name()?.to_string_lossy();
    let may_refer = |path: &&RootedPath| {
        let target = format!("{}#{old}", if *path == home { "" } else { &name });
        text_of(path).is_some_and(|text| {
            text.contains(&target) && Document::parse(&text).may_refer_to(&target)
        })
    };
    let names: Vec<String> = documents.iter().filter(may_refer).map(ToString::to_string).collect();
    (!names.is_empty()).then(|| {
        format!(
            "Blocks of an unknown type still spell `#{old}`, and were not changed, in {}.",
            names.join(", ")
        )
    })
}

/// Every GEML document under the roots that no ignore rule hides.
fn documents(tenon: &Tenon) -> Result<Vec<RootedPath>, Refusal> {
    let roots = tenon.editor().roots();
    let mut documents = Vec::new();
    for root in roots.all() {
        documents.extend(Walk::new(roots, &root)?.filter_map(|walked| match walked {
            Walked::File(path) if path.absolute().extension()? == "geml" => Some(path),
            _ => None,
        }));
    }
    documents.sort();
    documents.dedup();
    Ok(documents)
}

/// Undo one block, and leave the rest of the document as it is. Without rev it takes back the
/// block's last change, so a repeat alternates.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GemlRevertBlock {
    /// Relative to the root.
    pub file: String,
    /// With or without #.
    pub id: String,
    /// 0 for the newest revision, -N for N before it, or the start or end of a revision's id.
    pub rev: Option<String>,
}

impl Tool for GemlRevertBlock {
    a_write!("geml_revert_block", ["file", "id"], []);

    fn run(self, tenon: &Tenon, call: &Call) -> Result<WriteResult, Error> {
        let (id, rev) = (bare_id(&self.id), self.rev.as_deref().filter(|rev| !rev.is_empty()));
        change::make(
            tenon,
            call,
            vec![resolved(tenon, &self.file)?],
            format!("revert #{id}"),
            |change, document| {
                let path = sidecar::path(tenon, &change.path)?;
                let text = change.read(&path)?.ok_or_else(|| Stop::because(sidecar::NONE_YET))?;
                let past = past_text(&path, &text, rev, |past| {
                    block_text(&Document::parse(past), id)
                        .is_some_and(|then| Some(then) != block_text(document, id))
                })?;
                let past = past.ok_or_else(|| {
                    Stop::because(format!(
                        "No revision has another version of `#{id}`. To take back its addition, \
                         send a `rev` from geml_history_log."
                    ))
                })?;
                change.apply(
                    document,
                    &edit::revert(document, &Document::parse(&past), id)?,
                    Errors::Fewer,
                )
            },
        )
    }
}

/// The text of the revision `rev`, or else of the newest one that `is_wanted`.
fn past_text(
    path: &RootedPath,
    sidecar: &str,
    rev: Option<&str>,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Option<String>, Stop> {
    let unusable = |cause| Stop::because(sidecar::unusable(path, &cause));
    let sidecar = Sidecar::parse(sidecar).map_err(unusable)?;
    let chosen = rev
        .map(|rev| sidecar.select(rev))
        .transpose()
        .map_err(|cause| Stop::because(format!("{cause}.")))?;
    for (offset, text) in sidecar.versions().enumerate() {
        let text = text.map_err(unusable)?;
        if chosen.map_or_else(|| is_wanted(&text), |chosen| chosen == offset) {
            return Ok(Some(text));
        }
    }
    Ok(None)
}
