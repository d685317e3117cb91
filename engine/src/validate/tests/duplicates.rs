//! The warning of a second definition.

use super::Verdict::{Duplicate, Invalid, Valid};
use super::check;

#[test]
fn a_second_definition_gets_a_warning() {
    for (path, marked, first, second) in [
        ("a.sh", "a() { :; }\n«b→a»() { go; }\n", 1, 2),
        ("a.c", "int a(void)\n{ }\nint «b→a»(void)\n{ }\n", 1, 3),
        ("a.cpp", "class A {\n  int a() {}\npublic:\n  int «b→a»() {}\n};\n", 2, 4),
        ("a.cs", "class A\n{\n  int a()\n  {\n  }\n  int «b→a»()\n  {\n  }\n}\n", 3, 6),
        ("a.css", ".a { top: 0 }\n.«b→a» { top: 0 }\n", 1, 2),
        ("a.go", "package a\nfunc a() {}\nfunc «b→a»() {}\n", 2, 3),
        ("a.java", "class A {\n  int a(int n) {}\n  int «b→a»(int  n) {}\n}\n", 2, 3),
        ("a.js", "class A {\n  /** Can set. */\n  a() {}\n  «b→a»() {}\n}\n", 3, 4),
        ("a.ts", "const o = {\n  a() {},\n  «b→a»() {},\n};\n", 2, 3),
        ("a.md", "# A\n\nOne.\n\n# «B→A»\n\nTwo.\n", 1, 5),
        ("a.php", "<?php\nfunction a() {}\nfunction «b→a»() {}\n", 2, 3),
        ("a.py", "if x:\n    def a(): ...\n    def «b→a»(n): ...\n", 2, 3),
        ("a.py", "A = 1\n«B→A» = 2\n", 1, 2),
        ("a.rb", "class A\n  def a\n    1\n  end\n  def «b→a»\n    2\n  end\nend\n", 2, 5),
        ("a.rs", "#[cfg(unix)]\nfn a() {}\n#[cfg(unix)]\nfn «b→a»() {}\n", 2, 4),
    ] {
        check(path, marked, Duplicate(first, second));
    }
    check("a.json", "{\"a\": 1,\n\"«b→a»\": 2}\n", Invalid);
    check("a.toml", "a = 1\n«b→a» = 2\n", Invalid);
    check("a.yaml", "a: 1\n«b→a»: 2\n", Invalid);
}

#[test]
fn branches_overloads_and_accessors_are_no_duplicates() {
    for (path, marked) in [
        ("a.sh", "if x; then\na() { :; }\nelse\n«b→a»() { :; }\nfi\n"),
        ("a.c", "#if X\nint a() {}\n#else\nint «b→a»() {}\n#endif\n"),
        ("a.c", "#ifdef X\n#define A 1\n#endif\n#ifndef X\n#define «B→A» 2\n#endif\n"),
        ("a.cpp", "int a(int n) {}\nint «b→a»(char n) {}\n"),
        ("a.cpp", "namespace a { int x; }\nnamespace «b→a» { int y; }\n"),
        ("a.cs", "class A {\n#if X\n  int a() {}\n#else\n  int «b→a»() {}\n#endif\n}\n"),
        ("a.go", "package a\nfunc init() {}\nfunc «b→init»() {}\n"),
        ("a.java", "class A {\n  int a() {}\n  int «b→a»(int n) {}\n}\n"),
        ("a.js", "class A {\n  get a() {}\n  set «b→a»(n) {}\n}\n"),
        (
            "a.js",
            "describe('a', () => {\nit('b', () => {});\n});\ndescribe('c', () => {\n«→it('b', () => {});»\n});\n",
        ),
        ("a.ts", "function a(n: 1): void;\nfunction «b→a»(n: number) {}\n"),
        ("a.php", "<?php\nif ($x) {\nfunction a() {}\n} else {\nfunction «b→a»() {}\n}\n"),
        ("a.py", "try:\n    def a(): ...\nexcept E:\n    def «b→a»(): ...\n"),
        (
            "a.py",
            "class A:\n    @property\n    def a(s): ...\n    @a.setter\n    def «b→a»(s, n): ...\n",
        ),
        ("a.py", "@overload\ndef a(n: int): ...\ndef «b→a»(n): ...\n"),
        ("a.rb", "if x\ndef a() = 1\nelse\ndef «b→a»() = 2\nend\n"),
        ("a.rb", "class A\n  def a() = 1\n  def self.«b→a»() = 2\nend\n"),
        ("a.rs", "#[cfg(unix)]\nfn a() {}\n#[cfg(not(unix))]\nfn «b→a»() {}\n"),
        ("a.rs", "impl A {}\nimpl «B→A» {}\n"),
    ] {
        check(path, marked, Valid);
    }
}
