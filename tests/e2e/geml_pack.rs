//! GEML's blocks as items of the general tools.

use serde_json::{Value, json};

use crate::harness::{Project, check, check_refused};

const PLAN: &str = "# Plan\n\nSee [[#steps]].\n\n=== note {#risk}\nRain.\n===\n\n\
    ## Work\n\n=== code {#steps lang=sh}\n  make\n=== #steps\n";

/// Expects the edit to turn `old` into `new` in the plan, with either line ending.
#[track_caller]
fn edit_plan(arguments: Value, old: &str, new: &str) {
    for ending in ["\n", "\r\n"] {
        let saved = |text: &str| text.replace('\n', ending);
        check("a.geml", &saved(PLAN), arguments.clone(), &saved(&PLAN.replacen(old, new, 1)));
    }
}

#[test]
fn blocks_are_outlined_and_read() {
    let project = Project::with(&[("a.geml", PLAN)]);
    let outline = ["section:plan", " 5-7 note:risk", "  11-13 code:steps"];
    project.run(&["outline", "a.geml"]).exits(0).prints(&outline);
    for name in ["risk", "note:risk", "block:risk", "plan.risk"] {
        let read = project.run(&["read", "a.geml", "--json", "--item", name]).exits(0).json();
        assert_eq!(read["passages"][0]["start_line"], 5, "{name}");
        assert_eq!(
            read["passages"][0]["lines"],
            json!(["=== note {#risk}", "Rain.", "==="]),
            "{name}"
        );
    }
}

#[test]
fn a_block_is_edited_whole_or_in_part() {
    let body = json!({"item": "steps", "part": "body", "content": "    make\ninstall\n"});
    edit_plan(body, "  make", "    make\ninstall");
    let head = json!({"item": "risk", "part": "head", "content": "=== text {#risk}"});
    edit_plan(head, "note", "text");
    edit_plan(json!({"item": "risk"}), "=== note {#risk}\nRain.\n===\n\n", "");
}

#[test]
fn an_edit_that_breaks_a_rule_is_refused() {
    check_refused("a.geml", PLAN, json!({"item": "steps"}), &["unresolved reference `#steps`"]);
    let twin = json!({"anchor": "## Work", "content": "## Risk"});
    check_refused("a.geml", PLAN, twin, &["duplicate id `#risk`"]);
}

#[test]
fn a_link_to_another_document_is_checked_from_its_own_folder() {
    let project = Project::with(&[("docs/a.geml", PLAN), ("docs/b.geml", "Text.\n")]);
    let mut server = project.serve(&[]);
    server.replace("docs/b.geml", "Text", "[a](a.geml#gone)").refused().says(&["a.geml#gone"]);
    server.replace("docs/b.geml", "Text", "[a](a.geml#risk)").done();
}

#[test]
fn a_block_is_reverted_alone() {
    let project = Project::with(&[("a.geml", PLAN)]);
    let mut server = project.serve(&[]);
    server.replace("a.geml", "Rain", "Snow").done();
    server.replace("a.geml", "make", "just").done();
    server.call("revert", json!({"file_path": "a.geml", "item": "risk"})).done();
    assert_eq!(project.read("a.geml"), PLAN.replace("make", "just"));
}

#[test]
fn a_link_may_lead_to_a_folder_or_start_at_the_root() {
    let files =
        [("docs/a.geml", "# A\n\nText.\n"), ("docs/sub/x.txt", ""), ("top.geml", "# Top {#top}\n")];
    let project = Project::with(&files);
    let mut server = project.serve(&[]);
    server.replace("docs/a.geml", "Text.", "See [it](sub) and [[top.geml#top]].").done();
    server.replace("docs/a.geml", "(sub)", "(gone/)").refused().says(&["gone/"]);
    server.replace("docs/a.geml", "#top", "#gone").refused().says(&["gone"]);
}
