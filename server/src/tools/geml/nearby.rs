//! Finds what a document's relative paths name: from its own folder, and else from the root.

use std::path::Path;

use tenon_engine::read::{RootedPath, Roots};
use tenon_pack_geml::document::Document;
use tenon_sdk::Siblings;

use super::Diagnostic;

/// The files and folders that one document can name.
pub(super) struct Nearby<'a> {
    roots: &'a Roots,
    document: &'a RootedPath,
    /// The folder that stands in for the root, and that nothing named may leave.
    within: Option<RootedPath>,
}

impl<'a> Nearby<'a> {
    pub fn new(roots: &'a Roots, document: &'a RootedPath) -> Self {
        Self { roots, document, within: None }
    }

    pub fn within(self, within: Option<RootedPath>) -> Self {
        Self { within, ..self }
    }

    /// The file or folder that `link` names.
    pub fn resolve(&self, link: &str) -> Option<RootedPath> {
        self.locate(link).map(|(_, path)| path)
    }

    /// Checks the document, whose text is `parsed`, with the texts that `siblings` gives.
    pub fn check(&self, parsed: &Document<'_>, siblings: &dyn Siblings) -> Vec<Diagnostic> {
        let found = parsed.check(&Located { nearby: self, siblings });
        Diagnostic::all(parsed.text(), found)
    }

    /// What `link` names, and the way to it from the document's folder.
    fn locate(&self, link: &str) -> Option<(String, RootedPath)> {
        let existing = |link: String| {
            let path = self.roots.resolve_beside(self.document, &link)?;
            let is_inside =
                self.within.as_ref().is_none_or(|it| path.absolute().starts_with(it.absolute()));
            (is_inside && (path.is_file() || path.is_dir())).then_some((link, path))
        };
        existing(link.to_owned()).or_else(|| existing(self.seen_from_root(link)?))
    }

    fn seen_from_root(&self, link: &str) -> Option<String> {
        let folder = self.document.absolute().parent()?;
        let depth =
            |root: &RootedPath| Some(folder.strip_prefix(root.absolute()).ok()?.iter().count());
        let depth = match &self.within {
            Some(root) => depth(root),
            None => self.roots.all().find_map(|root| depth(&root)),
        };
        let depth = depth.filter(|&depth| depth > 0 && Path::new(link).is_relative())?;
        Some("../".repeat(depth) + link)
    }
}

struct Located<'a> {
    nearby: &'a Nearby<'a>,
    siblings: &'a dyn Siblings,
}

impl Siblings for Located<'_> {
    fn read(&self, path: &str) -> Option<String> {
        self.siblings.read(&self.nearby.locate(path)?.0)
    }
}
