//! Checks that every reference in a code map leads to a block.

use std::collections::{HashMap, HashSet};
use std::fmt;

use tenon_sdk::Siblings;

use super::{CALLED_BY, CALLS, MapDocument, NAME_LOOKUP, NameLookup, REF_BY, split_reference};
use crate::document::Document;

/// Something that is wrong with a code map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The file, relative to the map's folder.
    pub file: String,
    /// Its line, from 1, where the problem has one.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.file, self.message)
    }
}

type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

struct Folder<'a>(Read<'a>);

impl Siblings for Folder<'_> {
    fn read(&self, path: &str) -> Option<String> {
        (self.0)(path)
    }
}

/// The errors of the GEML check in the named documents, and each edge, `entry` and entry of the
/// name lookup that leads to no block in them. `read` gives a file of the map's folder.
///
/// The lookup is checked whether or not it is among `names`.
pub fn verify(names: &[impl AsRef<str>], read: Read<'_>) -> Vec<Problem> {
    let names = names.iter().map(AsRef::as_ref).filter(|&name| name != NAME_LOOKUP);
    let mut verifier = Verifier::default();
    // Only the ids are kept between the passes, so that memory holds one document at a time.
    for name in names.clone() {
        let Some(text) = read(name) else {
            verifier.report(name, None, "it cannot be read".to_owned());
            continue;
        };
        let ids = Document::parse(&text).blocks().iter().map(|block| block.id.clone()).collect();
        verifier.ids.insert(name, ids);
    }
    for name in names {
        if let Some(text) = read(name) {
            verifier.document(name, &text, read);
        }
    }
    verifier.lookup(read(NAME_LOOKUP));
    verifier.problems
}

#[derive(Default)]
struct Verifier<'a> {
    ids: HashMap<&'a str, HashSet<String>>,
    problems: Vec<Problem>,
}

impl Verifier<'_> {
    fn report(&mut self, file: &str, line: Option<usize>, message: String) {
        self.problems.push(Problem { file: file.to_owned(), line, message });
    }

    /// Why `reference`, in the document `here`, leads nowhere.
    fn fault(&self, reference: &str, here: &str) -> Option<String> {
        let Some((document, id)) = split_reference(reference, here) else {
            return Some(format!("`{reference}` is not `#id` or `doc.geml#id`"));
        };
        match self.ids.get(document) {
            None => Some(format!("`{reference}` names a document that is not in the map")),
            Some(ids) => (!ids.contains(id)).then(|| format!("`{reference}` names no block")),
        }
    }

    fn document(&mut self, name: &str, text: &str, read: Read<'_>) {
        let document = Document::parse(text);
        let errors = document.check(&Folder(read)).into_iter().filter(|found| found.is_error());
        let mut faults: Vec<_> = errors.map(|error| (error.range.start, error.message)).collect();
        let map = MapDocument::of(&document);
        for table in [CALLS, CALLED_BY, REF_BY] {
            for edge in map.edges(table) {
                for cell in [&edge.from, &edge.to] {
                    let reference = if table == REF_BY { without_member(cell) } else { cell };
                    let fault = self.fault(reference, name);
                    faults.extend(fault.map(|why| (edge.span.start, format!("#{table}: {why}"))));
                }
            }
        }
        for entry in map.meta("entry").unwrap_or_default().split_whitespace() {
            if let Some(why) = self.fault(entry, name) {
                self.report(name, None, format!("entry: {why}"));
            }
        }
        faults.sort_by_key(|(offset, _)| *offset);
        let mut breaks = memchr::memchr_iter(b'\n', text.as_bytes()).peekable();
        let mut line = 1;
        for (offset, message) in faults {
            line += std::iter::from_fn(|| breaks.next_if(|&at| at < offset)).count();
            self.report(name, Some(line), message);
        }
    }

    fn lookup(&mut self, text: Option<String>) {
        let lookup = match text.as_deref().map(NameLookup::parse) {
            Some(Ok(lookup)) => lookup,
            Some(Err(error)) => return self.report(NAME_LOOKUP, None, error.to_string()),
            None => return self.report(NAME_LOOKUP, None, "it cannot be read".to_owned()),
        };
        for (name, symbols) in lookup.iter() {
            for symbol in symbols {
                if let Some(why) = self.fault(&format!("{}#{}", symbol.doc, symbol.id), "") {
                    self.report(NAME_LOOKUP, None, format!("{name}: {why}"));
                }
            }
        }
    }
}

/// `#Cart.total` gives `#Cart`.
fn without_member(cell: &str) -> &str {
    let id = cell.rfind('#').unwrap_or(cell.len());
    cell[id..].find('.').map_or(cell, |dot| &cell[..id + dot])
}
