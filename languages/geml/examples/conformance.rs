//! Runs GEML's conformance suite: `cargo run --example conformance -- SUITE_FOLDER`.
//!
//! Each case holds a document and the projection of its model that the specification expects.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use serde_json::Value;
use tenon_pack_geml::document::{Document, Flow, Inline, ListItem, Style};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let folder = env::args().nth(1).ok_or("name the folder that holds the suite")?;
    let (mut passed, mut failed) = (0, 0);
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "json") {
            continue;
        }
        for case in serde_json::from_str::<Vec<Value>>(&fs::read_to_string(&path)?)? {
            let field = |key| case[key].as_str().ok_or(format!("a case has no `{key}`"));
            let (want, got) = (field("want")?, project(field("geml")?));
            if got == want {
                passed += 1;
            } else {
                failed += 1;
                println!("{}: {}\n  want {want}\n  got  {got}", path.display(), field("name")?);
            }
        }
    }
    println!("GEML conformance: {passed} passed, {failed} failed");
    Ok(if passed > 0 && failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn project(text: &str) -> String {
    let mut out = Projection::default();
    for block in Document::parse(text).flow() {
        match block {
            Flow::Paragraph(inlines) => out.inlines(&inlines),
            Flow::Heading(level, inlines) => {
                out.open(&format!("h{level}("));
                out.inlines(&inlines);
                out.close(")");
            }
            Flow::List(items) => out.lists(&items),
            Flow::Footnote(..) => {}
        }
    }
    out.text
}

#[derive(Default)]
struct Projection {
    text: String,
    needs_space: bool,
}

impl Projection {
    fn open(&mut self, opener: &str) {
        self.text.extend([if self.needs_space { " " } else { "" }, opener]);
        self.needs_space = false;
    }

    fn close(&mut self, closer: &str) {
        self.text.push_str(closer);
        self.needs_space = true;
    }

    fn word(&mut self, word: &str) {
        self.open(word);
        self.close("");
    }

    fn inlines(&mut self, inlines: &[Inline]) {
        let quoted = |text: &str| Value::from(text).to_string();
        let call = |name, text| format!("{name}({})", quoted(text));
        for inline in inlines {
            match inline {
                Inline::Text(text) => self.word(&quoted(text)),
                Inline::Code(text) => self.word(&call("code", text)),
                Inline::Math(text) => self.word(&call("math", text)),
                Inline::Break => self.word("br"),
                Inline::Image(source) => self.word(&call("img", source)),
                Inline::AutoReference(target) => self.word(&call("ref", target)),
                Inline::Footnote(id) => self.word(&call("fn", id)),
                Inline::Start(Style::Emphasis) => self.open("em("),
                Inline::Start(Style::Strong) => self.open("strong("),
                Inline::Start(Style::Strike) => self.open("s("),
                Inline::Start(Style::Link(to)) => self.word(&format!("link({}", quoted(to))),
                Inline::End => self.close(")"),
            }
        }
    }

    fn lists(&mut self, items: &[(ListItem, Vec<Inline>)]) {
        let mut open = 0;
        for (index, (item, inlines)) in items.iter().enumerate() {
            let kept = item.depth + usize::from(!item.is_first);
            (kept..open).for_each(|_| self.close(")]"));
            open = item.depth + 1;
            if item.is_first {
                self.open(&list_opener(item, items[index + 1..].iter().map(|(item, _)| item)));
            } else {
                self.close(")");
            }
            self.open(item.task.map_or("li(", |done| if done { "li[x](" } else { "li[ ](" }));
            self.inlines(inlines);
        }
        (0..open).for_each(|_| self.close(")]"));
    }
}

fn list_opener<'a>(first: &ListItem, later: impl Iterator<Item = &'a ListItem>) -> String {
    let is_loose = later
        .filter(|item| item.depth <= first.depth)
        .take_while(|item| item.depth == first.depth && !item.is_first)
        .any(|item| item.is_loose);
    let loose = if is_loose { "*" } else { "" };
    match first.number {
        None => format!("ul{loose}["),
        Some(1) => format!("ol{loose}["),
        Some(start) => format!("ol{loose}@{start}["),
    }
}
