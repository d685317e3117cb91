//! Writes the text of a code map's files.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::Write;

use super::names::{HEADING_ID, plain, quotable};
use super::{
    CALLED_BY, CALLS, Graph, Link, LinkKind, MODULES, Method, MethodRef, Pages, SourceFile,
    UNRESOLVED,
};

/// The vocabulary that every document declares.
const PROFILE: (&str, &str) = ("profile", "geml-codemap/v1");

impl Pages {
    pub(super) fn render_container(&self, graph: &dyn Graph, file: u32) -> String {
        let (source, container) = (graph.file(file), &self.containers[file as usize]);
        let (mut outgoing, mut incoming) = (graph.links_from(file), graph.links_to(file));
        let mut unresolved = graph.unresolved(file);
        outgoing.sort_by_key(|link| link.from.method);
        incoming.sort_by_key(|link| link.to.method);
        unresolved.sort_by_key(|(method, _)| *method);
        let id = |method| self.id(graph, method).unwrap_or_default();
        let own_id = |method| id(MethodRef { file, method });
        let document =
            |of: MethodRef| if of.file == file { "" } else { self.name(of.file as usize) };

        let entries = (0..).zip(entries(&source, &incoming)).filter(|(_, is_entry)| *is_entry);
        let entries: Vec<String> =
            entries.map(|(method, _)| ["#", own_id(method)].concat()).collect();
        let meta = [
            PROFILE,
            ("module", &*container.module),
            ("src", &source.path),
            ("entry", &entries.join(" ")),
            ("resolution-default", resolution(source.is_precise)),
        ];
        let mut text = opening(&meta, &container.module);
        text.reserve(source.methods.len() * 200 + incoming.len() * 160);

        let called = incoming.iter().filter(|link| link.kind == LinkKind::Call);
        let mut leaves: HashSet<u32> = called.map(|link| link.to.method).collect();
        for method in
            outgoing.iter().map(|it| it.from.method).chain(unresolved.iter().map(|it| it.0))
        {
            leaves.remove(&method);
        }
        self.method_blocks(&mut text, graph, file, &source, &leaves);

        table(&mut text, CALLS, "", "from, to, kind, confidence", |rows| {
            for &Link { from, to, kind, .. } in &outgoing {
                let end = if kind == LinkKind::Candidate { ", low\n" } else { ",\n" };
                rows.extend([
                    "#",
                    id(from),
                    ", ",
                    document(to),
                    "#",
                    id(to),
                    ", ",
                    kind.word(),
                    end,
                ]);
            }
        });
        table(&mut text, CALLED_BY, "", "from, to, kind, site", |rows| {
            for &Link { from, to, kind, line } in &incoming {
                let site = self.containers.get(from.file as usize).map_or("", |it| &it.site);
                rows.extend([document(from), "#", id(from), ", #", id(to), ", ", kind.word()]);
                _ = writeln!(rows, ", {site}:{line}");
            }
        });
        table(&mut text, UNRESOLVED, " hidden", "from, to", |rows| {
            let mut seen = HashSet::new();
            for (method, to) in unresolved.iter().filter(|&call| seen.insert(call)) {
                rows.extend(["#", own_id(*method), ", ", &plain(to), "\n"]);
            }
        });
        text
    }

    fn method_blocks(
        &self,
        text: &mut String,
        graph: &dyn Graph,
        file: u32,
        source: &SourceFile,
        leaves: &HashSet<u32>,
    ) {
        let Some(blocks) = self.blocks(graph, file) else { return };
        let path = quotable(&source.path);
        let quote = if path.bytes().all(is_safe_unquoted) { "" } else { "\"" };
        let named = blocks.ids.iter().zip(&blocks.anchors);
        for ((number, method), (id, anchor)) in (0..).zip(&source.methods).zip(named) {
            let is_leaf = leaves.contains(&number);
            text.extend(["\n=== code {#", id]);
            let classes = [
                (is_leaf, " .leaf"),
                (is_leaf && is_accessor(&method.name), " .accessor"),
                (self.containers[file as usize].is_test, " .test"),
            ];
            text.extend(classes.iter().filter(|(applies, _)| *applies).map(|(_, class)| *class));
            if method.name != *id {
                text.extend([" name=\"", &quotable(&method.name), "\""]);
            }
            _ = write!(text, " src={quote}{path}#L{}-{}", method.first_line, method.last_line);
            text.extend([quote, " anchor=\"", anchor, "\"}\n===\n"]);
        }
    }

    pub(super) fn render_index(&self, graph: &dyn Graph) -> String {
        let (mut mains, mut counts, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        for file in 0..self.containers.len() as u32 {
            let (source, incoming) = (graph.file(file), graph.links_to(file));
            for (method, _) in (0..).zip(&source.methods).filter(|(_, it)| is_main(it)) {
                let id = self.id(graph, MethodRef { file, method }).unwrap_or_default();
                mains.push([self.name(file as usize), "#", id].concat());
            }
            let entries = entries(&source, &incoming).into_iter().filter(|&is_entry| is_entry);
            counts.push((source.methods.len(), entries.count()));
            let sure =
                incoming.iter().filter(|it| it.kind == LinkKind::Call && it.from.file != file);
            let callers: Vec<u32> = sure.map(|link| link.from.file).collect();
            edges.extend(callers.chunk_by(u32::eq).map(|run| (Reverse(run.len()), run[0], file)));
        }
        let meta = [
            PROFILE,
            ("repo", &*self.repo),
            ("commit", self.commit.as_deref().unwrap_or_default()),
            ("container", "file"),
            ("entry", &mains.join(" ")),
            ("resolution-default", resolution(self.is_precise)),
        ];
        let mut text = opening(&meta, &format!("Code map — {}", self.repo));
        table(&mut text, MODULES, "", "module, doc, methods, entries, tests", |rows| {
            let mut order: Vec<_> = self.containers.iter().zip(counts).collect();
            order.sort_by_key(|(container, (methods, _))| (Reverse(*methods), &container.document));
            for (container, (methods, entries)) in order {
                let (module, document) = (plain(&container.module), &container.document);
                let tests = if container.is_test { methods } else { 0 };
                _ = writeln!(rows, "{module}, {document}, {methods}, {entries}, {tests}");
            }
        });
        table(&mut text, "module-edges", "", "from, to, calls", |rows| {
            let module =
                |file: u32| plain(self.containers.get(file as usize).map_or("", |it| &it.module));
            edges.sort_unstable();
            for (Reverse(calls), from, to) in edges {
                _ = writeln!(rows, "{}, {}, {calls}", module(from), module(to));
            }
        });
        text
    }

    /// One name a line.
    pub(super) fn render_lookup(&self, graph: &dyn Graph) -> String {
        let mut names = Vec::new();
        for file in 0..self.containers.len() as u32 {
            for (method, Method { name, .. }) in (0..).zip(&graph.file(file).methods) {
                names.extend(
                    Self::listed_names(name).map(|it| (it.to_owned(), MethodRef { file, method })),
                );
            }
        }
        names.sort_unstable();
        let mut text = String::with_capacity(names.len() * 160);
        text.push('{');
        for (number, group) in names.chunk_by(|a, b| a.0 == b.0).enumerate() {
            text.extend([if number == 0 { "\n  " } else { ",\n  " }, "\"", &escaped(&group[0].0)]);
            for (number, it) in group.iter().filter_map(|it| self.symbol(graph, it.1)).enumerate() {
                text.push_str(if number == 0 { "\": [" } else { ", " });
                text.extend(["{\"anchor\": \"", &escaped(&it.anchor), "\", \"doc\": \"", &it.doc]);
                text.extend(["\", \"id\": \"", &it.id, "\"}"]);
            }
            text.push(']');
        }
        text + "\n}\n"
    }
}

/// For each method of a file, whether it is `main` or another file surely reaches it.
fn entries(source: &SourceFile, incoming: &[Link]) -> Vec<bool> {
    let mut entries: Vec<bool> = source.methods.iter().map(is_main).collect();
    for link in
        incoming.iter().filter(|it| it.kind != LinkKind::Candidate && it.from.file != it.to.file)
    {
        if let Some(entry) = entries.get_mut(link.to.method as usize) {
            *entry = true;
        }
    }
    entries
}

fn is_main(method: &Method) -> bool {
    method.name == "main" || method.name.ends_with(".main")
}

/// The `meta` block, without its empty values, and the heading.
fn opening(meta: &[(&str, &str)], title: &str) -> String {
    let mut text = "=== meta\n".to_owned();
    for (key, value) in meta.iter().filter(|(_, value)| !value.is_empty()) {
        let value = value.replace(|letter: char| letter.is_ascii_control(), " ");
        let quote = if value.starts_with('"') || value.trim() != value { "\"" } else { "" };
        text.extend([key, " = ", quote, &value, quote, "\n"]);
    }
    text.extend(["===\n\n# ", &plain(title), " {#", HEADING_ID, "}\n"]);
    text
}

/// Adds a table, unless it has no rows.
fn table(text: &mut String, id: &str, flags: &str, header: &str, rows: impl FnOnce(&mut String)) {
    let start = text.len();
    text.extend(["\n=== table {#", id, " format=csv", flags, "}\n", header, "\n"]);
    let without_rows = text.len();
    rows(text);
    if text.len() == without_rows { text.truncate(start) } else { text.push_str("===\n") }
}

fn resolution(is_precise: bool) -> &'static str {
    if is_precise { "cpg" } else { "heuristic" }
}

/// The inside of a JSON string.
fn escaped(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
        return text.into();
    }
    let json = serde_json::Value::from(text).to_string();
    json[1..json.len() - 1].to_owned().into()
}

fn is_safe_unquoted(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"/._-".contains(&byte)
}

/// Whether it is named like `getTotal`, `setTotal` or `isEmpty`.
fn is_accessor(name: &str) -> bool {
    let short = name.rsplit('.').next().unwrap_or(name);
    let mut rests = ["get", "set", "is"].into_iter().filter_map(|verb| short.strip_prefix(verb));
    rests.any(|rest| rest.starts_with(char::is_uppercase))
}
