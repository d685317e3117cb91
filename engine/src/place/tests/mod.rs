//! Placement on the real packs, with no server and no disk.

mod appends;
mod around_tags;
mod basics;
mod bodies;
mod columns;
mod conditionals;
mod confirmation;
mod every_language;
mod flat;
mod neighbours;
mod parts;
mod wraps;

use std::sync::Arc;

use serde_json::{Value, json};

use crate::fixture;
use crate::plan::readings::{LocatedEdit, Pick};
use crate::request::{Edit, OnAmbiguous, Operation, Part, Target};
use crate::structure::{ItemName, Source};
use crate::validate::Judge;

/// What the caller is told: the notes of an edit, or why it was refused.
struct Reply(String);

impl Reply {
    #[track_caller]
    fn says(self, words: &[&str]) -> Self {
        words.iter().for_each(|word| assert!(self.0.contains(word), "no {word:?} in: {}", self.0));
        self
    }
}

/// The text after an edit whose `arguments` are spelled as the `edit` tool's are.
fn edited(source: &Source, arguments: &Value) -> Result<(Arc<Source>, Reply), Reply> {
    let text = |name: &str| arguments[name].as_str();
    let operation = match text("operation") {
        Some("insert_before") => Operation::InsertBefore,
        Some("insert_after") => Operation::InsertAfter,
        Some("append") => Operation::Append,
        Some("wrap") => Operation::Wrap,
        _ => Operation::Replace,
    };
    let part = match text("part") {
        Some("head") => Part::Head,
        Some("body") => Part::Body,
        _ => Part::Whole,
    };
    let target = Target {
        anchor: text("anchor").map(str::to_owned),
        item: text("item").map(ItemName::parse),
        part,
        occurrence: arguments["occurrence"].as_u64().map(|number| number as usize),
        all: arguments["all"] == true,
    };
    let mut edit = Edit::new("", operation, target, text("content").map(str::to_owned));
    edit.closing = text("closing").map(str::to_owned);
    let alone = tenon_sdk::Document::new("", "", "").siblings;
    let judge = Judge::new(source.path().to_owned(), source, alone, alone);
    let reading = LocatedEdit::new(source, &edit, OnAmbiguous::Refuse)
        .and_then(|located| located.pick(&judge, Pick::Valid))
        .map_err(|refusal| Reply(refusal.to_string()))?;
    let notes = reading.notes.iter().map(|note| format!("{note}\n")).collect();
    Ok((reading.result, Reply(notes)))
}

/// Expects the edit to turn `before` into `after`.
#[track_caller]
fn check(file: &str, before: &str, arguments: Value, after: &str) -> Reply {
    match edited(&fixture::source(file, before), &arguments) {
        Ok((result, reply)) => {
            assert_eq!(result.text(), after, "{file}: {arguments} on {before:?}: {}", reply.0);
            reply
        }
        Err(refusal) => panic!("{file}: {arguments} on {before:?} was refused: {}", refusal.0),
    }
}

/// Expects a refusal that holds each of `words`.
#[track_caller]
fn check_refused(file: &str, before: &str, arguments: Value, words: &[&str]) {
    match edited(&fixture::source(file, before), &arguments) {
        Ok((result, _)) => panic!("{file}: {arguments} on {before:?} gave {:?}", result.text()),
        Err(refusal) => drop(refusal.says(words)),
    }
}

/// Each row is a file, its text, a target, the content and the result. A target that starts with
/// `item `, `head ` or `body ` names an item, and any other is an anchor. A result that starts with `! ` is
/// a refusal with those words. A wrap's content has `…` before its closing.
#[track_caller]
fn check_rows(operation: &str, rows: &[[&str; 5]]) {
    let failure = |[file, before, target, content, wanted]: &[&str; 5]| {
        let mut arguments = match target.split_once(' ') {
            Some(("item", name)) => json!({"item": name}),
            Some((part @ ("head" | "body"), name)) => json!({"item": name, "part": part}),
            _ => json!({"anchor": target}),
        };
        let (content, closing) =
            content.split_once('…').filter(|_| operation == "wrap").unwrap_or((content, ""));
        (arguments["operation"], arguments["content"]) = (operation.into(), content.into());
        arguments["closing"] = closing.into();
        let got = match edited(&fixture::source(file, before), &arguments) {
            Ok((result, _)) if result.text() == *wanted => return None,
            Err(why) if wanted.strip_prefix("! ").is_some_and(|words| why.0.contains(words)) => {
                return None;
            }
            Ok((result, _)) => result.text().to_owned(),
            Err(Reply(why)) => why,
        };
        Some(format!("{file}: {arguments}\n    on {before:?}\n   got {got:?}\nwanted {wanted:?}"))
    };
    let failures: Vec<String> = rows.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
