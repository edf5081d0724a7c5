import type { Content } from '../../domain/decision.js';
import { isUserError } from '../../domain/errors.js';
import {
  getBanType,
  isMessageRule,
  RULE_VALUE_TYPES,
  type Rule,
  type RuleExample,
} from '../../domain/rule.js';
import { excerpt, formatNameList } from '../../prose/text.js';
import { exampleText } from '../../prose/wording.js';
import { DIRECTIVES } from '../../rules/directives.js';
import { isDecisionDocument } from '../../rules/documents.js';
import { normalizeRuleValue } from '../../rules/grammar/typed.js';
import { coversNothing, generateSamplePlaces } from '../../rules/proof/places.js';
import { isCommandRule, listIncludedGlobs } from '../../rules/scope.js';
import { proveNothingToFireOn } from './idle.js';
import { type ProofTree, tryWitness, type WitnessResult } from './try-witness.js';

/**
 * `fires`: the engine stopped a change that breaks the rule. `idle`: the rule can fire, but on no
 * file that is here. `unproved`: no breaking change could be built, which is not the rule's fault.
 * `dead`: no breaking change exists. `wrong`: the rule misjudges one of its own examples.
 * `flawed`: the rule fires, and judges another spelling of the same code differently.
 */
export type Proof =
  | { state: 'fires' }
  | { state: 'idle' | 'unproved' | 'flawed' | 'dead' | 'wrong'; why: string; hint: string };

type Scoped = Pick<Content, 'paths'>;

const FIRES: Proof = { state: 'fires' };
const GIVE_EXAMPLE = 'Give it one under `examples: {breaks: [...]}`.';

/**
 * Works out whether `rule`, in a decision with these paths, can be broken. With a tree, the rule's
 * examples are read with the repository's aliases. If the tree also lists its files, the rule may
 * turn out idle.
 */
export async function proveRule(rule: Rule, decision: Scoped, tree?: ProofTree): Promise<Proof> {
  const shown = await proveByExamples(rule, decision, tree);
  const proof = shown ?? (await proveByWitnesses(rule, decision));
  if (proof.state === 'dead' || proof.state === 'wrong') return proof;
  const idle = await proveNothingToFireOn(rule, decision, tree);
  return idle ?? (proof.state === 'fires' ? await proveByVariants(rule, decision) : proof);
}

async function proveByVariants(rule: Rule, decision: Scoped): Promise<Proof> {
  const hasExceptedModules = rule.except && getBanType(rule.kind) === 'module';
  if (rule.kind !== 'FORBID_CODE' && !hasExceptedModules) return FIRES;
  const { findMissedCode, findStoppedMember } = await import('./variants.js');
  return (await (hasExceptedModules ? findStoppedMember : findMissedCode)(rule, decision)) ?? FIRES;
}

/** Returns null if the rule judges all its examples correctly, and none of them breaks it. */
async function proveByExamples(
  rule: Rule,
  decision: Scoped,
  tree?: ProofTree,
): Promise<Proof | null> {
  const { breaks = [], passes = [] } = rule.examples ?? {};
  let proof: Proof | null = null;
  for (const [index, example] of [...breaks, ...passes].entries()) {
    const mustBreak = index < breaks.length;
    const outcome = await tryExample(rule, decision, example, mustBreak, tree);
    if (outcome === 'unknown') continue;
    if ((outcome === 'broken') !== mustBreak)
      return wrongExampleProof(rule, decision, example, mustBreak);
    if (mustBreak) proof = FIRES;
  }
  return proof;
}

/** An example is tried as a new file, except that REQUIRE_PATH is broken by deleting the file. */
async function tryExample(
  rule: Rule,
  decision: Scoped,
  example: RuleExample,
  mustBreak: boolean,
  tree?: ProofTree,
): Promise<WitnessResult> {
  if (typeof example === 'string') {
    const { value: folder = '.' } = await generateSamplePlaces(rule, decision).next();
    return tryWitness(rule, decision, example, { folder });
  }
  const { path, content } = example;
  const isLoss =
    mustBreak && getBanType(rule.kind) === 'nothing' && RULE_VALUE_TYPES[rule.kind] === 'glob';
  const change = { path, before: isLoss ? content : null, after: isLoss ? null : content };
  return tryWitness(rule, decision, change, { tree });
}

function wrongExampleProof(
  rule: Rule,
  decision: Scoped,
  example: RuleExample,
  mustBreak: boolean,
): Proof {
  const places = listIncludedGlobs(rule, decision);
  const textShape = isMessageRule(rule)
    ? 'a commit message'
    : isCommandRule(rule) && 'a command line';
  const isMisshapen = (typeof example === 'string') !== Boolean(textShape);
  const shape = textShape || '{path, content}';
  return {
    state: 'wrong',
    why: `"${exampleText(example)}" should ${mustBreak ? 'break it, and passes' : 'pass, and breaks it'}`,
    hint: isMisshapen
      ? `An example of ${rule.kind} is ${shape}.`
      : `Mend the rule or the example.${places[0] ? ` The rule holds only in ${formatNameList(places, 5)}.` : ''}`,
  };
}

async function proveByWitnesses(rule: Rule, decision: Scoped): Promise<Proof> {
  try {
    // An earlier release stored values as they were typed.
    const meant = normalizeRuleValue(rule.kind, rule.value);
    if (meant !== rule.value)
      return deadProof('nothing has that name', `Write ${excerpt(meant, 100)}.`);
    return await proveAtSamplePaths(rule, decision);
  } catch (error) {
    if (!isUserError(error)) throw error;
    return deadProof(error.message.replace(/\.$/, ''), error.hint);
  }
}

async function proveAtSamplePaths(rule: Rule, decision: Scoped): Promise<Proof> {
  const { buildWitnesses, findUncheckedExtension } = DIRECTIVES[rule.kind];
  const takes = RULE_VALUE_TYPES[rule.kind];
  const read: string[] = [];
  const unread: string[] = [];
  let isExcepted = false;
  for await (const path of generateSamplePlaces(rule, decision)) {
    // A name such as mix.exs could be a folder, but it counts as a file if the rule can read it as
    // one.
    if (read.some((file) => path.startsWith(`${file}/`))) continue;
    const built = await buildWitnesses(rule, path);
    for (const witness of built ?? []) {
      const breaks = async (variant: Rule): Promise<boolean> =>
        (await tryWitness(variant, decision, witness, { folder: path })) === 'broken';
      if (await breaks(rule)) return FIRES;
      if (takes === 'name' && rule.except)
        isExcepted ||= await breaks({ ...rule, except: undefined });
    }
    // A file with no extension may be a script, and a language with no parser is "not checked".
    const isKnown = /\.\w+$/.test(path) && !findUncheckedExtension?.(path);
    if (isKnown && (built === null || isDecisionDocument(path, []))) unread.push(path);
    else read.push(path);
  }
  if (isExcepted)
    return deadProof('`except` lets all of it pass', 'Except less than the value covers.');
  if (coversNothing(rule, decision)) return noPathProof(rule, decision);
  if (read.length > 0 || unread.length === 0)
    return {
      state: 'unproved',
      why: 'no change that breaks it could be built',
      hint: GIVE_EXAMPLE,
    };
  return deadProof(
    `it reads no file of the kind that its paths cover, such as ${unread.at(-1)}`,
    'Widen its paths. FORBID_LITERAL and FORBID_PATTERN read any text but decision documents.',
  );
}

function noPathProof(rule: Rule, decision: Scoped): Proof {
  const takes = RULE_VALUE_TYPES[rule.kind];
  const wanted = [
    formatNameList(listIncludedGlobs(rule, decision), 5),
    takes === 'glob' && rule.value,
  ];
  const unwanted = [...(rule.exclude_paths ?? [])];
  if (takes === 'glob') unwanted.push(...(rule.except ?? []));
  if (takes === 'companion') unwanted.push(rule.value);
  const inside = wanted.filter(Boolean).join(' and in ') || '**';
  return deadProof(
    `no path is in ${inside}${unwanted[0] ? ` and outside ${formatNameList(unwanted, 5)}` : ''}`,
    'Globs start at the repository root, and * stays within a folder: **/*.sql is any such file.',
  );
}

function deadProof(why: string, hint: string): Proof {
  return { state: 'dead', why, hint };
}
