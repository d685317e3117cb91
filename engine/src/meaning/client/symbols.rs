//! The requests about a symbol, and about moving a file.

use std::ops::Range;
use std::sync::Arc;

use gen_lsp_types::{Definition, DefinitionResponse, Location, WorkspaceEdit};
use serde_json::{Value, json};

use super::positions::{Lines, rooted, uri};
use super::session::Session;
use crate::meaning::fault::{Fault, Patience};
use crate::meaning::files::Files;
use crate::read::RootedPath;

/// Some bytes of a file, in the text that the server has for it.
#[derive(Clone)]
pub(crate) struct Span {
    pub path: RootedPath,
    pub text: Arc<String>,
    pub range: Range<usize>,
}

impl Span {
    pub fn words(&self) -> &str {
        &self.text[self.range.clone()]
    }

    /// Whether it is `name`, perhaps with qualifiers, as `self.name` is.
    pub fn spells(&self, name: &str) -> bool {
        let qualifiers = self.words().strip_suffix(name);
        qualifiers.is_some_and(|it| {
            !it.ends_with(crate::text::is_word) && !it.contains(char::is_whitespace)
        })
    }

    /// Its file and line, as replies give them.
    pub fn located(&self) -> (String, usize) {
        (self.path.to_string(), crate::text::line_number(&self.text, self.range.start))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        crate::text::overlaps(&self.range, &other.range) && self.path == other.path
    }

    fn params(&self) -> Result<Value, Fault> {
        let position = Lines::new(&self.text).position(self.range.start);
        Ok(json!({"textDocument": {"uri": uri(&self.path)?}, "position": position}))
    }
}

/// The places that a server named.
#[derive(Default)]
pub(crate) struct Spans {
    pub inside: Vec<Span>,
    /// The names of the files outside the roots, which are never read.
    pub outside: Vec<String>,
}

impl Session {
    /// Where the symbol at each place is defined. The requests go together.
    pub fn definitions(
        &self,
        files: &dyn Files,
        places: &[Span],
        patience: &Patience<'_>,
    ) -> Result<Vec<Spans>, Fault> {
        self.follow("textDocument/definition", files, places, patience)
    }

    /// The members of interfaces that a method implements, or the other way round.
    pub fn implementations(
        &self,
        files: &dyn Files,
        place: &Span,
        patience: &Patience<'_>,
    ) -> Result<Spans, Fault> {
        let found = self.follow(
            "textDocument/implementation",
            files,
            std::slice::from_ref(place),
            patience,
        )?;
        Ok(found.into_iter().next().unwrap_or_default())
    }

    fn follow(
        &self,
        method: &str,
        files: &dyn Files,
        places: &[Span],
        patience: &Patience<'_>,
    ) -> Result<Vec<Spans>, Fault> {
        let ask = |place: &Span| Ok(self.connection.request(method, place.params()?));
        let mut answers = Vec::new();
        for pending in places.iter().map(ask).collect::<Result<Vec<_>, Fault>>()? {
            answers.push(match pending.answer(patience) {
                Ok(Some(DefinitionResponse::Definition(Definition::Location(one)))) => vec![one],
                Ok(Some(DefinitionResponse::Definition(Definition::LocationList(all)))) => all,
                Ok(Some(DefinitionResponse::DefinitionLinkList(links))) => (links.into_iter())
                    .map(|link| Location {
                        uri: link.target_uri,
                        range: link.target_selection_range,
                    })
                    .collect(),
                Ok(None) | Err(Fault::Declined(_) | Fault::Unsupported) => Vec::new(),
                Err(fault) => return Err(fault),
            });
        }
        Ok(answers.into_iter().map(|locations| self.spans(files, locations)).collect())
    }

    /// Every use of the symbol at `place`, with its definition.
    pub fn references(
        &self,
        files: &dyn Files,
        place: &Span,
        patience: &Patience<'_>,
    ) -> Result<Spans, Fault> {
        let mut params = place.params()?;
        params["context"] = json!({"includeDeclaration": true});
        let found: Option<_> =
            self.connection.request("textDocument/references", params).answer(patience)?;
        Ok(self.spans(files, found.unwrap_or_default()))
    }

    pub fn rename(
        &self,
        place: &Span,
        new_name: &str,
        patience: &Patience<'_>,
    ) -> Result<WorkspaceEdit, Fault> {
        let mut params = place.params()?;
        params["newName"] = new_name.into();
        let edit: Option<_> =
            self.connection.request("textDocument/rename", params).answer(patience)?;
        Ok(edit.unwrap_or_default())
    }

    /// The edits that keep imports right when each first path moves to its second.
    pub fn edits_for_moves(
        &self,
        moves: &[[RootedPath; 2]],
        patience: &Patience<'_>,
    ) -> Result<WorkspaceEdit, Fault> {
        let pair =
            |[old, new]: &[RootedPath; 2]| Ok(json!({"oldUri": uri(old)?, "newUri": uri(new)?}));
        let params = json!({"files": moves.iter().map(pair).collect::<Result<Vec<_>, Fault>>()?});
        let edit: Option<_> =
            self.connection.request("workspace/willRenameFiles", params).answer(patience)?;
        Ok(edit.unwrap_or_default())
    }

    pub fn follows_moves(&self) -> bool {
        self.capabilities["workspace"]["fileOperations"]["willRename"].is_object()
    }

    fn spans(&self, files: &dyn Files, mut locations: Vec<Location>) -> Spans {
        locations.sort_by(|a, b| (&a.uri, a.range.start).cmp(&(&b.uri, b.range.start)));
        locations.dedup();
        let mut spans = Spans::default();
        for of_file in locations.chunk_by(|a, b| a.uri == b.uri) {
            let Some(path) = rooted(files.roots(), &of_file[0].uri) else {
                spans.outside.extend(of_file[0].uri.path().rsplit('/').next().map(str::to_owned));
                continue;
            };
            // A library's file stays closed, since some servers then take it for the project's.
            let Some(text) = self.peek(files, &path) else { continue };
            let lines = Lines::new(&text);
            spans.inside.extend(of_file.iter().map(|location| Span {
                path: path.clone(),
                text: Arc::clone(&text),
                range: lines.range(location.range),
            }));
        }
        spans
    }
}
