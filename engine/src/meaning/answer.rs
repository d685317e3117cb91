//! Turns a server's `WorkspaceEdit` into splices and moves, or says why it cannot be used.

use std::collections::BTreeMap;
use std::sync::Arc;

use gen_lsp_types::{DocumentChange, Edit, TextEdit, WorkspaceEdit};
use url::Url;

use super::client::{Lines, Session, Span, rooted};
use super::fault::Fault;
use super::files::Files;
use crate::read::RootedPath;
use crate::text::{self, Splice};

/// What a server would do to one file, while that has the text `base`.
#[derive(Clone)]
pub(crate) struct Rewritten {
    pub path: RootedPath,
    pub base: Arc<String>,
    /// In order, and apart.
    pub splices: Vec<Splice>,
    /// Whether some of its edits overlapped, and were left out.
    pub has_conflict: bool,
}

impl Rewritten {
    fn new(path: RootedPath, base: Arc<String>, mut splices: Vec<Splice>) -> Self {
        splices.retain(|splice| base[splice.range.clone()] != splice.text);
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        // A file that belongs to two builds can get each edit twice.
        splices.dedup();
        let (mut apart, mut end, count) = (Vec::<Splice>::new(), 0, splices.len());
        for splice in splices {
            let is_free = splice.range.start >= end;
            end = end.max(splice.range.end);
            match is_free {
                true => apart.push(splice),
                false => _ = apart.pop_if(|last| last.range.end > splice.range.start),
            }
        }
        Self { path, base, has_conflict: apart.len() < count, splices: apart }
    }

    pub(super) fn result(&self) -> Arc<String> {
        Arc::new(text::apply_all(&self.splices, &self.base))
    }

    pub(super) fn touches(&self, span: &Span) -> bool {
        let meets =
            |it: &Splice| it.range.start <= span.range.end && span.range.start <= it.range.end;
        self.path == span.path && self.splices.iter().any(meets)
    }
}

#[derive(Default)]
pub(super) struct Answer {
    pub texts: Vec<Rewritten>,
    /// They follow the edits to the texts.
    pub moves: Vec<[RootedPath; 2]>,
}

type EditsByFile = BTreeMap<RootedPath, Vec<TextEdit>>;

impl Answer {
    pub fn touches(&self, span: &Span) -> bool {
        self.texts.iter().any(|file| file.touches(span))
    }

    /// Adds the edits of another answer for the same texts. Where both edit one name, as into
    /// `new as old` and `old as new`, both of its roles are renamed.
    pub fn merge(&mut self, other: Self, [old_name, new_name]: [&str; 2]) {
        for edit in other.texts {
            let Some(own) = self.texts.iter_mut().find(|own| own.path == edit.path) else {
                self.texts.push(edit);
                continue;
            };
            for splice in edit.splices {
                let is_same_name = |it: &&mut Splice| {
                    it.range == splice.range && own.base[it.range.clone()] == *old_name
                };
                match own.splices.iter_mut().find(is_same_name) {
                    Some(earlier) if earlier.text != splice.text => {
                        new_name.clone_into(&mut earlier.text)
                    }
                    _ => own.splices.push(splice),
                }
            }
            *own = Rewritten::new(edit.path, edit.base, std::mem::take(&mut own.splices));
        }
        self.texts.sort_by(|a, b| a.path.cmp(&b.path));
    }

    /// Asks again if the first answer edits files that are not open, since the server may decode
    /// those otherwise, or hold an older version.
    pub fn to(
        session: &mut Session,
        files: &dyn Files,
        ask: impl Fn(&Session) -> Result<WorkspaceEdit, Fault>,
    ) -> Result<Self, Fault> {
        for _ in 0..3 {
            let (edits, moves) = unpack(session, files, ask(session)?)?;
            let mut texts = Vec::new();
            let expected = edits.len();
            for (path, edits) in edits {
                match session.text(&path).cloned() {
                    Some(base) => {
                        let lines = Lines::new(&base);
                        let splices = edits
                            .into_iter()
                            .map(|it| Splice::new(lines.range(it.range), it.new_text))
                            .collect();
                        texts.push(Rewritten::new(path, base, splices));
                    }
                    None if session.open(files, &path)?.is_some() => {}
                    None => {
                        return Err(Fault::Unusable(format!(
                            "it edits {path}, which is no text file"
                        )));
                    }
                }
            }
            if texts.len() == expected {
                texts.retain(|file| !file.splices.is_empty() || file.has_conflict);
                return Ok(Self { texts, moves });
            }
        }
        Err(Fault::Unusable("it edits other files each time".to_owned()))
    }
}

fn unpack(
    session: &Session,
    files: &dyn Files,
    edit: WorkspaceEdit,
) -> Result<(EditsByFile, Vec<[RootedPath; 2]>), Fault> {
    let unusable = |cause: String| Err(Fault::Unusable(cause));
    let path_of = |uri: &Url| {
        let shown = uri.to_file_path().map_or(uri.to_string(), |path| path.display().to_string());
        let outside = || Fault::Unusable(format!("it would change {shown}, outside the roots"));
        rooted(files.roots(), uri).ok_or_else(outside)
    };
    let (mut edits, mut moves) = (EditsByFile::new(), Vec::<[RootedPath; 2]>::new());
    let Some(changes) = edit.document_changes else {
        for (uri, of_file) in edit.changes.unwrap_or_default() {
            edits.entry(path_of(&uri)?).or_default().extend(of_file);
        }
        return Ok((edits, moves));
    };
    for change in changes {
        match change {
            DocumentChange::TextDocumentEdit(change) => {
                let path = path_of(&change.text_document.text_document_identifier.uri)?;
                let versions = change.text_document.version.zip(session.version(&path));
                if versions.is_some_and(|(theirs, ours)| theirs != ours) {
                    return unusable(format!("it is for another version of {path}"));
                }
                let of_file = edits.entry(path).or_default();
                for edit in change.edits {
                    of_file.push(match edit {
                        Edit::TextEdit(edit) => edit,
                        Edit::AnnotatedTextEdit(edit) => edit.text_edit,
                        Edit::SnippetTextEdit(_) => return unusable("it has a snippet".to_owned()),
                    });
                }
            }
            DocumentChange::RenameFile(it) => {
                moves.push([path_of(&it.old_uri)?, path_of(&it.new_uri)?])
            }
            DocumentChange::CreateFile(_) | DocumentChange::DeleteFile(_) => {
                return unusable("it would create or delete a file".to_owned());
            }
        }
    }
    Ok((edits, moves))
}
