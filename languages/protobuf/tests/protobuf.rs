//! The Protocol Buffers pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check_items, check_masks, check_verdicts, diagnostics};
use tenon_fixtures as fixtures;
use tenon_pack_protobuf::ProtobufPack;
use tenon_sdk::limits;

fn codes(text: &str) -> Vec<String> {
    diagnostics::<ProtobufPack>("a.proto", text).into_iter().map(|found| found.code).collect()
}

#[test]
fn judges_by_the_declared_syntax() {
    check_verdicts(
        "a.proto",
        &[
            "",
            "option (a) = -inf;\nmessage A { extensions 5 to 9 [(b) = { c: [1] }]; }\n",
            "message A {\n  «string b = 1;\n}\n",
            "syntax = \"proto3\";\nmessage A {\n  «required string b = 1;\n}\n",
            "syntax = \"proto3\";\nmessage A {\n  string b = 1\n«}\n",
            "message A { extensions 5 [a = 1]\n«}\n",
        ],
    );
}

#[test]
fn judges_editions() {
    check_verdicts(
        "a.proto",
        &[
            "edition=\"2023\";\nmessage A {\n  reserved b, c;\n  int32 d = 1 [default = 2];\n}\n",
            "edition = \"2024\";\nimport option \"a.proto\";\nexport message A { local enum B { C = 0; } }\n",
            "edition = \"2023\";\nmessage A {\n  «optional int32 b = 1;\n}\n",
            "edition = \"2023\";\nmessage A {\n  int32 b «1;\n}\n",
            "edition = \"2023\";\nmessage A {\n  reserved «b c;\n}\n",
        ],
    );
}

#[test]
fn a_number_or_a_name_is_given_out_once() {
    let message =
        |fields: &str| format!("syntax = \"proto3\";\nmessage A {{ message B {{\n{fields}\n}} }}");
    let clashes = [
        "int32 a = 1;\noneof c {\n«int32 b = 1; }",
        "int32 a = 1;\n«bool a = 2;",
        "reserved 1 to 3;\nint32 a = 4;\n«int32 b = 3;",
        "reserved \"a\";\n«int32 a = 1;",
    ];
    for fields in clashes {
        check_verdicts("a.proto", &[&message(fields)]);
    }
}

#[test]
fn the_grammar_reads_what_is_masked() {
    check_masks::<ProtobufPack>(
        "a.proto",
        &["syntax = \"proto3\";\nmessage A { reserved \"_a\"; map.B b = 1; option (c.d).e = 1; }"],
    );
}

#[test]
fn definitions_and_their_members_are_items() {
    check_items(
        "a.proto",
        &[
            ("message:A.B", "message A {\n  «// Doc.\n  message B ‹{}›»\n}\n"),
            ("field:A.b", "message A {\n  «repeated C b = ‹1› [d = 2];» // Note.\n}\n"),
            ("field:A.b.c", "message A { oneof b { «int32 c = ‹1›;» } }\n"),
            ("variant:A.B", "enum A { «B = ‹1› [c = 2];» }\n"),
            ("variant:A.B", "enum A { «B = ‹-1›;» }\n"),
            ("rpc:A.B", "service A {\n  «rpc B(C) returns (D);»\n}\n"),
            ("rpc:A.B", "service A {\n  «rpc B(C) returns (D) ‹{ option e = 1; }›»\n}\n"),
            ("option:(a.b).c", "«option (a.b).c = ‹{ d: 1 }›;»\n"),
        ],
    );
}

#[test]
fn a_template_is_a_dialect() {
    assert_eq!(codes("package {{ .Name }};\n"), ["dialect"]);
    assert_eq!(codes("// {{ a }}\npackage;\n"), ["syntax"]);
}

#[test]
fn deep_nesting_is_refused_before_it_is_parsed() {
    assert_eq!(codes(&format!("option a = {}", "{ b: ".repeat(100_000))), [limits::CODE]);
}

#[test]
fn the_grammar_has_every_node_kind() {
    fixtures::check_node_kinds::<ProtobufPack>();
}
