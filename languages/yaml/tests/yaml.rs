//! The YAML pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check, check_items, check_node_kinds, diagnostics, outline};
use tenon_engine::{Edit, Editor, Operation, Options, Packs, Refusal, Run, StoreOptions, Target};
use tenon_fixtures as fixtures;
use tenon_pack_yaml::YamlPack;
use tenon_sdk::Severity;

#[test]
fn accepts_valid_streams() {
    check::<YamlPack>(
        "a.yml",
        &[
            "",
            "a: [!b, !!str, !<c,d>, e]\nf: |\n  g",
            "a: &x 1\n---\na: &x 2\nb: *x\n",
            "a: &x {k: k}\nb:\n  <<: *x\n  <<: *x\n  a: [a, a, a]\n",
            "1: a\n'1': b\n? [a]\n: c\n? [b]\n: !Ref d\n",
        ],
    );
}

#[test]
fn lines_in_brackets_and_quotes_may_start_at_any_column() {
    check::<YamlPack>(
        "a.yaml",
        &[
            "a: [\n  \"x\",\n]\nb:\r\n  - [\r\n    'y'\r\n  ]\r\nc: |\n  [\n  ]\n",
            "a: [\n  \"x\",\n]\nb: [\n  []\n]\n«a»: 1\n",
            "a: [\n  \"x\",\n]\nb: plain\n«]»\n",
            "a:\n  b: [\n    \"x\",\n]\n  c: 'one\ntwo'\n",
        ],
    );
}

#[test]
fn points_at_the_error() {
    check::<YamlPack>(
        "a.yaml",
        &[
            "é: 日本 # ü\r\nb: {ö: 1, «'ö'»: 2}\r\n",
            "é: 1\nü: b«:» c\n",
            "é: «*nowhere»\n",
            "a: &x 1\n---\nb: «*x»\n",
            "a: 1\n---\nb:\n  c: 1\n«b»: 2\n",
            "a: 1\n«\0»",
            "a: 1\n«:» 2\n",
            "a: 1\n«b»\nc: 2\n",
            "a: «\"é\n",
        ],
    );
}

#[test]
fn a_duplicate_key_breaks_a_rule_and_names_no_position() {
    for text in ["a:\n- {b: 1, b: 2}\n", "\na:\n- c\n- b: 1\n  b: 2\n"] {
        let found = diagnostics::<YamlPack>("a.yaml", text);
        assert_eq!(found[0].message, "duplicate key `a[].b`");
        assert!(matches!(found[0].severity, Severity::Rule));
    }
}

#[test]
fn never_expands_aliases() {
    let levels = (1..100).map(|n| format!("k{n}: &a{n} [*a{0}, *a{0}]\n", n - 1));
    check::<YamlPack>("a.yaml", &[&format!("k0: &a0 x\n{}", levels.collect::<String>())]);
}

#[test]
fn finds_items() {
    check_node_kinds::<YamlPack>();
    assert_eq!(
        outline("a.yaml", "a:\n  - 'b': 1\n  - {c: 2}\nd:\n"),
        ["key:a", "element:a.0", "key:a.0.b", "element:a.1", "key:a.1.c", "key:d"]
    );
    check_items(
        "a.yaml",
        &[
            ("key:b", "a: 1\n«# Doc.\nb: ‹2›»\n"),
            ("element:a.0", "a:\n  «- ‹b: 1\n    c: 2›»\n  - d\n"),
            ("key:a", "«a:\n  ‹b: 1›»\n\n# Doc.\nc: 2\n"),
            ("key:c", "a:\n  b: 1\n«# Doc.\nc: ‹2›»\n"),
            ("key:a", "«a:\n  ‹b: 1›»\n"),
        ],
    );
}

#[test]
fn a_template_stays_editable_and_a_valid_file_stays_valid() {
    let root = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("yaml-templates");
    std::fs::create_dir_all(&root).unwrap();
    let template = "a: 1\n{{- if .Values.b }}\nb: {{ .Values.b | quote }}\n{{- end }}\nc: 2\n";
    assert!(!diagnostics::<YamlPack>("a.yaml", template).is_empty());
    let options = Options::new(vec![root.clone()], StoreOptions::new(root.with_extension("state")));
    let editor = Editor::new(options, Packs::linked()).unwrap();
    let edit = |text: &str, anchor: &str, content: &str| {
        std::fs::write(root.join("a.yaml"), text).unwrap();
        let (mut target, mut run) = (Target::default(), Run::default());
        (target.anchor, run.dry_run) = (Some(anchor.into()), true);
        let edit = Edit::new("a.yaml", Operation::Replace, target, Some(content.into()));
        editor.edit(&[edit], &run).map(drop)
    };
    edit(template, "a: 1", "a: 3").unwrap();
    edit(template, "c: 2", "c: {{ .Values.c }}").unwrap();
    edit(template, "| quote", "| upper").unwrap();
    assert!(matches!(edit("a: 1\nc: 2\n", "c: 2", "a: 2"), Err(Refusal::Invalid { .. })));
}

#[test]
fn each_comment_belongs_to_one_item_or_to_the_file() {
    check_items(
        "a.yaml",
        &[
            ("element:0", "«- ‹a: 1›»\n\n  # Doc.\n- b: 2\n"),
            ("element:1", "- a: 1\n\n  «# Doc.\n- ‹b: 2›»\n"),
            ("element:1", "- a: 1\n  # c: 3\n«- ‹b: 2›»\n"),
            ("key:0.c", "- a:\n    b: 1\n  «# Doc.\n  c: ‹2›»\n"),
            ("key:a", "#cloud-config\n«# Doc.\na: ‹1›»\n"),
            ("key:a", "---\n# yaml-language-server: $schema=a.json\n«a: ‹1›»\n"),
        ],
    );
}

#[test]
fn loose_lines_keep_their_items() {
    check_items(
        "a.yaml",
        &[
            ("key:a.b", "a:\n  «b: ‹[\n  x,\ny z\n]›»\n  c: 1\n"),
            ("key:a.b.d", "a:\n  b: {\n  c: [\n1],\n«d:\n‹2›»\n}\n  e: 1\n"),
            ("key:a.c", "a:\n  b: \"one\ntwo: 2\n\"\n  «c: ‹'x\n  y'›»\nd: 1\n"),
        ],
    );
}

#[test]
fn a_long_file_keeps_its_items() {
    for line_break in ["\n", "\r\n"] {
        let text: String =
            (0..35_000).map(|n| format!("k{n}:{line_break} a: 1{line_break}")).collect();
        let items = outline("a.yaml", &text);
        assert_eq!((items.len(), items.last().unwrap().as_str()), (70_000, "key:k34999.a"));
    }
}

#[test]
fn lists_an_error_in_each_top_level_entry() {
    let text = "a: &x b: c\nd: *x\ne:\n  - f\n  g: 1\nh: 1\ni: ]\n";
    let found = diagnostics::<YamlPack>("a.yaml", text);
    let lines = found.iter().map(|error| text[..=error.range.start].lines().count());
    assert_eq!(lines.collect::<Vec<_>>(), [1, 5, 7]);
}

#[test]
fn a_template_has_the_items_of_its_own_keys() {
    let text = "{{- if .on }}\na:\n  b: {{ .b }}-c\n  {{- toYaml .d | nindent 2 }}\ne:\n{{ .f | indent 2 }}\n{{- end }}\n";
    assert_eq!(outline("a.yaml", text), ["key:a", "key:a.b", "key:e"]);
    check_items(
        "a.yaml",
        &[("key:a", "{{- if .on }}\n«a:\n  ‹b: 1\n  {{- toYaml .c }}›»\n{{- end }}\nd: 1\n")],
    );
}
