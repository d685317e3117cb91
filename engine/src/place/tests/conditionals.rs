//! Items among template tags, directives and syntax that their grammar lacks.

use super::check_rows;

const CHART: &str = "templates/a.yaml";
const ENDS_IN_TAG: &str =
    "s:\n  a:\n    x: 1\n    {{- if .b }}\n    y: 2\n    {{- end }}\n  z: 1\n";
const ALL_IN_TAGS: &str = "a:\n  {{- with .b }}\n  y: 2\n  {{- end }}\nz: 1\n";
const PRINTED: &str = "s:\n  b: 1\n  a:\n  {{- toYaml .x | nindent 2 }}\n  z: 1\n";
const ATTRIBUTE: &str = "#ifdef X\n__attribute__((noinline))\n#endif\nint f(void) { return 1; }\n";
const BODIES: &str = "int f(void)\n#ifdef A\n{ return 1; }\n#else\n{ return 2; }\n#endif\n";
const HEADS: &str = "#if X\nint f(int a) {\n#else\nint f(void) {\n#endif\n  g();\n}\n";
const PRAGMA: &str = "class A {\n  [Old]\n#nullable disable\n  void F() {}\n  void G() {}\n}\n";
const FLOW: &str = "// @flow\nfunction f(a: string): {a: number} {\n  return g(a);\n}\n";
const OBJECTIVE_C: &str =
    "#import <F.h>\n@interface A : B\n- (void)f;\n@end\nint g(void) { return 1; }\n";

#[test]
fn an_insert_lands_outside_the_items_own_conditionals() {
    check_rows(
        "insert_after",
        &[
            [CHART, ENDS_IN_TAG, "item a", "q: 1", &ENDS_IN_TAG.replace("  z", "  q: 1\n  z")],
            [CHART, ALL_IN_TAGS, "item a", "q: 1", &ALL_IN_TAGS.replace("z", "q: 1\nz")],
            [CHART, PRINTED, "item a", "q: 1", &PRINTED.replace("  z", "  q: 1\n  z")],
            [
                CHART,
                "a: {{ if .a }}x{{ end }}\n",
                "item a",
                "q: 1",
                "a: {{ if .a }}x{{ end }}\nq: 1\n",
            ],
            ["a.c", BODIES, "item f", "int g;", &format!("{BODIES}int g;\n")],
            ["a.js", FLOW, "item f", "function k() {}", "! in doubt"],
        ],
    );
    check_rows(
        "insert_before",
        &[
            ["a.c", ATTRIBUTE, "item f", "int g;", &format!("int g;\n{ATTRIBUTE}")],
            ["a.c", HEADS, "item f", "int g;", &format!("int g;\n{HEADS}")],
            ["a.c", HEADS, "body f", "h();", "! part of a conditional"],
            [
                "a.h",
                OBJECTIVE_C,
                "item g",
                "int h;",
                &OBJECTIVE_C.replace("int g", "int h;\nint g"),
            ],
        ],
    );
}

#[test]
fn an_item_goes_with_all_of_its_own_tags_and_no_others() {
    check_rows(
        "replace",
        &[
            [CHART, ENDS_IN_TAG, "item a", "", "s:\n  z: 1\n"],
            [CHART, ENDS_IN_TAG, "item y", "y: 3", &ENDS_IN_TAG.replace('2', "3")],
            [CHART, ALL_IN_TAGS, "item y", "", &ALL_IN_TAGS.replace("  y: 2\n", "")],
            [CHART, ALL_IN_TAGS, "body a", "b: 1", "a:\n  b: 1\nz: 1\n"],
            [CHART, PRINTED, "item a", "", "s:\n  b: 1\n  z: 1\n"],
            [
                CHART,
                "a: {{ if .a }}x{{ else }}y{{ end }}\n{{ .b }}\n",
                "body a",
                "z",
                "a: z\n{{ .b }}\n",
            ],
            [
                CHART,
                "s:\n  a:\n{{ toYaml .x | indent 4 }}\n  z: 1\n",
                "item a",
                "a: 1",
                "s:\n  a: 1\n  z: 1\n",
            ],
            ["a.c", ATTRIBUTE, "item f", "", ""],
            ["a.c", BODIES, "item f", "int f(void) {}", "int f(void) {}\n"],
            ["a.cs", PRAGMA, "item F", "", "! #nullable disable"],
            ["a.cs", PRAGMA, "item F", "[New]\nvoid F() {}", "! #nullable disable"],
            ["a.cs", PRAGMA, "item F", "void F(int a) {}", &PRAGMA.replace("F()", "F(int a)")],
            ["a.js", FLOW, "item f", "", "! in doubt"],
            ["a.js", FLOW, "body f", "return 1;", "! in doubt"],
            [
                "a.js",
                "// @flow\nfunction f(a: A): B {\n  g();\n}\n",
                "body f",
                "h();",
                "// @flow\nfunction f(a: A): B {\n  h();\n}\n",
            ],
            [
                "a.h",
                OBJECTIVE_C,
                "item g",
                "",
                "#import <F.h>\n@interface A : B\n- (void)f;\n@end\n",
            ],
        ],
    );
}
