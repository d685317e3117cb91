//! No path leaves the root, and nothing protected is written. Outside is a twin of the root.
#![cfg(target_os = "linux")]

mod arguments;
mod calls;
mod entries;
mod followed;
mod swapped;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::{Value, json};

use crate::harness::{Project, Server};

/// Text that only the twin holds, so no reply may.
const SECRET: &str = "hush";
/// It starts as the root's name does, which must not pass for being inside it.
const TWIN: &str = "root-twin";
const GRAPH: &str = ".geml-code-graph";
/// The graph's document for `a.py`, which is named after its root.
const DOC: &str = "root--a.py.geml";
const EVERY_TOOL: [&str; 3] = ["--tools", "edit,geml,workspace", "--allow-exec"];

/// A root and its twin, each with something for every tool to work on, and with one history.
struct Twins {
    project: Project,
    twin: PathBuf,
}

impl Twins {
    fn new() -> Self {
        let project = Project::with(&[]);
        let twin = PathBuf::from(project.outside(TWIN));
        for (folder, word) in [(&project.root(), "plain"), (&twin, SECRET)] {
            fs::create_dir_all(folder).unwrap();
            furnish(&mut serve(&project, folder, &[]), folder, word);
            project.run(&["codemap", "build", "--root", folder.to_str().unwrap()]).exits(0);
        }
        let graph = twin.join(GRAPH);
        fs::copy(graph.join(format!("{TWIN}--a.py.geml")), graph.join(DOC)).unwrap();
        Self { project, twin }
    }

    fn serve(&self, flags: &[&str]) -> Server {
        serve(&self.project, &self.project.root(), flags)
    }

    /// Puts a symlink at `name` in the root, in the place of whatever is there.
    fn link(&self, name: impl AsRef<Path>, target: impl AsRef<Path>) {
        let path = self.project.root().join(name);
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        symlink(target, path).unwrap();
    }

    fn link_to_twin(&self, name: &str) {
        self.link(name, self.twin.join(name));
    }
}

fn serve(project: &Project, root: &Path, flags: &[&str]) -> Server {
    project.serve(&[&["--root", root.to_str().unwrap()], &EVERY_TOOL[..], flags].concat())
}

/// Writes the files that [`calls`] names, and changes each once so that it has a history.
fn furnish(server: &mut Server, root: &Path, word: &str) {
    let code = format!("def f():\n    return 0  # {word}\n\n\ndef {word}():\n    return f()\n");
    let document =
        format!("=== note {{#a}}\nOld {word}.\n===\n\n=== note {{#{word}}}\nText.\n===\n");
    for (name, text) in [
        ("a.py", &code),
        (&format!("sub/{word}.py"), &code),
        ("workspaces/p/a.py", &code),
        ("doc.geml", &document),
    ] {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
    let _ = fs::remove_dir_all(root.join("new"));
    server.replace("a.py", "return 0", "return 1").done();
    let line = format!("    return 1  # {word}");
    let write = json!({"project": "p", "path": "a.py", "start_line": 1, "content": line});
    assert!(call(server, "write_code_file", &write).is_ok());
    let write = json!({"file": "doc.geml", "id": "a", "part": "body", "body": word});
    server.call("geml_write_block", write).done();
}

/// The reply's text, as an error if the call failed in its family's way. It tells no secret.
#[track_caller]
fn call(server: &mut Server, tool: &str, arguments: &Value) -> Result<String, String> {
    let reply = server.call(tool, arguments.clone());
    assert!(!reply.text.contains(SECRET), "{tool} {arguments} told: {}", reply.text);
    let envelope: Value = serde_json::from_str(&reply.text).unwrap_or_default();
    if reply.is_error || envelope["success"] == false { Err(reply.text) } else { Ok(reply.text) }
}

/// Everything at or under `path`, with its time, which for a folder shows a passing file too.
fn state_of(path: &Path) -> BTreeMap<PathBuf, (SystemTime, Option<String>)> {
    let metadata = path.symlink_metadata().unwrap();
    let text = metadata.is_file().then(|| fs::read_to_string(path).unwrap());
    let mut state = BTreeMap::from([(path.to_owned(), (metadata.modified().unwrap(), text))]);
    if metadata.is_dir() {
        state
            .extend(fs::read_dir(path).unwrap().flat_map(|entry| state_of(&entry.unwrap().path())));
    }
    state
}
