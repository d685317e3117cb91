//! Lists a file's items or a folder's files, as deep as there is room for.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;
use tenon_sdk::{Item, Punctuation};

use super::glob::Glob;
use super::lines::LineCounter;
use crate::editor::Editor;
use crate::read::Walked;
use crate::refusal::Refusal;
use crate::structure::{Positions, Source, last_part, listed};
use crate::text;

/// The most bytes shown of a signature.
const SIGNATURE_BYTES: usize = 160;

/// What a file or a folder holds.
#[derive(Clone, Debug)]
pub enum Outline {
    /// A file's items.
    #[non_exhaustive]
    File {
        /// Where it is.
        path: String,
        /// Its language, unless no pack claims it.
        language: Option<String>,
        /// How many lines it has.
        lines: usize,
        /// Its items, in order.
        items: Levels<OutlineItem>,
    },
    /// A folder's files.
    #[non_exhaustive]
    Folder {
        /// Where it is.
        path: String,
        /// Its entries, sorted.
        entries: Levels<FolderEntry>,
    },
}

/// The top levels of a tree, in order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Levels<T> {
    /// The entries that there was room for.
    pub shown: Vec<T>,
    /// How many levels they come from, or 0 for files that were sought by name at any depth.
    pub depth: usize,
    /// Whether the room ran out before those levels did.
    pub is_cut: bool,
    /// Whether any entry that is shown has more below it that is not.
    pub goes_deeper: bool,
}

/// One item of a file. `Display` gives its line in an outline.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OutlineItem {
    /// How deep it lies, from 1.
    pub depth: usize,
    /// The most exact of its kinds.
    pub kind: String,
    /// Its name, qualified where another item has the same.
    pub name: String,
    /// Its head on one line, unless that is only its name.
    pub signature: Option<String>,
    /// Its first line, with its docs, from 1.
    pub start_line: usize,
    /// Its last line.
    pub end_line: usize,
    /// How many items lie directly inside it and are too deep to be listed.
    pub hidden: usize,
}

/// One entry of a folder. `Display` gives its line in an outline.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "path", rename_all = "snake_case")]
#[non_exhaustive]
pub enum FolderEntry {
    /// A file.
    File(String),
    /// A folder whose entries are too deep to be listed.
    Folder(String),
    /// A symlink.
    Link(String),
    /// A folder that cannot be listed.
    Unreadable(String),
}

impl Editor {
    /// Outlines a file or a folder in `room` bytes of lines. Without a `depth`, it goes as deep as
    /// fits.
    pub fn outline(
        &self,
        path: &str,
        depth: Option<usize>,
        room: usize,
    ) -> Result<Outline, Refusal> {
        if depth == Some(0) {
            return Err(Refusal::Arguments("`depth` counts from 1".into()));
        }
        let asked = self.roots.resolve(path)?;
        if asked.is_dir() {
            let entries = deepest(depth, |depth| {
                let walk = self.walk(&asked)?.to_depth(depth);
                let is_closed = |entry: &_| matches!(entry, FolderEntry::Folder(_));
                Ok(Levels::fill(walk.map(FolderEntry::from), depth, room, is_closed))
            })?;
            return Ok(Outline::Folder { path: asked.to_string(), entries });
        }
        let (path, source) = self.open_to_inspect(path)?;
        let tree = ItemTree::new(&source)?;
        let items = deepest(depth, |depth| {
            Ok(Levels::fill(tree.down_to(depth), depth, room, |item| item.hidden > 0))
        })?;
        Ok(Outline::File {
            path: path.to_string(),
            language: source.language().map(|language| language.name().to_owned()),
            lines: source.text().lines().count(),
            items,
        })
    }

    /// Lists the files under a folder that `glob` admits, down to `depth` or else at any depth.
    /// A `path` that is a file is [outlined](Self::outline).
    pub fn outline_matching(
        &self,
        path: &str,
        glob: &str,
        depth: Option<usize>,
        room: usize,
    ) -> Result<Outline, Refusal> {
        let (glob, asked, root) = (Glob::new(glob)?, self.roots.resolve(path)?, self.roots.first());
        if !asked.is_dir() || depth == Some(0) {
            return self.outline(path, depth, room);
        }
        let admits = |file: &_| glob.admits(file, &[asked.absolute(), root.absolute()]);
        let walk = self.walk(&asked)?.to_depth(depth.unwrap_or(usize::MAX));
        // A folder that is not entered stays in the list, since it may hold such a file.
        let entries = walk.filter(|entry| match entry {
            Walked::File(file) => admits(file.absolute()),
            Walked::Link(link) => admits(&root.absolute().join(link)),
            Walked::Folder(_) | Walked::Unreadable(..) => true,
        });
        let is_closed = |entry: &_| matches!(entry, FolderEntry::Folder(_));
        let depth = depth.unwrap_or_default();
        let entries = Levels::fill(entries.map(FolderEntry::from), depth, room, is_closed);
        Ok(Outline::Folder { path: asked.to_string(), entries })
    }
}

/// The levels that were asked for, or else the most that fit whole.
fn deepest<T>(
    asked: Option<usize>,
    list: impl Fn(usize) -> Result<Levels<T>, Refusal>,
) -> Result<Levels<T>, Refusal> {
    let mut best = list(asked.unwrap_or(1))?;
    while asked.is_none() && best.goes_deeper && !best.is_cut {
        let deeper = list(best.depth + 1)?;
        if deeper.is_cut {
            break;
        }
        best = deeper;
    }
    Ok(best)
}

impl<T: fmt::Display> Levels<T> {
    fn fill(
        entries: impl Iterator<Item = T>,
        depth: usize,
        mut room: usize,
        is_closed: impl Fn(&T) -> bool,
    ) -> Self {
        let mut levels = Self { shown: Vec::new(), depth, is_cut: false, goes_deeper: false };
        for entry in entries {
            let Some(left) = room.checked_sub(entry.to_string().len() + 1) else {
                levels.is_cut = true;
                break;
            };
            room = left;
            levels.goes_deeper |= is_closed(&entry);
            levels.shown.push(entry);
        }
        levels
    }
}

/// A file's items, with how they nest and which of their names are shared.
struct ItemTree<'a> {
    source: &'a Source,
    items: &'a [Item],
    /// The depth of each item, or `None` for one that is not worth a line.
    depths: Vec<Option<usize>>,
    children: Vec<usize>,
    namesakes: HashMap<&'a str, usize>,
    positions: Positions<'a>,
}

impl<'a> ItemTree<'a> {
    fn new(source: &'a Source) -> Result<Self, Refusal> {
        let items = source.items()?;
        let (mut depths, mut children) = (vec![None; items.len()], vec![0; items.len()]);
        let mut namesakes = HashMap::new();
        for (index, item) in items.iter().enumerate() {
            *namesakes.entry(last_part(&item.name)).or_default() += 1;
            // The elements of a list of plain values would crowd out the keys.
            let holds_items = items.get(index + 1).is_some_and(|next| next.parent == Some(index));
            if is_element(item) && item.parent.is_some() && !holds_items {
                continue;
            }
            depths[index] = Some(item.parent.and_then(|parent| depths[parent]).unwrap_or(0) + 1);
            if let Some(parent) = item.parent {
                children[parent] += 1;
            }
        }
        let positions = Positions::of(source.text(), items);
        Ok(Self { source, items, depths, children, namesakes, positions })
    }

    fn down_to(&self, limit: usize) -> impl Iterator<Item = OutlineItem> {
        let mut counter = LineCounter::new(self.source.text());
        self.items.iter().enumerate().filter_map(move |(index, item)| {
            let depth = self.depths[index].filter(|&depth| depth <= limit)?;
            let lines = counter.lines_of(&item.whole);
            let name = match self.namesakes.get(last_part(&item.name)) {
                Some(1) => listed(&item.name),
                _ => listed(&self.positions.qualified_name(self.items, index)),
            };
            let head = &self.source.text()[item.head.clone()];
            Some(OutlineItem {
                depth,
                kind: item.kind().to_owned(),
                name,
                signature: signature(self.source.punctuation(), head, item),
                start_line: *lines.start(),
                end_line: *lines.end(),
                hidden: if depth == limit { self.children[index] } else { 0 },
            })
        })
    }
}

/// Whether it is an element of a list, which has only a number for a name.
fn is_element(item: &Item) -> bool {
    item.kind() == "element" && item.name.bytes().all(|byte| byte.is_ascii_digit())
}

/// `head` on one line, where it tells more than the name of its item does.
fn signature(marks: &Punctuation, head: &str, item: &Item) -> Option<String> {
    if is_element(item) {
        return None;
    }
    let mut line = String::new();
    for part in head.lines().map(str::trim).filter(|part| !part.is_empty()) {
        if line.len() > SIGNATURE_BYTES {
            break;
        }
        // A list that is wrapped over lines closes up: `f(a, b)`.
        if marks.brackets.iter().any(|(_, closer)| part.starts_with(closer)) {
            line.truncate(line.strip_suffix(&marks.separator).map_or(line.len(), str::len));
        } else if !line.is_empty() && !marks.brackets.iter().any(|(open, _)| line.ends_with(open)) {
            line.push(' ');
        }
        let part = &part[..part.floor_char_boundary(4 * SIGNATURE_BYTES)];
        line.push_str(&part.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    let line = without_final_marks(marks, &line);
    let words = |text| str::chars(text).filter(|&character| text::is_word(character));
    (!words(line).eq(words(&item.name))).then(|| text::clip(line, 0, SIGNATURE_BYTES))
}

/// `line` without the terminator, or the mark or arrow that leads to its body.
fn without_final_marks<'a>(marks: &Punctuation, line: &'a str) -> &'a str {
    let starts_with_binder = |word: &str| marks.binders.iter().any(|mark| word.starts_with(mark));
    let mut line = match line.rsplit_once(' ') {
        Some((kept, last)) if starts_with_binder(last) && !last.contains(text::is_word) => kept,
        _ => line,
    };
    for mark in marks.binders.iter().chain([&marks.terminator]) {
        line = line.strip_suffix(mark).unwrap_or(line).trim_end();
    }
    line
}

impl fmt::Display for OutlineItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:indent$}{}", "", self.start_line, indent = self.depth.min(100) - 1)?;
        if self.end_line > self.start_line {
            write!(f, "-{}", self.end_line)?;
        }
        write!(f, " {}:{}", self.kind, self.name)?;
        self.signature.iter().try_for_each(|signature| write!(f, " | {signature}"))?;
        if self.hidden > 0 {
            write!(f, " (+{})", self.hidden)?;
        }
        Ok(())
    }
}

impl From<Walked> for FolderEntry {
    fn from(entry: Walked) -> Self {
        match entry {
            Walked::File(path) => Self::File(path.to_string()),
            Walked::Folder(path) => Self::Folder(path.to_string()),
            Walked::Link(path) => Self::Link(path),
            Walked::Unreadable(path, _) => Self::Unreadable(path.to_string()),
        }
    }
}

impl fmt::Display for FolderEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(path),
            Self::Folder(path) => write!(f, "{path}/"),
            Self::Link(path) => write!(f, "{path} (symlink)"),
            Self::Unreadable(path) => write!(f, "{path}/ (unreadable)"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ItemTree;
    use crate::fixture::source;
    use crate::structure::{ItemName, select};
    use crate::text::line_number;

    fn lines(path: &str, text: &str) -> Vec<String> {
        ItemTree::new(&source(path, text)).unwrap().down_to(9).map(|row| row.to_string()).collect()
    }

    #[test]
    fn lists_no_plain_value_of_a_list() {
        let listed = lines("a.yml", "a:\n- 1\n- b: [2]\n");
        assert_eq!(listed, ["1-3 key:a", " 3 element:1", "  3 key:b"]);
    }

    #[test]
    fn shows_a_signature_on_one_line() {
        let listed = lines("a.js", "const f = (\n  a,\n  { b },\n) => {}\n");
        assert_eq!(listed, ["1-4 function:f | const f = (a, { b })"]);
    }

    #[test]
    fn every_listed_name_means_its_item() {
        let long = format!("{} {{}}\n", [".wide"; 200].join(", "));
        for (path, text) in [
            ("a.md", "# [1.0] - \"Q\"\n## a::b.\n### c[0]\n## f(x)\n## a | b\n#\n## kind:x\n"),
            ("a.json", "{\"\": {\n\" a\": 1,\n\"[b]\": 1,\n\"c\\\"d\": 1,\n\":e\": 1},\n\"b\": 1}"),
            ("a.yml", "a.b:\n  b: 1\n'/c/{id}':\n  - 0: 1\n? [d, e]\n: 1\n<<: {}\n"),
            ("a.toml", "[a . 'b.c']\n\"\" = 1\n[a.'b.c'.\"d\"]\nd = 1\n[[e]]\n[e.d]\n"),
            (
                "a.css",
                ":root {\n--a: 1 }\na[b=\"c\"]::after,\n.d {\ntop: 0 }\n@layer e {\n.d {} }\n",
            ),
            ("a.css", &long),
            ("a.xml", "<r>\n<d id='1'/>\n<d>\n<e/></d>\n<d>\n<e/></d>\n<d id='1'/></r>"),
            ("a.html", "<ul>\n<li id=a></li>\n<li></li>\n<li></li></ul>\n<ul>\n<li></li></ul>"),
            (
                "a.cpp",
                "struct A {\nA &operator[](int);\nvoid operator()();\n~A();\nbool operator<(A);\n};",
            ),
            ("a.rb", "class A::B\ndef []=(a) end\ndef `(a) end\ndef <=>(a) end\nend\n"),
            ("a.rs", "impl T for [u8; 2] {\nfn f() {} }\nimpl T for (a::A, B) {\nfn f() {} }\n"),
            ("a.js", "class A {\n#a\n[Symbol.iterator]() {}\n}\nit('it\\'s', f)\nit(`a\nb`, f)\n"),
        ] {
            let source = source(path, text);
            let tree = ItemTree::new(&source).unwrap();
            assert!(!tree.items.is_empty());
            for row in tree.down_to(9) {
                let line = row.to_string();
                let printed =
                    line.trim_start().split_once(' ').unwrap().1.split(" | ").next().unwrap();
                let found = select(text, tree.items, &ItemName::parse(printed));
                let found: Vec<_> =
                    found.iter().map(|it| line_number(text, it.whole.start)).collect();
                assert_eq!(found, [row.start_line], "{printed} in {path}");
            }
        }
    }
}
