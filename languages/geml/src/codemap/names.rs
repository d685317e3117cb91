//! Gives modules, documents and methods their names.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::sync::OnceLock;

use sha2::{Digest, Sha256};

use super::{EDGE_TABLES, Method, SourceFile};

/// Every heading has this id, so that no title can give it a method's or a table's.
pub(super) const HEADING_ID: &str = "map-title";
/// Leaves room for a suffix, and for a temporary name, in the 255 bytes of a file's name.
const MAX_STEM: usize = 180;
const TEST_FOLDERS: [&str; 4] = ["test", "tests", "__tests__", "spec"];

/// The names that go with one source file.
pub(super) struct Container {
    /// The path that is displayed.
    pub module: String,
    pub document: String,
    /// The file's true path, as a table's cell.
    pub site: String,
    pub is_test: bool,
    pub blocks: OnceLock<Blocks>,
}

/// One of each for every method.
pub(super) struct Blocks {
    pub ids: Vec<String>,
    pub anchors: Vec<String>,
}

impl Blocks {
    pub fn of(file: &SourceFile) -> Self {
        let anchors = anchors(file);
        Self { ids: ids(&file.methods, &anchors), anchors }
    }
}

pub(super) fn containers(repo: &str, files: &[(&str, &str)]) -> Vec<Container> {
    let places: Vec<ModulePath<'_>> =
        files.iter().map(|&(path, root)| ModulePath::of(path, root)).collect();
    let mut shared: HashMap<(&str, bool), &[&str]> = HashMap::new();
    for place in &places {
        let prefix = shared.entry(place.branch()).or_insert(&place.folders);
        *prefix = &prefix[..prefix.iter().zip(&place.folders).take_while(|(a, b)| a == b).count()];
    }
    let container = |((path, _), place): (&(&str, &str), &ModulePath<'_>)| Container {
        module: place.display(repo, shared[&place.branch()].len()),
        document: String::new(),
        site: plain(path).into_owned(),
        is_test: place.is_in_tests || place.is_named_as_test(),
        blocks: OnceLock::new(),
    };
    let mut containers: Vec<_> = files.iter().zip(&places).map(container).collect();

    // In the order of the paths, so that a suffix does not depend on the order of the files.
    let mut order: Vec<usize> = (0..containers.len()).collect();
    order.sort_by_key(|&index| files[index].0);
    let mut taken = HashMap::from([("index".to_owned(), 1)]);
    for index in order {
        containers[index].document = document_name(&containers[index].module, &mut taken);
    }
    containers
}

/// A file's path within its module, without the build's source folder.
struct ModulePath<'a> {
    module_root: &'a str,
    is_in_tests: bool,
    folders: Vec<&'a str>,
    name: &'a str,
}

impl<'a> ModulePath<'a> {
    fn of(path: &'a str, module_root: &'a str) -> Self {
        let inside =
            path.strip_prefix(module_root).and_then(|rest| rest.strip_prefix('/')).unwrap_or(path);
        let mut folders: Vec<&str> = inside.split('/').collect();
        let name = folders.pop().unwrap_or_default();
        let (ceremony, is_in_tests) = match folders[..] {
            ["src", "main", _, ..] => (3, false),
            ["src", "test", ..] => (folders.len().min(3), true),
            ["src", ..] => (1, false),
            [first, ..] if TEST_FOLDERS.contains(&first) => (1, true),
            _ => (0, false),
        };
        folders.drain(..ceremony);
        Self { module_root, is_in_tests, folders, name }
    }

    /// The files of one branch lose the folders that they all start with.
    fn branch(&self) -> (&'a str, bool) {
        (self.module_root, self.is_in_tests)
    }

    fn display(&self, repo: &str, shared: usize) -> String {
        let test = if self.is_in_tests { "test" } else { "" };
        let module = if self.module_root.is_empty() { repo } else { self.module_root };
        let mut parts = [&[test, module], &self.folders[shared..], &[self.name]].concat();
        parts.retain(|part| !part.is_empty());
        parts.join("/")
    }

    fn is_named_as_test(&self) -> bool {
        self.folders.iter().any(|folder| TEST_FOLDERS.contains(folder))
            || self.name.starts_with("test_")
            || [".test.", ".spec.", "_test."].iter().any(|mark| self.name.contains(mark))
    }
}

/// `taken` holds each stem in lower case, as a file system may ignore case, with its last suffix.
fn document_name(module: &str, taken: &mut HashMap<String, usize>) -> String {
    let is_unsafe = |letter: char| !letter.is_ascii_alphanumeric() && !"_.-".contains(letter);
    let safe = module.replace('/', "--").replace(is_unsafe, "-");
    // A leading dot would hide the file, and a leading dash would read as a flag.
    let stem = safe[safe.len().saturating_sub(MAX_STEM)..].trim_start_matches(['.', '-']);
    let stem = if stem.is_empty() { "file" } else { stem };
    let mut name = stem.to_owned();
    while taken.contains_key(&name.to_ascii_lowercase()) {
        let suffix = taken.entry(stem.to_ascii_lowercase()).or_insert(1);
        *suffix += 1;
        name = format!("{stem}-{suffix}");
    }
    taken.insert(name.to_ascii_lowercase(), 1);
    name + ".geml"
}

/// `language:file#name(signature)`. A repeat ends in `~2`, and the next in `~3`.
fn anchors(file: &SourceFile) -> Vec<String> {
    let mut seen = HashMap::with_capacity(file.methods.len());
    let anchors = file.methods.iter().map(|Method { name, signature, .. }| {
        let (open, close) = if signature.starts_with('(') { ("", "") } else { ("(", ")") };
        let anchor = [&file.language, ":", &file.path, "#", name, open, signature, close].concat();
        let mut anchor = quotable(&anchor).into_owned();
        let count: &mut usize = seen.entry((name, signature)).or_default();
        *count += 1;
        if *count > 1 {
            _ = write!(anchor, "~{count}");
        }
        anchor
    });
    anchors.collect()
}

/// The text as it can stand between an attribute's quotes, which have no escapes.
pub(super) fn quotable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte != b'"' && !byte.is_ascii_control()) {
        return text.into();
    }
    text.replace('"', "'").replace(|letter: char| letter.is_ascii_control(), " ").into()
}

/// Methods that would share an id, or take a reserved one, each add a hash of their anchor.
fn ids(methods: &[Method], anchors: &[String]) -> Vec<String> {
    let plain: Vec<String> = methods.iter().map(|method| plain_id(&method.name)).collect();
    let mut uses = HashMap::with_capacity(plain.len() + 5);
    for id in plain.iter().map(String::as_str).chain(EDGE_TABLES).chain([HEADING_ID]) {
        *uses.entry(id).or_insert(0) += 1;
    }
    let mut clashing: Vec<usize> = (0..plain.len()).filter(|&at| uses[&*plain[at]] > 1).collect();
    if clashing.is_empty() {
        return plain;
    }
    clashing.sort_by_key(|&at| &plain[at]);
    let mut ids = plain.clone();
    for group in clashing.chunk_by(|&a, &b| plain[a] == plain[b]) {
        let id = &plain[group[0]];
        let hashes: Vec<String> = group.iter().map(|&at| hash(&anchors[at])).collect();
        let of_length = |length| hashes.iter().map(move |hash| format!("{id}-{}", &hash[..length]));
        let is_enough = |&length: &usize| {
            let mut seen = HashSet::new();
            of_length(length).all(|id| !uses.contains_key(&*id) && seen.insert(id))
        };
        let length = (6..=64).step_by(2).find(is_enough);
        for (number, (&at, hashed)) in group.iter().zip(of_length(length.unwrap_or(6))).enumerate()
        {
            // Unequal names can have equal anchors. No other id has two dashes in a row.
            ids[at] = if length.is_some() { hashed } else { format!("{hashed}--{number}") };
        }
    }
    ids
}

/// `Cart.add` gives `Cart-add`. An id starts with a letter, so `_load` gives `m_load`.
fn plain_id(name: &str) -> String {
    let mut id = String::with_capacity(name.len());
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    for word in words.filter(|word| !word.is_empty()) {
        if !id.is_empty() {
            id.push('-');
        }
        id.push_str(word);
    }
    if !id.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        id.insert(0, 'm');
    }
    id
}

fn hash(anchor: &str) -> String {
    Sha256::digest(anchor).iter().fold(String::with_capacity(64), |mut hex, byte| {
        _ = write!(hex, "{byte:02x}");
        hex
    })
}

/// The text with nothing that could end a cell, or be read as a link or as `{{key}}`.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let stand_in = |letter| match letter {
        ',' | '\0'..='\x1f' => Some(' '),
        '[' | '{' => Some('('),
        ']' | '}' => Some(')'),
        '"' => Some('\''),
        _ => None,
    };
    if text.bytes().all(|byte| stand_in(char::from(byte)).is_none()) {
        return text.into();
    }
    text.chars().map(|letter| stand_in(letter).unwrap_or(letter)).collect()
}

/// What follows the first `.` or `::`.
pub(super) fn unqualified(name: &str) -> Option<&str> {
    let rests = [name.split_once('.'), name.split_once("::")].into_iter().flatten();
    rests.map(|(_, rest)| rest).max_by_key(|rest| rest.len()).filter(|rest| !rest.is_empty())
}
