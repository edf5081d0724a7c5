import type { Catalog } from '../../project/catalog.js';
import type { Found } from '../../search/found.js';
import { firstOfEach } from '../../system/lists.js';
import { type Judgement, judge, rulesOut } from '../../verdict/judge.js';
import type { Clash } from '../../verdict/match.js';
import { clashByOtherName, withOtherNames } from '../../verdict/other-names.js';
import { find, findInText } from './find.js';

/**
 * Judges a topic by the records' own text, and then lets their search terms add doubts. `found` is
 * ranked with the terms, and has every record that the judgement names.
 */
export function findAndJudge(
  catalog: Catalog,
  topic: string,
  limit: number,
  scope?: string,
): { found: Found[]; judgement: Judgement } {
  const inText = findInText(catalog, topic, limit, scope);
  const judgement = judge(topic, inText, catalog.index);
  if (catalog.count('termed', { followed: true }) === 0) return { found: inText, judgement };
  const judged = new Map(inText.map((one) => [one.decision.id, one]));
  const found = find(catalog, topic, limit, scope).map((one) => {
    const { decision } = judged.get(one.decision.id) ?? one;
    judged.delete(decision.id);
    return { ...one, decision };
  });
  const named = found.flatMap(
    ({ decision }) =>
      clashByOtherName(judgement.topic, decision, catalog.termsOf(decision.id)) ?? [],
  );
  return { found: [...found, ...judged.values()], judgement: withOtherNames(judgement, named) };
}

/** As `findAndJudge`. What stands against one of the topic's `otherNames` only raises a doubt. */
export function findAndJudgeNames(
  catalog: Catalog,
  topic: string,
  otherNames: string[],
  limit: number,
  scope?: string,
): { found: Found[]; judgement: Judgement } {
  const own = findAndJudge(catalog, topic, limit, scope);
  if (otherNames.length === 0) return own;
  const others = otherNames.map((name) => findAndJudge(catalog, name, limit, scope));
  const found = firstOfEach(
    [own, ...others].flatMap((one) => one.found),
    ({ decision }) => decision.id,
  );
  // Each search reads its own copy of a record, and a judgement tells records apart by identity.
  const records = new Map(found.map(({ decision }) => [decision.id, decision]));
  const objections = others.flatMap(({ judgement }) => judgement.clashes.filter(rulesOut));
  const doubts = firstOfEach(objections, ({ decision }) => decision.id).map(
    (clash): Clash => ({
      ...clash,
      decision: records.get(clash.decision.id) ?? clash.decision,
      doubt: 'term',
    }),
  );
  return { found, judgement: withOtherNames(own.judgement, doubts) };
}
