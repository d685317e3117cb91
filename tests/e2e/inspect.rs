//! `outline`, `read`, `search` and `check`, on one file.

use serde_json::{Value, json};

use crate::harness::{Project, Reply};

const CART: &str = "/// A cart.\npub struct Cart;\n\nimpl Cart {\n    pub fn add(\n        &self,\n        n: u32,\n    ) -> u32 {\n        let m = n;\n\n        m + 41\n    }\n}\n\nfn add() {}\nconst TAX: u32 = 19;\n";

fn call(file: &str, text: &str, tool: &str, mut arguments: Value) -> Reply {
    arguments[if tool == "read" { "file_path" } else { "path" }] = file.into();
    Project::with(&[(file, text)]).serve(&[]).call(tool, arguments)
}

#[track_caller]
fn check(file: &str, text: &str, tool: &str, arguments: Value, expected: &str) {
    assert_eq!(call(file, text, tool, arguments).done().text, expected);
}

#[test]
fn an_outline_has_heads_and_no_bodies_or_values() {
    let rust = "a.rs: rust, 16 lines.\n1-2 struct:Cart | pub struct Cart\n4-13 impl:Cart | impl Cart\n \
        5-12 method:Cart.add | pub fn add(&self, n: u32) -> u32\n15 function:add | fn add()\n\
        16 const:TAX | const TAX: u32";
    check("a.rs", CART, "outline", json!({}), rust);
    let json = "a.json: json, 1 line.\n1 key:a\n 1 element:0\n  1 key:b";
    check("a.json", r#"{"a": [{"b": "secret"}]}"#, "outline", json!({}), json);
    let typescript = "a.ts: typescript, 1 line.\n1 function:f | const f = (x: number)";
    check("a.ts", "const f = (x: number) => x + 1;\n", "outline", json!({}), typescript);
    let shallow = call("a.rs", CART, "outline", json!({"depth": 1})).done();
    assert!(!shallow.says(&["impl Cart (+1)"]).text.contains("method"));
    call("a.txt", "x\n", "outline", json!({})).done().says(&["no language pack"]);
    call("a.rs", CART, "outline", json!({"depth": 0})).refused().says(&["depth"]);
}

#[test]
fn each_name_in_an_outline_reads_that_item() {
    let json = "{\n\"name\": 1,\n\"a.b\": {\n\"name\": [\n{\n\"test:unit\": 2}]}}";
    for (file, text) in [("a.rs", CART), ("a.json", json), ("a.toml", "x = 1\n[a.b]\nx = 2\n")] {
        let project = Project::with(&[(file, text)]);
        let outline = project.run(&["outline", file, "--json"]).json();
        let items = outline["items"].as_array().unwrap();
        assert!(items.len() >= 3);
        for item in items {
            let [kind, name] = ["kind", "name"].map(|key| item[key].as_str().unwrap());
            let read = project.run(&["read", file, "--json", "--item", &format!("{kind}:{name}")]);
            assert_eq!(read.json()["total"], 1, "{item}");
            assert_eq!(read.json()["passages"][0]["start_line"], item["start_line"], "{item}");
        }
    }
}

#[test]
fn a_huge_file_is_outlined_as_deep_as_fits() {
    let keys: Vec<_> = (0..5000).map(|n| format!("\"k{n}\": {{}}")).collect();
    let text = format!("{{\"all\": {{{}}}, \"last\": 1}}", keys.join(",\n"));
    let reply = call("a.json", &text, "outline", json!({})).done();
    assert!(reply.says(&["key:all (+5000)", "key:last", "depth 1"]).text.len() < 200);
    let reply = call("a.json", &text, "outline", json!({"depth": 2})).done();
    assert!(reply.says(&["smaller depth"]).text.len() <= 16_000);
}

#[test]
fn read_gives_a_range_or_items_alone() {
    let range = json!({"start_line": 2, "end_line": 99});
    check("a.txt", "a\r\n\r\n c", "read", range, "a.txt: lines 2-3 of 3.\n2|\n3|  c");
    check("a.txt", "", "read", json!({}), "a.txt is empty.");
    let one = "a.json: key b, line 1 of 1.\n1| \"b\":2";
    check("a.json", r#"{"a":1,"b":2,"c":3}"#, "read", json!({"item": "b"}), one);
    call("a.rs", CART, "read", json!({"item": "Cart"})).done().says(&[
        "2 items",
        "1. struct Cart, lines 1-2:\n1| /// A cart.\n",
        "2. impl Cart, lines 4-13:\n4| impl",
    ]);
}

#[test]
fn lines_that_were_read_work_as_an_anchor() {
    let project = Project::with(&[("a.rs", CART)]);
    let mut server = project.serve(&[]);
    let read = server.call("read", json!({"file_path": "a.rs", "start_line": 9, "end_line": 11}));
    let (_, numbered) = read.text.split_once('\n').unwrap();
    assert!(numbered.contains("\n10|\n"));
    server.replace("a.rs", numbered, "        n").done();
    assert_eq!(project.read("a.rs"), CART.replace("let m = n;\n\n        m + 41", "n"));
}

#[test]
fn reading_on_from_each_cut_gives_every_line_once() {
    let mut lines: Vec<_> = (1..=9000).map(|n| format!("line é {n}")).collect();
    lines[4000] = "é".repeat(50_000);
    let project = Project::with(&[("a.txt", &lines.join("\n"))]);
    let mut server = project.serve(&[]);
    let (mut start, mut numbers, mut all) = (Some(1), Vec::new(), String::new());
    while let Some(line) = start {
        let text = server.call("read", json!({"file_path": "a.txt", "start_line": line})).text;
        assert!(text.len() <= 60_000);
        numbers.extend(text.lines().filter_map(|l| l.split_once('|')?.0.parse::<usize>().ok()));
        let next = text.split_once("send start_line ");
        start = next.map(|(_, rest)| rest.trim_end_matches(".]").parse::<usize>().unwrap());
        all += &text;
    }
    assert!(numbers.into_iter().eq(1..=9000));
    assert!(all.contains("[Line 4001 has "));
}

#[test]
fn read_refuses_with_the_cause() {
    for (arguments, word) in [
        (json!({"start_line": 0}), "1"),
        (json!({"start_line": 17}), "number 16"),
        (json!({"start_line": 3, "end_line": 2}), "comes before"),
        (json!({"item": "TAX", "end_line": 2}), "not both"),
        (json!({"item": "TAXES"}), "const:TAX"),
    ] {
        call("a.rs", CART, "read", arguments).refused().says(&[word]);
    }
    call("a.txt", "x", "read", json!({"item": "x"})).refused().says(&["start_line"]);
    call("a.bin", "\0", "read", json!({})).refused().says(&["binary"]);
}

#[test]
fn search_names_each_item_once_above_its_hits() {
    let expected = "3 hits in 1 file.\na.rs:\n in method Cart.add:\n7| n: u32,\n8| ) -> u32 {\n \
        in const TAX:\n16| const TAX: u32 = 19;";
    check("a.rs", CART, "search", json!({"query": "u32"}), expected);
}

#[test]
fn a_query_is_literal_unless_it_is_a_regex() {
    let text = "a.c\r\n\r\n  abc \r\nABC";
    for (query, regex, expected) in [
        ("a.c", false, "1| a.c"),
        ("abc \nABC", false, "3| abc"),
        ("(?i)^\\s*abc", true, "3| abc\n4| ABC"),
        ("\\s+$", true, "3| abc"),
        ("^$", true, "2|"),
    ] {
        let reply = call("a.txt", text, "search", json!({"query": query, "regex": regex})).done();
        assert_eq!(reply.text.split_once("a.txt:\n").unwrap().1, expected, "{query}");
    }
    for (arguments, words) in [
        (json!({"query": "(", "regex": true}), ["regex", "unclosed group"]),
        (json!({"query": "a", "glob": "*.{rs"}), ["glob", "unclosed"]),
        (json!({"query": ""}), ["query", "empty"]),
    ] {
        call("a.txt", text, "search", arguments).refused().says(&words);
    }
}

#[test]
fn a_long_line_is_clipped_around_its_match() {
    let text = format!("{0}needle{0}", "é".repeat(9000));
    let reply = call("a.txt", &text, "search", json!({"query": "needle"})).done();
    assert!(reply.says(&["…é", "éneedleé", "é…"]).text.len() < 300);
}

#[test]
fn errors_fail_the_command_but_not_the_call() {
    let project = Project::with(&[("a.json", "{\"é\": 1,\n \"é\": 2}"), ("b.py", "x = 1\n")]);
    let reply = project.serve(&[]).call("check", json!({"path": "a.json"})).done();
    let expected = json!([{"severity": "error", "code": "duplicate-key",
        "message": "duplicate key `é`", "line": 2, "column": 2}]);
    assert_eq!(serde_json::from_str::<Value>(&reply.text).unwrap()["diagnostics"], expected);
    project.run(&["check", "a.json"]).exits(1).prints(&["duplicate-key"]);
    project.run(&["check", "b.py"]).exits(0).prints(&["\"diagnostics\":[]"]);
    call("a.txt", "{", "check", json!({})).done().says(&["no language pack"]);
}
