import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../../domain/errors.js';
import { openRepository, type Repository } from '../../../git/repository.js';
import { notify, type Workspace } from '../../../project/workspace.js';
import { headWithin, tokensOf, withinBudget } from '../../../prose/tokens.js';
import { type IndexedDocument, indexText } from '../../../search/document.js';
import { memoryIndex } from '../../../search/memory-index.js';
import { rank, type SearchHit } from '../../../search/rank.js';
import { requireWords } from '../find.js';
import { docPaths, type Group, groupOf, readDoc, targetOf } from './files.js';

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
const FEWEST_TOKENS = 10;

/** Keyed by absolute path. A server reads a doc again only when it has changed. */
const known = new Map<string, { stamp: string; passages: IndexedSection[] }>();

export async function searchDocs(workspace: Workspace, input: SearchDocsInput): Promise<DocsFound> {
  requireWords('query', input.query);
  const passages = allPassages(workspace);
  const index = memoryIndex(passages.map(({ indexed }) => indexed));
  const hits = rank(index, input.query, { limit: input.limit });
  const found = hits.flatMap(({ slot }) => passages[slot]?.hit ?? []);
  const words = hits[0]?.matched ?? [];
  const docs = withinBudget(found, input.maxTokens).map((hit) =>
    fitted(hit, input.maxTokens, words),
  );
  return {
    docs,
    tokens_used: docs.reduce((sum, hit) => sum + tokensOf(JSON.stringify(hit)), 0),
    truncated: docs.length < found.length || docs[0]?.text !== found[0]?.text,
    note: noteOn(hits, passages.length),
  };
}

function allPassages(workspace: Workspace): IndexedSection[] {
  const repo = openRepository(workspace.cwd, workspace.env);
  // A link is left out, because its target is either listed too or must not be read.
  const files = docPaths(repo).filter((name) => targetOf(repo, name) === name);
  return files.flatMap((name) => {
    try {
      return currentPassages(repo, name);
    } catch (error) {
      notify(workspace, { message: `${name} was not searched: ${messageOf(error)}` });
      return [];
    }
  });
}

function currentPassages(repo: Repository, name: string): IndexedSection[] {
  const file = path.join(repo.cwd, name);
  const { ino, size, ctimeMs } = fs.statSync(file);
  const stamp = `${name} ${ino} ${size} ${ctimeMs}`;
  const cached = known.get(file);
  const passages = cached?.stamp === stamp ? cached.passages : passagesOf(repo, name);
  known.set(file, { stamp, passages });
  return passages;
}

function passagesOf(repo: Repository, name: string): IndexedSection[] {
  const pieces = readDoc(repo, name).sections.flatMap(({ trail, prose }) =>
    piecesOf(prose).map((text) => ({ trail, text })),
  );
  return pieces.map(({ trail, text }, index) => ({
    hit: { id: `${name}#${index + 1}`, path: name, group: groupOf(name), trail, text },
    indexed: indexText(
      trail.at(-1) ?? '',
      [path.parse(name).name, ...trail.slice(0, -1), text].join('\n'),
    ),
  }));
}

function piecesOf(prose: string): string[] {
  const pieces: string[] = [];
  for (let rest = prose; rest !== ''; ) {
    const head = headWithin(rest, PASSAGE_TOKENS);
    pieces.push(head.trim());
    rest = rest.slice(head.length);
  }
  return pieces.filter(Boolean);
}

/**
 * Shortens a hit that is too large for the budget, starting from the line of its first matching
 * word.
 */
function fitted(hit: DocHit, budget: number, words: string[]): DocHit {
  if (tokensOf(JSON.stringify(hit)) <= budget) return hit;
  const lines = hit.text.split('\n');
  const first = lines.findIndex((line) =>
    words.some((word) => line.toLowerCase().includes(word.toLowerCase())),
  );
  const text = lines.slice(Math.max(first, 0)).join('\n');
  const overhead = tokensOf(JSON.stringify({ ...hit, text })) - tokensOf(text);
  return { ...hit, text: headWithin(text, Math.max(FEWEST_TOKENS, budget - overhead - 1)) };
}

function noteOn(hits: SearchHit[], searched: number): string | undefined {
  if (searched === 0) return 'There are no docs to search.';
  if (hits.length === 0) return 'No section matches. Other words may find one.';
  return hits.every(({ weak }) => weak) ? 'Every match is weak.' : undefined;
}
