// Finds the names in a decision that a change can spell out. An ordinary word is no name: either
// the decision writes it as code, or the change must use it as code.
import { findOptionTerms, type SearchTerms } from '../domain/cards.js';
import type { Content, RejectedOption } from '../domain/decision.js';
import { escapeRegex } from '../prose/text.js';
import { isEverydayWord } from './options.js';

export interface Name {
  text: string;
  /**
   * - `code` has the shape of code or of a product's name: `os.ReadFile`, `eval(`, MongoDB.
   * - `keyword` is one plain word in backticks, such as `any`.
   * - `snippet` is anything else in backticks, or a tag such as @ts-ignore. It counts in comments too.
   * - `thing` is a plain word that may name a package or a product, such as Redis.
   */
  form: 'code' | 'keyword' | 'snippet' | 'thing';
  /** The rejected option that has this name, if one does. */
  option?: RejectedOption;
}

/** The lines that a change adds. `code` has no comments, and is empty for a document. */
export interface AddedText {
  all: string;
  code: string;
}

const READ_LENGTH = 1000;
const CODE_SPAN = /`([^`\n]+)`/g;
/** Matches a package's path, a tag or a scoped package, or a chain of identifiers. */
const TOKEN =
  /[a-z][\w-]*\.[\w.-]+\/[\w./-]*\w|@[a-z][\w/-]*\w|\$?[a-z_]\w*(?:(?:\.|::|->)[a-z_]\w*)*(?:\((?=\)))?/gi;
const CODE_SHAPE = /[_@$(]|[.:>]\S|[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[a-zA-Z]{2}\d/;
const ONE_WORD = /^[a-z][\w/-]*$/i;
const CAPITAL_IN_SENTENCE = /(?<=[a-z,] )[A-Z][a-z]+\b/g;

export function listNames(content: Content, terms: SearchTerms): Name[] {
  const { title, chosen, constraints, rejected } = content;
  const names = [
    ...rejected.flatMap((option) =>
      [option.option, ...findOptionTerms(terms, option.option)]
        .flatMap(listOptionNames)
        .map((name) => ({ ...name, option })),
    ),
    ...[title, chosen, ...constraints, ...terms.subject].flatMap(listCodeNames),
    ...toThings([chosen, ...listSpans(chosen)]),
    // Most search terms are ordinary words. A capital marks one as a name.
    ...toThings(terms.subject.filter((term) => /^[A-Z][a-z]/.test(term))),
  ];
  return names.filter((name) => pickKeyWord(name).length > 2);
}

/** Returns a word that every text which spells the name out has among its `listIdentifiers`. */
export function pickKeyWord({ text }: Name): string {
  return listIdentifiers(text).reduce((a, b) => (b.length > a.length ? b : a), '');
}

export function listIdentifiers(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/\w+/g))];
}

export function isSpelledOut({ text, form, option }: Name, { all, code }: AddedText): boolean {
  const spelling = escapeRegex(text);
  const whole = spelling.replace(/^(?=\w)/, '\\b').replace(/(?<=\w)$/, '\\b');
  switch (form) {
    case 'snippet':
      return new RegExp(whole).test(all);
    case 'keyword':
      // Between two words in lower case, it is part of a sentence.
      return new RegExp(`(?<![a-z] )${whole}|${whole}(?! [a-z])`).test(code);
    case 'thing': {
      const calledOrAddressed = `(?<![\\w.$-])${spelling}(?:!?\\(|\\.[a-z_]|:[:/\\d])`;
      return new RegExp(`${calledOrAddressed}|['"]${spelling}['"/]|@${whole}`, 'i').test(code);
    }
    case 'code': {
      // Code writes a product's name in any case. A web address that has it is no use of it.
      const isProduct = option !== undefined && /^[A-Z][a-zA-Z\d]+$/.test(text);
      return new RegExp(`${whole}(?!\\.(?:com|org|io)\\b)`, isProduct ? 'i' : '').test(code);
    }
  }
}

function listOptionNames(option: string): Name[] {
  const spans = listSpans(option);
  const marked = [
    ...listCodeNames(option),
    ...spans.map((text): Name => ({ text, form: /^[a-z]+$/i.test(text) ? 'keyword' : 'snippet' })),
  ];
  // Beside a code name, a capitalised word only says where or how that name was turned down.
  const capitals = marked.length > 0 ? [] : (option.match(CAPITAL_IN_SENTENCE) ?? []);
  return [...marked, ...toThings([option, ...capitals])];
}

function listCodeNames(text: string): Name[] {
  // Most prose has no code in it, and every decision is read when the cache is built.
  if (!CODE_SHAPE.test(text)) return [];
  const tokens =
    text
      .slice(0, READ_LENGTH)
      .replace(/(?<!\S)\S+:\/\/\S+/g, '')
      .match(TOKEN) ?? [];
  return tokens
    .filter((token) => CODE_SHAPE.test(token))
    .map((token) => token.replace(/(?<=\..*)\($/, ''))
    .map((text) => ({ text, form: text.startsWith('@') ? 'snippet' : 'code' }));
}

function listSpans(text: string): string[] {
  if (!text.includes('`')) return [];
  return Array.from(text.slice(0, READ_LENGTH).matchAll(CODE_SPAN), ([, span = '']) => span.trim());
}

function toThings(texts: string[]): Name[] {
  return texts
    .filter((text) => ONE_WORD.test(text) && !isEverydayWord(text))
    .map((text) => ({ text, form: 'thing' }));
}
