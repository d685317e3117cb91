//! `tenon serve --http`. `.ci/mcp_conformance.mjs` tests the protocol.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::harness::{Project, Reply, assert_holds, replace};

const TOKEN: &str = "a-token";
const WITHOUT_SESSIONS: &str = "2026-07-28";

struct Served {
    process: Child,
    url: String,
    authorization: String,
}

struct Client<'a> {
    server: &'a Served,
    agent: ureq::Agent,
    session: Option<String>,
}

impl Served {
    /// With an empty token, the server makes one.
    fn start(project: &Project, token: &str) -> Self {
        let mut command = project.command(&["serve", "--http", "0"]);
        let command = command.env("TENON_HTTP_TOKEN", token).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let url = lines.next().unwrap();
        assert!(url.starts_with("http://127.0.0.1:") && url.ends_with("/mcp"), "{url}");
        let authorization = match token {
            "" => lines.next().unwrap(),
            _ => format!("Authorization: Bearer {token}"),
        };
        Self { process, url, authorization }
    }

    /// The status line of the answer to an `initialize` with these headers.
    fn status(&self, headers: &[&str]) -> String {
        let mut stream = TcpStream::connect(self.url.split('/').nth(2).unwrap()).unwrap();
        let body = initialize().to_string();
        let length = format!("Content-Length: {}", body.len());
        let defaults = [
            "Host: localhost",
            &length,
            "Content-Type: application/json",
            "Accept: application/json, text/event-stream",
        ];
        let is_given =
            |line: &&str| headers.iter().any(|it| it.split(':').next() == line.split(':').next());
        let all: Vec<_> = defaults
            .into_iter()
            .filter(|it| !is_given(it))
            .chain(headers.iter().copied())
            .collect();
        let request = format!("POST /mcp HTTP/1.1\r\n{}\r\n\r\n{body}", all.join("\r\n"));
        stream.write_all(request.as_bytes()).unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap()
    }

    fn client(&self, has_session: bool) -> Client<'_> {
        let agent = ureq::Agent::config_builder().proxy(None).build().into();
        let mut client = Client { server: self, agent, session: None };
        if has_session {
            client.post(initialize(), &[]);
            client.post(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}), &[]);
        }
        client
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn initialize() -> Value {
    let client = json!({"name": "tests", "version": "1"});
    let params = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": params})
}

impl Client<'_> {
    fn post(&mut self, message: Value, headers: &[(&str, &str)]) -> String {
        let mut all = vec![
            self.server.authorization.split_once(": ").unwrap(),
            ("Content-Type", "application/json"),
            ("Accept", "application/json, text/event-stream"),
        ];
        all.extend(self.session.as_deref().map(|id| ("Mcp-Session-Id", id)));
        let request = self.agent.post(&self.server.url);
        let request =
            all.iter().chain(headers).fold(request, |it, &(name, value)| it.header(name, value));
        let mut response = request.send(message.to_string()).unwrap();
        if let Some(id) = response.headers().get("Mcp-Session-Id") {
            self.session = Some(id.to_str().unwrap().to_owned());
        }
        response.body_mut().read_to_string().unwrap()
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Reply {
        let (mut params, mut headers) = (json!({"name": tool, "arguments": arguments}), Vec::new());
        if self.session.is_none() {
            params["_meta"] = json!({
                "io.modelcontextprotocol/protocolVersion": WITHOUT_SESSIONS,
                "io.modelcontextprotocol/clientCapabilities": {},
            });
            headers = vec![
                ("MCP-Protocol-Version", WITHOUT_SESSIONS),
                ("Mcp-Method", "tools/call"),
                ("Mcp-Name", tool),
            ];
        }
        let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
        let body = self.post(call, &headers);
        let mut messages = body.lines().map(|line| line.trim_start_matches("data:"));
        let response: Value = messages.find_map(|it| serde_json::from_str(it).ok()).expect(&body);
        let text = response["result"]["content"][0]["text"].as_str().expect(&body).to_owned();
        Reply { is_error: response["result"]["isError"] == true, text }
    }
}

#[test]
fn a_request_needs_the_token_and_must_come_from_this_machine() {
    let project = Project::with(&[]);
    let server = Served::start(&project, TOKEN);
    let bearer = &*server.authorization;
    for (headers, status) in [
        (&[bearer][..], " 200 "),
        (&[bearer, "Origin: http://localhost:3000"], " 200 "),
        (&[], " 401 "),
        (&["Authorization: Bearer a-toke"], " 401 "),
        (&["Authorization: Basic a-token"], " 401 "),
        (&[bearer, "Origin: https://example.test"], " 403 "),
        (&[bearer, "Origin: http://localhost.example.test"], " 403 "),
        (&[bearer, "Origin: null"], " 403 "),
        (&[bearer, "Host: example.test"], " 403 "),
        (&[bearer, "Content-Length: 67108865"], " 413 "),
    ] {
        assert!(server.status(headers).contains(status), "{headers:?}");
    }
}

#[test]
fn a_token_is_made_anew_at_each_start_and_a_bad_one_is_refused() {
    let project = Project::with(&[]);
    let [first, second] = [(); 2].map(|()| Served::start(&project, ""));
    assert_holds(&first.status(&[&first.authorization]), &[" 200 "]);
    assert_holds(&first.status(&[&second.authorization]), &[" 401 "]);
    let serve = |port: &str, token: &str| {
        project.run_with(&["serve", "--http", port], "", |it| it.env("TENON_HTTP_TOKEN", token))
    };
    serve("0", "two words").exits(2).complains(&["TENON_HTTP_TOKEN"]);
    serve(first.url.split([':', '/']).nth(4).unwrap(), TOKEN)
        .exits(1)
        .complains(&["cannot listen"]);
}

#[test]
fn a_retarget_never_takes_another_clients_content() {
    for has_session in [true, false] {
        let project = Project::with(&[("a.txt", "one\ntwo\nthree\n")]);
        let server = Served::start(&project, TOKEN);
        let [mut first, mut second] = [(); 2].map(|()| server.client(has_session));
        let to = |anchor| json!({"file_path": "a.txt", "operation": "replace", "anchor": anchor});
        first.call("edit", replace("a.txt", "none", "first")).refused();
        second.call("edit", replace("a.txt", "none", "second")).refused();
        first.call("retarget_edit", to("one")).refused().says(&["another client"]);
        second.call("retarget_edit", to("two")).done();
        first.call("retarget_edit", to("one")).refused().says(&["another client"]);
        project.run(&["retarget-edit", "a.txt", "replace", "one"]).exits(1);
        second.call("retarget_edit", to("three")).done();
        assert_eq!(project.read("a.txt"), "one\ntwo\nsecond\n");
        first.call("undo_edit", json!({"file_path": "a.txt"})).done().says(&["Another client"]);
    }
}

#[test]
fn eight_clients_make_two_thousand_edits_and_lose_none() {
    let project = Project::with(&[("0.txt", "end\n"), ("1.txt", "end\n")]);
    let server = Served::start(&project, TOKEN);
    std::thread::scope(|scope| {
        for number in 0..8 {
            let mut client = server.client(number < 4);
            scope.spawn(move || {
                for edit in 0..250 {
                    let (file, line) =
                        (format!("{}.txt", edit % 2), format!("{number} {edit}\nend"));
                    client.call("edit", replace(&file, "end", &line)).done();
                }
            });
        }
    });
    for (file, number) in (0..2).flat_map(|file| (0..8).map(move |number| (file, number))) {
        let text = project.read(&format!("{file}.txt"));
        let own = text.lines().filter_map(|line| line.strip_prefix(&format!("{number} ")));
        assert!(own.eq((file..250).step_by(2).map(|edit| edit.to_string())), "{number} in {file}");
    }
}
