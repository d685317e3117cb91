//! A view and its notebook say the same, in whatever manner the JSON is laid out.

#![allow(clippy::unwrap_used)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tenon_pack_notebook::NotebookPack;
use tenon_sdk::{Document, LanguagePack};

fn document(text: &str) -> Document<'_> {
    Document::new("notebook", "n.ipynb", text)
}

fn notebook(sources: &[String], as_lines: bool) -> Value {
    let cell = |source: &String| {
        let source = if as_lines {
            json!(source.split_inclusive('\n').collect::<Vec<_>>())
        } else {
            json!(source)
        };
        json!({"cell_type": "code", "metadata": {}, "outputs": [{"text": "x"}], "source": source})
    };
    json!({"cells": sources.iter().map(cell).collect::<Value>(), "metadata": {}, "nbformat": 4, "nbformat_minor": 2})
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn storing_a_view_gives_the_notebook_that_has_it(
        pairs in prop::collection::vec(("[a\"\\\\é😀 \t\r\n#%]{0,12}", "[b\"\\\\é \n]{0,12}"), 0..4),
        as_lines: bool,
        is_pretty: bool,
    ) {
        let (old, new): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        let [old, new] = [old, new].map(|sources| match (notebook(&sources, as_lines), is_pretty) {
            (json, true) => format!("{json:#}"),
            (json, false) => json.to_string(),
        });
        for wanted in [&old, &new] {
            let view = NotebookPack.view(&document(wanted)).unwrap();
            prop_assert_eq!(&NotebookPack.store(&document(&old), &view).unwrap(), wanted);
        }
    }
}

#[test]
fn a_notebook_that_no_view_could_show_has_none() {
    let look_alike = notebook(&["a\n# %% cell 0: raw\nb".to_owned()], true).to_string();
    for text in [&look_alike, r#"{"worksheets": [], "nbformat": 3}"#] {
        assert_eq!(NotebookPack.validate(&document(text)), Some(Vec::new()));
        assert_eq!(NotebookPack.view(&document(text)), None);
    }
}

#[test]
fn a_fault_in_the_json_is_placed() {
    let text = "{\"nbformat\": 4, \"cells\": [\n{\"cell_type\": \"code\",\n\"source\": 7}]}";
    let found = NotebookPack.validate(&document(text)).unwrap();
    assert!(
        found[0].message.contains("a cell's source")
            && found[0].range.start == text.find('7').unwrap()
    );
}
