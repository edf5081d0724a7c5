import fs from 'node:fs';
import path from 'node:path';
import { getErrorMessage } from '../../../domain/errors.js';
import { openRepository, type Repository } from '../../../git/repository.js';
import { notify, type Workspace } from '../../../project/workspace.js';
import { estimateTokens, takeWithinBudget, truncateToBudget } from '../../../prose/tokens.js';
import { type IndexedDocument, indexText } from '../../../search/document.js';
import { buildMemoryIndex } from '../../../search/memory-index.js';
import { rank, type SearchHit } from '../../../search/rank.js';
import { requireWords } from '../find.js';
import { classifyDoc, type Group, listDocPaths, readDoc, resolveLinkTarget } from './files.js';

export interface SearchDocsInput {
  query: string;
  limit: number;
  maxTokens: number;
}

export interface DocHit {
  id: string;
  path: string;
  group: Group;
  trail: string[];
  text: string;
}

export interface DocsFound {
  docs: DocHit[];
  tokens_used: number;
  truncated: boolean;
  note?: string;
}

interface IndexedSection {
  hit: DocHit;
  indexed: IndexedDocument;
}

/** A longer section is ranked in pieces, so that a match deep inside it is what comes back. */
const PASSAGE_TOKENS = 400;
const MIN_TOKENS = 10;

/** Keyed by absolute path. A server reads a doc again only when it has changed. */
const passageCache = new Map<string, { stamp: string; passages: IndexedSection[] }>();

export async function searchDocs(workspace: Workspace, input: SearchDocsInput): Promise<DocsFound> {
  requireWords('query', input.query);
  const passages = loadAllPassages(workspace);
  const index = buildMemoryIndex(passages.map(({ indexed }) => indexed));
  const hits = rank(index, input.query, { limit: input.limit });
  const found = hits.flatMap(({ slot }) => passages[slot]?.hit ?? []);
  const words = hits[0]?.matched ?? [];
  const docs = takeWithinBudget(found, input.maxTokens).map((hit) =>
    fitToBudget(hit, input.maxTokens, words),
  );
  return {
    docs,
    tokens_used: docs.reduce((sum, hit) => sum + estimateTokens(JSON.stringify(hit)), 0),
    truncated: docs.length < found.length || docs[0]?.text !== found[0]?.text,
    note: explainHits(hits, passages.length),
  };
}

function loadAllPassages(workspace: Workspace): IndexedSection[] {
  const repo = openRepository(workspace.cwd, workspace.env);
  // A link is left out, because its target is either listed too or must not be read.
  const files = listDocPaths(repo).filter((name) => resolveLinkTarget(repo, name) === name);
  return files.flatMap((name) => {
    try {
      return loadPassages(repo, name);
    } catch (error) {
      notify(workspace, { message: `${name} was not searched: ${getErrorMessage(error)}` });
      return [];
    }
  });
}

function loadPassages(repo: Repository, name: string): IndexedSection[] {
  const file = path.join(repo.cwd, name);
  const { ino, size, ctimeMs } = fs.statSync(file);
  const stamp = `${name} ${ino} ${size} ${ctimeMs}`;
  const cached = passageCache.get(file);
  const passages = cached?.stamp === stamp ? cached.passages : indexPassages(repo, name);
  passageCache.set(file, { stamp, passages });
  return passages;
}

function indexPassages(repo: Repository, name: string): IndexedSection[] {
  const pieces = readDoc(repo, name).sections.flatMap(({ trail, prose }) =>
    splitIntoPassages(prose).map((text) => ({ trail, text })),
  );
  return pieces.map(({ trail, text }, index) => ({
    hit: { id: `${name}#${index + 1}`, path: name, group: classifyDoc(name), trail, text },
    indexed: indexText(
      trail.at(-1) ?? '',
      [path.parse(name).name, ...trail.slice(0, -1), text].join('\n'),
    ),
  }));
}

function splitIntoPassages(prose: string): string[] {
  const pieces: string[] = [];
  for (let rest = prose; rest !== ''; ) {
    const head = truncateToBudget(rest, PASSAGE_TOKENS);
    pieces.push(head.trim());
    rest = rest.slice(head.length);
  }
  return pieces.filter(Boolean);
}

/**
 * Shortens a hit that is too large for the budget, starting from the line of its first matching
 * word.
 */
function fitToBudget(hit: DocHit, budget: number, words: string[]): DocHit {
  if (estimateTokens(JSON.stringify(hit)) <= budget) return hit;
  const lines = hit.text.split('\n');
  const first = lines.findIndex((line) =>
    words.some((word) => line.toLowerCase().includes(word.toLowerCase())),
  );
  const text = lines.slice(Math.max(first, 0)).join('\n');
  const overhead = estimateTokens(JSON.stringify({ ...hit, text })) - estimateTokens(text);
  return { ...hit, text: truncateToBudget(text, Math.max(MIN_TOKENS, budget - overhead - 1)) };
}

function explainHits(hits: SearchHit[], searched: number): string | undefined {
  if (searched === 0) return 'There are no docs to search.';
  if (hits.length === 0) return 'No section matches. Other words may find one.';
  return hits.every(({ weak }) => weak) ? 'Every match is weak.' : undefined;
}
