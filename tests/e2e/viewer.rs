//! `tenon codemap serve`, over plain HTTP. `.ci/viewer_in_browser.mjs` tests the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Project, assert_holds};

const INDEX: &str = "=== meta\nrepo = shop\ncontainer = file\n===\n\n\
    === table {#modules format=csv}\nmodule, doc, methods, entries, tests\n\
    shop.py, shop.geml, 3, 0, 0\n===\n";

const DOCUMENT: &str = "=== meta\nmodule = shop.py\nsrc = shop.py\n===\n\n\
    === code {#checkout src=shop.py#L2-3 anchor=\"py:shop.py#checkout\"}\n===\n\n\
    === code {#total src=shop.py#L4-5 anchor=\"py:shop.py#total\"}\n===\n\n\
    === code {#Cart-subtotal name=\"Cart.subtotal\" src=SOURCE anchor=\"py:x#s\"}\n===\n\n\
    === table {#calls format=csv}\nfrom, to, kind, confidence\n\
    #checkout, #total, candidate,\n#checkout, #total, call,\n\
    #checkout, #Cart-subtotal, candidate,\n===\n\n\
    === table {#called-by format=csv}\nfrom, to, kind, site\n\
    #checkout, #total, call, shop.py:3\n===\n\n\
    === table {#unresolved format=csv}\nfrom, to\n#total, sum\n===\n";

const SOURCE: &str =
    "KEY = 'private'\ndef checkout(c):\n    return total(c)\ndef total(c):\n    return sum(c)\n";

/// A project with a graph, in which `Cart.subtotal` has this `src`.
fn shop(src: &str) -> Project {
    let entry = |id: &str| json!([{"anchor": id, "doc": "shop.geml", "id": id}]);
    let lookup = json!({
        "Cart.subtotal": entry("Cart-subtotal"), "subtotal": entry("Cart-subtotal"),
        "checkout": entry("checkout"), "total": entry("total"),
    });
    Project::with(&[
        ("shop.py", SOURCE),
        (".geml-code-graph/index.geml", INDEX),
        (".geml-code-graph/shop.geml", &DOCUMENT.replace("SOURCE", src)),
        (".geml-code-graph/_index/name-lookup.json", &lookup.to_string()),
    ])
}

struct Viewer {
    process: Child,
    address: String,
}

impl Viewer {
    fn of(project: &Project) -> Self {
        let mut command = project.command(&["codemap", "serve", "--port", "0"]);
        let process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut viewer = Self { process, address: String::new() };
        let mut url = String::new();
        BufReader::new(viewer.process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        viewer.address = url.split('/').nth(2).unwrap().into();
        viewer
    }

    /// The whole response to a request such as `GET /`.
    fn send(&self, request: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "{request} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.send(&format!("GET {path}"), &self.address)
    }

    #[track_caller]
    fn api(&self, route: &str) -> Value {
        let response = self.get(&format!("/api/{route}"));
        assert_holds(&response, &["200 OK", "application/json"]);
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn lists_searches_and_follows_calls() {
    let project = shop("shop.py#L9-12");
    let viewer = Viewer::of(&project);
    assert_eq!(viewer.api("files")["files"], json!([["shop.py", 3]]));
    let names = |route| column(&viewer.api(route)["functions"], "name");
    assert_eq!(names("place?path=shop.py"), json!(["checkout", "total", "Cart.subtotal"]));
    assert_eq!(names("search?q=T%4Ftal"), json!(["total", "Cart.subtotal"]));
    assert_eq!(names("search?q=total&from=1"), json!(["Cart.subtotal"]));
    let home = viewer.api("place?path=");
    assert_eq!(column(&home["entries"]["rows"], "name"), json!(["checkout"]));
    assert_eq!(column(&home["called"]["rows"], "name"), json!(["total"]));

    let callees = &viewer.api("function?doc=shop.geml&id=checkout")["callees"];
    assert_eq!(column(&column(callees, "to"), "name"), json!(["total", "Cart.subtotal"]));
    assert_eq!(column(callees, "kind"), json!(["call", "candidate"]));
    let total = viewer.api("function?doc=shop.geml&id=total");
    let calls = &total["callers"]["files"][0]["calls"];
    assert_eq!(column(&column(calls, "from"), "name"), json!(["checkout"]));
    assert_eq!(column(calls, "code"), json!(["return total(c)"]));
    assert_eq!(total["unresolved"], json!(["sum"]));
}

#[test]
fn serves_only_the_lines_that_a_block_names() {
    let project = shop("shop.py#L9-12");
    let viewer = Viewer::of(&project);
    let source =
        |id: &str| viewer.api(&format!("function?doc=shop.geml&id={id}"))["source"].clone();
    let lines = json!([
        [["def", "keyword"], [" checkout(c):", ""]],
        [["    ", ""], ["return", "keyword"], [" total(c)", ""]],
    ]);
    assert_eq!(source("checkout"), json!({"first": 2, "lines": lines}));
    assert_holds(&source("Cart-subtotal")["problem"].to_string(), &["line 9"]);
    assert_holds(&viewer.get("/api/function?doc=shop.geml&id=KEY"), &[" 404 ", "not in the graph"]);
    assert_holds(&viewer.get("/api/function?path=shop.py"), &[" 400 ", "`doc`"]);
    for path in ["/shop.py", "/../shop.py", "/api/function?doc=../shop.py&id=total"] {
        assert_holds(&viewer.get(path), &[" 404 "]);
    }

    // Another tool's graph cannot follow a change, and must not show another function's code.
    project.write("shop.py", format!("\n\n{SOURCE}"));
    assert_holds(&source("total")["problem"].to_string(), &["no longer at line 4"]);
}

#[test]
fn reads_nothing_outside_the_root() {
    let project = shop("../secret.py#L1-1");
    std::fs::write(project.outside("secret.py"), "subtotal = 'hidden'\n").unwrap();
    std::fs::write(project.outside("other.geml"), DOCUMENT).unwrap();
    let viewer = Viewer::of(&project);
    let source = &viewer.api("function?doc=shop.geml&id=Cart-subtotal")["source"];
    assert_eq!(*source, json!({"problem": "../secret.py is missing, or cannot be read."}));
    assert_holds(&viewer.get("/api/function?doc=../../other.geml&id=total"), &[" 404 "]);
}

#[test]
fn answers_only_reads_addressed_to_loopback() {
    let project = shop("shop.py");
    let viewer = Viewer::of(&project);
    assert_holds(&viewer.send("GET /", "localhost:9000"), &["200 OK", "default-src 'none'"]);
    for host in ["example.test", "localhost.example.test:80", "127.0.0.1:80@example.test"] {
        assert_holds(&viewer.send("GET /api/files", host), &[" 403 ", "Host"]);
    }
    assert_holds(&viewer.send("POST /api/files", "localhost"), &[" 405 "]);
}

#[test]
fn outlives_a_request_that_claims_a_huge_body() {
    let project = shop("shop.py");
    let viewer = Viewer::of(&project);
    let mut stream = TcpStream::connect(&viewer.address).unwrap();
    write!(
        stream,
        "POST / HTTP/1.0\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n",
        usize::MAX / 4
    )
    .unwrap();
    assert_holds(&BufReader::new(stream).lines().next().unwrap().unwrap(), &[" 413 "]);
    assert_holds(&viewer.get("/"), &["200 OK"]);
}

#[test]
fn connections_that_open_together_and_stay_open_are_all_answered() {
    let project = shop("shop.py");
    let viewer = Viewer::of(&project);
    let connect = |sent: &str| {
        let mut stream = TcpStream::connect(&viewer.address).unwrap();
        // This only turns a hang into a failure.
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    };
    let head = "GET /api/files HTTP/1.1\r\nHost: localhost\r\n";
    let _stalled = ["", head, &format!("{head}Content-Length: 5000\r\n\r\n")].map(connect);
    let streams = [&*format!("{head}\r\n"); 16].map(connect);
    for stream in &streams {
        assert_holds(&BufReader::new(stream).lines().next().unwrap().unwrap(), &["200 OK"]);
    }
}

#[test]
fn a_head_request_gets_no_body_and_a_malformed_one_gets_its_status() {
    let project = shop("shop.py");
    let viewer = Viewer::of(&project);
    let (whole, head) = (viewer.get("/page.js"), viewer.send("HEAD /page.js", "localhost"));
    let (_, body) = whole.split_once("\r\n\r\n").unwrap();
    assert_holds(&head, &[&format!("content-length: {}\r\n", body.len())]);
    assert!(head.ends_with("\r\n\r\n"), "{head}");
    assert_holds(&viewer.send("GET", "localhost"), &[" 400 "]);
    assert_holds(&viewer.send("GET /", &"a\r\nB: ".repeat(200)), &[" 431 "]);
}

#[test]
fn a_missing_graph_or_a_busy_port_is_an_error() {
    Project::with(&[]).run(&["codemap", "serve"]).exits(1).complains(&["codemap build"]);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let finished = shop("shop.py").run(&["codemap", "serve", "--port", &port]);
    finished.exits(1).complains(&[&port, "--port"]);
}
