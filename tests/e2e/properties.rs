//! What holds for every edit. Anchors and contents are cut from the samples at random.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::harness::{Project, Reply, Server};
use crate::samples::{SAMPLES, Sample};

const CONTENTS: &[&str] = &[
    "",
    "",
    "x",
    "é",
    "\"ü\"",
    "7",
    ",",
    " ",
    "\n",
    "\r\n",
    "\t",
    "}",
    "(",
    "x, y",
    "// ç",
    "# ç",
    "\n\nx\n",
    "x(\n  1,\n)",
    "\"k\": 1",
    "k = 1",
    "fn g() {}",
    "def g():\n    pass",
    "[t]",
    "“x”",
];
const ITEMS: &[&str] = &["shut", "open", "Till", "LIMIT", "limit", "tags", "Yen", "Card", "day"];

/// One sample on disk, under a name with no history.
struct Subject<'a> {
    project: &'a Project,
    server: &'a mut Server,
    sample: &'a Sample,
    file: String,
    /// Whether an edit has changed it.
    is_edited: bool,
}

impl Subject<'_> {
    fn text(&self) -> String {
        self.project.read(&self.file)
    }

    /// Also checks what holds for every call: no panic, and no change after a refusal.
    fn call(&mut self, tool: &str, mut arguments: Value) -> Reply {
        let before = self.text();
        arguments["file_path"] = self.file.as_str().into();
        let reply = self.server.call(tool, arguments.clone());
        assert!(!reply.text.contains("panic"), "{arguments} on {before:?}: {}", reply.text);
        assert!(!reply.is_error || self.text() == before, "refused {arguments} changed the file");
        self.is_edited |= tool == "edit" && self.text() != before;
        reply
    }
}

/// Runs `property` on each language's sample, with either line ending. `PROPTEST_CASES` asks for
/// more runs. A property holds for any edit that is refused, so at least `percent` of each sample's
/// runs must change it.
fn for_all<S: Strategy>(percent: u32, inputs: S, property: impl Fn(&mut Subject<'_>, S::Value)) {
    let project = Project::with(&[]);
    let server = RefCell::new(project.serve(&[]));
    let cases = std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap());
    let inputs = (select(&["\n", "\r\n"][..]), inputs);
    for (seed, sample) in (0..).zip(&SAMPLES) {
        let (runs, edited) = (Cell::new(0), Cell::new(0));
        let config = Config {
            cases,
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            max_shrink_iters: 0,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(&inputs, |(line_break, input)| {
            runs.set(runs.get() + 1);
            let file = format!("{}{}", runs.get(), sample.file);
            project.write(&file, sample.text.replace('\n', line_break));
            let server = &mut server.borrow_mut();
            let mut subject = Subject { project: &project, server, sample, file, is_edited: false };
            property(&mut subject, input);
            edited.set(edited.get() + u32::from(subject.is_edited));
            Ok(())
        });
        assert!(outcome.is_ok(), "{}: {outcome:?}", sample.file);
        let (edited, file) = (edited.get(), sample.file);
        assert!(100 * edited >= percent * cases, "only {edited} of {cases} runs changed {file}");
    }
}

#[test]
fn every_language_has_a_sample() {
    let project = Project::with(&SAMPLES.map(|sample| (sample.file, sample.text)));
    let mut server = project.serve(&[]);
    let mut outline = |file| server.call("outline", json!({"path": file})).text;
    let outlines = SAMPLES.map(|sample| outline(sample.file)).join("\n");
    let unknown = json!({"file_path": "a.py", "anchor": "a", "language": "none"});
    let refusal = server.call("find_anchor", unknown).text;
    let (_, known) = refusal.split_once("Known: ").unwrap();
    // A notebook's anchors are not its bytes. Its pack has a property test of its own.
    let is_sampled = |name: &&str| *name != "text" && !name.starts_with("notebook");
    for language in known.trim_end_matches('.').split(", ").filter(is_sampled) {
        assert!(outlines.contains(&format!(": {language},")), "{language} has no sample");
    }
}

/// A piece of whatever text it is applied to.
#[derive(Clone, Debug)]
struct Cut(Index, usize);

impl Cut {
    fn any() -> impl Strategy<Value = Self> {
        (any::<Index>(), prop_oneof![1..6_usize, 1..60_usize]).prop_map(|(at, len)| Self(at, len))
    }

    fn range(&self, text: &str) -> Range<usize> {
        let start = text.floor_char_boundary(self.0.index(text.len() + 1));
        start..text.ceil_char_boundary(start + self.1)
    }

    fn of<'t>(&self, text: &'t str) -> &'t str {
        &text[self.range(text)]
    }
}

fn operations() -> impl Strategy<Value = &'static str> {
    select(&["replace", "insert_before", "insert_after"][..])
}

#[derive(Clone, Debug)]
struct AnyEdit {
    operation: &'static str,
    anchor: Cut,
    content: Result<&'static str, Cut>,
    item: (&'static str, &'static str),
    targeting: u8,
}

impl AnyEdit {
    fn any() -> impl Strategy<Value = Self> {
        let content =
            prop_oneof![3 => select(CONTENTS).prop_map(Ok), 1 => Cut::any().prop_map(Err)];
        let item = (select(ITEMS), select(&["whole", "head", "body"][..]));
        (operations(), Cut::any(), content, item, 0..10_u8).prop_map(
            |(operation, anchor, content, item, targeting)| Self {
                operation,
                anchor,
                content,
                item,
                targeting,
            },
        )
    }

    fn arguments(&self, sample: &Sample, text: &str) -> Value {
        if self.targeting >= 8 {
            // Content that suits the language, since little else is valid in a strict one.
            let [anchor, content] = sample.insert;
            return json!({"operation": self.operation, "anchor": anchor, "content": content});
        }
        let (anchor, (item, part)) = (self.anchor.of(text), self.item);
        let mut arguments = match self.targeting {
            0 | 1 => json!({"item": item, "part": part}),
            2 => json!({"item": item, "anchor": anchor}),
            3 => json!({"anchor": anchor, "all": true}),
            4 => json!({"anchor": anchor.replace("    ", "\t").replace('"', "”")}),
            _ => json!({"anchor": anchor, "occurrence": 1}),
        };
        arguments["operation"] = self.operation.into();
        arguments["content"] = self.content.clone().unwrap_or_else(|cut| cut.of(text)).into();
        arguments
    }
}

#[test]
fn any_series_of_edits_undone_restores_the_bytes() {
    for_all(40, prop::collection::vec(AnyEdit::any(), 1..8), |subject, edits| {
        let mut states = vec![subject.text()];
        for edit in edits {
            subject.call("edit", edit.arguments(subject.sample, &subject.text()));
            states.push(subject.text());
        }
        states.dedup();
        for earlier in states.iter().rev().skip(1) {
            subject.call("undo_edit", json!({})).done();
            assert_eq!(&subject.text(), earlier);
        }
    });
}

/// The cut, if an anchor can mean nothing else.
fn unique_range(cut: &Cut, text: &str) -> Option<Range<usize>> {
    let range = cut.range(text);
    let anchor = text[range.clone()].trim();
    (!anchor.is_empty() && text.find(anchor) == text.rfind(anchor)).then_some(range)
}

#[test]
fn an_exact_replace_is_the_plain_splice_or_is_refused() {
    for_all(
        15,
        (Cut::any(), any::<Index>(), select(&["x", "é", "7", "$1"][..])),
        |subject, (cut, at, word)| {
            let text = subject.text();
            let Some(range) = unique_range(&cut, &text) else { return };
            // The content is the anchor with a word put into one of its own, which moves no line.
            let anchor = &text[range.clone()];
            let letters: Vec<_> = anchor.match_indices(char::is_alphanumeric).collect();
            let Some(&(offset, _)) = letters.get(at.index(letters.len().max(1))) else { return };
            let content = [&anchor[..offset], word, &anchor[offset..]].concat();
            let edit = json!({"operation": "replace", "anchor": anchor, "content": content});
            let reply = subject.call("edit", edit.clone());
            let spliced = [&text[..range.start], &content, &text[range.end..]].concat();
            if reply.is_error {
                reply.says(&["would not be valid"]);
            } else {
                assert_eq!(subject.text(), spliced, "{edit}");
            }
        },
    );
}

#[test]
fn an_insert_removes_nothing_but_blank_space() {
    for_all(
        10,
        AnyEdit::any().prop_filter("inserts", |edit| edit.operation != "replace"),
        |subject, edit| {
            let text = subject.text();
            subject.call("edit", edit.arguments(subject.sample, &text));
            let result = subject.text();
            let mut remaining = result.chars();
            let is_kept =
                text.chars().all(|old| old.is_whitespace() || remaining.any(|new| new == old));
            assert!(is_kept, "{} gave {result:?}", edit.arguments(subject.sample, &text));
        },
    );
}

#[test]
fn an_edit_at_an_anchor_changes_only_the_lines_beside_it() {
    // An item's docs and attribute, and the blank lines above them.
    const REACH: usize = 4;
    for_all(
        10,
        (Cut::any(), operations(), select(CONTENTS)),
        |subject, (cut, operation, content)| {
            let text = subject.text();
            let Some(range) = unique_range(&cut, &text) else { return };
            let edit =
                json!({"operation": operation, "anchor": text[range.clone()], "content": content});
            let reply = subject.call("edit", edit.clone());
            if reply.text.contains("whole") {
                // The reply says that the anchor stood for its item.
                return;
            }
            let above = text[..range.start].rmatch_indices('\n').nth(REACH).map_or(0, |(at, _)| at);
            let below =
                text[range.end..].match_indices('\n').nth(REACH).map(|(at, _)| range.end + at);
            let result = subject.text();
            let is_confined = result.starts_with(&text[..above])
                && result.ends_with(&text[below.unwrap_or(text.len())..]);
            assert!(is_confined, "{edit} gave {result:?}: {}", reply.text);
        },
    );
}
