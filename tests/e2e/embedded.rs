//! Markup, and the scripts and styles in it.

use serde_json::json;

use crate::harness::{Project, check, check_refused};

const PAGE: &str = "<p id=\"e\"></p>\n<script>\n  function f() {\n    go(1);\n  }\n</script>\n<script>broken(</script>\n";

#[test]
fn a_script_is_guarded_at_the_pages_lines_although_another_is_broken() {
    check_refused(
        "a.html",
        PAGE,
        json!({"anchor": "go(1);", "content": "go(1;"}),
        &["javascript", "line 4:"],
    );
    let elided = json!({"anchor": "go(1);", "content": "// ... existing code ..."});
    check_refused("a.html", PAGE, elided, &["placeholder"]);
    check(
        "a.html",
        PAGE,
        json!({"anchor": "broken(", "content": "mended()"}),
        &PAGE.replace("broken(", "mended()"),
    );
}

#[test]
fn content_cannot_end_the_script_that_it_is_placed_in() {
    let edit = json!({"item": "f", "part": "body", "content": "go('</script>');"});
    check_refused("a.html", PAGE, edit, &[]);
}

#[test]
fn a_scripts_items_are_edited_moved_and_taken_back() {
    for page in [PAGE.to_owned(), PAGE.replace('\n', "\r\n")] {
        let project = Project::with(&[("a.html", &page)]);
        let mut server = project.serve(&[]);
        let edit = json!({"file_path": "a.html", "operation": "append", "item": "f", "content": "if (a) {\n  b();\n}"});
        server.call("edit", edit).done();
        let grown = PAGE.replace("go(1);", "go(1);\n    if (a) {\n      b();\n    }");
        assert_eq!(project.read("a.html").replace("\r\n", "\n"), grown);
        assert_eq!(project.read("a.html").contains('\r'), page.contains('\r'));
        server.call("revert", json!({"file_path": "a.html", "item": "f"})).done();
        assert_eq!(project.read("a.html"), page);
        server
            .call(
                "edit",
                json!({"file_path": "a.html", "operation": "move_item", "item": "f", "to": "a.js"}),
            )
            .done();
        assert_eq!(project.read("a.js"), "function f() {\n  go(1);\n}\n");
    }
}

#[test]
fn a_script_whose_pack_is_missing_is_text_and_says_so() {
    let project = Project::with(&[("a.html", PAGE)]);
    project.install_pack("html", "packs");
    let mut server = project.serve(&["--no-linked-packs", "--packs", "packs"]);
    server.replace("a.html", "go(1);", "go(1;").done().says(&["`javascript`", "unchecked"]);
}

#[test]
fn an_elements_body_lies_between_its_tags() {
    let body = |item, content| json!({"item": item, "part": "body", "content": content});
    check("a.html", PAGE, body("e", "x"), &PAGE.replace("></p>", ">x</p>"));
    check("a.xml", "<r>\n  <a></a>\n</r>\n", body("a", "1"), "<r>\n  <a>1</a>\n</r>\n");
    let append = json!({"operation": "append", "item": "r", "content": "<b/>"});
    check("a.xml", "<r>\n  <a/>\n</r>\n", append, "<r>\n  <a/>\n  <b/>\n</r>\n");
    let elided = json!({"item": "a", "content": "<!-- ... rest unchanged ... -->"});
    check_refused("a.xml", "<r>\n  <a>1</a>\n</r>\n", elided, &["placeholder"]);
    Project::with(&[("a.xml", "<r><a>1</a></r>")])
        .run(&["outline", "a.xml"])
        .prints(&["element:a"]);
}

#[test]
fn a_word_in_embedded_code_ends_where_that_language_says() {
    let before =
        "<template><p el-a :b=\"el-1\">{{ $el }}</p></template>\n<script>f(el-1, $el)</script>\n";
    let project = Project::with(&[("a.vue", before)]);
    let rewrite = json!({"query": "el", "content": "node", "match": "word"});
    project.serve(&[]).call("rewrite", rewrite).done();
    assert_eq!(project.read("a.vue"), before.replace("el-1", "node-1"));
}

#[test]
fn a_pattern_names_the_expressions_that_it_leaves() {
    let before = "<script>f(1)</script>\n<p>{f(2)}</p>\n{#if f(3)}<a b={g(4)}></a>{/if}\n";
    let project = Project::with(&[("a.svelte", before)]);
    let mut server = project.serve(&[]);
    let query = json!({"query": "f($A)", "match": "pattern"});
    server.call("search", query).says(&["a.svelte:2", "a.svelte:3"]);
    let rewrite = json!({"query": "f($A)", "content": "h($A)", "match": "pattern"});
    server.call("rewrite", rewrite).done().says(&["incomplete", "a.svelte:2", "a.svelte:3"]);
}
