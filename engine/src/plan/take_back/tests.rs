//! In these fixtures `|` is a line break. Each lists a file's texts in the order that it had them.

use std::sync::Arc;

use super::*;
use crate::fixture::source;
use crate::structure::ItemName;
use crate::text;

const OVERLAP: &str = "(overlap)";
const GONE: &str = "(gone)";

/// Takes back the change from the first text to the second. A later text that starts with `~` was
/// written by another program.
fn result(path: &str, texts: &[&str]) -> Result<String, Conflict> {
    let texts: Vec<String> = texts.iter().map(|text| text.replace('|', "\n")).collect();
    let version = |text: &String| match text.strip_prefix('~') {
        Some(text) => Version { text: text.to_owned(), step: Step::Outside },
        None => Version { text: text.clone(), step: Step::Recorded },
    };
    let later: Vec<Version> = texts[2..].iter().map(version).collect();
    let splices = take_back(&texts[0], source(path, &texts[1]), &later)?;
    Ok(text::apply_all(&splices, &later.last().unwrap().text).replace('\n', "|"))
}

#[track_caller]
fn check(path: &str, texts: &[&str], expected: &str) {
    let found = match result(path, texts) {
        Ok(text) => text,
        Err(Conflict::Overlap { .. }) => OVERLAP.to_owned(),
        Err(Conflict::Gone(_)) => GONE.to_owned(),
    };
    assert_eq!(found, expected, "{texts:#?}");
}

#[track_caller]
fn plain(before: &str, after: &str, now: &str, expected: &str) {
    check("a.txt", &[before, after, &format!("~{now}")], expected);
}

#[test]
fn later_changes_elsewhere_stay() {
    plain("a|b|c|", "a|B|c|", "top|a|B|c|end|", "top|a|b|c|end|");
    plain("a|b|c|", "a|B|c|", "A|B|C|", "A|b|C|");
    plain("a|b|c|", "a|B|c|", "B|", "b|");
    plain("a|c|", "a|b|c|", "a|x|b|y|c|", "a|x|y|c|");
    plain("a|b", "a|B", "A|B", "A|b");
    plain("x = 1", "x = 2", "x = 2|y = 3|", "x = 1|y = 3|");
    plain("a|b|c|d|", "A|b|c|D|", "a|b|c|D|e|", "a|b|c|d|e|");
    plain("a|b|c|d|", "a|c|d|", "a|d|", "a|b|d|");
    plain("a|", "a||b|", "b|", "");
    plain("f {|  a||  b|  c|}", "f {|  a||  c|}", "f {|  a||}", "f {|  a||  b|}");
}

#[test]
fn other_words_of_a_line_stay() {
    plain("f(1, 2)|", "f(é, 2)|", "f(é, 20)|", "f(1, 20)|");
    plain("one two|", "ONE two|", "ONE TWO|", "one TWO|");
    plain(
        "fn f(a) {}|",
        "fn f(a, b) {}|",
        "/// Doc.|pub fn g(a, b) {}|",
        "/// Doc.|pub fn g(a) {}|",
    );
    plain("x = 1|", "x = 2|", "if a:|    x = 2|", "if a:|    x = 1|");
    plain("a|pub f()|", "a|f()|", "a|doc|f()|", "a|doc|pub f()|");
}

#[test]
fn a_later_change_inside_the_same_text_overlaps() {
    for now in ["x = 3|", "x = 22|", "x = 2.5|", "x = -2|", "return f(2)|", ""] {
        plain("x = 1|", "x = 2|", now, OVERLAP);
    }
    plain("a|", "a|f(1)|g(2)|", "a|f(1)|g(3)|", OVERLAP);
    plain("a|", "a|f(1)|g(2)|", "a|f(1)|h|g(2)|", OVERLAP);
    plain("a|pub f()|", "a|f()|", "a|", OVERLAP);
    plain("a|b|c|", "a|x|b|c|", "a|b|c|d|x|", OVERLAP);
    assert_eq!(
        result("a.txt", &["a|x = 1|", "a|x = 2|", "top|a|x = 3|"]),
        Err(Conflict::Overlap { line: 3, expected: "x = 2".into(), found: "x = 3".into() })
    );
}

#[test]
fn repeated_text_is_never_guessed_at() {
    plain("a|x|b|y|", "a|x|b|x|", "x||a|x|b|x||c|x|", "x||a|x|b|y||c|x|");
    // Either `c|x` came below the line, or `x|c` above it.
    plain("b|y|", "b|x|", "b|x|c|x|", OVERLAP);
    plain("x|y|", "x|x|", "x|", OVERLAP);
    plain("y|x|", "x|x|", "x|", OVERLAP);
    plain("a|y|b|", "a|x|b|", "a|x|x|b|", OVERLAP);
    plain("f(1, 2)|", "f(1, 1)|", "f(1)|", OVERLAP);
    plain("f:|  r 0|end|", "f:|  r 1|end|", "g:|  r 1|h:|  r 1|END|", OVERLAP);
}

#[test]
fn without_items_a_line_stays_under_its_heading() {
    let after = "[a]|on = 1|x|[b]|on = 1|x|";
    plain("[a]|on = 0|x|[b]|on = 1|x|", after, "[b]|on = 1|x|[a]|on = 1|x|", OVERLAP);
    plain("[a]|on = 0|", "[a]|on = 1|", "[a]|on = 2|[b]|on = 1|", OVERLAP);
    plain("sub a|  r 0|", "sub a|  r 1|", "other thing|  r 1|", OVERLAP);
}

#[test]
fn a_line_is_not_restored_into_another_block() {
    plain("f:|  a|g:|  b|  c|", "f:|  a|g:|  b|", "f:|  a|", OVERLAP);
    plain("a()|b()|c()|", "a()|c()|", "if x:|  a()|  c()|", OVERLAP);
    plain("a|b|c|", "a|c|", "something|else|entirely|", OVERLAP);
    let function = |a: u8, rest: &str| format!("def f():|    if a:|        n = {a}|{rest}");
    let twin = "    if b:|        n = 2|";
    check("a.py", &[&function(1, ""), &function(2, ""), &function(3, twin)], OVERLAP);
    check("a.py", &[&function(1, ""), &function(2, ""), &function(2, twin)], &function(1, twin));
}

#[test]
fn a_later_line_keeps_its_own_line_and_block() {
    plain("f(1)", "f(2)|", "f(2)|(b)|", OVERLAP);
    let looped = "for a in b:|    go(a)|";
    let wrapped = "if ready:|    for a in b:|        go(a)|";
    let followed = "for a in b:|    go(a)|if ready:|    stop()|";
    for after in [wrapped, followed] {
        check("a.py", &[looped, after, &format!("{after}    done()|")], OVERLAP);
    }
    check("a.py", &[looped, followed, &format!("{followed}done()|")], &format!("{looped}done()|"));
    let file = |body: &str, last: &str| format!("start()|{body}end()|{last}");
    check(
        "a.py",
        &[&file(looped, ""), &file(wrapped, ""), &file(wrapped, "x()|")],
        &file(looped, "x()|"),
    );
    check(
        "a.py",
        &["if a:|    b()|", "while c:|    b()|", "while c:|    d()|    b()|"],
        "if a:|    d()|    b()|",
    );
}

/// A file of look-alike items: `a b=1` has two, of which `b` holds 1 and `a` holds 0.
fn items(path: &str, names: &str) -> String {
    let (open, item, gap, close) = match path {
        "a.rs" | "a.txt" => ("", "#[test]|fn NAME() {|    run(VALUE);|}", "||", "|"),
        "a.py" => ("class K:\r|", "    def NAME(s):\r|        run(VALUE)", "\r|\r|", "\r|"),
        "a.go" => ("package p||", "func NAME() {|\trun(VALUE)|}", "||", "|"),
        "a.ts" => ("", "export function NAME() {|  run(VALUE);|}", "||", "|"),
        "a.rb" => ("", "def NAME|  run(VALUE)|end", "||", "|"),
        "a.css" => ("", ".NAME {|  top: VALUE;|}", "||", "|"),
        "a.toml" => ("", "[NAME]|run = VALUE", "||", "|"),
        "a.yaml" => ("", "NAME:|  run: VALUE", "|", "|"),
        "a.json" => ("{|", "  \"NAME\": {|    \"run\": VALUE|  }", ",|", "|}|"),
        "a.md" => ("", "# NAME||Run VALUE times.", "||", "|"),
        "overloads.java" => ("class K {|", "  void f(NAME x) {|    run(VALUE);|  }", "||", "|}|"),
        "impls.rs" => ("", "impl NAME for K {|    fn f() {|        run(VALUE);|    }|}", "||", "|"),
        "list.toml" => ("", "[[bin]]|name = \"NAME\"|run = VALUE", "||", "|"),
        "list.yaml" => ("", "- name: NAME|  run: VALUE", "|", "|"),
        "list.json" => ("[", "{\"name\": \"NAME\", \"run\": VALUE}", ", ", "]"),
        _ => panic!("no sample for {path}"),
    };
    let (outside, names) = names.strip_prefix('~').map_or(("", names), |names| ("~", names));
    let item = |name: &str| {
        let (name, value) = name.split_once('=').unwrap_or((name, "0"));
        item.replace("NAME", name).replace("VALUE", value)
    };
    format!("{outside}{open}{}{close}", names.split(' ').map(item).collect::<Vec<_>>().join(gap))
}

const NAMED: [&str; 10] =
    ["a.rs", "a.py", "a.go", "a.ts", "a.rb", "a.css", "a.toml", "a.yaml", "a.json", "a.md"];
const NAMESAKES: [&str; 5] = ["overloads.java", "impls.rs", "list.toml", "list.yaml", "list.json"];

#[track_caller]
fn check_items(paths: &[&str], history: &[&str], expected: &str) {
    for path in paths {
        let texts: Vec<String> = history.iter().map(|names| items(path, names)).collect();
        let expected =
            if expected.starts_with('(') { expected.to_owned() } else { items(path, expected) };
        check(path, &texts.iter().map(String::as_str).collect::<Vec<_>>(), &expected);
    }
}

#[test]
fn a_change_is_taken_back_in_its_own_item() {
    for paths in [&NAMED[..], &NAMESAKES] {
        check_items(paths, &["a=1 b", "a b", "c a b"], "c a=1 b");
        check_items(paths, &["a=1 b", "a b", "~b c a"], "b c a=1");
        check_items(paths, &["a b=1", "a b", "b a", "~c b d"], "c b=1 d");
        check_items(paths, &["a=1 b", "a b", "~a=2 c b"], OVERLAP);
        check_items(paths, &["a=1 b c", "a b c", "b c"], GONE);
        check_items(paths, &["a=1 b c", "a b c", "~b c d"], GONE);
        check_items(paths, &["a=1 b", "a b", "a c b", "c b"], GONE);
        check_items(paths, &["a=1 b", "a b", "b", "c b"], GONE);
    }
}

#[test]
fn a_renamed_item_is_followed_and_a_look_alike_element_is_not() {
    check_items(&NAMED, &["a=1 b", "a b", "c b", "~d b"], "d=1 b");
    check_items(&NAMED, &["a=1 b", "a b", "~c d b"], GONE);
    check_items(&NAMESAKES, &["a=1 b", "a b", "c b"], "c=1 b");
    check_items(&NAMESAKES, &["a=1 b", "a b", "~c b"], GONE);
    check("a.toml", &["debug = false|", "debug = true|", "~verbose = true|"], GONE);
}

#[test]
fn items_come_and_go_among_their_neighbours() {
    for paths in [&NAMED[..], &["a.txt"]] {
        check_items(paths, &["a b c", "a c", "a=1 c=2"], "a=1 b c=2");
        check_items(paths, &["a b", "a", "a=1"], "a=1 b");
        check_items(paths, &["a", "a b", "a b c"], "a c");
        check_items(paths, &["a b=1", "a b", "a b c"], "a b=1 c");
        check_items(paths, &["a b=1", "a b", "a c b"], "a c b=1");
        check_items(paths, &["a b c", "a c", "z a c d"], "z a b c d");
        check_items(paths, &["a b c", "a c", "a x c"], OVERLAP);
        check_items(paths, &["a", "a b", "a b=1"], OVERLAP);
        check_items(paths, &["a", "a b", "a c b"], "a c");
    }
    check_items(&["a.rs", "a.toml", "a.md"], &["a c d", "a b c d", "~a c d b"], "a c d");
    check("a.toml", &["[a]|", "[a]||[b]|x = 1|", "[a]||[b]|x = 1|y = 2|"], OVERLAP);
}

#[test]
fn a_later_change_that_was_taken_back_is_no_overlap() {
    check_items(&NAMED, &["a=1 b", "a b", "a=2 b", "a b", "a b=3"], "a=1 b=3");
    check_items(&NAMED, &["a=1 b", "a b", "a=2 b", "a=2 b=3", "a b=3"], "a=1 b=3");
    check_items(&NAMED, &["a=1 b", "a b", "b", "b=3", "b=3 a"], "b=3 a=1");
    // Half of the change was taken back, and then put back again.
    check_items(&NAMED, &["a=1 b=1 c", "a b c", "a=1 b c", "a=1 b c=2", "a b c=2"], "a=1 b=1 c=2");
    // The line that is like it now came later, beside the overlap.
    check("a.txt", &["w|b|", "x|b|", "y|b|", "y|x|b|"], OVERLAP);
}

#[test]
fn text_outside_any_item_stays_outside() {
    check(
        "a.py",
        &["go(1)|", "go(2)|", "~def f():|    go(2)||go(2)|"],
        "def f():|    go(2)||go(1)|",
    );
    check("a.py", &["go(1)|", "go(2)|", "~def f():|    go(2)|"], OVERLAP);
}

#[test]
fn nothing_goes_that_later_text_relies_on() {
    for (path, before, after, now) in [
        ("a.py", "x = ['a']|", "x = ['a', 'b',]|", "x = ['a', 'b', 'c']|"),
        ("a.py", "f(|  'a'|)|", "f(|  'a',|  'b',|)|", "f(|  'a',|  'b',|  'c',|)|"),
        ("a.py", "A = 1|B = 2|", "A = 1|N = 3|B = 2|", "A = 1|N = 3  # Why.|B = 2|"),
        (
            "a.py",
            "if a:|  p()|",
            "if a:|  p()|if b:|  q()|",
            "if a:|  p()|if b:|  q()|else:|  r()|",
        ),
        ("a.js", "a();|b();|", "a();|n();|b();|", "a();|if (x)|  n();|b();|"),
        ("a.js", "if (x)|  a();|", "if (x) {|  a();|}|", "if (x) {|  a();|  b();|}|"),
        ("a.js", "a();|n();|b();|", "a();|b();|", "if (x)|b();|"),
        ("a.sh", "a x|n|b|", "a x|b|", "a x &&|b|"),
        ("a.sh", "a x|b|", "a x|n|b|", "a x &&|n|b|"),
        ("a.py", "f(|  'a',|  'n',|)|", "f(|  'a',|)|", "f(|  'a'|)|"),
        ("a.ini", "[a]|x=1|", "[a]|x=1|[b]|y=1|", "[a]|x=1|[b]|y=1|z=2|"),
        ("a.txt", "Fruit|fig|", "Fruit|fig||Nuts|pecan|", "Fruit|fig||Nuts|pecan|almond|"),
    ] {
        check(path, &[before, after, now], OVERLAP);
        check(path, &[before, after, &format!("~{now}")], OVERLAP);
    }
    check("a.py", &["f(a)|", "f(a, b)|", "f(a, b, c)|"], "f(a, c)|");
    check("a.py", &["f(|  a,|)|", "f(|  a,|  b,|)|", "f(|  a,|  b,|  c,|)|"], "f(|  a,|  c,|)|");
    check(
        "a.py",
        &["if x:|  b()|", "if x:|  a()|  b()|", "while y:|  a()|  b()|"],
        "while y:|  b()|",
    );
}

#[test]
fn an_item_is_followed_when_its_parent_changes() {
    for (path, before, now) in [
        ("a.rs", "fn b() { X }|", "mod m {|  fn b() { X }|}|"),
        ("a.rs", "impl A {|fn b() { X }|}|", "impl A {}|impl B {|fn b() { X }|}|"),
        (
            "a.rs",
            "impl A {|fn b() { X }|}|impl A {|fn c() {}|}|",
            "impl A {|fn n() {}|fn b() { X }|}|impl A {|fn c() {}|}|",
        ),
        ("a.md", "# Old||Read on.||## Use||Run it X.|", "# New||Read on now.||## Use||Run it X.|"),
    ] {
        let [old, new] = ["one", "two"].map(|word| before.replace('X', word));
        let later = format!("~{}", now.replace('X', "two"));
        check(path, &[&old, &new, &later], &now.replace('X', "one"));
    }
    let two = "class A:|  def f(s): two|class B:|  def f(s): two|";
    check(
        "a.py",
        &[&two.replacen("two", "one", 1), two, "~class A: pass|class B:|  def f(s): two|"],
        GONE,
    );
}

#[test]
fn an_added_item_is_removed_from_either_end_of_the_file() {
    let paths = ["a.rs", "a.ts", "a.rb", "a.css", "a.toml", "a.md"];
    check_items(&paths, &["a b", "c a b", "a b c"], "a b");
    check_items(&paths, &["a b", "a b c", "~c a b"], "a b");
}

#[test]
fn later_changes_far_away_only_shift_a_change() {
    let file = |a: &str, c: &str, e: &str| format!("A = {a}|B = 0|C = {c}|D = 0|E = {e}|");
    let history = [
        file("1", "1", "1"),
        file("1", "22", "1"),
        file("'é'", "22", "1"),
        file("'é'", "22", "[]"),
    ];
    check("a.py", &history.each_ref().map(String::as_str), &file("'é'", "1", "[]"));
}

#[test]
fn a_broken_version_is_passed_over() {
    let file = |a: u8, b: &str| format!("fn b() {{|    {b}|}}||fn a() {{|    go({a});|}}|");
    check(
        "a.rs",
        &[&file(1, ""), &file(2, ""), &file(2, "if x { (\""), &file(2, "x();")],
        &file(1, "x();"),
    );
}

#[test]
fn restored_lines_take_the_endings_that_the_file_has_now() {
    let texts = ["def f():|    a()|    b()|", "def f():|    a()|", "~def f():\r|    a()\r|"];
    check("a.py", &texts, "def f():\r|    a()\r|    b()\r|");
    plain("a|", "a|b|c|", "a\r|b\r|c\r|", "a\r|");
}

#[test]
fn a_long_file_is_aligned_between_its_unique_lines() {
    let file: String = (0..3000).map(|n| format!("key{n}|on|")).collect();
    let changed = |text: &str| text.replace("key1500|on", "key1500|off");
    let later = |text: &str| text.replace("key3|", "").replace("key2990|", "last|");
    plain(&file, &changed(&file), &later(&changed(&file)), &later(&file));
}

/// The steps, counted from 1 and newest first, that altered the item called `name`.
fn steps_altering(path: &str, name: &str, history: &[&str]) -> Vec<usize> {
    let texts: Vec<String> =
        history.iter().map(|names| items(path, names).replace('|', "\n")).collect();
    let name = ItemName::parse(name);
    let mut trail = Trail::new(Arc::new(source(path, texts.last().unwrap())), &name);
    (1..texts.len())
        .rev()
        .filter(|step| !trail.step_back(&texts[step - 1], Step::Own).is_empty())
        .collect()
}

#[test]
fn an_items_history_follows_the_item_and_not_its_name() {
    assert_eq!(steps_altering("a.toml", "a.run", &["a", "a=1", "b=1 a=1", "b=2 a=1"]), [1]);
    assert_eq!(steps_altering("a.toml", "c.run", &["a", "a=1", "c=1"]), [1]);
    assert_eq!(steps_altering("a.rs", "a", &["a b", "a=1 b", "b", "b a"]), [3, 2, 1]);
    for path in ["list.json", "list.yaml"] {
        assert_eq!(steps_altering(path, "[1].run", &["a", "a=1", "b=2 a=1", "b=3 a=1"]), [1]);
        assert_eq!(steps_altering(path, "[0].run", &["a=1 a", "a a"]), [1]);
    }
}
