//! Judging one statement gives the verdict that judging the whole file does.

use fixtures::File;
use tenon_fixtures::shortcut as fixtures;
use tenon_pack_javascript::JavaScriptPack;

const SAMPLE: &str = r#"const text = `
function quoted() {}
${(() => { return 1 })()}`
let count = 0
function first(é, b = 1) {
  const limit = /[}'"]/.test(é) ? b / 2 : 0;
  return limit;
}
const arrow = async () => {
  await first(1)
}
;[1].forEach((x) => x + 1)
class Pen extends Object {
  #ink = 1;
  constructor() {
    super();
  }
  open() {
    return this.#ink;
  }
}
function* last() {
  yield 9;
}
"#;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "1", "x", ";", "\n", "'", "`", "/", "/*", "*/", "//", "{", "}", "<!--", "let count;\n",
    "var text;\n", "let limit;\n", "} let count; {", "} function first() {", "'use strict';",
    "with (x) {}\n", "010;", "import.meta.url;", "let await;", "await x;", "super();", "this.#no;",
    "export {};\n", "let y: number;", "<a/>;", "break;",
];

fn file(language: &'static str, path: &'static str) -> File<JavaScriptPack> {
    File { pack: JavaScriptPack, language, path }
}

#[test]
fn the_shortcut_never_accepts_what_the_whole_check_refuses() {
    let samples = [
        SAMPLE.to_owned(),
        format!("'use strict';\n{SAMPLE}").replace('\n', "\r\n"),
        format!("{SAMPLE}export {{ last }};\n"),
        SAMPLE.replace("return limit", "return import.meta"),
    ];
    file("typescript", "random.ts").check_random_edits(&samples, PIECES);
    let others = [format!("{SAMPLE}with (text) {{}}\n"), format!("{SAMPLE}return;\n")];
    file("javascript", "random.js").check_random_edits(&[&samples[..], &others].concat(), PIECES);
}

#[test]
fn edits_inside_a_body_take_the_shortcut() {
    file("typescript", "named.ts").check_edits(
        &format!("{SAMPLE}export default Pen;\n"),
        &[
            ("b / 2", "b / 2000", true),
            ("yield 9;", "let count = 1;", true),
            ("this.#ink;", "this.#gone;", false),
            ("return limit;", "} let count; function more() {", false),
            ("function first", "function last", false),
            ("super();", "super(1);", true),
        ],
    );
}
