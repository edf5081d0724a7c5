// A rule that fires may still judge two spellings of one thing differently.
import type { Content } from '../../domain/decision.js';
import type { Rule } from '../../domain/rule.js';
import { excerpt, toOneLine } from '../../prose/text.js';
import { toNewFileChange } from '../../rules/directives/directive.js';
import { generateSamplePlaces } from '../../rules/proof/places.js';
import { generateCodeVariants, listExceptedImports } from '../../rules/proof/variants.js';
import { CannotCheck } from '../../rules/unchecked.js';
import type { Proof } from './prove.js';
import { tryWitness } from './try-witness.js';

type Scoped = Pick<Content, 'paths'>;

/** Tries the variants of the first witness that breaks a code rule. */
export async function findMissedCode(given: Rule, decision: Scoped): Promise<Proof | null> {
  // A variant may rightly pass by being inside `not_inside`, as one with `await` may.
  const rule = { ...given, not_inside: undefined };
  for await (const path of generateSamplePlaces(rule, decision)) {
    try {
      for (const { plain, listOthers } of generateCodeVariants(rule, path)) {
        if (!(await isStopped(rule, decision, path, plain))) continue;
        for (const other of listOthers()) {
          if (await isStopped(rule, decision, path, other)) continue;
          const why = `it stops ${quote(plain)}, and misses ${quote(other)}`;
          return { state: 'flawed', why, hint: 'If you mean that too, add a rule for it.' };
        }
        return null;
      }
    } catch (error) {
      if (!(error instanceof CannotCheck)) throw error;
    }
  }
  return null;
}

/** Tries a member of each module that an import rule excepts, in the first language that it reads. */
export async function findStoppedMember(rule: Rule, decision: Scoped): Promise<Proof | null> {
  for await (const path of generateSamplePlaces(rule, decision)) {
    let isTried = false;
    for (const { whole, member } of listExceptedImports(rule, path)) {
      const isExcepted =
        (await isStopped({ ...rule, except: undefined }, decision, path, whole)) &&
        !(await isStopped(rule, decision, path, whole));
      isTried ||= isExcepted;
      if (!isExcepted || !(await isStopped(rule, decision, path, member))) continue;
      const why = `it lets ${quote(whole)} pass, and stops ${quote(member)}`;
      return { state: 'flawed', why, hint: 'Add the members that may be used to `except`.' };
    }
    if (isTried) break;
  }
  return null;
}

async function isStopped(
  rule: Rule,
  decision: Scoped,
  path: string,
  text: string,
): Promise<boolean> {
  return (await tryWitness(rule, decision, toNewFileChange(path, text), {})) === 'broken';
}

function quote(code: string): string {
  return `\`${excerpt(toOneLine(code), 100)}\``;
}
