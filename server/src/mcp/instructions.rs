//! What a client is told at the start. Some show a model only this and the tools' names.

use crate::Tenon;

const OPENING: &str = "Tenon reads and edits this project's files. Use it in place of the shell \
(cat, grep, sed, mv, rm, git apply) and of rewriting whole files: each change is checked for \
syntax, is all or nothing, shows its diff, and can be taken back. A refusal changes nothing, and \
says what to send. There is no need to read a file again after an edit.";

/// When to use which tool. A line is given only if its tool is listed.
const USES: [(&str, &str); 18] = [
    ("outline", "See a file's functions and keys, or find files (glob): outline."),
    ("read", "Read one item by name, or some lines: read."),
    ("search", "Find text, a regex or a code pattern, with the item around each hit: search."),
    ("references", "See where a function, type or variable is used: references."),
    (
        "rename",
        "Rename a symbol everywhere: rename. Each change's reply lists the type errors that it introduced.",
    ),
    (
        "edit",
        "Change one place: edit, with an anchor (the old text) or an item (Cart.add). It also creates, appends to, moves and deletes files, wraps lines, and moves items.",
    ),
    ("edit_batch", "Several edits that belong together, in any files: edit_batch."),
    (
        "rewrite",
        "The same change in many files, such as every call of a function: rewrite. Try dry_run, or pass expect.",
    ),
    ("apply_patch", "You have a diff: apply_patch."),
    (
        "retarget_edit",
        "An edit missed its place: retarget_edit, with no need to resend the content.",
    ),
    ("undo_edit", "Take back a file's last change: undo_edit."),
    (
        "revert",
        "Take back one change or item, or a whole task (since: its first change's id): revert.",
    ),
    ("history", "List changes, or show one's diff: history."),
    ("check", "List the errors of a file or folder: check."),
    ("geml_list_ids", "GEML documents: geml_list_ids, then read and write one block by its id."),
    (
        "read_code_file",
        "Projects under workspaces/: read_code_file and write_code_file, whose lines count from 0.",
    ),
    ("search_symbols", "Who calls what: search_symbols, then get_backlinks or trace_calls."),
    ("execute_code_command", "Run tests or other commands: execute_code_command."),
];

pub(super) fn instructions(tenon: &Tenon) -> String {
    let is_listed = |name: &str| tenon.tools().any(|entry| entry.name == name);
    let opening = if is_listed("edit") { OPENING } else { "Tenon works on this project's files." };
    let uses = USES.iter().filter(|(tool, _)| is_listed(tool));
    // A family whose replies are JSON has no other place for it.
    let warning = tenon.root_warning.as_ref().filter(|_| !is_listed("edit"));
    let opening = warning.map_or(opening.to_owned(), |warning| format!("{opening} {warning}"));
    uses.fold(opening, |all, (_, line)| format!("{all}\n- {line}"))
}
