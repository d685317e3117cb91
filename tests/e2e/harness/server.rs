//! A JSON-RPC client for `tenon serve`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Project, assert_holds};

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
    last_id: u64,
    /// What each request carries, on a revision without a handshake.
    meta: Option<Value>,
}

/// A tool's result.
pub struct Reply {
    pub is_error: bool,
    pub text: String,
}

impl Project {
    /// A server that has been through the handshake.
    pub fn serve(&self, flags: &[&str]) -> Server {
        let mut server = self.spawn_server(flags);
        server.initialize("2025-06-18");
        server
    }

    /// A server that has been sent nothing. Nobody reads its stderr.
    pub fn spawn_server(&self, flags: &[&str]) -> Server {
        self.spawn_server_with_stderr(flags, Stdio::piped())
    }

    pub fn spawn_server_with_stderr(&self, flags: &[&str], stderr: Stdio) -> Server {
        let mut command = self.command(&[&["serve"], flags].concat());
        command.stderr(stderr);
        Server::start(command)
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Server {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { stdin: child.stdin.take(), child, lines, last_id: 0, meta: None }
    }

    /// Speaks a revision that has no handshake from here on.
    pub fn name_in_each_request(&mut self, revision: &str) {
        self.meta = Some(json!({
            "io.modelcontextprotocol/protocolVersion": revision,
            "io.modelcontextprotocol/clientCapabilities": {},
        }));
    }

    pub fn initialize(&mut self, revision: &str) -> Value {
        let client = json!({"name": "tests", "version": "1"});
        let params = json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": client});
        let result = self.request("initialize", params)["result"].take();
        self.send_line(br#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#);
        result
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Reply {
        self.try_call(tool, arguments).expect("the server exited")
    }

    /// Like [`call`](Self::call), for a server that may die before it replies.
    #[track_caller]
    pub fn try_call(&mut self, tool: &str, arguments: Value) -> Option<Reply> {
        self.send("tools/call", json!({"name": tool, "arguments": arguments}));
        let response = self.receive()?;
        assert_eq!(response["id"], self.last_id, "{response}");
        let result = &response["result"];
        assert_eq!(result["content"].as_array().map(Vec::len), Some(1), "{response}");
        let text = result["content"][0]["text"].as_str().unwrap().to_owned();
        Some(Reply { is_error: result["isError"] == true, text })
    }

    /// Replaces `anchor` with `content`.
    #[track_caller]
    pub fn replace(&mut self, file: &str, anchor: &str, content: &str) -> Reply {
        self.call("edit", super::replace(file, anchor, content))
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn tools(&mut self) -> Vec<Value> {
        self.request("tools/list", json!({}))["result"]["tools"].as_array().unwrap().clone()
    }

    /// Sends a request, and gives the whole response.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params);
        let mut messages = std::iter::from_fn(|| self.receive());
        let response =
            messages.find(|message| message["method"] != "notifications/tools/list_changed");
        let response = response.expect("the server exited");
        assert_eq!(response["id"], self.last_id, "{response}");
        response
    }

    /// Sends a request without waiting for its response.
    pub fn send(&mut self, method: &str, params: Value) {
        let request = self.next_request(method, params);
        self.send_line(request.to_string().as_bytes());
    }

    /// A request with an id of its own, not yet sent.
    pub fn next_request(&mut self, method: &str, mut params: Value) -> Value {
        self.last_id += 1;
        if let Some(meta) = &self.meta {
            params["_meta"] = meta.clone();
        }
        json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})
    }

    pub fn send_line(&mut self, line: &[u8]) {
        self.send_bytes(&[line, b"\n"].concat());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        // A server that has died shows in the reply that never comes.
        _ = self.stdin.as_mut().unwrap().write_all(bytes);
    }

    /// The next message, or none once stdout has closed.
    #[track_caller]
    pub fn receive(&mut self) -> Option<Value> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Some(serde_json::from_str(&line).expect("stdout holds only JSON")),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the server hangs"),
        }
    }

    /// Closes stdin, expects a clean exit, and gives the messages that were still to come.
    #[track_caller]
    pub fn close(mut self) -> Vec<Value> {
        self.stdin = None;
        let messages = std::iter::from_fn(|| self.receive()).collect();
        assert!(self.child.wait().unwrap().success());
        messages
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Reply {
    #[track_caller]
    pub fn done(self) -> Self {
        assert!(!self.is_error, "the call was refused: {}", self.text);
        self
    }

    #[track_caller]
    pub fn refused(self) -> Self {
        assert!(self.is_error, "the call was not refused: {}", self.text);
        self
    }

    #[track_caller]
    pub fn says(self, words: &[&str]) -> Self {
        assert_holds(&self.text, words);
        self
    }
}
