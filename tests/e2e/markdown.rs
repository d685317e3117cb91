//! Markdown's sections, and the whitespace rules that it shares with plain text.

use serde_json::{Value, json};

use crate::harness::{check, check_refused};

const GUIDE: &str =
    "# Guide\n\n## Setup\n\nRun it.\n\n### Linux\n\nUse apt.\n\n## Use\n\nRun it.\n";

/// Expects the edit to turn `old` into `new` in the guide, with either line ending.
#[track_caller]
fn edit_guide(arguments: Value, old: &str, new: &str) {
    let after = GUIDE.replacen(old, new, 1);
    for ending in ["\n", "\r\n"] {
        let saved = |text: &str| text.replace('\n', ending);
        check("a.md", &saved(GUIDE), arguments.clone(), &saved(&after));
    }
}

#[test]
fn a_section_is_replaced_with_its_subsections() {
    edit_guide(
        json!({"item": "section:Setup", "content": "## Install\n\nNone.\n"}),
        "## Setup\n\nRun it.\n\n### Linux\n\nUse apt.",
        "## Install\n\nNone.",
    );
}

#[test]
fn a_deleted_section_leaves_one_blank_line() {
    edit_guide(json!({"item": "Setup.Linux"}), "### Linux\n\nUse apt.\n\n", "");
    edit_guide(json!({"item": "Use"}), "\n## Use\n\nRun it.\n", "");
}

#[test]
fn an_insert_goes_beside_the_whole_section() {
    let insert =
        |operation, content| json!({"operation": operation, "item": "Setup", "content": content});
    edit_guide(insert("insert_before", "## Why\n\n"), "## Setup", "## Why\n\n## Setup");
    edit_guide(insert("insert_after", "\n\n## Next\n\nGo."), "apt.", "apt.\n\n## Next\n\nGo.");
    edit_guide(insert("insert_after", "Or dnf."), "apt.\n", "apt.\nOr dnf.\n");
}

#[test]
fn a_head_and_a_body_are_edited_apart() {
    let part = |part, content| json!({"item": "Linux", "part": part, "content": content});
    edit_guide(part("head", "### Debian"), "Linux", "Debian");
    edit_guide(part("body", "- apt\n  - dpkg\n"), "Use apt.", "- apt\n  - dpkg");
    let rename = json!({"item": "A", "part": "head", "content": "# B"});
    check("a.md", "A\n===\n\na\n", rename, "# B\n\na\n");
    let body = |content| json!({"item": "A", "part": "body", "content": content});
    check("a.md", "# A\n\n    old\n", body("    new\n    more"), "# A\n\n    new\n    more\n");
    check("a.md", "# A\n\n[a]\n", body("b"), "# A\n\nb\n");
    check("a.md", "# A\n\n# B\n", body("a"), "# A\na\n\n# B\n");
}

#[test]
fn an_anchor_is_sought_inside_its_section() {
    let anchor = |item| json!({"item": item, "anchor": "Run", "content": "Try"});
    edit_guide(anchor("Use"), "Use\n\nRun", "Use\n\nTry");
    check_refused("a.md", GUIDE, anchor("Linux"), &["Linux"]);
    check_refused("a.md", GUIDE, json!({"anchor": "Run", "content": "Try"}), &["Setup", "Use"]);
}

#[test]
fn a_heading_with_markup_goes_by_its_words() {
    let text = "# The `run` *command* {#run}\n\nOld.\n\n```sh\n# Comment\n```\n";
    let edit = json!({"item": "The run command", "anchor": "Old", "content": "New"});
    check("a.md", text, edit, &text.replace("Old", "New"));
    check_refused("a.md", text, json!({"item": "Comment"}), &["The run command"]);
}

#[test]
fn whitespace_is_written_as_given() {
    for file in ["a.md", "a.txt"] {
        for (content, line) in [
            ("pear", "    pear"),
            ("  pear", "  pear"),
            ("\tpear", "\tpear"),
            ("pear  \nplum\n  fig", "    pear  \nplum\n  fig"),
        ] {
            let edit = json!({"anchor": "apple", "content": content});
            check(file, "* Fruit\n    apple\n", edit, &format!("* Fruit\n{line}\n"));
        }
        let outdent = json!({"anchor": "Fruit\n    apple", "content": "Fruit\napple"});
        check(file, "* Fruit\n    apple\n", outdent, "* Fruit\napple\n");
    }
}

#[test]
fn brackets_that_never_close_do_not_stop_an_edit() {
    let text = format!("{}End.\n", "Sad :(\n".repeat(1100));
    check("a.md", &text, json!({"anchor": "End", "content": "Fin"}), &text.replace("End", "Fin"));
}
