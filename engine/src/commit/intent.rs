//! The record of a commit under way, from which it can be finished or taken back.
//!
//! On disk it is a line of JSON, then each file's old bytes and patches, each after its length,
//! and last a hash of all that.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::journal::{Entry, Journal, Link, Side, Step, Token};
use crate::read::Location;

/// Format 2 adds modes, moves, symlinks and folders, and reads format 1 as it is.
const FORMAT: u32 = 2;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Intent {
    format: u32,
    pub token: Token,
    /// Whether its writer keeps history on disk.
    pub history: bool,
    link: Link,
    summary: String,
    #[serde(skip)]
    call: Option<String>,
    pub files: Vec<FileIntent>,
}

/// How a file gets from its old state to its new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Method {
    /// It stays as it is.
    Keep,
    /// A temporary file is renamed to it.
    Rename,
    InPlace,
    /// It is renamed to a temporary file, which is removed once the commit stands.
    Delete,
    MakeFolder,
    /// The folder goes once the commit stands, if it is empty then.
    RemoveFolder,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct FileIntent {
    pub root: OsString,
    pub relative: OsString,
    pub method: Method,
    pub in_history: bool,
    /// How many folders above it go, if they are empty.
    pub spare_folders: u32,
    /// The steps that lead from the file's old bytes to its new ones.
    pub steps: Vec<Step>,
    /// The whole old file, where it is written in place and so may be left torn.
    #[serde(skip)]
    pub backup: Vec<u8>,
}

impl FileIntent {
    pub fn place(&self) -> Location<'_> {
        Location { root: Path::new(&self.root), relative: Path::new(&self.relative) }
    }

    pub fn path(&self) -> PathBuf {
        Path::new(&self.root).join(&self.relative)
    }

    pub fn before(&self) -> Option<&Side> {
        self.steps.first()?.before.as_ref()
    }

    pub fn after(&self) -> Option<&Side> {
        self.steps.last()?.after.as_ref()
    }

    pub fn made_folders(&self) -> u32 {
        self.steps.last().map_or(0, |step| step.made_folders)
    }

    pub fn old_bytes(&self, mut new: Vec<u8>) -> io::Result<Vec<u8>> {
        let fits = self.steps.iter().rev().try_for_each(|step| step.patch.unapply(&mut new));
        fits.map(|()| new).ok_or_else(|| io::ErrorKind::InvalidData.into())
    }

    pub fn new_bytes(&self, mut old: Vec<u8>) -> io::Result<Vec<u8>> {
        let fits = self.steps.iter().try_for_each(|step| step.patch.apply(&mut old));
        fits.map(|()| old).ok_or_else(|| io::ErrorKind::InvalidData.into())
    }
}

/// What a file in the folder of intents turned out to be.
pub(super) enum Parsed {
    Whole(Intent),
    /// Its writer stopped part way, and so had touched nothing else.
    Torn,
    /// It was written by a version of Tenon with another format.
    Foreign,
}

impl Intent {
    pub fn new(journal: &Journal, link: Link, summary: &str, call: Option<&str>) -> Self {
        let (summary, call) = (summary.to_owned(), call.map(str::to_owned));
        let (token, history) = (journal.next_token(), journal.is_meant_for_disk());
        Self { format: FORMAT, token, history, link, summary, call, files: Vec::new() }
    }

    /// Its files, for a message.
    pub fn names(&self) -> String {
        const SHOWN: usize = 3;
        let shown = self.files.iter().take(SHOWN).map(|file| file.path().display().to_string());
        let more = (self.files.len() > SHOWN).then(|| format!("{} more", self.files.len() - SHOWN));
        shown.chain(more).collect::<Vec<_>>().join(", ")
    }

    /// The name of the temporary file beside the file at `index`.
    pub fn temporary(&self, index: usize) -> OsString {
        format!(".tenon-{:016x}-{}-{index}.tmp", self.token.writer, self.token.serial).into()
    }

    /// The name under which the old bytes of the file at `index` are staged, to take it back.
    pub fn rollback_temporary(&self, index: usize) -> OsString {
        Path::new(&self.temporary(index)).with_extension("old.tmp").into()
    }

    /// The journal's entry, given each file's old bytes.
    pub fn entry<'a>(&'a self, old: impl Iterator<Item = &'a [u8]>) -> Entry<'a> {
        let files = self.files.iter().zip(old).filter(|(file, _)| file.in_history);
        Entry {
            token: self.token,
            link: self.link,
            summary: &self.summary,
            call: self.call.as_deref(),
            files: files.map(|(file, old)| (file.path(), old, file.steps.as_slice())).collect(),
        }
    }

    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = serde_json::to_vec(self)?;
        bytes.push(b'\n');
        let mut put = |blob: &[u8]| {
            bytes.extend((blob.len() as u64).to_le_bytes());
            bytes.extend_from_slice(blob);
        };
        put(self.call.as_deref().unwrap_or_default().as_bytes());
        for file in &self.files {
            put(&file.backup);
            file.steps.iter().for_each(|step| put(&step.patch.0));
        }
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        Ok(bytes)
    }

    pub fn parse(bytes: &[u8]) -> Parsed {
        match bytes.split_last_chunk() {
            Some((body, hash)) if xxh3_64(body).to_le_bytes() == *hash => {
                Self::parse_body(body).map_or(Parsed::Foreign, Parsed::Whole)
            }
            _ => Parsed::Torn,
        }
    }

    fn parse_body(mut body: &[u8]) -> Option<Self> {
        let header = body.split_off(..=memchr::memchr(b'\n', body)?)?;
        let mut intent = serde_json::from_slice::<Self>(header)
            .ok()
            .filter(|it| (1..=FORMAT).contains(&it.format))?;
        let mut take = || {
            let length = u64::from_le_bytes(body.split_off(..8)?.try_into().ok()?);
            Some(body.split_off(..usize::try_from(length).ok()?)?.to_vec())
        };
        intent.call = String::from_utf8(take()?).ok().filter(|call| !call.is_empty());
        for file in &mut intent.files {
            file.backup = take()?;
            for step in &mut file.steps {
                step.patch.0 = take()?;
            }
        }
        Some(intent)
    }
}
