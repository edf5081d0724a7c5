import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { listRecipes } from '../../lib/cli/recipes.js';
import { RULE_KINDS } from '../../lib/domain/rule.js';
import { Agent, bash, write } from '../support/agent.js';
import { Sandbox } from '../support/sandbox.js';

const START = {
  'package.json': '{"dependencies": {"react": "^19.0.0"}}',
  'SECURITY.md': '# Security\n',
  'CHANGELOG.md': '# Changes\n',
  'api/orders.yml': 'paths: {}\n',
  'db/report.sql': 'select id from orders;\n',
  'gen/client.ts': 'export {};\n',
  'lib/money.ts': '// SPDX-License-Identifier: MIT\n',
  'src/app/run.ts': 'export {};\n',
  'src/components/Cart.tsx': 'export {};\n',
  'src/core/order.ts': 'export {};\n',
  'src/db/client.ts': 'export {};\n',
  'src/handlers/pay.ts': 'export {};\n',
  'src/legacy/old.js': 'export {};\n',
  'src/ui/page.ts': 'export {};\n',
};

const HARMLESS = {
  'src/http.ts': 'import "axios";\n',
  'src/ui/page.ts': 'import "../core/order";\n',
  'src/components/OrderList.tsx': 'export {};\n',
  'lib/tax.ts': '// SPDX-License-Identifier: MIT\n',
  'gen/client.ts': 'export const generated = 1;\n',
};

const BREAKING = {
  'package.json': '{"dependencies": {"react": "^20.0.0", "moment": "2"}}',
  'SECURITY.md': null,
  'api/orders.yml': 'paths: {whitelist: 1}\n',
  'db/report.sql': 'SELECT * from orders;\n',
  'lib/rates.ts': 'export {};\n',
  'src/components/order-row.tsx': 'export {};\n',
  'src/core/order.ts': 'import "../ui/page";\n',
  'src/handlers/pay.ts': 'import "../db/client";\nimport "axios";\nconsole.log(1, 2);\n',
  'src/legacy/new.js': 'export {};\n',
};

/** The recipes that only an agent can break, by title. */
const AGENT_STEPS = {
  'Package manager': bash('npm install'),
  'Generated code': write('gen/client.ts', 'export const edited = 1;\n'),
};

test('each recipe of `help rules` runs as it is printed, and stops what it says', async () => {
  using box = new Sandbox();
  const repo = box.repo().write(START).commit('Start');
  const commands = repo.decide('help', 'rules').match(/(?<=^ {2})git decide .*/gm) ?? [];
  assert.is(commands.length, listRecipes().length + 1);
  assert.not.match(
    repo.must('bash', ['-ec', `exec 2>&1\n${commands.join('\n')}`]),
    'nothing to fire on',
  );
  const enforced = repo.json('list').filter(({ rules }) => rules.length > 0);
  const kinds = new Set(enforced.map(({ rules }) => rules[0].kind));
  assert.equal([...kinds].sort(), RULE_KINDS.toSorted());

  const listBroken = (): string[] =>
    repo.json('guard', '--range', 'HEAD~..HEAD').violations.map(({ title }) => title);
  repo.write(HARMLESS).commit('feat(orders): list them');
  assert.equal(listBroken(), []);
  repo.write(BREAKING).commit('WIP on everything');
  const broken = listBroken();
  for (const { title } of enforced) {
    const step = AGENT_STEPS[title];
    if (step) assert.is(await new Agent(repo).verdict(step), 'deny', title);
    else assert.ok(broken.includes(title), title);
  }
});

test.run();
