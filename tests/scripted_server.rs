//! A language server for the tests, which knows a little Python and misbehaves on request.
//!
//! It has the real servers' bad habits: it renames only in open files, rereads the disk only when
//! told, and outlives its stdin. Its argument is a folder. There it logs its id and each method,
//! and reads from `script.json` what to do for a method in the place of its usual answer.

// It fails a test by panicking.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

use serde_json::{Value, json};

#[derive(Default)]
struct Texts {
    open: BTreeMap<String, String>,
    on_disk: BTreeMap<String, String>,
}

fn main() {
    let folder = PathBuf::from(std::env::args().nth(1).unwrap());
    append(&folder.join("ids"), &std::process::id().to_string());
    let mut texts = Texts::default();
    for entry in fs::read_dir(".").unwrap() {
        texts.reread(&format!(
            "file://{}",
            std::path::absolute(entry.unwrap().file_name()).unwrap().display()
        ));
    }
    while let Some(message) = receive() {
        let Some(method) = message["method"].as_str() else { continue };
        let script = fs::read(folder.join("script.json")).unwrap_or_default();
        let script = serde_json::from_slice::<Value>(&script).unwrap_or_default()[method].take();
        let usual = json!({"result": texts.answer(method, &message["params"])});
        append(&folder.join("log"), method);
        let mut response = match script.as_str() {
            Some("hang") => break,
            Some("die") => {
                eprintln!("out of luck");
                std::process::exit(3)
            }
            Some("flood") => loop {
                send(
                    &json!({"method": "window/logMessage", "params": {"message": "x".repeat(99_999)}}),
                );
            },
            Some("babble") => {
                println!("Traceback (most recent call last)");
                break;
            }
            Some("wait") => {
                while !folder.join("go").exists() {
                    thread::sleep(Duration::from_millis(10));
                }
                usual
            }
            _ if script.is_object() => script,
            _ => usual,
        };
        if message.get("id").is_some() {
            response["id"] = message["id"].clone();
            send(&response);
        }
    }
    thread::sleep(Duration::from_secs(600));
}

impl Texts {
    fn reread(&mut self, uri: &str) {
        match fs::read_to_string(&uri["file://".len()..]) {
            Ok(text) if uri.ends_with(".py") => self.on_disk.insert(uri.to_owned(), text),
            _ => self.on_disk.remove(uri),
        };
    }

    fn all(&self) -> impl Iterator<Item = (&String, &String)> {
        self.on_disk.iter().filter(|(uri, _)| !self.open.contains_key(*uri)).chain(&self.open)
    }

    fn definition(&self, name: &str) -> Option<Value> {
        self.all().find_map(|(uri, text)| {
            let found = words(text).into_iter().find(|it| it.text == name && it.is_defined)?;
            Some(json!({"uri": uri, "range": found.range}))
        })
    }

    fn answer(&mut self, method: &str, params: &Value) -> Value {
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default().to_owned();
        let own = self.open.get(&uri).map(|text| words(text)).unwrap_or_default();
        let asked = own.iter().find(|word| word.range["start"] == params["position"]);
        let name = asked.map_or(String::new(), |word| word.text.clone());
        let uses = |text: &str| {
            words(text)
                .into_iter()
                .filter(|it| it.text == name)
                .map(|it| it.range)
                .collect::<Vec<_>>()
        };
        match method {
            "initialize" => {
                return json!({"capabilities": {"workspace": {"fileOperations": {"willRename": {}}}}});
            }
            "textDocument/didOpen" => {
                self.open.insert(uri, params["textDocument"]["text"].as_str().unwrap().to_owned());
            }
            "textDocument/didChange" => {
                self.open
                    .insert(uri, params["contentChanges"][0]["text"].as_str().unwrap().to_owned());
            }
            "textDocument/didClose" => _ = self.open.remove(&uri),
            "workspace/didChangeWatchedFiles" => {
                for change in params["changes"].as_array().unwrap() {
                    self.reread(change["uri"].as_str().unwrap());
                }
            }
            "textDocument/definition" => return json!(self.definition(&name)),
            "textDocument/references" => {
                let of_file = |(uri, text): (&String, &String)| {
                    uses(text)
                        .iter()
                        .map(|range| json!({"uri": uri, "range": range}))
                        .collect::<Vec<_>>()
                };
                return self.open.iter().flat_map(of_file).collect();
            }
            "textDocument/rename" => {
                let edit = |range: &Value| json!({"range": range, "newText": params["newName"]});
                let changes = self
                    .open
                    .iter()
                    .map(|(uri, text)| (uri, uses(text).iter().map(edit).collect::<Value>()));
                return json!({"changes": changes.collect::<Value>()});
            }
            "textDocument/diagnostic" => {
                let unknown =
                    own.iter().filter(|it| it.is_called && self.definition(&it.text).is_none());
                let error = |it: &Word| json!({"range": it.range, "message": format!("unknown `{}`", it.text)});
                return json!({"kind": "full", "items": unknown.map(error).collect::<Value>()});
            }
            _ => {}
        }
        Value::Null
    }
}

struct Word {
    text: String,
    range: Value,
    is_defined: bool,
    is_called: bool,
}

/// The words that are neither in a comment nor behind a dot.
fn words(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for (line, code) in text.lines().map(|line| line.split('#').next().unwrap()).enumerate() {
        for word in
            code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty())
        {
            let (before, rest) = code.split_at(word.as_ptr().addr() - code.as_ptr().addr());
            let start = before.encode_utf16().count();
            let at = |character| json!({"line": line, "character": character});
            words.extend((!before.ends_with('.')).then(|| Word {
                text: word.to_owned(),
                range: json!({"start": at(start), "end": at(start + word.encode_utf16().count())}),
                is_defined: before.ends_with("def "),
                is_called: rest[word.len()..].starts_with('('),
            }));
        }
    }
    words
}

fn append(file: &Path, line: &str) {
    let mut file = fs::OpenOptions::new().create(true).append(true).open(file).unwrap();
    file.write_all(format!("{line}\n").as_bytes()).unwrap();
}

fn receive() -> Option<Value> {
    let mut stdin = io::stdin().lock();
    let mut headers = (&mut stdin).lines().map_while(Result::ok);
    let length = headers.next()?.strip_prefix("Content-Length: ")?.parse().ok()?;
    headers.next()?;
    let mut body = vec![0; length];
    io::Read::read_exact(&mut stdin, &mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

fn send(message: &Value) {
    let body = message.to_string();
    print!("Content-Length: {}\r\n\r\n{body}", body.len());
    io::stdout().flush().unwrap();
}
