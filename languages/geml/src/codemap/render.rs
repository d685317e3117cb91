//! Writes the text of a code map's files.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::Write;

use super::layout::{is_main, methods};
use super::names::{HEADING_ID, quotable};
use super::{CALLED_BY, CALLS, Callee, Layout, Method, MethodRef, UNRESOLVED};

impl Layout<'_> {
    pub(super) fn render_container(&self, file: usize) -> String {
        let (source, container) = (&self.project.files[file], &self.containers[file]);
        let entries =
            container.ids.iter().zip(self.entries(file)).filter(|(_, is_entry)| *is_entry);
        let entries: Vec<String> = entries.map(|(id, _)| ["#", id].concat()).collect();
        let meta = [
            ("module", &*container.module),
            ("src", &source.path),
            ("entry", &entries.join(" ")),
            ("resolution-default", resolution(source.is_precise)),
        ];
        let mut text = opening(&meta, &container.module);
        text.reserve(source.methods.len() * 200 + self.incoming(file).len() * 160);
        self.method_blocks(&mut text, file);
        table(&mut text, CALLS, "", "from, to, kind, confidence", |rows| self.calls(rows, file));
        table(&mut text, CALLED_BY, "", "from, to, kind, site", |rows| self.called_by(rows, file));
        table(&mut text, UNRESOLVED, " hidden", "from, to", |rows| self.unresolved(rows, file));
        text
    }

    fn methods_of(&self, file: usize) -> impl Iterator<Item = (&Method, &String)> {
        self.project.files[file].methods.iter().zip(&self.containers[file].ids)
    }

    fn method_blocks(&self, text: &mut String, file: usize) {
        let container = &self.containers[file];
        let mut is_called = vec![false; container.ids.len()];
        for call in self.incoming(file) {
            is_called[call.method as usize] |= call.is_sure;
        }
        let path = quotable(&self.project.files[file].path);
        let quote = if path.bytes().all(is_safe_unquoted) { "" } else { "\"" };
        for (index, (method, id)) in self.methods_of(file).enumerate() {
            let is_leaf = is_called[index] && method.calls.is_empty();
            text.extend(["\n=== code {#", id]);
            let classes = [
                (is_leaf, " .leaf"),
                (is_leaf && is_accessor(&method.name), " .accessor"),
                (container.is_test, " .test"),
            ];
            text.extend(classes.iter().filter(|(applies, _)| *applies).map(|(_, class)| *class));
            if method.name != *id {
                text.extend([" name=\"", &quotable(&method.name), "\""]);
            }
            _ = write!(text, " src={quote}{path}#L{}-{}", method.first_line, method.last_line);
            text.extend([quote, " anchor=\"", &container.anchors[index], "\"}\n===\n"]);
        }
    }

    /// The start of a reference from the document of `file` to `target`.
    fn document_of(&self, target: MethodRef, file: usize) -> &str {
        if target.file as usize == file { "" } else { self.name(target.file as usize) }
    }

    fn calls(&self, rows: &mut String, file: usize) {
        for (method, from) in self.methods_of(file) {
            for call in &method.calls {
                let kind = if call.callee.is_sure() { ", call,\n" } else { ", candidate, low\n" };
                for &target in call.callee.targets() {
                    if let Some(to) = self.id(target) {
                        rows.extend([
                            "#",
                            from,
                            ", ",
                            self.document_of(target, file),
                            "#",
                            to,
                            kind,
                        ]);
                    }
                }
            }
        }
    }

    fn called_by(&self, rows: &mut String, file: usize) {
        for call in self.incoming(file) {
            let from = self.id(call.caller).unwrap_or_default();
            let to = &self.containers[file].ids[call.method as usize];
            let kind = if call.is_sure { ", call, " } else { ", candidate, " };
            let site = &self.sites[call.caller.file as usize];
            rows.extend([self.document_of(call.caller, file), "#", from, ", #", to, kind, site]);
            _ = writeln!(rows, ":{}", call.line);
        }
    }

    fn unresolved(&self, rows: &mut String, file: usize) {
        let mut seen = HashSet::new();
        for (method, from) in self.methods_of(file) {
            for call in &method.calls {
                if let Callee::Unresolved(to) = &call.callee
                    && seen.insert((from, to))
                {
                    rows.extend(["#", from, ", ", &plain(to), "\n"]);
                }
            }
        }
    }

    pub(super) fn render_index(&self) -> String {
        let project = self.project;
        let mains = methods(project).filter(|(_, method)| is_main(method));
        let mains = mains.filter_map(|(main, _)| {
            Some([self.name(main.file as usize), "#", self.id(main)?].concat())
        });
        let meta = [
            ("repo", &*project.repo),
            ("commit", project.commit.as_deref().unwrap_or_default()),
            ("container", "file"),
            ("entry", &mains.collect::<Vec<_>>().join(" ")),
            ("resolution-default", resolution(project.is_precise)),
        ];
        let mut text = opening(&meta, &format!("Code map — {}", project.repo));
        let modules: Vec<_> = self.containers.iter().map(|each| plain(&each.module)).collect();
        table(&mut text, "modules", "", "module, doc, methods, entries, tests", |rows| {
            let mut order: Vec<_> = self.containers.iter().enumerate().collect();
            order.sort_by_key(|(_, container)| (Reverse(container.ids.len()), &container.document));
            for (file, container) in order {
                let (module, document) = (&modules[file], &container.document);
                let methods = container.ids.len();
                let entries = self.entries(file).iter().filter(|&&is_entry| is_entry).count();
                let tests = if container.is_test { methods } else { 0 };
                _ = writeln!(rows, "{module}, {document}, {methods}, {entries}, {tests}");
            }
        });
        table(&mut text, "module-edges", "", "from, to, calls", |rows| {
            for (Reverse(calls), from, to) in self.module_edges() {
                rows.extend([&modules[from], ", ", &modules[to]]);
                _ = writeln!(rows, ", {calls}");
            }
        });
        text
    }

    /// How many sure calls go from one file to another, most first.
    fn module_edges(&self) -> Vec<(Reverse<usize>, usize, usize)> {
        let mut edges = Vec::new();
        for to in 0..self.containers.len() {
            let sure = self.incoming(to).iter().filter(|call| call.is_sure);
            let mut callers: Vec<usize> =
                sure.map(|call| call.caller.file as usize).filter(|&from| from != to).collect();
            callers.sort_unstable();
            edges.extend(callers.chunk_by(usize::eq).map(|run| (Reverse(run.len()), run[0], to)));
        }
        edges.sort_unstable();
        edges
    }

    /// One name a line.
    pub(super) fn render_lookup(&self) -> String {
        let mut names = Vec::new();
        for (place, Method { name, .. }) in methods(self.project) {
            names.push((name.as_str(), place));
            names.extend(unqualified(name).map(|short| (short, place)));
        }
        names.sort_unstable();
        let mut text = String::with_capacity(names.len() * 160);
        text.push('{');
        for (number, group) in names.chunk_by(|a, b| a.0 == b.0).enumerate() {
            text.extend([if number == 0 { "\n  " } else { ",\n  " }, "\"", &escaped(group[0].0)]);
            for (number, (_, place)) in group.iter().enumerate() {
                let (container, at) =
                    (&self.containers[place.file as usize], place.method as usize);
                text.push_str(if number == 0 { "\": [" } else { ", " });
                text.extend([
                    "{\"anchor\": \"",
                    &escaped(&container.anchors[at]),
                    "\", \"doc\": \"",
                ]);
                text.extend([&container.document, "\", \"id\": \"", &container.ids[at], "\"}"]);
            }
            text.push(']');
        }
        text + "\n}\n"
    }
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

/// What follows the first `.` or `::`.
fn unqualified(name: &str) -> Option<&str> {
    let rests = [name.split_once('.'), name.split_once("::")].into_iter().flatten();
    rests.map(|(_, rest)| rest).max_by_key(|rest| rest.len()).filter(|rest| !rest.is_empty())
}

/// Whether it is named like `getTotal`, `setTotal` or `isEmpty`.
fn is_accessor(name: &str) -> bool {
    let short = name.rsplit('.').next().unwrap_or(name);
    let mut rests = ["get", "set", "is"].into_iter().filter_map(|verb| short.strip_prefix(verb));
    rests.any(|rest| rest.starts_with(char::is_uppercase))
}
