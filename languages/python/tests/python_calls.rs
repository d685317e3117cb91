//! What calls in Python resolve to.

use fixtures::check;
use tenon_fixtures::graph as fixtures;
use tenon_pack_python as _;

#[test]
fn follows_imports_and_scopes() {
    check(&[
        ("src/p/__init__.py", "from .a import *\nfrom . import a\n"),
        ("src/p/a.py", "def f(): pass\ndef dumps(): pass\n"),
        ("src/p/json.py", "from . import f as g\nimport json\n«src/p/a.py:f»g()\njson.«»dumps()\n"),
        (
            "tests/t.py",
            "import p.a
from p import a as b, f
p.a.«src/p/a.py:f»f()
b.«src/p/a.py:f»f()
def g(f):
    «»f()
def h():
    [«»f() for f in x]
    «src/p/a.py:f»f()
",
        ),
    ]);
}

#[test]
fn follows_receivers() {
    check(&[(
        "a.py",
        "class A:
    def m(self) -> 'A': pass
    @property
    def p(self) -> Optional['A']: pass
class B(«&a.py:A»A):
    def __init__(self, a: A | None):
        self.a = a
        self.b = «a.py:B+B.__init__»B()
    def m(self):
        super().«a.py:A.m»m().«a.py:A.m»m()
        self.a.«a.py:A.m»m()
        self.b.«a.py:B.m»m()
        self.«&a.py:A.p»p.«a.py:A.m»m()
def f(x):
    x.«?a.py:A.m»m()
    y = «a.py:A»A()
    if x: y = «a.py:B+B.__init__»B()
    y.«?a.py:A.m»m()
    ''.«»m()
",
    )]);
}

#[test]
fn cycles_end() {
    check(&[
        (
            "a.py",
            "from b import *\nfrom b import f\nclass A(«&b.py:B»B): pass\n«»f()\n«a.py:A»A().«»m()\n",
        ),
        ("b.py", "from a import *\nfrom a import f\nclass B(«&a.py:A»A): pass\n"),
    ]);
}

#[test]
fn a_function_that_is_passed_on_or_read_is_used() {
    fixtures::check(&[(
        "a.py",
        "def f(): ...
class A:
    @property
    def size(self) -> 'A': ...
    def m(self, f):
        run(f, self.«&a.py:A.m»m, self.«&a.py:A.size»size.«&a.py:A.size»size)
HANDLERS = {'f': «&a.py:f»f}
run(f=1)
def g(a: A): ...
",
    )]);
}
