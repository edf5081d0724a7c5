// Lists the files and code names that a decision tells people to use.
import type { Decision } from '../domain/decision.js';
import { getBanType } from '../domain/rule.js';
import { readStatement } from '../prose/stance.js';
import { listDecidingSentences } from './objections.js';

const CODE_SPAN = /`([^`\n]+)`/g;
/** Matches a name or a path, and leaves out the punctuation and the arguments around it. */
const NAME = /^[`"'“‘(]*(?:\.\/)?(\.?[a-z](?:[\w./-]|::)*[\w/])(?:\(.*|[`"'”’),.;:]*)$/i;
/**
 * These spellings are code even without backticks: a call, a file in a folder, and three words run
 * together. Two are not enough, since products are named so.
 */
const PLAINLY_CODE = /\w\(\)|\w\/[\w.-]+\.[a-z]+\W*$|[a-z](?:[._]?[A-Z][a-z]+|_[a-z]+){2}/;
/** Matches a name that stands for any name, or for a style of naming. */
const PLACEHOLDER =
  /(?:^|[^a-zA-Z])(?:foo|bar|my|your|example|xxx|path\/to)(?![a-z])|(?:Foo|Bar|My|Your|Example|Xxx)(?![a-z])|XX|NNN|YYYY|[_-]case$|[a-z]Case$|_CASE$/;
/** What a sentence gives as an example need not exist. */
const EXAMPLES = /\b(?:e\.g\.|such as|for example|examples?:).*/i;

/**
 * Returns the names that the title, the choice or the Decision section puts forward, and that the
 * record spells as code. What the decision rejects or forbids is meant to be absent, and is left out.
 */
export function listPrescribedNames(decision: Decision): string[] {
  const { title, chosen, body, constraints, proposal, rejected, rules } = decision;
  const written = [
    title,
    chosen,
    body,
    ...constraints,
    ...proposal.evidence.map(({ quote }) => quote),
  ];
  const spans = Array.from(written.join('\n').matchAll(CODE_SPAN), ([, span = '']) => span);
  const codeNames = new Set(spans.map(extractName));
  const mentions = [title, ...listDecidingSentences(decision)].flatMap((sentence) =>
    readStatement(sentence.replace(EXAMPLES, '')),
  );
  const unwanted = [
    // A span of several words is a command, or some other text that is not ours to look up.
    ...spans.filter((span) => /^[^(]* /.test(span)),
    ...rejected.map(({ option }) => option),
    ...rules.filter(({ kind }) => getBanType(kind) !== 'nothing').map(({ value }) => value),
    ...mentions.filter(({ stance }) => stance !== 'for').map(({ source }) => source.text),
  ].join('\n');
  const names = mentions.flatMap(({ source: { text } }) => {
    const name = extractName(text);
    return name && (codeNames.has(name) || PLAINLY_CODE.test(text)) ? name : [];
  });
  return [...new Set(names)].filter((name) => !PLACEHOLDER.test(name) && !unwanted.includes(name));
}

/** Returns undefined for a command, a URL, a glob or anything else that is not one name. */
function extractName(text: string): string | undefined {
  return text.includes('://') ? undefined : NAME.exec(text)?.[1];
}
