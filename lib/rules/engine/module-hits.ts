import type { Tree } from '../../domain/change.js';
import type { Import } from '../imports/import.js';
import { belongsTo, forbiddenModule, moduleOfPackage } from '../imports/match.js';
import { packageTelltales, telltales } from '../mentions.js';
import { type Dependency, isVendored, manifestAt } from '../packages/manifest.js';
import { unparsedTargets } from '../scope.js';
import { type Language, unparsedExtension } from '../syntax/language.js';
import { CannotCheck } from '../unchecked.js';
import { wordsOf } from '../words.js';
import { aliasText } from './alias-text.js';
import type { Check } from './checks.js';
import type { Hit } from './introduced.js';
import type { Snapshot } from './snapshot.js';

const IMPORTING =
  /^\W{0,200}(?:import|from|require|require_relative|require_once|include|use|using)\b/;

type Matcher = (language: Language, found: Import) => string | undefined;

/** Where a file breaks a FORBID_IMPORT. */
export async function importHits(check: Check, file: Snapshot, tree: Tree): Promise<Hit[]> {
  const { rule, decision } = check;
  const words = telltales(rule);
  const extension = unparsedExtension(file.path);
  if (extension && unparsedTargets(rule, decision).includes(extension)) throw unparsed(extension);
  // A relative import or an alias can name a module without its last word.
  const implied = wordsOf(`${file.path} ${await aliasText(file.path, tree)}`);
  if (!file.mayName(words) && !words?.some((word) => implied.includes(word))) return [];
  if (file.language && isOwnPart(check, file.language, file.path)) return [];
  return hitsAmongImports(file, words, (language, found) =>
    forbiddenModule(rule.value, language, found),
  );
}

/** Where a file declares or imports the package of a FORBID_DEPENDENCY or a rejected option. */
export async function packageHits({ rule, named }: Check, file: Snapshot): Promise<Hit[]> {
  const names = (named?.names ?? [rule.value]).filter((one) => file.mayName(packageTelltales(one)));
  if (names.length === 0) return [];
  const words = names.flatMap((name) => packageTelltales(name) ?? []);
  const isLoose = named !== undefined;
  const imported = await hitsAmongImports(file, words, (language, found) => {
    const module = names.map((name) => moduleOfPackage(name, language, found)).find(Boolean);
    const isGo = isLoose && language === 'go';
    return module ?? found.names.find((one) => isGo && names.includes(repositoryOf(one)));
  });
  return [...imported, ...(await declaredHits(names, isLoose, file))];
}

async function declaredHits(names: string[], isLoose: boolean, file: Snapshot): Promise<Hit[]> {
  if (!manifestAt(file.path)) return [];
  const { identityOf, namesPackage } = await import('../packages/dependencies.js');
  const isNamed = (dependency: Dependency): boolean =>
    names.some((name) => namesPackage(name, dependency)) ||
    (isLoose && names.includes(repositoryOf(dependency.name)));
  return (await file.dependencies()).filter(isNamed).map((dependency) => ({
    ...file.lineAt(dependency.start),
    key: `${dependency.ecosystem} ${identityOf(dependency)}`,
    context: '',
  }));
}

async function hitsAmongImports(
  file: Snapshot,
  words: string[] | null,
  match: Matcher,
): Promise<Hit[]> {
  if (isVendored(file.path)) return [];
  const { language } = file;
  const mayImport = (line: string): boolean =>
    IMPORTING.test(line) && wordsOf(line).some((word) => words?.includes(word) ?? true);
  const extension = unparsedExtension(file.path);
  if (extension && file.text.split('\n').some(mayImport)) throw unparsed(extension);
  if (!language) return [];
  const { imports, garbled } = await file.imports(language);
  const hits = new Map<string, Hit>();
  for (const found of imports) {
    const key = match(language, found);
    if (key === undefined) continue;
    const hit = { ...file.lineAt(found.start), key, context: found.statement, divisible: true };
    hits.set(`${found.start} ${key}`, hit);
  }
  if (hits.size > 0 || !garbled.some(mayImport)) return [...hits.values()];
  throw new CannotCheck('syntax', 'a syntax error hides what may be a forbidden import');
}

/** A module's own files may import one another, unless the rule is aimed inside it. */
function isOwnPart({ rule, decision }: Check, language: Language, path: string): boolean {
  const aimed = rule.include_paths ?? decision.paths;
  const isWithin = (one: string): boolean => belongsTo(rule.value, language, one);
  return isWithin(path) && !aimed.some(isWithin);
}

/** People call github.com/sirupsen/logrus "logrus", and go.uber.org/zap "zap". */
function repositoryOf(module: string): string {
  const [host = '', owner = '', name = ''] = module.toLowerCase().split('/');
  if (!host.includes('.')) return '';
  return /^(?:github|gitlab|bitbucket)\./.test(host) ? name : owner;
}

function unparsed(extension: string): CannotCheck {
  return new CannotCheck('language', `imports cannot be read from ${extension} files`);
}
