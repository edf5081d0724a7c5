import { type Claim, claimOf } from '../finding.js';
import type { Message } from '../message.js';
import { type Clause, clauseOf, optionsIn, splitTopic } from './clause.js';
import { isLasting, isRoutine, isUnsettled } from './doubts.js';
import { LEADS, type Lead, reworded } from './leads.js';
import { after, oneOf, opening } from './phrases.js';

const PICKING = opening(
  '(?:keep |start |continue )?us(?:e|ing)|go(?:ing)? (?:with|for)|adopt(?:ing)?|pick(?:ing)?(?! up)',
  'choos(?:e|ing)|rely(?:ing)? on|follow(?:ing)?(?= [A-Za-z]+ [a-z]+ for)|(?:stick|stay)(?:ing)? (?:with|to|on)|go back to',
  '(?:standardi[sz]|settl)(?:e|ing) on|(?:switch|mov|migrat)(?:e|ing)?(?: over| back)? to',
);
// Verbs that say how a system is built, as against what somebody does next.
const SHAPING =
  `store keep stay host deploy put run build write rewrite serve send handle cache model split
  move migrate switch implement expose version encrypt hash sign persist represent generate publish
  drop deprecate require support target pin do manage validate authenticate schedule track queue
  enforce ship partition shard index soft-delete paginate log`.split(/\s+/);
const EVERYDAY = opening(
  'keep|stay|put|run|build|write|send|handle|split|move|switch|drop|do|ship|log',
);
const SHAPES = opening(...SHAPING);
const AS_A_TOOL = new RegExp(` to (?!${oneOf(...SHAPING, 'the|an?|our|all|every')} )[a-z]+ `);
const PLACED = /^\S+ (?:(.+?) )?(?:in|on|to|into|with|as|via|using|through) (.+)/;
const NO_DESIGN = opening(
  'do not|wait|postpone|meet|take|leave|go|think|ask|talk|discuss|look|try|start|hold|revisit|sleep|disagree',
  '\\w+ (?:it|that|this|them|me|you|us)',
);
const SWAPS = [
  /^(?:switch|mov|migrat)\w* (?:(?<topic>.{1,50}?) )?(?:away )?(?:from|off) (?<old>.{1,50}?) (?:to|onto) (?<picked>.+)/i,
  /^(?:replac|swap)\w* (?:out )?(?<old>.{1,50}?) (?:with|for|by) (?<picked>.+)/i,
  /^(?:drop|ditch)\w* (?<old>.{1,50}?) (?:in favou?r of|and (?:use|go with)) (?<picked>.+)/i,
];
const NAMES_NOTHING = opening(
  'it|that|this|these|those|them|both|yours?|my|what|whatever|option|plan|\\w+ing (?:the|it|your)',
  'the (?:first|second|third|last|former|latter|same|other|next|existing|wrong|rest|time)',
);

/** A choice that a person states, or that an agent puts forward. */
export function decisionIn(text: string, role: Message['role']): Claim | null {
  const plain = reworded(
    text.replace(/^(?:from now on|going forward),? (?:please )?(.*)/i, '$1 from now on'),
  );
  const lead = LEADS[role].find(({ pattern }) => pattern.test(plain));
  // "Using eval is forbidden" opens with its subject, and gives no order.
  if (!lead || /^using /i.test(plain)) return null;
  const rest = plain.replace(lead.pattern, '');
  // "Decision: Redis over Memcached" is settled already, and its rest may need rewording.
  if (lead.needs === 0 && reworded(rest) !== rest) return decisionIn(rest, role);
  const clause = unswapped(
    clauseOf(rest.replace(/^(?:just|to) /, '').replace(/^\w+ing\b/, plainVerb)),
  );
  if (lead.describes && clause.reason === '' && clause.rejected.length === 0) return null;
  const claim = claimIn(clause, lead);
  const said = [clause.main, ...clause.rejected.map(({ option }) => option)].join(' ');
  return claim && !isUnsettled(said) && !isRoutine(said) ? claim : null;
}

function claimIn(clause: Clause, lead: Lead): Claim | null {
  const bare = isBare(clause.main, lead) ? clause.main : null;
  // Go, the language, is no verb.
  const picking = bare?.startsWith('Go ') ? null : after(PICKING, clause.main);
  const picked = picking ?? bare?.replace(/^add(?:ing)? /, '');
  return picked === undefined ? design(clause, lead) : pick(picked, clause, lead);
}

/** True where the choice is named with no verb, as in "Decision: Postgres". */
function isBare(main: string, { verbless, needs }: Lead): boolean {
  return (
    !SHAPES.test(main) &&
    (verbless ?? (needs === 0 && /^[A-Z]\S*(?: [A-Z\d]\S*)?(?: for |$)/.test(main)))
  );
}

/** "Use Postgres for the queue". */
function pick(picked: string, clause: Clause, { needs, describes }: Lead): Claim | null {
  const { main, reason, rejected } = clause;
  const { choice, topic } = splitTopic(picked);
  if (choice === '' || NAMES_NOTHING.test(choice)) return null;
  if (AS_A_TOOL.test(picked) && signsIn(clause) < 2 && needs > 0) return null;
  if (needs > 1 && !describes && isRemark(choice, clause)) return null;
  if (signsIn(clause) + Number(isName(choice)) + Number(topic !== '') < needs) return null;
  const verb = /^add/.test(main) ? 'Add' : 'Use';
  const statement = `${verb} ${picked.replace(/,? (?:instead|then|here|after all|please|from now on)$/, '')}`;
  return claimOf('decision', statement, { choice, topic, rationale: reason, rejected });
}

/** "Store money as cents". */
function design(clause: Clause, { needs }: Lead): Claim | null {
  const { main, reason, rejected } = clause;
  if (!main.includes(' ') || (NO_DESIGN.test(main) && (reason === '' || rejected.length === 0)))
    return null;
  const [, topic = '', place] = PLACED.exec(main) ?? [];
  const named = /^(?:an? )?[A-Z]/.test(place ?? '') && !/day\b/.test(main);
  if (needs > 0 && !isDesign(clause, named, needs)) return null;
  const parts = place ? { choice: splitTopic(place).choice, topic } : {};
  return claimOf('decision', main, { rationale: reason, rejected, ...parts });
}

/** "Use a set instead of a list" is about one piece of code. */
function isRemark(choice: string, clause: Clause): boolean {
  if (isLasting(clause.main)) return false;
  const isArgued = signsIn(clause) > 1 && !/^(?:an?|the) /.test(choice);
  return / here\b/.test(clause.main) || !(isName(choice) || isArgued);
}

function isDesign(clause: Clause, named: boolean, needs: number): boolean {
  const { main, reason, rejected } = clause;
  const signs = signsIn(clause) + Number(named);
  if (!SHAPES.test(main)) return needs === 1 && signs > 1 && (named || rejected.length > 0);
  const isTechnical =
    / support /.test(main) || (!EVERYDAY.test(main) && (reason !== '' || / [A-Z]/.test(main)));
  if (isTechnical && needs === 1) return true;
  return signs >= needs && (named || rejected.length > 0 || isLasting(main));
}

function plainVerb(gerund: string): string {
  const stem = gerund.slice(0, -'ing'.length).toLowerCase();
  return SHAPING.find((verb) => [stem, `${stem}e`, stem.slice(0, -1)].includes(verb)) ?? gerund;
}

function signsIn({ main, reason, rejected }: Clause): number {
  return Number(rejected.length > 0) + Number(reason !== '') + Number(isLasting(main));
}

function unswapped(clause: Clause): Clause {
  const swap = SWAPS.find((one) => one.test(clause.main));
  const { old, picked, topic } = swap?.exec(clause.main)?.groups ?? {};
  if (!old) return clause;
  const main = `use ${picked}${topic ? ` for ${topic}` : ''}`;
  return { ...clause, main, rejected: optionsIn(old, clause.reason) };
}

/** Like the name of a product or a technique: capitalised, or a few words with no article. */
function isName(choice: string): boolean {
  return /[A-Z\d]/.test(choice) || !/^(?:an?|the|some|our|more|less) |(?: \S+){3}/.test(choice);
}
