//! A sidecar's structure: its header, and the chain of revisions.

use std::collections::HashMap;
use std::ops::Range;

use super::blocks::{self, Block, spanned_lines};
use super::error::{HistoryError, malformed};
use super::lines::Newline;
use super::patch::Operation;
use super::spelling::Spelling;

/// One recorded state of a document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Revision {
    /// The time in UTC and the start of the hash, as in `20260102T030405Z-1a2b3c4d`.
    pub id: String,
    /// The id of the revision before it. The oldest has none.
    pub parent: Option<String>,
    /// Who recorded it.
    pub author: Option<String>,
    /// Why it was recorded.
    pub summary: Option<String>,
    /// `sha256:` and the hash of its text.
    pub hash: String,
}

/// What a revision's text is rebuilt from.
#[derive(Debug)]
pub(super) struct Stored<'a> {
    /// Leads to the parent. Its payloads are the bodies of blobs.
    pub patch: Vec<Operation<'a, &'a str>>,
    pub keyframe: Option<Block<'a>>,
    pub newline: Option<Newline>,
    pub line_ends: Option<&'a str>,
}

/// A `.gemlhistory` file whose structure is sound.
#[derive(Debug)]
pub struct Sidecar<'a> {
    /// Newest first, and never empty.
    revisions: Vec<Revision>,
    /// In step with `revisions`.
    pub(super) stored: Vec<Stored<'a>>,
    pub(super) blobs: HashMap<&'a str, Block<'a>>,
    /// Where the header names the newest revision.
    pub(super) current_id: Range<usize>,
    /// Where that revision's keyframe stands.
    pub(super) current_keyframe: Range<usize>,
    pub(super) current_lines: Vec<&'a str>,
    pub(super) current_text: String,
    /// That of the newest keyframe.
    pub(super) spelling: Spelling,
}

impl<'a> Sidecar<'a> {
    /// Reads a sidecar, and checks all that needs no older revision to be rebuilt.
    ///
    /// # Errors
    /// If the header, the chain, a patch's syntax, a blob reference or the newest text is damaged,
    /// or if the sidecar is for a newer major version of GEML.
    pub fn parse(text: &'a str) -> Result<Self, HistoryError> {
        let (mut entries, mut keyframes, mut blobs) =
            (HashMap::new(), HashMap::new(), HashMap::new());
        let mut header = None;
        for block in blocks::read(text) {
            let block = block?;
            match Spelling::of(block.kind).1 {
                _ if block.kind == "meta" && header.is_none() => {
                    refuse_newer(setting(&block, "geml-version").map_or("", |value| &text[value]))?;
                    header = setting(&block, "current").map(|value| (value, block.line));
                }
                "revision" => index(&mut entries, "id", block)?,
                "keyframe" => index(&mut keyframes, "id", block)?,
                "blob" => index(&mut blobs, "#", block)?,
                _ => {}
            }
        }
        let (current_id, header_line) =
            header.ok_or_else(|| malformed(1, "no `meta` block names the `current` revision"))?;

        let (mut revisions, mut stored) = (Vec::new(), Vec::new());
        let mut next = Some((&text[current_id.clone()], header_line));
        while let Some((id, line)) = next {
            // An entry leaves the map when it is visited, so a cycle ends here too.
            let entry = entries.remove(id).ok_or_else(|| {
                malformed(
                    line,
                    format!("the chain leads to revision {id}, which is missing or came before"),
                )
            })?;
            next = entry.get("parent").map(|parent| (parent, entry.line));
            revisions.push(revision(&entry)?);
            stored.push(storage(&entry, keyframes.remove(id), &blobs)?);
        }
        if let Some(stray) =
            entries.values().chain(keyframes.values()).min_by_key(|block| block.line)
        {
            return Err(malformed(stray.line, format!("this {} is not on the chain", stray.kind)));
        }

        let keyframe = stored[0].keyframe.as_ref();
        let keyframe = keyframe
            .ok_or_else(|| malformed(header_line, "the current revision has no keyframe"))?;
        let current_lines: Vec<_> = keyframe.body.lines().collect();
        let current_text = stored[0].checked_text(&revisions[0], &current_lines)?;
        let current_keyframe = keyframe.span.clone();
        let (spelling, _) = Spelling::of(keyframe.kind);
        Ok(Self {
            revisions,
            stored,
            blobs,
            current_id,
            current_keyframe,
            current_lines,
            current_text,
            spelling,
        })
    }

    /// The revisions, newest first. There is at least one.
    pub fn revisions(&self) -> &[Revision] {
        &self.revisions
    }

    /// The index of the revision that `rev` names: `0` for the newest, `-N` for its Nth ancestor,
    /// or else a prefix or suffix of one id.
    ///
    /// # Errors
    /// If it names none, or several.
    pub fn select(&self, rev: &str) -> Result<usize, HistoryError> {
        let count = self.revisions.len();
        let digits = if rev == "0" { Some(rev) } else { rev.strip_prefix('-') };
        let offset = digits.filter(|digits| {
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        });
        let matches: Vec<usize> = match offset {
            Some(digits) => digits.parse().into_iter().filter(|&offset| offset < count).collect(),
            None => (0..count)
                .filter(|&index| {
                    let id = &self.revisions[index].id;
                    !rev.is_empty() && (id.starts_with(rev) || id.ends_with(rev))
                })
                .collect(),
        };
        let selector = rev.to_owned();
        match matches[..] {
            [index] => Ok(index),
            [] => Err(HistoryError::NoSuchRevision { selector, count }),
            _ => Err(HistoryError::AmbiguousRevision { selector, count: matches.len() }),
        }
    }
}

fn index<'a>(
    blocks: &mut HashMap<&'a str, Block<'a>>,
    key: &str,
    block: Block<'a>,
) -> Result<(), HistoryError> {
    let (id, line) = (block.require(key)?, block.line);
    match blocks.insert(id, block) {
        Some(first) => {
            Err(malformed(line, format!("{} {id} is also at line {}", first.kind, first.line)))
        }
        None => Ok(()),
    }
}

/// A minor version only adds, and what is unknown is carried over. A major one may change anything.
fn refuse_newer(version: &str) -> Result<(), HistoryError> {
    const NEWEST_MAJOR: u64 = 1;
    match version.split('.').next().and_then(|major| major.parse::<u64>().ok()) {
        Some(major) if major > NEWEST_MAJOR => Err(HistoryError::Newer { version: version.into() }),
        _ => Ok(()),
    }
}

/// The bytes of the value of `key`, without quotes.
fn setting(meta: &Block, key: &str) -> Option<Range<usize>> {
    spanned_lines(meta.body).find_map(|(line, span)| {
        let value = line.trim_start().strip_prefix(key)?.trim_start().strip_prefix('=')?;
        let value = value.trim_start().trim_start_matches('"');
        let start = meta.body_start + span.start + line.len() - value.len();
        Some(start..start + value.trim_end().trim_end_matches('"').len())
    })
}

fn revision(entry: &Block) -> Result<Revision, HistoryError> {
    let hash = entry.require("hash")?;
    let is_digest =
        |digits: &str| digits.len() == 64 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    if !hash.strip_prefix("sha256:").is_some_and(is_digest) {
        return Err(malformed(entry.line, format!("`{hash}` is not a SHA-256 hash")));
    }
    Ok(Revision {
        id: entry.require("id")?.to_owned(),
        parent: entry.get("parent").map(str::to_owned),
        author: entry.unescaped("author"),
        summary: entry.unescaped("summary"),
        hash: hash.to_owned(),
    })
}

fn storage<'a>(
    entry: &Block<'a>,
    keyframe: Option<Block<'a>>,
    blobs: &HashMap<&'a str, Block<'a>>,
) -> Result<Stored<'a>, HistoryError> {
    let patch = (entry.body.lines().zip(entry.line + 1..))
        .filter(|(text, _)| !text.trim().is_empty())
        .map(|(text, line)| {
            Operation::parse(text, |id| Some(blobs.get(id)?.body))
                .map_err(|problem| malformed(line, problem))
        })
        .collect::<Result<Vec<_>, _>>()?;
    if entry.get("parent").is_none() && !patch.is_empty() {
        return Err(malformed(entry.line, "this revision has a patch but no parent"));
    }
    if let Some(keyframe) = &keyframe
        && keyframe.get("hash").is_some_and(|hash| Some(hash) != entry.get("hash"))
    {
        return Err(malformed(keyframe.line, "this keyframe's hash is not its revision's"));
    }
    let style = |name| {
        Newline::named(name)
            .ok_or_else(|| malformed(entry.line, format!("`{name}` is not a newline style")))
    };
    let newline = entry.get("newline").map(style).transpose()?;
    Ok(Stored { patch, keyframe, newline, line_ends: entry.get("line-ends") })
}
