//! Each language edits the same, however its file was saved.

use std::fs;

use serde_json::{Value, json};

use crate::harness::Project;
use crate::samples::{SAMPLES, Sample};

/// Each edit, with the text that it gives in a plainly saved file.
fn edits(sample: &Sample) -> Vec<(Value, String)> {
    let Sample { text, insert: [anchor, lines], spare_line, .. } = *sample;
    let line = text.lines().find(|line| line.contains(anchor)).unwrap();
    let indent = line.strip_suffix(anchor).unwrap();
    let inserted = format!("{anchor}\n{lines}").replace('\n', &format!("\n{indent}"));
    let insert = json!({"operation": "insert_after", "anchor": anchor, "content": lines});
    let mut edits = vec![
        (json!({"anchor": "1000", "content": "2000"}), text.replace("1000", "2000")),
        (json!({"anchor": "naïve", "content": "süß"}), text.replace("naïve", "süß")),
        (insert, text.replace(anchor, &inserted)),
        (json!({"anchor": spare_line.trim()}), text.replace(spare_line, "")),
    ];
    edits.extend(
        sample.item.map(|[name, old, new]| {
            (json!({"item": name, "content": new}), text.replace(old, new))
        }),
    );
    edits
}

/// Makes each edit to each sample as `save` writes it, and undoes it. `send` spells the content.
fn check_form(save: impl Fn(&str) -> Vec<u8>, send: impl Fn(&str) -> String) {
    let project = Project::with(&[]);
    let mut server = project.serve(&[]);
    for sample in &SAMPLES {
        let on_disk = || fs::read(project.root().join(sample.file)).unwrap();
        // YAML forbids tabs.
        if sample.file.ends_with(".yml") && save(sample.text).contains(&b'\t') {
            continue;
        }
        project.write(sample.file, save(sample.text));
        for (mut edit, expected) in edits(sample) {
            edit["file_path"] = sample.file.into();
            edit.as_object_mut().unwrap().entry("operation").or_insert("replace".into());
            edit["content"] = edit["content"].as_str().map(&send).into();
            server.call("edit", edit.clone()).done();
            let bytes = on_disk();
            assert!(bytes == save(&expected), "{edit} gave {:?}", String::from_utf8_lossy(&bytes));
            server.call("undo_edit", json!({"file_path": sample.file})).done();
            assert!(on_disk() == save(sample.text), "{edit} was not undone");
        }
    }
}

#[test]
fn with_a_byte_order_mark() {
    check_form(|text| format!("\u{feff}{text}").into(), str::to_owned);
}

#[test]
fn with_crlf() {
    check_form(|text| text.replace('\n', "\r\n").into(), str::to_owned);
}

#[test]
fn with_mixed_line_endings() {
    check_form(|text| text.replace('\n', "\r\n").replacen("\r\n", "\n", 1).into(), str::to_owned);
    check_form(|text| text.replacen('\n', "\r\n", 1).into(), str::to_owned);
}

#[test]
fn as_utf16() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let save = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect();
        check_form(save, str::to_owned);
    }
}

#[test]
fn with_tabs() {
    let tabbed = |text: &str| text.replace("    ", "\t");
    check_form(|text| tabbed(text).into(), tabbed);
}

#[test]
fn without_a_final_newline() {
    check_form(|text| text.trim_end().into(), str::to_owned);
}
