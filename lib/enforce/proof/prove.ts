import type { Content } from '../../domain/decision.js';
import { isUserError } from '../../domain/errors.js';
import { banOf, type Rule, type RuleExample, TAKES } from '../../domain/rule.js';
import { excerpt, listed } from '../../prose/text.js';
import { exampleText } from '../../prose/wording.js';
import { DIRECTIVES } from '../../rules/directives.js';
import { isDecisionDocument } from '../../rules/documents.js';
import { meantValue } from '../../rules/grammar/typed.js';
import { coversNothing, samplePlaces } from '../../rules/proof/places.js';
import { includedBy, isCommandRule } from '../../rules/scope.js';
import { idleProof } from './idle.js';
import { type ProofTree, tryWitness, type WitnessResult } from './try-witness.js';

/**
 * `fires`: the engine stopped a change that breaks the rule. `idle`: the rule can fire, but on no
 * file that is here. `unproved`: no breaking change could be built, which is not the rule's fault.
 * `dead`: no breaking change exists. `wrong`: the rule misjudges one of its own examples.
 */
export type Proof =
  { state: 'fires' } | { state: 'idle' | 'unproved' | 'dead' | 'wrong'; why: string; hint: string };

type Scoped = Pick<Content, 'paths'>;

const FIRES: Proof = { state: 'fires' };
const GIVE_EXAMPLE = 'Give it one under `examples: {breaks: [...]}`.';

/**
 * Works out whether `rule`, in a decision with these paths, can be broken. With a tree, the rule's
 * examples are read with the repository's aliases. If the tree also lists its files, the rule may
 * turn out idle.
 */
export async function proveRule(rule: Rule, decision: Scoped, tree?: ProofTree): Promise<Proof> {
  const shown = await byExamples(rule, decision, tree);
  const proof = shown ?? (await byWitnesses(rule, decision));
  if (proof.state === 'dead' || proof.state === 'wrong') return proof;
  return (await idleProof(rule, decision, tree)) ?? proof;
}

/** Returns null if the rule judges all its examples correctly, and none of them breaks it. */
async function byExamples(rule: Rule, decision: Scoped, tree?: ProofTree): Promise<Proof | null> {
  const { breaks = [], passes = [] } = rule.examples ?? {};
  let proof: Proof | null = null;
  for (const [index, example] of [...breaks, ...passes].entries()) {
    const mustBreak = index < breaks.length;
    const outcome = await tryExample(rule, decision, example, mustBreak, tree);
    if (outcome === 'unknown') continue;
    if ((outcome === 'broken') !== mustBreak) return wrong(rule, decision, example, mustBreak);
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
    const { value: folder = '.' } = await samplePlaces(rule, decision).next();
    return tryWitness(rule, decision, example, { folder });
  }
  const { path, content } = example;
  const isLoss = mustBreak && banOf(rule.kind) === 'nothing' && TAKES[rule.kind] === 'glob';
  const change = { path, before: isLoss ? content : null, after: isLoss ? null : content };
  return tryWitness(rule, decision, change, { tree });
}

function wrong(rule: Rule, decision: Scoped, example: RuleExample, mustBreak: boolean): Proof {
  const places = includedBy(rule, decision);
  const isMisshapen = (typeof example === 'string') !== isCommandRule(rule);
  const shape = isCommandRule(rule) ? 'a command line' : '{path, content}';
  return {
    state: 'wrong',
    why: `"${exampleText(example)}" should ${mustBreak ? 'break it, and passes' : 'pass, and breaks it'}`,
    hint: isMisshapen
      ? `An example of ${rule.kind} is ${shape}.`
      : `Mend the rule or the example.${places[0] ? ` The rule holds only in ${listed(places, 5)}.` : ''}`,
  };
}

async function byWitnesses(rule: Rule, decision: Scoped): Promise<Proof> {
  try {
    // An earlier release stored values as they were typed.
    const meant = meantValue(rule.kind, rule.value);
    if (meant !== rule.value) return dead('nothing has that name', `Write ${excerpt(meant, 100)}.`);
    return await byPlaces(rule, decision);
  } catch (error) {
    if (!isUserError(error)) throw error;
    return dead(error.message.replace(/\.$/, ''), error.hint);
  }
}

async function byPlaces(rule: Rule, decision: Scoped): Promise<Proof> {
  const { witnesses, blindTo } = DIRECTIVES[rule.kind];
  const takes = TAKES[rule.kind];
  const read: string[] = [];
  const unread: string[] = [];
  let isExcepted = false;
  for await (const path of samplePlaces(rule, decision)) {
    // A name such as mix.exs could be a folder, but it counts as a file if the rule can read it as
    // one.
    if (read.some((file) => path.startsWith(`${file}/`))) continue;
    const built = await witnesses(rule, path);
    for (const witness of built ?? []) {
      const breaks = async (variant: Rule): Promise<boolean> =>
        (await tryWitness(variant, decision, witness, { folder: path })) === 'broken';
      if (await breaks(rule)) return FIRES;
      if (takes === 'name' && rule.except)
        isExcepted ||= await breaks({ ...rule, except: undefined });
    }
    // A file with no extension may be a script, and a language with no parser is "not checked".
    const isKnown = /\.\w+$/.test(path) && !blindTo?.(path);
    if (isKnown && (built === null || isDecisionDocument(path, []))) unread.push(path);
    else read.push(path);
  }
  if (isExcepted) return dead('`except` lets all of it pass', 'Except less than the value covers.');
  if (coversNothing(rule, decision)) return noPath(rule, decision);
  if (read.length > 0 || unread.length === 0)
    return {
      state: 'unproved',
      why: 'no change that breaks it could be built',
      hint: GIVE_EXAMPLE,
    };
  return dead(
    `it reads no file of the kind that its paths cover, such as ${unread.at(-1)}`,
    'Widen its paths. FORBID_LITERAL and FORBID_PATTERN read any text but decision documents.',
  );
}

function noPath(rule: Rule, decision: Scoped): Proof {
  const takes = TAKES[rule.kind];
  const wanted = [listed(includedBy(rule, decision), 5), takes === 'glob' && rule.value];
  const unwanted = [...(rule.exclude_paths ?? [])];
  if (takes === 'glob') unwanted.push(...(rule.except ?? []));
  if (takes === 'companion') unwanted.push(rule.value);
  const inside = wanted.filter(Boolean).join(' and in ') || '**';
  return dead(
    `no path is in ${inside}${unwanted[0] ? ` and outside ${listed(unwanted, 5)}` : ''}`,
    'Globs start at the repository root, and * stays within a folder: **/*.sql is any such file.',
  );
}

function dead(why: string, hint: string): Proof {
  return { state: 'dead', why, hint };
}
