import { UserError } from '../../../domain/errors.js';
import { openRepository, pathInRepository, type Repository } from '../../../git/repository.js';
import { resolveGivenPath } from '../../../project/given-path.js';
import { notify, type Workspace } from '../../../project/workspace.js';
import type { DocSection, Document } from '../../../prose/sections.js';
import { excerpt } from '../../../prose/text.js';
import { type Page, takePage } from '../../../prose/tokens.js';
import { classifyDoc, type Group, listDocPaths, readDoc, resolveLinkTarget } from './files.js';

export interface GetDocInput {
  path: string;
  /**
   * A heading, its anchor, or the last few of a series of nested headings, as in "Deploy >
   * Rollback".
   */
  section?: string | undefined;
  offset: number;
  maxTokens: number;
}

export interface DocPage extends Page {
  doc: { path: string; title: string; group: Group; headings: string[]; trail?: string[] };
}

const MAX_HEADINGS = 60;

export async function getDoc(workspace: Workspace, input: GetDocInput): Promise<DocPage> {
  const repo = openRepository(workspace.cwd, workspace.env);
  const path = requireDoc(repo, input.path);
  const document = readDoc(repo, path);
  const { title, sections } = document;
  const [section, ...namesakes] = input.section ? requireSections(document, input.section) : [];
  if (namesakes.length > 0) {
    const trails = namesakes.slice(0, 5).map(({ trail }) => trail.join(' > '));
    notify(workspace, { message: `Other sections have that heading: ${trails.join('; ')}.` });
  }
  const text = (section ? listWithSubsections(sections, section) : sections)
    .map((part) => part.text)
    .join('');
  return {
    doc: {
      path,
      title,
      group: classifyDoc(path),
      headings: listHeadings(document),
      trail: section?.trail,
    },
    ...takePage(text.trim(), input.offset, input.maxTokens),
  };
}

/**
 * Throws the same error for a missing, ignored or outside file, so that the caller cannot tell
 * which it is.
 */
function requireDoc(repo: Repository, typed: string): string {
  const docs = listDocPaths(repo);
  const name = pathInRepository(repo, repo.cwd, resolveGivenPath(repo.cwd, typed));
  const hasDotDot = typed.split(/[\\/]/).includes('..');
  const target =
    name !== null && !hasDotDot && docs.includes(name) ? resolveLinkTarget(repo, name) : null;
  if (target !== null && docs.includes(target)) return target;
  throw new UserError(
    'not-found',
    `"${excerpt(typed, 200)}" is not one of the repository's docs.`,
    {
      hint: 'Give a path that search_docs returned. Ignored files, ".." and links out are refused.',
    },
  );
}

function requireSections(document: Document, typed: string): DocSection[] {
  const whole = matchTrailEnd(document, [typed]);
  const found = whole.length > 0 ? whole : matchTrailEnd(document, typed.split('>'));
  if (found.length > 0) return found;
  const headings = listHeadings(document);
  throw new UserError('not-found', `There is no section "${excerpt(typed, 200)}".`, {
    hint: headings.length > 0 ? `The headings are: ${headings.join('; ')}.` : 'It has no headings.',
  });
}

function matchTrailEnd({ sections }: Document, headings: string[]): DocSection[] {
  const wanted = headings.map(headingKey).join('>');
  return sections.filter(
    ({ level, trail }) =>
      level > 0 && trail.slice(-headings.length).map(headingKey).join('>') === wanted,
  );
}

function headingKey(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/^[#\s]+|[`*.,:?!()'"]/g, '')
    .replace(/[\s_-]+/g, ' ')
    .trim();
}

function listWithSubsections(sections: DocSection[], top: DocSection): DocSection[] {
  const rest = sections.slice(sections.indexOf(top));
  const end = rest.findIndex((section) => section !== top && section.level <= top.level);
  return end < 0 ? rest : rest.slice(0, end);
}

function listHeadings({ sections }: Document): string[] {
  return sections.flatMap(({ trail }) => trail.slice(-1)).slice(0, MAX_HEADINGS);
}
