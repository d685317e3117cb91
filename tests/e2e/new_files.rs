//! A new file follows `.editorconfig`.

use std::fs;

use serde_json::json;

use crate::harness::{Project, create, replace};

const CONFIG: &str = "[*]\nend_of_line = lf\n[*.bat]\nend_of_line = CRLF\ninsert_final_newline = true\n\
    [*.ps1]\ncharset = utf-8-bom\n[*.reg]\ncharset = utf-16le\n[*.old]\ncharset = latin1\n";

#[test]
fn a_new_file_takes_its_line_endings_and_encoding() {
    let project =
        Project::with(&[(".editorconfig", CONFIG), ("own/.editorconfig", "root = true\n")]);
    let mut server = project.serve(&[]);
    for (file, content, bytes) in [
        ("src/a.bat", "a\nb", &b"a\r\nb\r\n"[..]),
        ("b.bat", "a\r\nb\n", b"a\r\nb\n"),
        ("c.bat", "#!/bin/sh\na\n", b"#!/bin/sh\na\n"),
        ("c.ps1", "#!/bin/sh\n", b"#!/bin/sh\n"),
        ("own/a.bat", "a\nb", b"a\nb"),
        ("a.txt", "a\nb", b"a\nb"),
        ("a.ps1", "a\n", b"\xef\xbb\xbfa\n"),
        ("b.ps1", "\u{feff}a\n", b"\xef\xbb\xbfa\n"),
        ("a.reg", "é", b"\xff\xfe\xe9\0"),
        ("a.old", "é", b"\xe9"),
    ] {
        server.call("edit", create(file, content)).done();
        assert_eq!(fs::read(project.root().join(file)).unwrap(), bytes, "{file}");
        server.call("undo_edit", json!({"file_path": file})).done();
        assert!(!project.root().join(file).exists());
    }
}

#[test]
fn the_reply_says_so_and_an_old_file_keeps_its_own_ways() {
    let project = Project::with(&[(".editorconfig", CONFIG), ("old.bat", "a\nb")]);
    let edits = [
        create("new.bat", "a\nb\n"),
        replace("new.bat", "a\nb", "c\nd"),
        replace("old.bat", "b", "c\nd"),
    ];
    let reply = project.serve(&[]).call("edit_batch", json!({"edits": edits})).done();
    reply.says(&["follows .editorconfig: end_of_line."]);
    assert_eq!([project.read("new.bat"), project.read("old.bat")], ["c\r\nd\r\n", "a\nc\nd"]);
}
