import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { NO_TERMS } from '../../lib/domain/cards.js';
import { type Content, completeContent } from '../../lib/domain/decision.js';
import { isSpelledOut, listIdentifiers, listNames, pickKeyWord } from '../../lib/rules/names.js';

/** Also requires that the index would find the name. */
function spells(code: string, fields: Partial<Content>, terms = NO_TERMS): boolean {
  return listNames(completeContent({ title: 'A title', ...fields }), terms).some(
    (name) =>
      isSpelledOut(name, { all: code, code }) && listIdentifiers(code).includes(pickKeyWord(name)),
  );
}

const OPTIONS: [option: string, spelled: string[], not: string[]][] = [
  ['os.ReadFile in Update', ['b := os.ReadFile(p)'], ['func Update() {}', 'fs.ReadFile(p)']],
  ['logged_in_shopper', ['logged_in_shopper.orders'], ['not_logged_in_shopper', 'logged in']],
  ['MongoDB', ['new MongoDB()', "url = 'mongodb://db'"], ['mongo', 'mongodbx']],
  ['A MongoDB-based store', ['MongoDB.connect'], ['store.get(a)', 'based']],
  ['GitHub Actions', ['new GitHub()'], ['import "github.com/a/b"']],
  ['Calling `time.Now()` directly', ['clock = time.Now'], ['time.Since(a)', 'directly()']],
  ['github.com/pkg/errors', ['"github.com/pkg/errors"'], ['"github.com/a/b"', 'errors.New(a)']],
  ['eval()', ['eval(text)'], ['evaluate(text)', 'let eval = 1']],
  ['`std::mem::forget`', ['std::mem::forget(a);'], ['forget(a)']],
  ['The `any` type', ['a: any', 'a as any;'], ['"if any of them"', 'company', 'type A = 1']],
  ['`# type: ignore`', ['a = b  # type: ignore'], ['ignore(type)']],
  ['`git push --force`', ['run: git push --force'], ['git push']],
  ['Redis', ['redis.createClient()', 'new Redis(url)', 'image: redis:7'], ['a.redis', 'redisson']],
  ['Keeping sessions in Redis', ['Redis.new'], ['sessions.get(id)', 'Keeping()']],
  ['styled-components', ["from 'styled-components'"], ['styled(components)']],
  ['moment', ['moment().format()'], ['"wait a moment."', 'let moment = 1']],
  ['debug', ["require('debug')"], ['log.debug("a")', 'debug = true']],
  ['Logging', [], ['logging.info(a)']],
  ['A shared cache, e.g. for read/write paths', [], ['cache.get(shared)', 'e.g', 'read/write']],
  ['What https://example.com/some_page says', [], ['some_page', 'example.com']],
];

for (const [option, spelled, not] of OPTIONS) {
  test(`what spells out the option ${option}`, () => {
    const fields = { rejected: [{ option, why: '' }] };
    assert.equal(
      [...spelled, ...not].filter((code) => spells(code, fields)),
      spelled,
    );
  });
}

test('a choice, a title, a constraint and a term count only by their names', () => {
  assert.ok(spells('Session.shopper.id', { chosen: 'Ask Session.shopper' }));
  assert.ok(spells('pino({})', { chosen: 'pino' }));
  assert.ok(spells('useEffect(f)', { title: 'No useEffect for data' }));
  assert.ok(spells('raw_sql(a)', { constraints: ['Never call raw_sql'] }));
  assert.not.ok(spells('return error', { chosen: 'Return an `error` from each handler' }));
  const terms = {
    subject: ['calendar', 'time zones', 'toLocaleString', 'Luxon'],
    options: [{ option: 'A document store', terms: ['mongoose'] }],
  };
  const fields = { rejected: [{ option: 'A document store', why: '' }] };
  const codes = [
    'a.toLocaleString()',
    'luxon.DateTime',
    'mongoose.connect()',
    'calendar.add(zones)',
  ];
  assert.equal(
    codes.map((code) => spells(code, fields, terms)),
    [true, true, true, false],
  );
});

test.run();
