use super::check;
use crate::matching::Matching;

#[test]
#[rustfmt::skip]
fn text_is_literal_and_takes_the_files_line_endings() {
    check(Matching::Text, &[
        ("a.txt", "a.", "$1\\n", "a.ab a.", "$1\\nab $1\\n"),
        ("a.txt", "aa", "b", "aaaaa", "bba"),
        ("a.txt", "a\nb", "c\nd\ne", "a\r\nb\r\n", "c\r\nd\r\ne\r\n"),
        ("a.txt", "a\r\nb", "c\r\nd", "a\nb\n", "c\nd\n"),
        ("a.txt", "b\n", "", "a\r\nb\r\nc", "a\r\nc"),
        ("a.txt", "\nb", "", "a\r\nb\r\n", "a\r\n"),
        ("a.txt", "", "x", "a", "!`query` is empty"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_word_ends_where_its_language_says() {
    check(Matching::Word, &[
        ("a.js", "el", "e", "el + $el + el_2 + el-1", "e + $el + el_2 + e-1"),
        ("a.css", "a", "b", ".a, .a-b {}", ".b, .a-b {}"),
        ("a.rb", "empty", "void", "empty; empty?", "void; empty?"),
        ("a.py", "2", "3", "x = 2 + 2.5 + 12", "x = 3 + 2.5 + 12"),
        ("a.txt", "a a", "b", "ba a a", "ba b"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_regex_carries_its_groups() {
    check(Matching::Regex, &[
        ("a.txt", r"(\d)(?<unit>m)?", "$1x${unit}$unit${1}0$$1 $", "1m,2", "1xmm10$1 $,2x20$1 $"),
        ("a.txt", "(a)", "$3", "a", "!`$3`"),
        ("a.txt", "(a)", "${name}", "a", "!`${name}`"),
        ("a.txt", "(?<n>a)", "$nx", "a", "!`$nx`"),
        ("a.txt", "(a)", "$&", "a", "!`$&`"),
        ("a.txt", "(a)", r"\1", "a", "!is written `$1`"),
        ("a.txt", "(", "", "a", "!bad regex"),
        ("a.txt", "^", "> ", "é\r\n\r\nb\r\n", "> é\r\n> \r\n> b\r\n"),
        ("a.txt", "a*", "-", "baé", "-b-é-"),
        ("a.txt", r"\s+$", "", "a \r\n\r\nb\t\n", "a\r\n\r\nb\n"),
        ("a.txt", r"(.)\n(.)$", "$2\n$1", "x\r\na\r\nbc\r\nd\r\n", "a\r\nx\r\nbd\r\nc\r\n"),
        ("a.txt", "(?s)<.*>", "", "a<\r\n>b", "ab"),
    ]);
}
