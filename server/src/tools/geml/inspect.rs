//! The `geml` tools that write nothing.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tenon_engine::Refusal;
use tenon_engine::read::Snapshot;
use tenon_pack_geml::document::{Block, Document, Shape};
use tenon_pack_geml::edit::{bare_id, find};
use tenon_pack_geml::history::Sidecar;

use super::nearby::Nearby;
use super::{Diagnostic, a_geml_tool, displayed_as_json, open, sidecar};
use crate::tool::{Call, Tool};
use crate::{Error, Tenon};

displayed_as_json!(BlockIds, CheckResult, HistoryLog);

/// List every block of a GEML document that has an id, with its kind.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GemlListIds {
    /// Relative to the root.
    pub file: String,
}

/// A document's addressable blocks, in order.
#[derive(Clone, Debug, Serialize)]
pub struct BlockIds(pub Vec<BlockId>);

/// One addressable block.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BlockId {
    /// Its id, without `#`.
    pub id: String,
    /// Its type, or `heading`.
    pub kind: String,
    /// A heading's level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<usize>,
    /// A heading's text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Whether it is a footnote.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub footnote: bool,
}

impl Tool for GemlListIds {
    a_geml_tool!("geml_list_ids", Reads, BlockIds, ["file"], [], |_| true);

    fn run(self, tenon: &Tenon, _: &Call) -> Result<BlockIds, Error> {
        let listed = |block: &Block| {
            let (level, text) = match &block.shape {
                Shape::Heading { level, text } => (Some(*level), Some(text.clone())),
                _ => (None, None),
            };
            BlockId {
                id: block.id.clone(),
                kind: block.kind.clone(),
                level,
                text,
                footnote: matches!(block.shape, Shape::Footnote),
            }
        };
        let (_, text) = open(tenon, &self.file)?;
        Ok(BlockIds(Document::parse(&text).blocks().iter().map(listed).collect()))
    }
}

/// Read one block by its id. A heading's id gives its whole section.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GemlReadBlock {
    /// Relative to the root.
    pub file: String,
    /// With or without #.
    pub id: String,
}

/// A block's exact source.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BlockSource {
    /// The source.
    pub text: String,
}

impl fmt::Display for BlockSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Tool for GemlReadBlock {
    a_geml_tool!("geml_read_block", Reads, BlockSource, ["file", "id"], [], |_| true);

    fn run(self, tenon: &Tenon, _: &Call) -> Result<BlockSource, Error> {
        let (_, text) = open(tenon, &self.file)?;
        let document = Document::parse(&text);
        let block = find(&document, bare_id(&self.id)).map_err(Error::failed)?;
        Ok(BlockSource { text: text[block.span.clone()].to_owned() })
    }
}

/// Check a GEML document and its references. Diagnostics have stable codes.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GemlCheck {
    /// Relative to the root.
    pub file: String,
    /// A folder that referenced documents must lie in. Default: the root.
    pub root: Option<String>,
}

/// What a check found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckResult {
    /// Whether there are no errors.
    pub ok: bool,
    /// The document.
    pub file: String,
    /// How many errors there are.
    pub errors: usize,
    /// How many warnings there are.
    pub warnings: usize,
    /// All of them, by line.
    pub diagnostics: Vec<Diagnostic>,
}

impl Tool for GemlCheck {
    a_geml_tool!("geml_check", Reads, CheckResult, ["file", "root"], [], |result| result.ok);

    fn run(self, tenon: &Tenon, _: &Call) -> Result<CheckResult, Error> {
        let (path, text) = open(tenon, &self.file)?;
        let folder = self
            .root
            .filter(|root| !root.is_empty())
            .map(|root| tenon.editor().roots().resolve(&root));
        let nearby = Nearby::new(tenon.editor().roots(), &path)
            .within(folder.transpose().map_err(Refusal::from)?);
        let diagnostics = nearby.check(&Document::parse(&text), &tenon.editor().siblings(&path));
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        Ok(CheckResult {
            ok: errors == 0,
            file: path.to_string(),
            errors,
            warnings: diagnostics.len() - errors,
            diagnostics,
        })
    }
}

/// List a GEML document's recorded revisions, newest first.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GemlHistoryLog {
    /// Relative to the root.
    pub file: String,
}

/// A document's revisions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HistoryLog {
    /// The document.
    pub file: String,
    /// Newest first.
    pub revisions: Vec<LoggedRevision>,
    /// Why there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// One revision of a sidecar.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LoggedRevision {
    /// Its time and the start of its hash.
    pub id: String,
    /// The revision before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// Who made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// What it was made for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// The SHA-256 of its text.
    pub hash: String,
    /// How many revisions are newer.
    pub offset: usize,
    /// Whether it is the newest.
    pub current: bool,
}

impl Tool for GemlHistoryLog {
    a_geml_tool!("geml_history_log", Reads, HistoryLog, ["file"], [], |_| true);

    fn run(self, tenon: &Tenon, _: &Call) -> Result<HistoryLog, Error> {
        let (path, _) = open(tenon, &self.file)?;
        let (file, sidecar_path) = (path.to_string(), sidecar::path(tenon, &path)?);
        let snapshot = Snapshot::read(&sidecar_path).map_err(Refusal::from)?;
        let Some(text) = snapshot.text() else {
            return Ok(HistoryLog {
                file,
                revisions: Vec::new(),
                note: Some(sidecar::NONE_YET.to_owned()),
            });
        };
        let verified = Sidecar::parse(text).and_then(|sidecar| sidecar.verify().map(|()| sidecar));
        let sidecar =
            verified.map_err(|cause| Error::failed(sidecar::unusable(&sidecar_path, &cause)))?;
        let revisions =
            sidecar.revisions().iter().enumerate().map(|(offset, revision)| LoggedRevision {
                id: revision.id.clone(),
                parent: revision.parent.clone(),
                author: revision.author.clone(),
                summary: revision.summary.clone(),
                hash: revision.hash.clone(),
                offset,
                current: offset == 0,
            });
        Ok(HistoryLog { file, revisions: revisions.collect(), note: None })
    }
}
