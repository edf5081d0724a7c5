// Finds a path that some globs match and others do not, or shows that there is none.

/** One character, or any number of them: `*` stays within a folder, and `**` does not. */
type Step = '*' | '**' | { is: string } | { fits: RegExp; tries: string };

/** The progress of a path through one of the alternative ways to match a glob. */
interface Thread {
  steps: Step[];
  position: number;
  /** The index of the thread's group of wanted globs, or -1 for an unwanted glob. */
  group: number;
  alternative: number;
}

export interface PathSearch {
  path: string | null;
  /** True if no path was found because no such path exists. */
  isNone: boolean;
}

const MAX_STATES = 5000;
const MAX_CHOICES = 64;
const PART = /\\.|\*+|\[[^/]+?\]|./gs;
// Sets, ranges and a `**` that shares its segment are read only roughly.
const ROUGH = /(?<!\\)\[|\{[^,}]*\}|\.\.[^/]*\}|[^/{,*]\*\*|\*\*[^/},]/;

/**
 * Finds the shortest path that matches a glob of each list in `wanted`, and no glob of `unwanted`.
 */
export function findSamplePath(wanted: string[][], unwanted: string[]): PathSearch {
  let alternatives = 0;
  const startThreads = (globs: string[], group: number): Thread[] =>
    globs
      .flatMap((glob) => compileAlternatives(glob, group >= 0))
      .map((steps) => ({ steps, position: 0, group, alternative: alternatives++ }));
  const groups = [['**'], ...wanted];
  const first = [...groups.flatMap(startThreads), ...startThreads(unwanted, -1)].flatMap(skipStars);
  const queue = [{ path: '', threads: first }];
  const seen = new Set<string>();
  for (const { path, threads } of queue) {
    if (seen.size > MAX_STATES) return { path: null, isNone: false };
    const ended = new Set(
      threads.flatMap((thread) => (thread.steps[thread.position] ? [] : thread.group)),
    );
    if (!ended.has(-1) && ended.size === groups.length && !lacksName(path))
      return { path, isNone: false };
    for (const character of listNextCharacters(threads)) {
      if (character === '/' && lacksName(path)) continue;
      const next = advanceThreads(threads, character);
      const alive = new Set(next.map(({ group }) => group).filter((group) => group >= 0));
      const key = `${lacksName(path + character)} ${next.map(({ alternative, position }) => `${alternative}.${position}`)}`;
      if (alive.size < groups.length || seen.has(key)) continue;
      seen.add(key);
      queue.push({ path: path + character, threads: next });
    }
  }
  const globs = [...wanted.flat(), ...unwanted];
  const isRough = (glob: string): boolean =>
    ROUGH.test(glob) || expandBraces(glob).length >= MAX_CHOICES;
  return { path: null, isNone: !globs.some(isRough) };
}

/** Returns one glob for each combination of the `{a,b}` choices in `glob`. */
export function expandBraces(glob: string): string[] {
  const [, before, inside, after] = /^(.*)(?<!\\)\{([^{}]*,[^{}]*)\}(.*)$/s.exec(glob) ?? [];
  if (inside === undefined) return [glob];
  const all: string[] = [];
  for (const choice of inside.split(',')) {
    if (all.length < MAX_CHOICES) all.push(...expandBraces(`${before}${choice}${after}`));
  }
  return all;
}

function lacksName(path: string): boolean {
  return /(?:^|\/)\.{0,2}$/.test(path);
}

function compileAlternatives(given: string, isWanted: boolean): Step[][] {
  const glob = given.replace(/\/$/, '/**');
  const isName = !/(?<!\\)[*?{[]/.test(glob.replace(/^\*\*\//, ''));
  const all = isName ? [glob, `${glob}/**`] : expandBraces(glob);
  // `src/**` also matches a file called `src`, which is not what a rule over it is for.
  const bare = isWanted ? [] : all.flatMap((variant) => /^(.+)\/\*\*$/s.exec(variant)?.[1] ?? []);
  const named = all.flatMap((variant) =>
    variant.includes('[') ? variant.replace(/(?<!\\)\[/g, '\\[') : [],
  );
  return [...named, ...all, ...bare].flatMap(expandGlobstars).map(parseSteps);
}

/**
 * Returns the glob with and without each globstar. A globstar that remains stands for one folder or
 * more.
 */
function expandGlobstars(glob: string): string[] {
  const start = glob.search(/(?<=^|\/)\*\*\//);
  if (start < 0) return [glob];
  const head = glob.slice(0, start);
  const tails = expandGlobstars(glob.slice(start + 3));
  return tails.flatMap((tail) => [head + tail, `${head}**/${tail}`]);
}

function parseSteps(glob: string): Step[] {
  return (glob.match(PART) ?? []).map((part): Step => {
    if (part.startsWith('*')) return part === '*' ? '*' : '**';
    if (part === '?') return { fits: /[^/]/, tries: '' };
    if (part.length < 3) return { is: part.at(-1) ?? '' };
    const tries = part.slice(1, -1);
    return {
      fits: /^[!^]/.test(tries) ? /[^/]/ : new RegExp(`[${tries.replace(/\W/g, '\\$&')}]`),
      tries,
    };
  });
}

/**
 * Returns the characters to try next. All characters that no thread expects behave alike, so one of
 * them stands for the rest.
 */
function listNextCharacters(threads: Thread[]): Set<string> {
  const awaited = threads.flatMap(({ steps, position }) => {
    const step = steps[position];
    if (typeof step !== 'object') return [];
    return 'is' in step ? step.is : [...step.tries];
  });
  const other = [...'xzqjk70ж'].find((character) => !awaited.includes(character)) ?? '~';
  return new Set([other, ...awaited, '/']);
}

function advanceThreads(threads: Thread[], character: string): Thread[] {
  const next = threads.flatMap((thread) => {
    const step = thread.steps[thread.position];
    if (step === undefined) return [];
    if (typeof step === 'string')
      return step === '**' || character !== '/' ? skipStars(thread) : [];
    const fits = 'is' in step ? step.is === character : step.fits.test(character);
    return fits ? skipStars({ ...thread, position: thread.position + 1 }) : [];
  });
  const distinct = new Map(
    next.map((thread) => [thread.alternative * 2048 + thread.position, thread]),
  );
  return [...distinct].sort(([a], [b]) => a - b).map(([, thread]) => thread);
}

/**
 * Returns the thread, and a copy past each star that comes next, since a star may match nothing.
 */
function skipStars(thread: Thread): Thread[] {
  const isStar = typeof thread.steps[thread.position] === 'string';
  return isStar ? [thread, ...skipStars({ ...thread, position: thread.position + 1 })] : [thread];
}
