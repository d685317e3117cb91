//! The Python pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check, check_items, diagnostics, outline};
use tenon_fixtures as fixtures;
use tenon_pack_python::PythonPack;

#[test]
fn accepts_what_compiles() {
    check::<PythonPack>(
        "a.py",
        &[
            "",
            "'''Doc.'''\nfrom __future__ import annotations\n",
            "def f[T = int](x: T): return t'{x}', f'{x['a']}'\ntype A = int\n",
            "def f():\n    def g():\n        nonlocal x, y\n    [(y := a) for a in b]\n    import x.z\n",
            "class A:\n    def f(self):\n        nonlocal __class__\n",
            "def f():\n    [x for x in y]\n    global x\n    x = 1\n",
            "async def f():\n    return [[await a async for a in b] for b in await c]\n",
            "def f():\n    return (await a for a in b), [a for a in (yield)], lambda: (yield)\n",
            "for a in b:\n    while c:\n        pass\n    else:\n        break\n",
            "try:\n    pass\nexcept* A:\n    for a in b:\n        break\n",
            "if a:\n\tif b:\n\t    c = (\n  1)\n        # Comment.\n\td\n",
        ],
    );
}

#[test]
fn points_at_the_error() {
    check::<PythonPack>(
        "a.py",
        &[
            "print «'é'»\n",
            "def f(a=1, «b»): pass\n",
            "f(a=1, «b)\n",
            "«return 1»\n",
            "a: int = «*b»\n",
            "def f(a, «a»): pass\n",
            "for a in b:\n    def f():\n        «break»\n",
            "while a:\n    pass\nelse:\n    «continue»\n",
            "def f():\n    «await a»\n",
            "async def f():\n    lambda: «await a»\n",
            "def f():\n    class A:\n        «yield»\n",
            "def f():\n    [(«yield») for a in b]\n",
            "x = 1\ndef f():\n    nonlocal «x»\n",
            "def f():\n    x = 1\n    global «x»\n",
            "def f():\n    global x\n    «x»: int = 1\n",
            "import a\n«from __future__ import annotations»\n",
            "try:\n    pass\n«except:\n    pass»\nexcept A:\n    pass\n",
            "def f():\n    try:\n        pass\n    except* A:\n        «return»\n",
            "if a:\n\tif b:\n«    »c\n",
            "if a:\n        b\n«\t»c\n",
            "a = '«\0»'\n",
        ],
    );
}

#[test]
fn reports_every_error() {
    assert_eq!(diagnostics::<PythonPack>("a.py", "a = (1 +)\nb = 2\nc = [1 +]\n").len(), 2);
}

#[test]
fn items_span_their_decorators() {
    check_items(
        "a.py",
        &[
            ("function:f", "«@a\n@b(1)\nasync def f():\n    ‹pass›»\n\n# Next.\ndef g(): pass\n"),
            ("method:A.f", "class A:\n    «@property\n    def f(self):\n        ‹return 1›»\n"),
            ("class:A", "«@dataclass\nclass A(B):\n    ‹x: int›»\n"),
            ("variable:A.x", "class A:\n    «x: int = ‹1›»\n"),
            ("const:N", "«N = ‹[\n    1,\n]›»  # After.\n"),
            ("type:A", "«type A[T] = ‹list[T]›»\n"),
        ],
    );
}

#[test]
fn local_variables_are_not_items() {
    let text = "#!/usr/bin/env python3\nif a:\n    B = 1\ndef f():\n    x = 1\n    def g(): pass\n";
    assert_eq!(outline("script", text), ["const:B", "function:f", "function:f.g"]);
}

#[test]
fn the_grammar_has_every_node_kind() {
    fixtures::check_node_kinds::<PythonPack>();
}

#[test]
fn names_that_share_a_statement_span_their_own_parts() {
    check_items(
        "a.py",
        &[
            ("variable:a", "«a» = b = c = None\n"),
            ("variable:b", "a = «b» = c = None\n"),
            ("variable:A.c", "class A:\n    a = b = «c» = None\n"),
            ("variable:b", "a, «b» = 1, 2\n"),
        ],
    );
    assert_eq!(outline("a.py", "def f():\n    a = b = 1\n    c, d = e\n"), ["function:f"]);
}

#[test]
fn a_variable_spans_the_docstring_below_it() {
    check_items(
        "a.py",
        &[
            ("const:A", "«A = ‹1›  # One.\n\"\"\"Doc.\"\"\"»\nB = 2\n"),
            ("field:A.b", "class A:\n    \"\"\"Doc.\"\"\"\n    «b: int\n    \"\"\"Doc.\"\"\"»\n"),
            ("function:f", "«def f():\n    ‹a = 1›»\n\"\"\"Apart.\"\"\"\n"),
        ],
    );
}

#[test]
fn variables_in_the_clauses_of_a_module_are_items() {
    let text = "if a:\n A = 1\nelif b:\n B = 1\nelse:\n C = 1\n c += 1\n for i in j: pass\n\
        try:\n D = 1\n d + 1\nexcept F:\n E = 1\n";
    assert_eq!(outline("a.py", text).join(" "), "const:A const:B const:C const:D const:E");
}

#[test]
fn a_cell_may_have_magics_and_await() {
    let valid = [
        "%matplotlib inline\nx = 1\n",
        "%%time\nfor a in b:\n    !echo {a} \\\n      more\n",
        "files = !ls -l\nt = %timeit -o f()\n",
        "len?\n??len\n",
        "x = (1\n  % 2\n  != 3)\n",
        "pip install rich",
        "import a\nfrom __future__ import division\n%timeit f(1,\n          b=2)\nx = 1\n",
        "await f()\nasync with a as b:\n    pass\n",
        "  x = 1\n  y = 2\n",
    ];
    fixtures::check_verdicts("a.ipy", &valid);
    fixtures::check_verdicts("a.ipy", &["%ls\nx = «1 +\n", "!ls\n«  x = 1\n", "x = «1 ? 2 : 3\n"]);
    fixtures::check_verdicts("a.py", &["«%ls\n"]);
}
