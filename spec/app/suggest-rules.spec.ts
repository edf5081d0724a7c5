import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { suggestRules } from '../../lib/app/guard/suggest-rules.js';

const suggested = (...options: string[]) =>
  suggestRules({
    chosen: 'date-fns',
    rules: [],
    rejected: options.map((option) => ({ option, why: '' })),
  }).map(({ rule }) => rule.value);

test('a package is offered a rule', () => {
  const options = ['Moment.js', 'Joda Time', 'SQLAlchemy', 'react-table'];
  assert.equal(suggested(...options), ['moment', 'joda-time', 'sqlalchemy', 'react-table']);
});

test('a design, or a name in code, is not', () => {
  const options = ['Adapter Pattern', 'Monolith', 'Use tables', 'fireEvent', 'UUID.randomUUID()'];
  assert.equal(suggested(...options), []);
});

test.run();
