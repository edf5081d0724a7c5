// REQUIRE_MESSAGE and FORBID_MESSAGE. `^` and `$` match at the ends of the whole message, so that a
// line of the body cannot stand in for the subject.
import type { CommitMessage } from '../../domain/change.js';
import { UserError } from '../../domain/errors.js';
import { excerpt } from '../../prose/text.js';
import type { AppliedRule, Directive, Offence } from './directive.js';
import { compilePattern } from './forbid-pattern.js';

/** Marks a commit that `git rebase --autosquash` folds into another. */
const FIXUP = /^(?:fixup|squash|amend)! /;
const UNLIKELY_MESSAGES = ['x', '-', '0 é', 'X.\nx', `${'x '.repeat(5000)}x`, ''];

const SHARED = {
  fields: [],
  readValue: readMessagePattern,
  listTriggerWords: () => null,
  findUncheckedExtension: null,
} satisfies Partial<Directive>;

export const requireMessage: Directive = {
  ...SHARED,
  async buildWitnesses({ value }) {
    // A pattern that matches the empty text, and does not look at what follows, matches any text.
    if (!(await compileForMessage(value)).test('') || /\$|\\[zB]/.test(value))
      return UNLIKELY_MESSAGES;
    throw new UserError('bad-rule', 'every message matches it, even an empty one', {
      hint: 'Make some part of it compulsory.',
    });
  },
  async findOffences(applied) {
    const offences: Offence[] = [];
    for (const message of await listCoveredMessages(applied)) {
      const { text, mayBeFixup } = message;
      const isFixup = FIXUP.test(text);
      if ((isFixup && mayBeFixup) || (await compileForMessage(applied.rule.value)).test(text))
        continue;
      if (message.isMergeOrRevert()) continue;
      offences.push({ ...toOffence(message, 0), ...(isFixup && { level: 'warn' }) });
    }
    return offences;
  },
};

export const forbidMessage: Directive = {
  ...SHARED,
  buildWitnesses: async ({ value }) => [(await findSample(value)) ?? ''],
  async findOffences(applied) {
    const offences: Offence[] = [];
    for (const message of await listCoveredMessages(applied)) {
      const matcher = (await compileForMessage(applied.rule.value)).matcher(message.text);
      if (matcher.find()) offences.push(toOffence(message, matcher.start()));
    }
    return offences;
  },
};

function compileForMessage(pattern: string): ReturnType<typeof compilePattern> {
  return compilePattern(pattern, { isMultiline: false });
}

async function findSample(pattern: string): Promise<string | null | undefined> {
  const { findSampleText } = await import('../proof/sample-text.js');
  return findSampleText(await compileForMessage(pattern));
}

async function readMessagePattern(given: string): Promise<string> {
  if ((await findSample(given)) !== null || (await compileForMessage(given)).test('')) return given;
  throw new UserError('bad-rule', `No commit message can match "${excerpt(given, 60)}".`, {
    hint: '^ and $ are the ends of the whole message. Start with (?m) for the ends of each line.',
  });
}

/** A rule with paths holds for the commits that change a file there which no waiver covers. */
async function listCoveredMessages(applied: AppliedRule): Promise<CoveredMessage[]> {
  const { rule, included, covers, isWaived } = applied;
  const messages = applied.messages();
  if (included.length === 0 && !rule.exclude_paths)
    return messages.map((message) => ({ ...message, path: '.' }));
  const covered: CoveredMessage[] = [];
  for (const message of messages) {
    let found: string | undefined;
    for (const path of message.listPaths()) {
      if (!(await covers(path))) continue;
      found = path;
      if (!(await isWaived(path))) break;
    }
    if (found !== undefined) covered.push({ ...message, path: found });
  }
  return covered;
}

type CoveredMessage = CommitMessage & { path: string };

/** The offence quotes the line of the message that holds `offset`. */
function toOffence({ commit, text, path }: CoveredMessage, offset: number): Offence {
  const index = text.slice(0, offset).split('\n').length - 1;
  return { path, line: 0, text: text.split('\n')[index] ?? '', commit, message: text };
}
