//! What calls in JavaScript resolve to.

use fixtures::check;
use tenon_fixtures::graph as fixtures;
use tenon_pack_javascript as _;

#[test]
fn follows_imports_and_scopes() {
    check(&[
        (
            "l/a.ts",
            "export function f() {}\nexport default function d() {}\nexport const V = () => 1;",
        ),
        ("l/index.ts", "export * from './a.js'; export { f as g } from './a'; export * from '.';"),
        ("c.js", "function c() {}\nmodule.exports = { c };"),
        (
            "e.js",
            "function e() {}\nmodule.exports = e;\nconst { c } = require('./c'); «c.js:c»c();",
        ),
        (
            "m.tsx",
            "import d from './l/a'; import * as l from './l'; import { g, V } from './l';
import { f } from 'other'; import e from './e';
«l/a.ts:d»d(); l.«l/a.ts:f»f(); «l/a.ts:f»g(); «»f(); «e.js:e»e();
function h(g) { «»g(); return <«l/a.ts:V»V><div /></V>; }",
        ),
    ]);
}

#[test]
fn follows_receivers() {
    check(&[(
        "a.ts",
        "class A { m(): A { return this; } }
class B extends A {
  b = new «a.ts:B»B();
  constructor(private a: A | null) { «a.ts:A»super(); }
  m() { super.«a.ts:A.m»m().«a.ts:A.m»m(); this.a!.«a.ts:A.m»m(); () => this.b.«a.ts:B.m»m(); }
}
const o = { k() { this.«a.ts:o.k»k(); } };
namespace N { export function n() {} }
function f(x: any, s: string) { x.«?a.ts:A.m»m(); s.«»m(); o.«a.ts:o.k»k(); N.«a.ts:N.n»n(); }",
    )]);
}
