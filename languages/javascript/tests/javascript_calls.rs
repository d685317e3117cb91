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
        ("c.js", "function c() {}\nmodule.exports = { «&c.js:c»c };"),
        (
            "e.js",
            "function e() {}\nmodule.exports = «&e.js:e»e;\nconst { c } = require('./c'); «c.js:c»c();",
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
class B extends «&a.ts:A»A {
  b = new «a.ts:B+B.constructor»B();
  constructor(private a: A | null) { «a.ts:A»super(); }
  m() { super.«a.ts:A.m»m().«a.ts:A.m»m(); this.a!.«a.ts:A.m»m(); () => this.b.«a.ts:B.m»m(); }
}
const o = { k() { this.«a.ts:o.k»k(); } };
namespace N { export function n() {} }
function f(x: any, s: string) { x.«?a.ts:A.m»m(); s.«»m(); o.«a.ts:o.k»k(); N.«a.ts:N.n»n(); }",
    )]);
}

#[test]
fn manifests_give_imports_their_meaning() {
    let paths = r#"{ // The app.
      "compilerOptions": {"baseUrl": "src", "paths": {"@/*": ["gone/*", "./*"], "cart": ["lib/cart.ts"],},}}"#;
    fixtures::check(&[
        ("app/tsconfig.app.json", paths),
        ("app/package.json", r##"{"imports": {"#lib/*": {"default": "./src/lib/*.js"}}}"##),
        ("app/src/lib/cart.ts", "export function add() {}"),
        ("ui/package.json", r#"{"name": "@shop/ui", "exports": {".": "./src/index.ts"}}"#),
        ("ui/src/index.ts", "export function draw() {}"),
        ("fixture/package.json", r#"{"name": "react"}"#),
        ("fixture/index.js", "export function render() {}"),
        (
            "app/src/main.ts",
            "import * as a from '@/lib/cart'; import * as b from 'cart'; import * as c from 'lib/cart'
             import * as d from '#lib/cart'; import { draw } from '@shop/ui'; import { render } from 'react'
             a.«app/src/lib/cart.ts:add»add(); b.«app/src/lib/cart.ts:add»add(); c.«app/src/lib/cart.ts:add»add()
             d.«app/src/lib/cart.ts:add»add(); «ui/src/index.ts:draw»draw(); «»render()",
        ),
        ("other/main.ts", "import { add } from 'cart'; «»add()"),
    ]);
}

#[test]
fn wrapped_components_are_symbols_and_handlers_are_uses() {
    fixtures::check(&[
        (
            "b.tsx",
            "export const Chip = React.forwardRef<A, B>((props, ref) => <b />)
             export const Both = memo(forwardRef(function Both() { return <«b.tsx:Chip»Chip /> }))
             function Inner() {}
             export const Outer = memo(«&b.tsx:Inner»Inner)
             export default memo(«&b.tsx:Inner»Inner)",
        ),
        (
            "c.tsx",
            "import Plain, { Both, Outer } from './b'
             function b() {}
             function Row() {
               const save = useCallback(() => {}, [])
               return <«b.tsx:Both»Both onClick={«&c.tsx:Row.save»save}><«b.tsx:Outer»Outer /><«b.tsx:Inner»Plain /><b></b></Both>
             }
             export { Row }",
        ),
    ]);
}
