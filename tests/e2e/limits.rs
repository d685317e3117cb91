//! Each limit gives a refusal that names it, within 2 GB of address space and 10 s of CPU time.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::harness::{Project, Server};

const TWO_GB_IN_KIB: usize = 1_953_125;
const TOO_DEEP: &[&str] = &["1000 levels"];
const HUGE: usize = 100_000;

/// CPU time, unlike the clock's, does not depend on how busy the machine is.
fn serve_within(project: &Project, kib: usize, flags: &[&str]) -> Server {
    let tenon = project.command(&[&["serve"], flags].concat());
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!(r#"ulimit -v {kib} && ulimit -t 10 && exec "$@""#)).arg("sh");
    command.arg(tenon.get_program()).args(tenon.get_args()).current_dir(project.root());
    for (name, value) in tenon.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command.env("RAYON_NUM_THREADS", "64").stderr(Stdio::null());
    let mut server = Server::start(command);
    server.initialize("2025-06-18");
    server
}

fn serve(project: &Project, flags: &[&str]) -> Server {
    serve_within(project, TWO_GB_IN_KIB, flags)
}

fn nested(opener: &str, core: &str, closer: &str, levels: usize) -> String {
    opener.repeat(levels) + core + &closer.repeat(levels)
}

fn path(file: &str) -> Value {
    json!({"path": file})
}

/// A file, a valid text for it with a `@` where a value goes, and one level around a value.
const LANGUAGES: [(&str, &str, &str, &str); 20] = [
    ("a.rs", "const N: i32 = @;\n", "-", ""),
    ("b.rs", "const N: T = @;\n", "(\")\", /* ) */ ", ")"),
    ("a.py", "n = @\n", "-", ""),
    ("a.js", "let n = @;\n", "!", ""),
    ("a.jsx", "let n = @;\n", "<b>", "</b>"),
    ("a.ts", "let n = @;\n", "1 + ", ""),
    ("a.tsx", "let n = @;\n", "~", ""),
    ("a.json", "{\"n\": @}\n", "[", "]"),
    ("a.toml", "n = @\n", "[", "]"),
    ("a.yaml", "- @\n", "- ", ""),
    ("b.yaml", "n: @\n", "[", "]"),
    ("a.go", "package a\n\nconst N = @\n", "1 + ", ""),
    ("A.java", "class A { int n = @; }\n", "~", ""),
    ("a.c", "int n = @;\n", "1 + ", ""),
    ("a.cpp", "int n = @;\n", "~", ""),
    ("A.cs", "class A { int n = @; }\n", "1 + ", ""),
    ("a.rb", "N = @\n", "1 + ", ""),
    ("a.php", "<?php\n$n = @;\n", "1 + ", ""),
    ("a.sh", "echo @\n", "$(echo ", ")"),
    ("a.css", "a { order: @; }\n", "f(", ")"),
];

#[test]
fn every_tool_refuses_depth_in_every_language_and_text_still_edits() {
    for (file, frame, opener, closer) in LANGUAGES.into_iter().chain([("a.md", "@\n", ">", "")]) {
        let (shallow, deep) = (frame.replace('@', "41"), nested(opener, "41", closer, 1100));
        let project = Project::with(&[(file, &shallow)]);
        let mut server = serve(&project, &[]);
        server.replace(file, "41", &deep).refused().says(TOO_DEEP).says(&["\"text\""]);
        assert_eq!(project.read(file), shallow);

        let edit = json!({"file_path": file, "operation": "replace", "anchor": "41", "content": deep, "language": "text"});
        server.call("edit", edit).done();
        assert_eq!(project.read(file), frame.replace('@', &deep));
        server.replace(file, "41", "42").refused().says(TOO_DEEP);
        server.call("check", path(file)).refused().says(TOO_DEEP);
        server.call("outline", path(file)).refused().says(TOO_DEEP);
        server.call("read", json!({"file_path": file, "item": "n"})).refused().says(TOO_DEEP);
        // These need no structure, so they do without.
        server.call("read", json!({"file_path": file})).done().says(&["41"]);
        server.call("search", json!({"query": "41"})).done().says(&["1 hit"]);
        server.call("find_anchor", json!({"file_path": file, "anchor": "41"})).done();
        server.call("revert", json!({"file_path": file, "change": 1})).done();
        assert_eq!(project.read(file), shallow);
        server.close();
    }
}

/// Each is `head`, then `link` many thousands of times, then `tail`.
const CHAINS: [(&str, &str, &str, &str); 66] = [
    ("a.rs", "const N: i32 = ", "-", "1;"),
    ("a.rs", "const N: i32 = ", "1 + ", "1;"),
    ("a.rs", "fn f() { ", "if a { b(1, 2); } else ", "{} }"),
    ("a.rs", "fn f() { a", ".b(1, 2)\n", "; }"),
    ("a.rs", "fn f() { ", "return\n", "1 }"),
    ("a.rs", "fn f() { ", "|a, b| ", "1 }"),
    ("a.rs", "type T = ", "A<B, ", "C;"),
    ("a.rs", "type T = ", "<", "C;"),
    ("a.rs", "type T = ", "&/*,*/", "C;"),
    ("a.py", "n = ", "-", "1"),
    ("a.py", "n = ", "1 + ", "1"),
    ("a.py", "n = (", "not\n", "a)"),
    ("a.py", "n = (", "await\n", "a)"),
    ("a.py", "n = ", "lambda a, b: ", "1"),
    ("a.py", "n = a", ".b(1, 2)", ""),
    ("a.py", "n = ", "[']', # ]\n", ""),
    ("a.py", "n = ", "[)", ""),
    ("a.py", "n = ", "f\"{", ""),
    ("a.js", "n = ", "- ", "1"),
    ("a.js", "n = ", "1 | ", "1"),
    ("a.js", "n = ", "await\n", "1"),
    ("a.js", "", "if (a) b, c;\nelse ", "d"),
    ("a.js", "", "if (a)\n", "b"),
    ("a.js", "n = a", ".b(1, 2)\n", ""),
    ("a.js", "n = ", "[']', /]/, `]`, // ]\n", ""),
    ("a.js", "n = /", "(", "/"),
    ("a.jsx", "n = ", "<a>), it's", ""),
    ("a.ts", "let n: ", "A<B, ", "C"),
    ("a.ts", "let n: ", "a.", "b"),
    ("a.json", "", "[\"]\", ", ""),
    ("a.toml", "n = ", "[\"]\", ", ""),
    ("a.toml", "", "a.", "a = 1"),
    ("a.yaml", "", "- ", "a"),
    ("a.md", "", "> ", "a"),
    ("a.go", "package a\nconst N = ", "1+", "1\n"),
    ("a.go", "package a\nvar n = ", "(", ""),
    ("a.go", "package a\nvar n ", "*", "T\n"),
    ("a.go", "package a\nfunc f() { ", "if a; b {} else ", "{} }\n"),
    ("a.go", "package a\nfunc f() {\n", "a:\n", "b()\n}\n"),
    ("a.rb", "n = ", "[", ""),
    ("a.rb", "n = ", "!", "a"),
    ("a.rb", "n = ", "a && ", "a"),
    ("a.rb", "n = a", "\n.b(1, 2)", ""),
    ("a.rb", "", "if a\n", ""),
    ("a.rb", "", "def a\n", ""),
    ("a.rb", "", "a do\n", ""),
    ("a.rb", "", "a {\nb\n", ""),
    ("a.rb", "n = ", "\"#{", ""),
    ("a.rb", "def f", "(a, ", ""),
    ("a.php", "<?php $n = ", "[", ""),
    ("a.php", "<?php $n = ", "!", "1;"),
    ("a.php", "<?php $n = $a", "->b(1, 2)", ";"),
    ("a.php", "<?php $n = \"{$a", "->b", "}\";"),
    ("a.php", "<?php ", "if (1) ", ";"),
    ("a.php", "<?php $n = ", "\"{$a[", ""),
    ("a.sh", "", "(", ""),
    ("a.sh", "", "{ ", ""),
    ("a.sh", "", "if a; then ", ""),
    ("a.sh", "", "case a in b) ", ""),
    ("a.sh", "echo ", "\"$(", ""),
    ("a.sh", "echo ", "${a:-", ""),
    ("a.sh", "[[ ", "! ", "a ]]"),
    ("a.css", "", "a{", ""),
    ("a.css", "a", ":is(", ""),
    ("a.css", "@media ", "(", ""),
    ("a.css", "a { top: calc(", "1 + ", "1) }"),
];

#[test]
fn no_way_of_nesting_reaches_a_parsers_stack() {
    for (file, head, link, tail) in CHAINS {
        let project = Project::with(&[]);
        let mut server = serve(&project, &[]);
        let links = if link.len() > 4 { HUGE / 3 } else { HUGE };
        let content = [head, &link.repeat(links), tail].concat();
        let edit = json!({"file_path": file, "operation": "create", "content": content});
        let reply = server.call("edit", edit);
        // On a very busy machine, a grammar runs out of time first.
        let is_named = ["1000 levels", "time limit"].iter().any(|it| reply.text.contains(it));
        assert!(reply.is_error && is_named, "{file}, {link:?}: {}", reply.text);
        server.close();
    }
}

#[test]
fn code_at_the_limit_and_long_flat_code_are_valid() {
    let many = |element: &str| element.repeat(17_000);
    let files = [
        ("a.json", nested("[", "", "]", 1000)),
        ("a.py", nested("[", "1", "]", 1000)),
        ("a.js", nested("[", "1", "]", 1000)),
        ("a.rs", format!("const N: T = {};", nested("[", "1", "]", 1000))),
        ("b.rs", format!("fn f() {{ {} {{}} }}", "if a.b(&c) < 1 {} else ".repeat(500))),
        ("c.rs", format!("const N: T = [{}]; m! {{ {} }}", many("A<<1,"), many("-"))),
        ("d.rs", many("/// (\n") + "struct A;"),
        ("b.py", format!("if a: b\n{}", many("elif a: b\n"))),
        ("c.py", format!("n = ({})", many("f'({a:>{b}}',\n"))),
        ("b.js", many("a.b(/[(]/)\n")),
        ("a.jsx", format!("n = <a>{}</a>", many("<b/>it's (\n"))),
        ("a.sh", nested("if a; then ", "b", "; fi", 1000)),
        ("b.sh", nested("case a in b) ", "c", "\nesac", 500)),
        ("c.sh", many("a && ") + "b"),
        ("a.css", nested("a {", "", "}", 1000)),
        ("a.rb", many("a.b(/[(]/)\n")),
        ("a.php", format!("<?php {}", many("function () {};\n"))),
        ("a.ts", format!("type Icon =\n{}", many("| 'a'\n"))),
    ];
    for (file, text) in files {
        let project = Project::with(&[(file, &text)]);
        let reply = serve(&project, &[]).call("check", path(file));
        assert!(reply.text.contains("\"errors\":0"), "{file}: {}", reply.text);
    }
    let project = Project::with(&[("a.ts", &format!("type Icon ={};", " | 'a'".repeat(1500)))]);
    serve(&project, &[]).call("outline", path("a.ts")).done().says(&["Icon"]);
}

#[test]
fn a_text_that_would_abort_a_grammars_scanner_never_reaches_it() {
    let stairs = |line: &str, count| (0..count).map(|n| " ".repeat(n) + line).collect::<String>();
    let name = "A".repeat(300);
    for (file, text, limit) in [
        ("a.yaml", "- ".repeat(260) + "a\n", "250 levels"),
        ("b.yaml", stairs("a:\n", 260), "250 levels"),
        ("a.py", stairs("if f'{a}':\n", 600), "380 levels"),
        ("a.rb", format!("n = <<{name}\n{name}\n"), "255 bytes"),
    ] {
        let project = Project::with(&[(file, &text)]);
        serve(&project, &[]).call("outline", path(file)).refused().says(&[limit]);
    }
}

#[test]
fn the_graph_skips_a_deep_file_however_many_cores_there_are() {
    let chain = format!("a{}\n", ".b()".repeat(8000));
    let project = Project::with(&[("deep.py", &chain), ("flat.py", "def a(): pass\n")]);
    project.run(&["codemap", "build"]).exits(0).prints(&["Skipped deep.py", "1000 levels"]);

    (0..64).for_each(|n| project.write(&format!("{n}.json"), "[]"));
    let mut server = serve(&project, &[]);
    server.call("check", path(".")).done().says(&["deep.py", "1000 levels", "\"errors\":0"]);
    server.call("search_symbols", json!({"query": "a"})).done().says(&["flat.py"]);
}

#[test]
fn the_geml_tools_refuse_depth() {
    let project = Project::with(&[("a.geml", "=== note {#n}\nHello.\n===\n")]);
    let mut server = serve(&project, &["--tools", "geml"]);
    let links = nested("[", "a", "](#n)", 5000);
    let list = (0..1100).map(|n| " ".repeat(2 * n) + "- a\n").collect::<String>();
    for body in [links, list] {
        let write = json!({"file": "a.geml", "id": "n", "part": "body", "body": body});
        server.call("geml_write_block", write).refused().says(&["nesting-too-deep"]);
        project.write("b.geml", body);
        server.call("geml_check", json!({"file": "b.geml"})).says(&["nesting-too-deep"]);
    }
}

#[test]
fn the_linked_formatter_is_spared_a_deep_file_and_a_slow_one_is_given_up() {
    let deep = nested("[", "", "]", HUGE);
    let wide = format!("a = [{}]\nn = 41\n", "1,".repeat(40_000));
    let project = Project::with(&[("deep.toml", &format!("n = {deep}\n")), ("wide.toml", &wide)]);
    let flags = ["--format", "built-in"];
    let overwrite = json!({"file_path": "deep.toml", "operation": "overwrite", "content": "n=1\n"});
    serve(&project, &flags).call("edit", overwrite).done();

    let reply = project.serve(&flags).replace("wide.toml", "41", "42");
    reply.done().says(&["unformatted", "10 seconds"]);
    assert_eq!(project.read("wide.toml"), wide.replace("41", "42"));
}

#[test]
fn a_line_of_five_megabytes_is_edited_with_a_short_reply() {
    let line = |last: u8| format!("{{\"a\": \"{}\", \"last\": {last}}}", "word ".repeat(1_000_000));
    let project = Project::with(&[("a.json", &line(1))]);
    let is_short =
        |reply: crate::harness::Reply| assert!(reply.text.len() < 2000, "{}", reply.text);
    // A debug build needs its 10 s for each.
    let server = || serve(&project, &[]);
    is_short(server().replace("a.json", "\"last\": 1", "\"last\": 2").done().says(&["…"]));
    is_short(server().replace("a.json", "\"last\" :2", "\"last\": 3").done());
    is_short(server().replace("a.json", "last: 3}", "").refused().says(&["closest"]));
    is_short(server().call("search", json!({"query": "last"})).done().says(&["\"last\": 3"]));
    assert!(server().call("read", json!({"file_path": "a.json"})).done().text.len() <= 60_000);
    let every_word = json!({"file_path": "a.json", "operation": "replace", "anchor": "word", "content": "x", "all": true});
    server().call("edit", every_word).refused().says(&["1000000 matches", "time limit"]);
    assert!(project.read("a.json") == line(3));
}

#[test]
fn yaml_aliases_are_never_expanded() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let text = format!("a0: &a0 41\n{}", (1..40).map(level).collect::<String>());
    let project = Project::with(&[("a.yaml", &text)]);
    let mut server = serve(&project, &[]);
    server.replace("a.yaml", "41", "42").done();
    server.call("check", path("a.yaml")).done().says(&["\"errors\":0"]);
    server.call("outline", path("a.yaml")).done().says(&["a39"]);
}

#[test]
fn a_file_too_large_for_the_memory_is_refused_and_text_still_edits() {
    let numbers = "1,".repeat(2_000_000);
    for (file, text) in [
        ("a.rs", format!("const N: T = [{numbers}41];")),
        ("a.py", format!("n = [{numbers}41]")),
        ("a.js", format!("n = [{numbers}41]")),
        ("a.toml", format!("n = [{numbers}41]")),
        ("a.go", format!("package a\nvar n = T{{{numbers}41}}")),
    ] {
        let project = Project::with(&[(file, &text)]);
        let mut server = serve_within(&project, 600_000, &[]);
        server.replace(file, "41", "42").refused().says(&["limit", "memory"]);
        let edit = json!({"file_path": file, "operation": "overwrite", "content": "a", "language": "text"});
        server.call("edit", edit).done();
    }
}

#[test]
fn a_huge_file_a_binary_and_a_fifo_are_refused_by_each_tool() {
    let project = Project::with(&[("binary.py", "a\0b"), ("a.txt", "a")]);
    File::create(project.root().join("huge.py")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(Command::new("mkfifo").arg(project.root().join("fifo.py")).status().unwrap().success());
    let mut server = serve(&project, &["--tools", "edit,geml"]);
    for (file, cause) in [("huge.py", "64 MiB"), ("binary.py", "binary"), ("fifo.py", "FIFO")] {
        for (tool, arguments) in [
            ("edit", json!({"file_path": file, "operation": "overwrite", "content": "a"})),
            ("read", json!({"file_path": file})),
            ("find_anchor", json!({"file_path": file, "anchor": "a"})),
            ("outline", path(file)),
            ("check", path(file)),
            ("geml_check", json!({"file": file})),
        ] {
            server.call(tool, arguments).refused().says(&[cause]);
        }
    }
    server.call("search", json!({"query": "a"})).done().says(&["1 hit"]);
}

#[test]
fn a_device_is_refused() {
    let project = Project::with(&[]);
    let mut server = serve(&project, &["--root", "/dev", "--read-only"]);
    server.call("read", json!({"file_path": "zero"})).refused().says(&["device"]);
}

#[test]
fn a_request_a_batch_and_a_timeout_past_their_limits_are_refused() {
    let project = Project::with(&[("a.txt", "a")]);
    let mut server = serve(&project, &["--allow-exec"]);
    let edit =
        json!({"file_path": "a.txt", "operation": "insert_after", "anchor": "a", "content": "b"});
    server.call("edit_batch", json!({"edits": vec![&edit; 1001]})).refused().says(&["1000"]);
    let run = json!({"command": "touch ran", "cwd": ".", "timeout": 601});
    server.call("execute_code_command", run).says(&["CodeValidationError", "600"]);
    assert!(!project.root().join("ran").exists());

    let padding = " ".repeat(64 << 20);
    server.send_line(format!(r#"{{"jsonrpc":"2.0","id":0,"method":"ping"{padding}}}"#).as_bytes());
    assert!(server.receive().unwrap().to_string().contains("64 MiB"));
    server.call("edit_batch", json!({"edits": [edit]})).done();
}

#[test]
fn an_item_out_of_bounds_fails_that_call_alone() {
    let project = Project::with(&[("a.faulty", "sound é")]);
    let folder = project.outside("packs");
    project.install_pack("faulty", &folder);
    let mut server = serve(&project, &["--packs", &folder]);
    for fault in ["long", "backward", "split", "orphan"] {
        project.write("b.faulty", format!("{fault} é"));
        let edit = json!({"file_path": "b.faulty", "operation": "replace", "item": "only", "content": "a"});
        server.call("edit", edit).refused().says(&["faulty pack", "out of bounds"]);
        server.call("outline", path("b.faulty")).refused().says(&["out of bounds"]);
        server.call("search", json!({"query": fault})).done().says(&["1 hit"]);
    }
    server.call("outline", path("a.faulty")).done().says(&["only"]);
}
