import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findNamedOptions } from '../../lib/site/pages/options.js';

const CASES: [choice: string, named: string[], others: string[]][] = [
  ['The site is a Vue 3 / Nuxt project.', ['Nuxt (Vue)'], ['Next (React)']],
  ["Use Nuxt's own routing", ['Nuxt own routing'], ['No routing']],
  ['Replace Kafka with NATS', ['NATS'], ['Kafka']],
  ['Use gRPC rather than REST', ['gRPC'], ['REST']],
  ['Postgres with Citus', ['Postgres with Citus'], ['Postgres', 'Citus']],
  ['Postgres (hosted)', ['Postgres (hosted)'], ['Postgres (on our servers)']],
  ['Write it in C++', ['C++'], ['C', 'C#']],
  ['Logs go to one file, at all times', [], ['No logs at all', 'A file for logs', '???']],
];

test('a choice names an option only word for word, and not where it turns the option down', () => {
  for (const [choice, named, others] of CASES) {
    const options = [...others, ...named].map((option) => ({ option, why: '' }));
    assert.equal(
      findNamedOptions(choice, options).map(({ option }) => option),
      named,
      choice,
    );
  }
});

test.run();
