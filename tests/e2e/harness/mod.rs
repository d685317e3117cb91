//! What the tests share: a scratch project, an MCP client, a command runner, and [`check`].

mod command;
mod project;
mod server;
#[cfg(unix)]
mod tree;

use std::path::PathBuf;

use serde_json::{Value, json};

pub use project::Project;
pub use server::{Reply, Server, eventually};

/// The arguments of an `edit` that replaces `anchor` with `content`.
pub fn replace(file: &str, anchor: &str, content: &str) -> Value {
    json!({"file_path": file, "operation": "replace", "anchor": anchor, "content": content})
}

pub fn move_file(file: &str, to: &str) -> Value {
    json!({"file_path": file, "operation": "move_file", "to": to})
}

pub fn delete_file(file: &str) -> Value {
    json!({"file_path": file, "operation": "delete_file"})
}

pub fn create(file: &str, content: &str) -> Value {
    json!({"file_path": file, "operation": "create", "content": content})
}

/// Calls `edit` on a file that holds `before`, and expects it to hold `after`.
#[track_caller]
pub fn check(file: &str, before: &str, arguments: Value, after: &str) -> Reply {
    let (reply, text) = edit_once(file, before, arguments);
    assert!(!reply.is_error, "the edit was refused: {}", reply.text);
    assert!(text == after, "expected:\n{after}\ngot:\n{text}\nas {text:?}\nreply: {}", reply.text);
    reply
}

/// Calls `edit`, and expects a refusal that holds each of `words` and leaves the file as it was.
#[track_caller]
pub fn check_refused(file: &str, before: &str, arguments: Value, words: &[&str]) -> Reply {
    let (reply, text) = edit_once(file, before, arguments);
    assert_eq!(text, before, "the file changed: {}", reply.text);
    reply.refused().says(&["unchanged"]).says(words)
}

fn edit_once(file: &str, before: &str, mut arguments: Value) -> (Reply, String) {
    let project = Project::with(&[(file, before)]);
    let given = arguments.as_object_mut().unwrap();
    given.entry("file_path").or_insert(file.into());
    given.entry("operation").or_insert("replace".into());
    (project.serve(&[]).call("edit", arguments), project.read(file))
}

#[track_caller]
pub fn assert_holds(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "{word:?} is missing from:\n{text}");
    }
}

/// The folder of this test binary, where cargo also puts the packs' libraries.
fn dependencies_folder() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().to_owned()
}
