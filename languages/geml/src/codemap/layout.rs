//! The code map of a [`Project`] that is whole in memory.

use std::borrow::Cow;

use super::{Callee, Graph, Link, LinkKind, MethodRef, Pages, Project, SourceFile};

/// The files of a project's code map, which threads can render side by side.
///
/// File `i` is the document for [`Project::files`]`[i]`. The index and the name lookup come last.
pub struct Layout<'a> {
    project: &'a Project,
    pages: Pages,
    incoming: Vec<Vec<Link>>,
}

impl<'a> Layout<'a> {
    /// Names every document and method, and gathers each method's callers.
    pub fn new(project: &'a Project) -> Self {
        let paths: Vec<_> = project.files.iter().map(|it| (&*it.path, &*it.module_root)).collect();
        let mut pages = Pages::new(&project.repo, &paths);
        (pages.commit, pages.is_precise) = (project.commit.clone(), project.is_precise);
        let mut layout = Self { project, pages, incoming: vec![Vec::new(); paths.len()] };
        for file in 0..paths.len() as u32 {
            for link in layout.links_from(file) {
                layout.incoming[link.to.file as usize].push(link);
            }
        }
        layout
    }

    /// How many files there are.
    #[allow(clippy::len_without_is_empty, reason = "there is always an index")]
    pub fn len(&self) -> usize {
        self.pages.count()
    }

    /// A file's path in the map's folder. It is empty past the last file.
    pub fn name(&self, index: usize) -> &str {
        self.pages.name(index)
    }

    /// A file's text. It is empty past the last file.
    pub fn render(&self, index: usize) -> String {
        self.pages.render(self, index)
    }

    /// The id of a method's block.
    pub fn id(&self, method: MethodRef) -> Option<&str> {
        self.pages.id(self, method)
    }
}

impl Graph for Layout<'_> {
    fn file(&self, file: u32) -> Cow<'_, SourceFile> {
        self.project.files.get(file as usize).map(Cow::Borrowed).unwrap_or_default()
    }

    fn links_from(&self, file: u32) -> Vec<Link> {
        let exists = |to: &&MethodRef| (to.method as usize) < self.file(to.file).methods.len();
        let mut links = Vec::new();
        for (method, body) in (0..).zip(&self.file(file).methods) {
            for call in &body.calls {
                let kind = if call.callee.is_sure() { LinkKind::Call } else { LinkKind::Candidate };
                let (from, line) = (MethodRef { file, method }, call.line);
                let targets = call.callee.targets().iter().filter(exists);
                links.extend(targets.map(|&to| Link { from, to, line, kind }));
            }
        }
        links
    }

    fn links_to(&self, file: u32) -> Vec<Link> {
        self.incoming.get(file as usize).cloned().unwrap_or_default()
    }

    fn unresolved(&self, file: u32) -> Vec<(u32, String)> {
        let mut names = Vec::new();
        for (method, body) in (0..).zip(&self.file(file).methods) {
            names.extend(body.calls.iter().filter_map(|call| match &call.callee {
                Callee::Unresolved(name) => Some((method, name.clone())),
                _ => None,
            }));
        }
        names
    }
}
