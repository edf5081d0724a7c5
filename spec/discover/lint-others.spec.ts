import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { expandRegex } from '../../lib/discover/lint/regex.js';
import { assertBans, linted } from '../support/lint.js';

const ruff = (selection: string) => `[tool.ruff.lint]
${selection}
per-file-ignores = { "tests/*" = ["TID"], "conftest.py" = ["E501"] }
[tool.ruff.lint.flake8-tidy-imports]
banned-module-level-imports = ["torch"]
banned-api = { "os.system".msg = "Use subprocess.run instead." }
`;

test("Ruff's bans hold where it selects them, less the files that it ignores", async () => {
  await assertBans(
    {
      'pyproject.toml': ruff('select = ["TID"]'),
      'own/ruff.toml': 'line-length = 80',
      'kin/ruff.toml': 'extend = "../pyproject.toml"',
    },
    {
      'conftest.py': 'import os\nimport torch # no\nos.system("a") # no',
      'lazy.py': 'def f():\n    import torch',
      'tests/unit/a.py': 'import torch',
      'own/a.py': 'import torch',
      'kin/a.py': 'import torch # no',
    },
  );
  const count = async (text: string) =>
    (await linted({ 'pyproject.toml': ruff(text) })).leads.length;
  assert.is(await count('select = ["E", "T"]'), 0);
  assert.is(await count('select = ["ALL"]\nignore = ["TID253"]'), 1);
  assert.is(await count('extend-select = ["TID251"]\nignore = ["TID"]'), 1);
});

test("each of import-linter's contracts is one lead", async () => {
  const { leads, unseen } = await assertBans(
    {
      '.importlinter': `[importlinter]
root_package = shop

[importlinter:contract:1]
name = Layers
type = layers
containers = shop
layers =
    web | cli
    # The lowest
    core
ignore_imports =
    shop.core.old -> shop.web.views

[importlinter:contract:2]
name = No Django in the core
type = forbidden
source_modules = shop.core
forbidden_modules = django

[importlinter:contract:3]
name = Ours
type = custom
`,
    },
    {
      'src/shop/__init__.py': '',
      'src/shop/cli.py': 'import shop.core\nimport shop.web # no',
      'src/shop/web/views.py': 'import django\nfrom shop.core import a',
      'src/shop/core/a.py': 'from shop.web import views # no\nimport django # no',
      'src/shop/core/old.py': 'from shop.web import views',
    },
  );
  assert.equal(
    leads.map(({ title }) => title),
    ['Layers', 'No Django in the core'],
  );
  assert.match(unseen[0], '"Ours" is of a type that is not read');
});

const go = (...lines: string[]) => ['package a', ...lines].join('\n');

test("golangci-lint's second config: depguard's lists, forbidigo, and exclusions", async () => {
  const config = String.raw`version: "2"
linters:
  enable: [depguard, forbidigo]
  exclusions:
    paths: ['\.pb\.go$']
    rules:
      - { path: ^cmd/, linters: [forbidigo] }
      - { path: ^old/, text: ioutil }
  settings:
    gomodguard:
      blocked: { modules: [{ example.com/off: {} }] }
    depguard:
      rules:
        main:
          list-mode: lax
          files: [$all, "!$test"]
          allow: [log/slog]
          deny:
            - { pkg: io/ioutil, desc: Use os. }
            - { pkg: math/rand$ }
            - { pkg: log }
    forbidigo:
      forbid:
        - pattern: ^fmt\.Print(ln)?(# use the logger)?$
        - { pattern: ^spew\..*, msg: Only for debugging. }
`;
  const { leads } = await assertBans(
    { '.golangci.yml': config },
    {
      'a.go': go('import "io/ioutil" // no', 'import "math/rand" // no', 'import "log" // no'),
      'b.go': go('import "math/rand/v2"', 'import "log/slog"', 'import "example.com/off"'),
      'c.go': go('func f() {', 'fmt.Println(1) // no', 'fmt.Printf("")', 'spew.Dump(1) // no', '}'),
      'a_test.go': go('import "log"'),
      'a.pb.go': go('import "log"'),
      'cmd/a.go': go('import "log" // no', 'func f() { fmt.Println(1) }'),
      'old/a.go': go('import "io/ioutil"', 'import "log" // no'),
    },
  );
  assert.is(leads[0].title, 'Do not import io/ioutil outside tests');
  assert.is(leads[3].rejected[0].why, 'use the logger');
});

test("golangci-lint's first config, and an allow-list", async () => {
  const config = `linters:
  enable-all: true
run:
  skip-dirs: [gen]
linters-settings:
  depguard:
    packages: [log]
    packages-with-error-message:
      - github.com/pkg/errors: Use errors.
  gomodguard:
    allowed: { domains: [github.com] }
    blocked:
      modules:
        - github.com/a/uuid: { recommendations: [github.com/a/uuid/v5] }
      versions:
        - github.com/a/old: { version: "< 2" }
`;
  const { unseen } = await assertBans(
    { '.golangci.yaml': config },
    {
      'a.go': go('import "github.com/pkg/errors" // no', 'import "github.com/a/uuid" // no'),
      'b.go': go('import "log"', 'import "github.com/a/uuid/v5"', 'import "example.com/x" // no'),
      'c.go': go('import "github.com/a/old"', 'func f() { println(1) }'),
      'gen/a.go': go('import "github.com/pkg/errors"'),
    },
  );
  assert.match(unseen[0], 'github.com/a/old depends on its version');
});

test('Clippy warns unless Cargo.toml says otherwise', async () => {
  await assertBans(
    {
      'Cargo.toml': '[lints.clippy]\ndisallowed_methods = "deny"\n',
      'clippy.toml': `disallowed-methods = [{ path = "std::env::var", reason = "Use Config." }]
disallowed-types = ["std::sync::Mutex"]
disallowed-macros = ["std::dbg"]`,
    },
    {
      'src/a.rs':
        'use std::env;\nuse std::sync::Mutex; // hm\nfn f() {\nenv::var("A"); // no\nenv::args();\ndbg!(1); // hm\nmy::dbg!(1);\n}',
    },
  );
});

test("cargo-deny's bans spare their wrappers, and one on a version gives no rule", async () => {
  const crate = (name: string, line: string) =>
    `[package]\nname = "${name}"\n[dependencies]\n${line}`;
  const { unseen } = await assertBans(
    {
      'deny.toml': `[bans]
deny = [{ crate = "openssl", wrappers = ["tls"] }, "time@0.1", { name = "syn", deny-multiple-versions = true }]
skip = [{ name = "log" }]`,
    },
    {
      'tls/Cargo.toml': crate('tls', 'openssl = "1"\ntime = "0.3"\nsyn = "2"\nlog = "1"'),
      'app/Cargo.toml': crate('app', 'openssl = "1" # no'),
    },
  );
  assert.match(unseen[0], 'time depends on its version');
});

test("Checkstyle's bans are for the project, with their severity and suppressions", async () => {
  const module = (name: string, properties: Record<string, string>) => {
    const all = Object.entries(properties).map(
      ([key, value]) => `<property name="${key}" value="${value}"/>`,
    );
    return `<module name="${name}">\n${all.join('\n')}\n</module>`;
  };
  const modules = [
    module('IllegalImport', { id: 'Log', illegalPkgs: 'org.apache.log4j, sun' }),
    module('IllegalImport', {
      regexp: 'true',
      illegalPkgs: String.raw`com\.google\.(?!gson).*, .*\.shaded`,
    }),
    module('IllegalImport', { severity: 'warning', illegalClasses: 'java.util.Date' }),
    module('IllegalImport', { severity: 'ignore', illegalClasses: 'java.util.List' }),
    module('RegexpSingleline', { format: String.raw`\s+$`, message: 'Trailing space' }),
  ];
  await assertBans(
    {
      'config/checkstyle/checkstyle.xml': `<module name="Checker"><module name="TreeWalker">\n${modules.join('\n')}\n</module></module>`,
      'config/checkstyle/suppressions.xml': String.raw`<suppressions><suppress id="Log" files="[\\/]src[\\/]test[\\/]"/></suppressions>`,
    },
    {
      'a/src/main/A.java':
        'import org.apache.log4j.Logger; // no\nimport com.google.common.X; // no\nimport com.google.gson.Gson; \nimport a.shaded.B; // no\nimport java.util.Date; // hm\nimport java.util.List;',
      'a/src/test/A.java': 'import org.apache.log4j.Logger;\nimport com.google.common.X; // no',
    },
  );
});

test('a simple regex is spelt out, and no other is', () => {
  assert.equal(expandRegex(String.raw`^a\.(b|c)d?$`), ['a.b', 'a.bd', 'a.c', 'a.cd']);
  assert.equal(expandRegex('^a.*b|c$'), ['a*b*', '*c']);
  for (const regex of ['(?!a)b', 'a{2}', '(a', 'a)', '[^a]', '(a|b)'.repeat(20)])
    assert.is(expandRegex(regex), null, regex);
});

test.run();
