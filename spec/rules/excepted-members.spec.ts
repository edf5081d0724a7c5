import { test } from 'uvu';
import { cases } from '../support/import-cases.js';

const except = (value: string, exception: string) =>
  `FORBID_IMPORT: {value: "${value}", except: ["${exception}"]}`;

for (const [value, exception, allowed, forbidden] of [
  ['src/db', 'src/db/types.ts', './db/types', './db/types.helpers'],
  ['src/db', 'src/db/index.ts', './db', './db/pool'],
  ['src/db', 'src/db/types', '@/db/types', '@/db/pool'],
  ['timekit', 'timekit/locale', 'timekit/locale', 'timekit'],
  ['@kit/*', '@kit/ui', '@kit/ui', '@kit/ui.extra'],
]) {
  const spell = (module: string) => [
    `import { Row, type Id as Key } from "${module}"; Row.of(1);`,
    `import * as all from "${module}"; all.Row.of(1);`,
    `export { Row } from "${module}";`,
    `const { Row } = require("${module}"); Row.of(1);`,
  ];
  cases(except(value, exception), 'src/a.ts', spell(forbidden), spell(allowed));
}
cases(
  'FORBID_IMPORT: {value: fs, except: [fs.promises], allow: [type]}',
  'a.ts',
  ['import { promises, rmSync } from "fs";'],
  ['import { promises, type Stats } from "fs"; promises.rm("a");'],
);

const PYTHON = { 'app/db/__init__.py': '', 'app/db/types.py': '', 'app/db/pool.py': '' };
cases(
  except('app/db', 'app/db/types.py'),
  'app/a.py',
  ['import app.db.types\napp.db.pool.open()', 'from app.db import pool, types'],
  [
    'from app.db.types import Row\nRow.of(1)',
    'from .db.types import Row\nRow.of(1)',
    'from .db import types\ntypes.Row.of(1)',
    'from app.db.types import *\nRow.of(1)',
  ],
  PYTHON,
);
cases(
  except('app/db', 'app/db/__init__.py'),
  'app/a.py',
  ['from app.db import pool', 'from app import db\ndb.pool.open()'],
  ['from app.db import connect\nconnect.now()', 'from app import db\ndb.connect()'],
  PYTHON,
);

const go = (module: string, use: string) => `package a\nimport "${module}"\nvar a = ${use}`;
cases(except('net', 'net/url'), 'a.go', [go('net/http', 'http.Get')], [go('net/url', 'url.Parse')]);
cases(
  except('src/db', 'src/db/types.rs'),
  'src/a.rs',
  ['use crate::db::{pool, types};'],
  [
    'use crate::db::types::Row;\nfn f() { Row::new(); }',
    'use crate::db::types;\nfn f() { types::Row::new(); }',
  ],
);
cases(
  except('src/main/java/shop/db', 'src/main/java/shop/db/Row.java'),
  'src/main/java/shop/A.java',
  ['import shop.db.Pool;'],
  ['import shop.db.Row;\nclass A { Row a = Row.of(1); }', 'class A { int a = shop.db.Row.SIZE; }'],
);
cases(
  except('src/Db', 'src/Db/Row.php'),
  'src/A.php',
  ['<?php use App\\Db\\Pool;'],
  ['<?php use App\\Db\\Row; Row::of(1);', '<?php \\App\\Db\\Row::of(1);'],
  { 'composer.json': '{"autoload": {"psr-4": {"App\\\\": "src/"}}}' },
);
cases(except('Net', 'Net::HTTP'), 'a.rb', ['Net::FTP.open(a)'], ['Net::HTTP.get(a)']);
cases(
  except('App.Db', 'App.Db.Types'),
  'A.cs',
  ['using App.Db.Pool;'],
  ['using App.Db.Types;\nRow a = Row.Of(1);'],
);

// An import that the repository explains is checked, and only the rest are in doubt.
cases(
  'FORBID_IMPORT: @shop/shop',
  'cart/a.ts',
  ['import { open } from "@shop/shop";'],
  ['@shop/common', '@shop/undeclared'].map((name) => `import { a } from "${name}"; // "shop"`),
  { 'common/package.json': '{"name": "@shop/common"}', 'vite.config.ts': 'alias' },
);
cases(
  'FORBID_IMPORT: src/db/pool.open',
  'src/a.ts',
  ['import { open } from "./db/pool";'],
  ['import { close } from "~db/pool";'],
  {},
  ['import { open } from "~db/pool";'],
);
cases(
  'FORBID_DEPENDENCY: *',
  'src/main/kotlin/acme/A.kt',
  ['package io.github.acme\nimport org.other.B'],
  ['acme.gen.B', 'beside.B', 'apart.B', 'R'].map(
    (name) => `package io.github.acme\nimport io.github.${name}`,
  ),
  { 'src/main/kotlin/beside/B.kt': '', 'lib/src/main/java/io/github/apart/B.java': '' },
  ['package io.github.acme\nimport io.github.resilience4j.retry.Retry'],
);

test.run();
