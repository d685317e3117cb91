//! Working out a commit's bytes and patches, before anything is written.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use super::attributes::shared_inode;
use super::intent::{FileIntent, Intent, Method};
use super::{ChangeKind, Commit, CommitError, FileWrite, Role};
use crate::journal::{Journal, Link, Patch, Side, Step};
use crate::read::{Contents, Encoding, NewText, Snapshot};

/// A commit that is ready to be applied. Its two lists of files run in step.
pub(super) struct Plan<'a> {
    pub intent: Intent,
    pub files: Vec<PlannedFile<'a>>,
}

pub(super) struct PlannedFile<'a> {
    pub before: &'a Snapshot,
    pub new_bytes: Cow<'a, [u8]>,
}

impl<'a> PlannedFile<'a> {
    pub fn old_bytes(&self) -> &'a [u8] {
        self.before.contents().map_or(&[], Contents::bytes)
    }
}

impl<'a> Plan<'a> {
    pub fn new(change: &Commit<'a>, journal: &Journal) -> Result<Self, CommitError> {
        let link = match change.kind {
            ChangeKind::Edit | ChangeKind::Revert => Link::None,
            ChangeKind::Undo { of } => Link::Undoes(of.0),
            ChangeKind::Retarget { of, .. } => {
                let files = change.writes.iter().filter(|write| write.role == Role::File).count();
                if files != 1 {
                    return Err(CommitError::RetargetOfSeveral { files });
                }
                Link::Replaces(of.0)
            }
        };
        let intent = Intent::new(journal, link, change.summary, change.call);
        let mut plan = Self { intent, files: Vec::new() };
        for write in &change.writes {
            let kind = if write.role == Role::File { change.kind } else { ChangeKind::Edit };
            plan.add(write, kind, journal)?;
        }
        Ok(plan)
    }

    /// Has the file at `index` written in place.
    pub fn write_in_place(&mut self, index: usize) {
        self.intent.files[index].method = Method::InPlace;
        self.intent.files[index].backup = self.files[index].old_bytes().to_vec();
    }

    fn add(
        &mut self,
        write: &FileWrite<'a>,
        kind: ChangeKind<'a>,
        journal: &Journal,
    ) -> Result<(), CommitError> {
        let (before, path) = (write.before, write.before.path());
        before.check_permitted()?;
        let encode = |text: Option<&'a str>| {
            text.map(|text| encode(before, text, kind, journal)).transpose()
        };
        let old = Version::on_disk(before);
        let new = Version::of(encode(write.after)?);
        let mut steps = match kind {
            ChangeKind::Retarget { base, .. } => {
                let base = Version::of(encode(base)?);
                vec![old.step_to(&base), base.step_to(&new)]
            }
            _ => vec![old.step_to(&new)],
        };
        let method = match (&old.side, &new.side) {
            (None, None) => Method::Keep,
            (Some(_), None) => Method::Delete,
            (Some(a), Some(b)) if a.hash == b.hash && old.bytes == new.bytes => Method::Keep,
            (_, Some(_)) => Method::Rename,
        };
        let place = path.place();
        if let (None, Method::Rename, Some(step)) = (&old.side, method, steps.last_mut()) {
            let missing = place.ancestors().take_while(|at| !at.root.join(at.relative).exists());
            step.made_folders = missing.count() as u32;
        }
        let takes_back_create = method == Method::Delete && kind != ChangeKind::Edit;
        self.intent.files.push(FileIntent {
            root: place.root.into(),
            relative: place.relative.into(),
            method,
            in_history: write.role == Role::File,
            spare_folders: if takes_back_create { journal.folders_made_for(path)? } else { 0 },
            steps,
            backup: Vec::new(),
        });
        self.files.push(PlannedFile { before, new_bytes: new.bytes });
        if method == Method::Rename
            && old.side.is_some()
            && path.absolute().symlink_metadata().is_ok_and(|m| shared_inode(&m).is_some())
        {
            self.write_in_place(self.files.len() - 1);
        }
        Ok(())
    }
}

/// One state of a file. A missing file has no side and no bytes.
#[derive(Default)]
struct Version<'a> {
    side: Option<Side>,
    bytes: Cow<'a, [u8]>,
}

impl<'a> Version<'a> {
    fn on_disk(snapshot: &'a Snapshot) -> Self {
        snapshot.contents().zip(snapshot.hash()).map_or_else(Self::default, |(contents, hash)| {
            Self {
                side: Some(Side::new(hash, contents.text(), contents.encoding())),
                bytes: contents.bytes().into(),
            }
        })
    }

    fn of(new: Option<NewText<'a>>) -> Self {
        new.map_or_else(Self::default, |new| Self {
            side: Some(Side::new(xxh3_64(&new.bytes), &new.text, new.encoding)),
            bytes: new.bytes,
        })
    }

    fn step_to(&self, next: &Self) -> Step {
        let patch = Patch::between(&self.bytes, &next.bytes);
        Step { before: self.side.clone(), after: next.side.clone(), made_folders: 0, patch }
    }
}

/// Text alone does not give back a version's bytes, if the change lost its BOM, its last non-ASCII
/// character or a rare spelling of one. So text that comes back is encoded with the journal's help.
fn encode<'a>(
    before: &Snapshot,
    text: &'a str,
    kind: ChangeKind<'_>,
    journal: &Journal,
) -> Result<NewText<'a>, CommitError> {
    let (path, current) = (before.path(), before.contents());
    let following = |old: Option<&Contents>| Ok(NewText::following(old, text, path)?);
    let is_restored = !matches!(kind, ChangeKind::Retarget { base, .. } if base != Some(text));
    let earlier = match kind {
        ChangeKind::Edit => return following(current),
        ChangeKind::Revert => match journal.version_with_text(path, text)? {
            Some(version) => return Ok(NewText::copy_of(&version)),
            None => None,
        },
        ChangeKind::Undo { of } | ChangeKind::Retarget { of, .. } => {
            if is_restored && journal.stayed_plain_utf8(of, before)? {
                return Ok(NewText::in_encoding(Encoding::UTF8, None, text, path)?);
            }
            let earlier = journal.sides(of, path)?.and_then(|sides| sides.before);
            match &earlier {
                Some(version) if current.is_none() || journal.left_as(of, before)? => {
                    if **version.text() == text {
                        return Ok(NewText::copy_of(version));
                    }
                    return following(Some(version));
                }
                _ => earlier,
            }
        }
    };
    let Some(current) = current.filter(|_| is_restored) else { return following(current) };
    let encoding = match earlier.map(|version| version.encoding()) {
        Some(encoding) if !encoding.bom && current.is_plain_ascii() => encoding,
        _ => current.encoding(),
    };
    Ok(NewText::in_encoding(encoding.for_restoring(), Some(current), text, path)?)
}
