import { createRequire } from 'node:module';
import type * as AstGrep from '@ast-grep/napi';
import { CannotCheck } from '../unchecked.js';
import type { Language } from './language.js';
import { rehearse } from './rehearsal.js';

export type SyntaxNode = AstGrep.SgNode;
export type Span = [start: number, end: number];

const PACKS = ['python', 'go', 'rust', 'java'];
const SCRIPT = /<script\b[^<>]{0,500}(?:<[^<>]{0,200}>[^<>]{0,200})?>|<\/script\s*>|<!--|-->/gi;

let registered: string[] | undefined;

/** The syntax tree of a file. Of a Vue, Svelte or Astro component, that of its scripts. */
export function parseSource(language: Language, path: string, text: string): SyntaxNode {
  const astGrep = load('@ast-grep/napi') as typeof AstGrep | undefined;
  if (!astGrep) throw missing('@ast-grep/napi');
  if (language === 'javascript') {
    const source = isComponent(path) ? scriptsOnly(text) : text;
    // In a .ts file `<T>value` is a cast; elsewhere it opens an element.
    const grammar = /\.(?:[cm]?ts|vue|svelte|astro)$/i.test(path) ? 'TypeScript' : 'Tsx';
    rehearse(source, grammar);
    return astGrep.parse(grammar, source).root();
  }
  registered ??= registerPacks(astGrep);
  if (!registered.includes(language)) throw missing(`@ast-grep/lang-${language}`);
  rehearse(text, language, `@ast-grep/lang-${language}`);
  return astGrep.parse(language, text).root();
}

export function isComponent(path: string): boolean {
  return /\.(?:vue|svelte|astro)$/i.test(path);
}

export function nodesOf(root: SyntaxNode, ...kinds: string[]): SyntaxNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}

export function spanOf(node: SyntaxNode): Span {
  const { start, end } = node.range();
  return [start.index, end.index];
}

/** `text` with spaces for each span, so that every offset and line stays as it was. */
export function blanked(text: string, spans: Span[]): string {
  let [result, done] = ['', 0];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    result += text.slice(done, from) + text.slice(from, end).replace(/[^\n]/g, ' ');
    done = end;
  }
  return result + text.slice(done);
}

function scriptsOnly(text: string): string {
  const frontMatter = text.startsWith('---\n') ? text.indexOf('\n---', 3) : -1;
  const markup: Span[] = frontMatter < 0 ? [] : [[0, 3]];
  let [start, state] = [Math.max(frontMatter, 0), 'markup'];
  for (const { 0: tag, index } of text.matchAll(SCRIPT)) {
    if (index < start) continue;
    if (state === 'markup' && /^<s/i.test(tag)) {
      markup.push([start, index + tag.length]);
      state = 'script';
    } else if (state === 'script' && tag.startsWith('</')) [start, state] = [index, 'markup'];
    else if (state !== 'script' && tag.includes('--')) state = tag === '-->' ? 'markup' : 'comment';
  }
  return blanked(text, state === 'script' ? markup : [...markup, [start, text.length]]);
}

// ast-grep takes one registration a process, so every pack that is installed goes in at once.
function registerPacks(astGrep: typeof AstGrep): string[] {
  const packs = PACKS.flatMap((name) => {
    const pack = load(`@ast-grep/lang-${name}`);
    return pack ? [[name, pack] as const] : [];
  });
  astGrep.registerDynamicLanguage(Object.fromEntries(packs) as AstGrep.DynamicLangRegistrations);
  return packs.map(([name]) => name);
}

/** Native addons stay outside the bundle. Copying one makes a pack look for its binary now. */
function load(name: string): object | undefined {
  try {
    return { ...createRequire(import.meta.url)(name) };
  } catch {
    return undefined;
  }
}

function missing(name: string): CannotCheck {
  return new CannotCheck('no-parser', `its parser, ${name}, is not installed for this platform`);
}
