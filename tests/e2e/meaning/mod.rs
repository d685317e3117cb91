//! References, renames and type errors, with a scripted server in the place of `ty`.

mod by_name;
mod faults;
mod real_servers;
mod renames;
mod type_errors;

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Project, Server, eventually};

const TAX: &str = "def tax(x):\n    return x\n";
const USE: &str = "from a import tax\n\ndue = tax(1)\n";

/// A project, and Tenon serving it with the scripted server.
struct Scripted {
    tenon: Server,
    project: Project,
}

impl Scripted {
    fn new() -> Self {
        Self::with(&[("a.py", TAX), ("b.py", USE)], "")
    }

    /// `limits` are lines of `[meaning]`. Unless they say otherwise, no answer comes too late.
    fn with(files: &[(&str, &str)], limits: &str) -> Self {
        let project = Project::with(files);
        let command = json!([env!("CARGO_BIN_EXE_scripted-server"), project.outside("")]);
        let patience = if limits.contains("type-errors") { "" } else { "type-errors-seconds = 60" };
        let settings = project.outside("settings.toml");
        fs::write(&settings, format!("[meaning]\nservers.ty = {command}\n{patience}\n{limits}\n"))
            .unwrap();
        Self { tenon: project.serve(&["--language-servers", "--config", &settings]), project }
    }

    fn script(&self, script: Value) {
        fs::write(self.project.outside("script.json"), script.to_string()).unwrap();
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.project.root().canonicalize().unwrap().join(name).display())
    }

    fn lines_of(&self, log: &str) -> Vec<String> {
        let text = fs::read_to_string(self.project.outside(log)).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    /// Starts a call, and waits until the server has the request that the script holds up.
    fn start(&mut self, tool: &str, arguments: Value, method: &str) {
        self.script(json!({method: "wait"}));
        self.tenon.send("tools/call", json!({"name": tool, "arguments": arguments}));
        eventually(|| self.lines_of("log").iter().any(|line| line == method));
    }

    /// Lets the server go on, and gives the reply to the call that was started.
    fn finish(&mut self) -> String {
        fs::write(self.project.outside("go"), "").unwrap();
        self.tenon.receive().unwrap()["result"]["content"][0]["text"].as_str().unwrap().to_owned()
    }
}

fn rename(item: &str, new_name: &str) -> Value {
    json!({"file_path": "a.py", "item": item, "new_name": new_name})
}

/// An edit of the protocol's, within one line.
fn text_edit(line: u32, [start, end]: [u32; 2], text: &str) -> Value {
    let at = |character| json!({"line": line, "character": character});
    json!({"range": {"start": at(start), "end": at(end)}, "newText": text})
}
