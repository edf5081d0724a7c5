// Finds the files that only a generator should write, and names them with a few globs.
import { posix } from 'node:path';
import type { Tree } from '../domain/change.js';
import type { Evidence } from '../domain/decision.js';
import { isInSampleProject } from '../domain/places.js';
import type { Rule } from '../domain/rule.js';
import { excerpt, findLineNumber } from '../prose/text.js';
import { isDecisionDocument } from '../rules/documents.js';
import { createGlobFinder, escapeAsGlob } from '../rules/glob.js';
import { joinPath, listParentFolders } from '../rules/paths.js';
import { groupBy } from '../system/lists.js';
import type { Lead } from './lead.js';
import { toRootGlobAtAnyDepth } from './lint/globs.js';

interface Place {
  glob: string;
  files: string[];
  except: string[];
  evidence: Evidence;
}

export const AGENT_ONLY_CAVEAT =
  "It stops only an agent's own edit. A generator, a person and a commit all pass.";
const MAX_RULES = 20;
/** Captures the pattern of a line in .gitattributes, and the attribute as the line sets it. */
const ATTRIBUTE = /^[ \t]*([^#"\s[]\S*)(?!\S).*[ \t]([-!]?linguist-generated(?:=\w+)?)(?!\S).*/gm;
const LEADING_COMMENTS = /^(?:\s*(?:\/\*.*?\*\/|<!--.*?-->|""".*?"""|(?:\/\/|#|--|;|<\?)[^\n]*))+/s;
/** Matches a line about the whole file, and not "do not edit below this line". */
const DO_NOT_EDIT =
  /^.*\bdo not (?:manually )?(?:edit|modify)(?: (?:this file|it))?(?: manually| directly| by hand)? *(?:[^\w\s].*)?$/im;
/** A template holds the header that it gives to its output. */
const TEMPLATE = /\.(?:tmpl|tpl|template|in|j2|jinja2?|mustache|hbs|ejs|erb|gotmpl)(?:\.\w+)?$/;

/** `suspects` holds every file that may say "do not edit". Only those are read. */
export async function findGeneratedLeads(tree: Tree, suspects: Set<string>): Promise<Lead[]> {
  const paths = (await tree.paths()).filter((path) => !isInSampleProject(path));
  const { marked, settled } = await readAttributes(tree, paths);
  const unsettled = paths.filter((path) => suspects.has(path) && !settled.has(path));
  const headed = groupIntoPlaces(await findHeaders(tree, unsettled), paths);
  return [
    ...toLead('Agents do not edit what .gitattributes marks as generated', marked),
    ...toLead('Agents do not edit files that say "do not edit"', headed),
  ];
}

/** `settled` holds the files that .gitattributes calls generated, or not generated. */
async function readAttributes(
  tree: Tree,
  paths: string[],
): Promise<{ marked: Place[]; settled: Set<string> }> {
  const findFiles = createGlobFinder(paths);
  const marked: Place[] = [];
  const settled = new Set<string>();
  for (const source of paths.filter((path) => posix.basename(path) === '.gitattributes')) {
    const text = (await tree.read(source)) ?? '';
    for (const { 0: quote, 1: pattern = '', 2: setting = '', index } of text.matchAll(ATTRIBUTE)) {
      const glob = toRootGlobAtAnyDepth(joinPath(source, '..'), pattern);
      const files = await findFiles(glob);
      const evidence = { source, line: findLineNumber(text, index), quote: quote.trim() };
      const own = new Set(files);
      for (const file of files) settled.add(file);
      // A later line that unsets the attribute overrides the earlier ones.
      if (/^[-!]|=false$/.test(setting)) {
        for (const earlier of marked)
          if (earlier.files.some((file) => own.has(file))) earlier.except.push(glob);
      } else if (files.length > 0) marked.push({ glob, files, except: [], evidence });
    }
  }
  return { marked, settled };
}

async function findHeaders(tree: Tree, paths: string[]): Promise<Evidence[]> {
  const headers: Evidence[] = [];
  for (const source of paths) {
    if (TEMPLATE.test(source) || isDecisionDocument(source, [])) continue;
    const [comments = ''] =
      LEADING_COMMENTS.exec((await tree.read(source))?.slice(0, 3000) ?? '') ?? [];
    const order = DO_NOT_EDIT.exec(comments);
    if (order && !/\b(?:begin|start)\b/i.test(order[0])) {
      const quote = excerpt(order[0], 200);
      headers.push({ source, line: findLineNumber(comments, order.index), quote });
    }
  }
  return headers;
}

/**
 * Names each file by the glob that covers the most files with a header. The glob may also cover one
 * file without a header for each four with one, and those become its exceptions.
 */
function groupIntoPlaces(headers: Evidence[], paths: string[]): Place[] {
  const generated = new Set(headers.map(({ source }) => source));
  const covered = new Map<string, string[]>();
  for (const glob of [...generated].flatMap(listCoveringGlobs)) covered.set(glob, []);
  for (const path of paths)
    for (const glob of listCoveringGlobs(path)) covered.get(glob)?.push(path);
  const listOthers = (glob: string): string[] =>
    covered.get(glob)?.filter((path) => !generated.has(path)) ?? [];
  const scores = new Map<string, number>();
  for (const [glob, files] of covered) {
    const others = listOthers(glob).length;
    // A few files may share an ending such as `.d.ts` by chance.
    const isChance = glob.startsWith('**/*') && !/gen|pb|mock/.test(glob) && files.length < 5;
    if (!isChance && others * 5 <= files.length && others <= MAX_RULES)
      scores.set(glob, files.length - 2 * others);
  }
  const pickGlob = ({ source }: Evidence): string =>
    listCoveringGlobs(source).reduce((a, b) =>
      (scores.get(b) ?? 0) > (scores.get(a) ?? 0) ? b : a,
    );
  return Array.from(groupBy(headers, pickGlob), ([glob, group]) => ({
    glob,
    files: group.map(({ source }) => source),
    except: listOthers(glob).map(escapeAsGlob),
    evidence: group[0],
  }));
}

/** Lists the file, its folders, its name under each of them, and endings such as `.pb.go`. */
function listCoveringGlobs(file: string): string[] {
  const path = escapeAsGlob(file);
  const name = posix.basename(path);
  const folders = listParentFolders(path);
  const endings = Array.from(name.matchAll(/(?<=.)[._-](?=.*\.)/g), ({ index }) =>
    name.slice(index),
  );
  return [
    path,
    ...folders.flatMap((folder) => (folder ? `${folder}/**` : [])),
    ...folders.map((folder) => joinPath(folder, '**', name)),
    ...endings.map((ending) => `**/*${ending}`),
  ];
}

function toLead(title: string, places: Place[]): Lead[] {
  const largest = places.toSorted((a, b) => b.files.length - a.files.length).slice(0, MAX_RULES);
  const toRule = ({ glob, except }: Place): Rule => ({
    kind: 'FORBID_PATH',
    value: glob,
    by: 'agent',
    ...(except[0] && { except }),
  });
  const omitted = `Only the ${MAX_RULES} largest of ${places.length} places have a rule.`;
  const lead: Lead = {
    source: 'generated',
    confidence: 'high',
    title,
    chosen: 'Change what the file is generated from, and run the generator',
    rejected: [],
    rules: largest.map(toRule),
    paths: [],
    caveats: [AGENT_ONLY_CAVEAT, ...(places.length > MAX_RULES ? [omitted] : [])],
    evidence: largest.map(({ evidence }) => evidence),
  };
  return places.length > 0 ? [lead] : [];
}
