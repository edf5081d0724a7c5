import type { Catalog } from '../../project/catalog.js';
import type { FoundDecision } from '../../search/found.js';
import { firstOfEach } from '../../system/lists.js';
import { type Judgement, judgeTopic, rulesOut } from '../../verdict/judge.js';
import type { Clash } from '../../verdict/match.js';
import { addOtherNameClashes, findClashByOtherName } from '../../verdict/other-names.js';
import { find, findInText } from './find.js';

/**
 * Judges a topic by the records' own text, and then lets their search terms add doubts. `found` is
 * ranked using the terms, and includes every record that the judgement names.
 */
export function findAndJudge(
  catalog: Catalog,
  topic: string,
  limit: number,
  scope?: string,
): { found: FoundDecision[]; judgement: Judgement } {
  const inText = findInText(catalog, topic, limit, scope);
  const judgement = judgeTopic(topic, inText, catalog.index);
  if (catalog.count('termed', { followed: true }) === 0) return { found: inText, judgement };
  const judged = new Map(inText.map((hit) => [hit.decision.id, hit]));
  const found = find(catalog, topic, limit, scope).map((hit) => {
    const { decision } = judged.get(hit.decision.id) ?? hit;
    judged.delete(decision.id);
    return { ...hit, decision };
  });
  const named = found.flatMap(
    ({ decision }) =>
      findClashByOtherName(judgement.topic, decision, catalog.getTerms(decision.id)) ?? [],
  );
  return {
    found: [...found, ...judged.values()],
    judgement: addOtherNameClashes(judgement, named),
  };
}

/**
 * Like `findAndJudge`, but a decision against one of the topic's `otherNames` also raises a doubt.
 * It never rules the topic out.
 */
export function findAndJudgeNames(
  catalog: Catalog,
  topic: string,
  otherNames: string[],
  limit: number,
  scope?: string,
): { found: FoundDecision[]; judgement: Judgement } {
  const own = findAndJudge(catalog, topic, limit, scope);
  if (otherNames.length === 0) return own;
  const others = otherNames.map((name) => findAndJudge(catalog, name, limit, scope));
  const found = firstOfEach(
    [own, ...others].flatMap((result) => result.found),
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
  return { found, judgement: addOtherNameClashes(own.judgement, doubts) };
}
