import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { proveRule } from '../../lib/enforce/proof/prove.js';
import { listDecisionKeys } from '../../lib/rules/decision-keys.js';
import { parseRule } from '../../lib/rules/grammar.js';
import { listChangeKeys } from '../../lib/rules/keys.js';
import { broken, decisionWith, type Files, treeOf, verdictOn } from '../support/rules.js';

const THREE = 'src/ui > src/app > src/core';
const ALIASED = { 'tsconfig.json': '{"compilerOptions": {"paths": {"#/*": ["./src/*"]}}}' };
const WORKSPACE = { 'apps/web/package.json': '{"name": "@shop/storefront"}' };
const GO = { 'go.mod': 'module x.org/shop\n' };
const GO_WORK = { 'web/go.mod': 'module x.org/front\n', 'db/go.mod': 'module x.org/db\n' };
const CRATES = { 'crates/cli/Cargo.toml': '[package]\nname = "shop-cli"\n' };
const PYTHON = { 'web/pyproject.toml': '', 'web/src/front/__init__.py': '' };
const JAVA = {
  'web/src/main/java/org/shop/Page.java': '',
  'db/src/main/java/org/shop/Row.java': '',
};
const JAVA_FILE = 'db/src/main/java/org/shop/Table.java';

const CASES: [layers: string, path: string, text: string, isBroken: boolean, tree?: Files][] = [
  [THREE, 'src/ui/a.ts', 'import "../core/c";', false],
  [THREE, 'src/core/a.ts', 'import "./b"; import "ui";', false],
  [THREE, 'src/core/a.ts', 'import "../ui/icons";', true],
  [THREE, 'src/core/a.ts', 'export * from "../app";', true],
  [THREE, 'src/core/a.ts', 'import "../application";', false],
  [THREE, 'src/app/a.ts', 'import "#/ui/icons";', true, ALIASED],
  [THREE, 'scripts/a.ts', 'import "../src/ui/icons";', false],
  ['ui, cli > core', 'cli/a.ts', 'import "../ui/a";', false],
  ['ui, cli > core', 'core/a.ts', 'import "../cli/a";', true],
  ['src > src/core', 'src/core/a.ts', 'import "./b";', false],
  ['src > src/core', 'src/core/a.ts', 'import "../main";', true],
  ['src > src/core', 'src/core/a.py', 'import os', false],
  ['src/ui > src', 'src/ui/a.ts', 'import "./b"; import "../c";', false],
  ['src/ui > src', 'src/a.ts', 'import "./ui/b";', true],
  ['apps > packages', 'packages/a/a.ts', 'import "@shop/storefront/cart";', true, WORKSPACE],
  ['apps > packages', 'packages/a/a.ts', 'import "@shop/other";', false, WORKSPACE],
  ['log > db', 'db/a.go', 'package db\nimport "log"', false, GO],
  ['log > db', 'db/a.go', 'package db\nimport "x.org/shop/log"', true, GO],
  ['web > db', 'db/a.go', 'package db\nimport "x.org/front/page"', true, GO_WORK],
  ['shop.web > shop.db', 'src/shop/db.py', 'from shop import web', true],
  ['shop.web > shop.db', 'src/shop/db/a.py', 'from ..web import page', true],
  ['shop.web > shop.db', 'src/shop/db/a.py', 'import shop\nshop.web.page()', true],
  ['shop.web > shop.db', 'src/shop/web/a.py', 'import shop.db', false],
  ['src/shop/web > src/shop/db', 'src/shop/db/a.py', 'import shop.web.page', true],
  ['web > db', 'db/src/store/a.py', 'from front.page import show', true, PYTHON],
  ['crate::ui > crate::db', 'src/db.rs', 'use super::ui::Page;', true],
  ['src/ui > src/db', 'src/db.rs', 'fn f() { crate::ui::draw() }', true],
  ['crates/cli > crates/db', 'crates/db/src/lib.rs', 'use shop_cli::run;', true, CRATES],
  ['org.web > org.db', 'src/main/kotlin/org/db/A.kt', 'import org.web.Page', true],
  ['web > db', JAVA_FILE, 'import org.shop.Page;', true, JAVA],
  ['web > db', JAVA_FILE, 'import org.shop.Row;', false, JAVA],
  ['Shop.Web > Shop.Db', 'src/Shop.Db/A.cs', 'using Shop.Web.Pages;', true],
];

test('a layer may not import one to its left, however the import names it', async () => {
  for (const [layers, path, text, isBroken, tree] of CASES) {
    const found = await broken(`REQUIRE_LAYERS: ${layers}`, { [path]: text }, tree);
    assert.is(found.length > 0, isBroken, `${layers}: ${path}: ${text}`);
  }
});

test('an old import may stay, until its file moves to a lower layer', async () => {
  const rule = `REQUIRE_LAYERS: ${THREE}`;
  const text = 'import "../ui/icons";\n';
  const edited = { 'src/core/a.ts': `${text}1;\n` };
  assert.equal(await broken(rule, edited, { 'src/core/a.ts': text }), []);
  const moved = [{ from: 'src/ui/a.ts', path: 'src/core/a.ts', before: text, after: text }];
  assert.equal(await broken(rule, moved), ['src/core/a.ts:1']);
});

test('allow lets a type import pass', async () => {
  const file = { 'src/core/a.ts': 'import type { A } from "../ui/a";\nimport "../app/b";' };
  const found = await broken(`REQUIRE_LAYERS: {value: ${THREE}, allow: [type]}`, file);
  assert.equal(found, ['src/core/a.ts:2']);
});

test('an import that cannot be resolved or read is not checked', async () => {
  const decision = await decisionWith([`REQUIRE_LAYERS: ${THREE}`]);
  const files = { 'src/core/a.c': '#include "../ui/a.h"', 'src/core/a.ts': 'import "%ui/a";' };
  const { unchecked } = await verdictOn(decision, files);
  assert.equal(
    unchecked.map(({ path }) => path),
    Object.keys(files),
  );
});

test('an edit outside the layers does not load the rule', async () => {
  const keys = listDecisionKeys(await decisionWith([`REQUIRE_LAYERS: ${THREE}`]));
  const change = listChangeKeys({ path: 'src/other/a.ts', before: null, after: 'import "../ui"' });
  assert.not.ok(change.some((key) => keys.includes(key)));
});

test('layers are stored in one spelling, and what is no list of layers is refused', async () => {
  for (const typed of ['"src/ui/**>./src/app/ -> `src/core`."', 'src/ui/* → src/app → src/core'])
    assert.is((await parseRule(`REQUIRE_LAYERS: ${typed}`)).value, THREE);
  for (const typed of ['ui', 'ui, db', 'db < ui', 'ui > > db', 'ui > db > ui', 'src/*/ui > db']) {
    const error = await parseRule(`REQUIRE_LAYERS: ${typed}`).catch((thrown) => thrown);
    assert.is(error.code, 'bad-rule', typed);
  }
});

test('the rule is idle until two of its layers have files', async () => {
  const rule = await parseRule(`REQUIRE_LAYERS: ${THREE}`);
  const prove = (files: Files) => proveRule(rule, { paths: [] }, treeOf(files));
  assert.match(JSON.stringify(await prove({ 'src/ui/a.ts': '' })), /"idle".*src\/core/);
  assert.is((await prove({ 'src/ui/a.ts': '', 'src/core/a.ts': '' })).state, 'fires');
  assert.is((await prove({ 'src/ui/a.c': '', 'src/core/a.c': '' })).state, 'idle');
});

test.run();
