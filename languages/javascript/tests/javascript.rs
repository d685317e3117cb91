//! The JavaScript pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check, check_items, diagnostics, outline};
use tenon_fixtures as fixtures;
use tenon_pack_javascript::JavaScriptPack;
use tenon_sdk::Severity;

#[test]
fn a_js_file_may_be_a_module_a_script_or_commonjs() {
    check::<JavaScriptPack>(
        "a.js",
        &[
            "import a from 'a' with { type: 'json' }; export default <a b='&'>{await c}</a>;",
            "with (a) { var await = 010; }",
            "#!/usr/bin/env node\nif (a) return;",
            "for await (const a of b) {}",
            "import a from 'a'; «return»;",
            "if (a) return; let b = «;»",
            "const «é»;",
            "let a = /«(/;",
            "«break;»",
            "let a«: number = 1;",
        ],
    );
}

#[test]
fn other_extensions_have_their_own_rules() {
    check::<JavaScriptPack>("a.mjs", &["await a;", "«with» (a) {}", "«return»;"]);
    check::<JavaScriptPack>("a.cjs", &["return;", "«export default 1;"]);
    check::<JavaScriptPack>("a.cts", &["import a from 'a'; export = a;"]);
    check::<JavaScriptPack>("a.d.ts", &["export const a: number; export function f(): void;"]);
    check::<JavaScriptPack>(
        "a.tsx",
        &["const f = <T,>(a: T) => <b>{a}</b>;", "const a = <b></«c»>;"],
    );
}

#[test]
fn typescript_may_declare_a_name_twice_where_the_two_merge() {
    check::<JavaScriptPack>(
        "a.ts",
        &[
            "export function f(a: 1): void; export function f(a: 2): void; export function f(a) {}",
            "interface A {} interface A {} class A {} namespace A {} type B = 1; const B = 1;",
            "declare const a: 1; declare module 'm' { const b: 1; } enum E { A } enum E { B = 1 }",
            "@a export class A { @b c = <T>d; constructor(@e private f: import('m').G<1>) {} }",
            "const a = 1; const «a» = 2;",
            "const «a: number;",
            "interface A { b: «}»",
        ],
    );
}

#[test]
fn catches_the_omissions_that_oxc_forgives() {
    check::<JavaScriptPack>(
        "a.ts",
        &[
            "interface A { a: 1, b(): 1; [c: string]: 1\n get d(): 1 /*\n*/ e: new () => 1 }",
            "export default function <T>() {} export { /* } */ } // from",
            "interface A { a: 1« b: 2 }",
            "let a: { b« c: 2 };",
            "type A = () «: void;",
            "export function «<T>() {}",
            "declare function «(): void;",
        ],
    );
    check::<JavaScriptPack>("a.js", &["export {} from ;«"]);
}

#[test]
fn a_redeclaration_is_a_rule_with_no_position_in_its_message() {
    let [near, far] = ["let a; let a;", "let a;\n\n\nlet a;"]
        .map(|text| diagnostics::<JavaScriptPack>("a.js", text).remove(0));
    assert_eq!((near.severity, near.message), (Severity::Rule, far.message));
}

#[test]
fn items_span_their_docs_and_exports() {
    for path in ["a.js", "a.jsx", "a.ts", "a.tsx"] {
        check_items(
            path,
            &[
                ("function:f", "// Plain.\n«/** Doc. */\nexport async function* f() ‹{}›»\n"),
                ("function:f", "«export const f = (a) => ‹a + 1›;»\n"),
                ("const:f.g", "function f() { «const g = function () ‹{}›;» }"),
                ("function:f.g", "function f() { let a = 1, «g = () => ‹a›», b; }"),
                ("const:b", "const a = 1, «b = ‹2›»;"),
                ("const:a", "«const a = ‹1›» // After.\n"),
                ("function:default", "«export default function () ‹{}›»"),
                ("class:default", "«export default class ‹{}›»"),
                ("function:exports.f", "«exports.f = () => ‹{}›;»"),
                ("class:A", "«@a\nexport class A ‹{}›»"),
                ("method:A.f", "class A {\n  «/** Doc. */\n  @a\n  static f() ‹{}›»\n}"),
                ("method:A.f", "class A {\n  «f = () => ‹{}›»\n}"),
                ("method:o.f", "const o = { «f() ‹{}›», g: 1 };"),
                ("method:o.g", "const o = { «'g': () => ‹1›» };"),
            ],
        );
    }
}

#[test]
fn typescript_has_items_for_its_types() {
    let text = "export interface I { a: 1; f(): void; [k: string]: 1 } type T = { b: 1 }; enum E { A, B = 1 }
        namespace N { export abstract class C { c = 1; [k: string]: 1; abstract g(): void } }
        declare const d: 1; declare function h(): void; function k() { const local = 1; }";
    let expected = "interface:I property:I.a method:I.f type:T property:T.b enum:E variant:E.A \
        variant:E.B module:N class:N.C field:N.C.c method:N.C.g const:d function:h function:k";
    assert_eq!(outline("a.ts", text).join(" "), expected);
    check_items("a.ts", &[("function:h", "«export declare function h(): void;»")]);
}

#[test]
fn the_grammar_has_every_node_kind() {
    fixtures::check_node_kinds::<JavaScriptPack>();
}

#[test]
fn tests_are_items() {
    check_items(
        "a.ts",
        &[
            (
                "test:sum.adds",
                "describe('sum', () => {\n  «it.only('adds', async function () ‹{}›, 50);»\n})",
            ),
            ("test:adds ${a}", "«test(`adds ${a}`, { retry: 1 }, () => ‹{}›)»"),
            ("test:adds %i", "«it.each<Row>([1])('adds %i', (a) => ‹{}›)»"),
            ("test:adds", "«it.each`a`('adds', () => ‹{}›)»"),
            ("test:Sum.name", "«describe(Sum.name, () => ‹{}›)»"),
            ("test:later", "«it.todo('later')»"),
        ],
    );
    assert_eq!(outline("a.js", "item('a', () => {}); test.use('b'); a.test('c')"), [""; 0]);
}

#[test]
fn an_item_spans_nothing_of_its_neighbours() {
    check_items(
        "a.js",
        &[
            ("const:a", "«export const a = ‹1›» // One.\n\n;[b] = c\n"),
            ("test:a", "«it('a', () => ‹{}›)»\n;(b)()\n"),
            ("const:a", "«const a = ‹1›\n;»\n"),
            ("const:b", "const { a } = c, «b = ‹1›»;"),
            ("const:a", "/** Both. */\nexport const «a = ‹1›», b = 2;"),
            ("function:f", "/** @file Sums. */\n«function f() ‹{}›»"),
        ],
    );
}

#[test]
fn items_keep_their_extents_where_the_typescript_grammar_has_gaps() {
    for members in [
        "<K>(key: K): B[K]\n  // Doc.\n  <K extends () => C>(\n    key: K\n  ): D\n  <K>(): E",
        "b: 1\n  abstract: string\n  in: [symbol: string]",
        "b: import('c').D<E>[]\n  f: G<typeof import('h')>",
    ] {
        let text = format!("«interface A ‹{{\n  {members}\n}}›»\n\nclass Z {{}}\n");
        check_items("a.ts", &[("interface:A", &text)]);
    }
    check_items(
        "a.tsx",
        &[
            ("property:A.b", "interface A {\n  «b: C»\n  <T>(): D\n}"),
            ("interface:A", "«interface A<in out T, out U> ‹{}›»"),
            ("function:f", "«function f() ‹{ return <a href='?b&c'>R&D</a> }›»\nlet g"),
            (
                "const:c",
                "export type * from 'a'\nexport * from 'b' with { t: 'j' }\n«const c = ‹1›»",
            ),
        ],
    );
}
