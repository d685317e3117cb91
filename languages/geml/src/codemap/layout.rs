//! Settles what goes in each file of a code map.

use std::borrow::Cow;

use super::names::{Container, containers};
use super::render::plain;
use super::{INDEX, Method, MethodRef, NAME_LOOKUP, Project};

/// The files of a project's code map, which threads can render side by side.
///
/// File `i` is the document for [`Project::files`]`[i]`. The index and the name lookup come last.
pub struct Layout<'a> {
    pub(super) project: &'a Project,
    pub(super) containers: Vec<Container>,
    /// Each source file's path as a table's cell, which every call from that file repeats.
    pub(super) sites: Vec<Cow<'a, str>>,
    /// The calls into each source file, by method and then by caller.
    incoming: Vec<Vec<Incoming>>,
}

/// A call, as its target sees it.
#[derive(Clone, Copy)]
pub(super) struct Incoming {
    pub method: u32,
    pub caller: MethodRef,
    pub line: u32,
    pub is_sure: bool,
}

impl<'a> Layout<'a> {
    /// Names every document and method, and gathers each method's callers.
    pub fn new(project: &'a Project) -> Self {
        let containers = containers(project);
        let mut incoming = vec![Vec::new(); containers.len()];
        for (caller, method) in methods(project) {
            for call in &method.calls {
                let (line, is_sure) = (call.line, call.callee.is_sure());
                for &MethodRef { file, method } in call.callee.targets() {
                    let container = containers.get(file as usize);
                    if container.is_some_and(|container| (method as usize) < container.ids.len()) {
                        incoming[file as usize].push(Incoming { method, caller, line, is_sure });
                    }
                }
            }
        }
        for calls in &mut incoming {
            calls.sort_by_key(|call| call.method);
        }
        let sites = project.files.iter().map(|file| plain(&file.path)).collect();
        Self { project, containers, sites, incoming }
    }

    /// How many files there are.
    #[allow(clippy::len_without_is_empty, reason = "there is always an index")]
    pub fn len(&self) -> usize {
        self.containers.len() + 2
    }

    /// A file's path in the map's folder. It is empty past the last file.
    pub fn name(&self, index: usize) -> &str {
        match index.checked_sub(self.containers.len()) {
            None => &self.containers[index].document,
            Some(0) => INDEX,
            Some(1) => NAME_LOOKUP,
            Some(_) => "",
        }
    }

    /// A file's text. It is empty past the last file.
    pub fn render(&self, index: usize) -> String {
        match index.checked_sub(self.containers.len()) {
            None => self.render_container(index),
            Some(0) => self.render_index(),
            Some(1) => self.render_lookup(),
            Some(_) => String::new(),
        }
    }

    /// The id of a method's block.
    pub fn id(&self, method: MethodRef) -> Option<&str> {
        Some(self.containers.get(method.file as usize)?.ids.get(method.method as usize)?)
    }

    pub(super) fn incoming(&self, file: usize) -> &[Incoming] {
        &self.incoming[file]
    }

    /// For each method of a file, whether it is `main` or another file surely calls it.
    pub(super) fn entries(&self, file: usize) -> Vec<bool> {
        let mut entries: Vec<bool> = self.project.files[file].methods.iter().map(is_main).collect();
        for call in self.incoming(file) {
            entries[call.method as usize] |= call.is_sure && call.caller.file as usize != file;
        }
        entries
    }
}

pub(super) fn is_main(method: &Method) -> bool {
    method.name == "main" || method.name.ends_with(".main")
}

/// Every method of the project, in order.
pub(super) fn methods(project: &Project) -> impl Iterator<Item = (MethodRef, &Method)> {
    project.files.iter().zip(0..).flat_map(|(source, file)| {
        source.methods.iter().zip(0..).map(move |(body, method)| (MethodRef { file, method }, body))
    })
}
