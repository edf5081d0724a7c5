// Runs only the banning rules of each real linter, and returns the lines that it reports.
import { symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, resolve } from 'node:path';
import type { Folder } from '../support/sandbox.js';
import { TOOLS } from './install.js';

type Place = [path: string, line: number];

interface RealLinter {
  /** Matches the files that it reads. */
  sources: RegExp;
  report(folder: Folder): Place[] | Promise<Place[]>;
}

const SCRIPTS = /\.[cm]?[jt]sx?$/;
const BANNING = /no-restricted-(?:imports?|modules|require|globals|properties|paths)\b/;

export const LINTERS = {
  eslint: { sources: SCRIPTS, report: reportEslint },
  oxlint: {
    sources: SCRIPTS,
    report: (folder) =>
      runTool(folder, 'node_modules/.bin/oxlint', '--format=json')
        .diagnostics.filter(({ code }) => BANNING.test(code))
        .map(({ filename, labels }) => [filename, labels[0].span.line]),
  },
  biome: {
    sources: SCRIPTS,
    // `--only` would turn the rules on where the config turns them off.
    report: (folder) =>
      runTool(folder, 'node_modules/.bin/biome', 'lint --reporter=rdjson --max-diagnostics=none')
        .diagnostics?.filter(({ code }) => /noRestricted(?:Imports|Globals)/.test(code?.value))
        .map(({ location }) => [location.path, location.range.start.line]) ?? [],
  },
  ruff: {
    sources: /\.pyi?$/,
    report: (folder) =>
      runTool(folder, 'conda/bin/ruff', 'check --no-cache --no-fix --output-format=json')
        .filter(({ code }) => /^TID25[13]$/.test(code))
        .map(({ filename, location }) => [filename, location.row]),
  },
  golangci: { sources: /\.go$/, report: reportGolangci },
} satisfies Record<string, RealLinter>;

function runTool(folder: Folder, program: string, words: string) {
  const env = {
    PATH: `${TOOLS}/conda/bin:${process.env.PATH}`,
    GOCACHE: join(TOOLS, 'go-cache'),
    GOPROXY: 'off',
    GOTOOLCHAIN: 'local',
    CGO_ENABLED: '0',
  };
  const { stdout, text } = folder.run(join(TOOLS, program), words.split(' '), { env });
  if (!/^\s*[[{]/.test(stdout)) throw new Error(`${program} failed: ${text}`);
  return JSON.parse(stdout);
}

function reportGolangci(folder: Folder): Place[] {
  const only = ['depguard', 'forbidigo', 'gomodguard'].filter((name) =>
    folder.read('.golangci.yml').includes(name),
  );
  const output = '--output.json.path=stdout --output.text.path=stderr --show-stats=false';
  const limits = '--max-same-issues=0 --max-issues-per-linter=0';
  const words = `run --enable-only=${only} ${output} ${limits}`;
  const issues = runTool(folder, 'conda/bin/golangci-lint', words).Issues;
  const fault = issues.find(({ FromLinter }) => FromLinter === 'typecheck');
  if (fault) throw new Error(`golangci-lint could not load the code: ${fault.Text}`);
  return issues
    .filter(({ FromLinter }) => only.includes(FromLinter))
    .map(({ Pos }) => [Pos.Filename, Pos.Line]);
}

async function reportEslint(folder: Folder): Promise<Place[]> {
  symlinkSync(join(TOOLS, 'node_modules'), folder.path('node_modules'));
  const require = createRequire(join(TOOLS, 'package.json'));
  const common = { cwd: folder.dir, allowInlineConfig: false };
  const { FlatESLint, LegacyESLint } = require('eslint/use-at-your-own-risk');
  const eslint = folder.has('.eslintrc.json')
    ? new LegacyESLint({
        ...common,
        extensions: ['.js', '.jsx', '.ts', '.tsx', '.mjs', '.cjs', '.mts', '.cts'],
        overrideConfig: { parser: '@typescript-eslint/parser', plugins: ['@typescript-eslint'] },
      })
    : new FlatESLint({ ...common, ruleFilter: ({ ruleId }) => BANNING.test(ruleId) });
  return (await eslint.lintFiles('.')).flatMap(({ filePath, messages }) =>
    messages.filter(({ ruleId }) => BANNING.test(ruleId)).map(({ line }) => [filePath, line]),
  );
}

/** Drops the installed configs and the other rules from an rc file, so that it needs no plugin. */
export function keepBanningRules(text: string): string {
  const config = JSON.parse(text, (key, value) => {
    if (key === 'extends') return [value].flat().filter((name) => name.startsWith('.'));
    if (/^(?:categories|options|jsPlugins)$/.test(key)) return undefined;
    if (key !== 'rules') return key === 'plugins' ? [] : value;
    return Object.fromEntries(Object.entries(value).filter(([name]) => BANNING.test(name)));
  });
  return JSON.stringify(config);
}

export async function listReportedLines(name: string, folder: Folder): Promise<string[]> {
  const places: Place[] = await LINTERS[name].report(folder);
  return places.map(([path, line]) => `${relative(folder.dir, resolve(folder.dir, path))}:${line}`);
}
