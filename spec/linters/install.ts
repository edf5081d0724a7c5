// Installs a pinned copy of each linter, from its makers' npm package or from conda-forge.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const TOOLS = process.env.PKGS ?? join(tmpdir(), 'git-decide-linters');

const NPM_PACKAGES = [
  '@biomejs/biome@2.6.12',
  'oxlint@1.100.0',
  'eslint@9.39.5',
  'typescript@5.9.3',
  'typescript-eslint@8.79.0',
  'eslint-plugin-n@18.3.0',
  // Vite's config loads these too.
  'eslint-plugin-import-x@4.17.1',
  'eslint-plugin-regexp@3.2.0',
  'globals@17.11.0',
];
const CONDA_PACKAGES = ['ruff=0.16.9', 'golangci-lint=2.12.2', 'go-nocgo=1.26.3'];

export function installLinters(): void {
  mkdirSync(TOOLS, { recursive: true });
  const npmFlags = ['--prefix', TOOLS, '--ignore-scripts', '--no-audit', '--no-fund'];
  runOnce('npm', ['install', ...npmFlags, ...NPM_PACKAGES]);
  const condaFlags = ['-y', '-p', join(TOOLS, 'conda'), '--override-channels', '-c', 'conda-forge'];
  runOnce('micromamba', ['create', '-q', ...condaFlags, ...CONDA_PACKAGES]);
}

function runOnce(program: string, args: string[]): void {
  const mark = join(TOOLS, `${program}.done`);
  if (existsSync(mark) && readFileSync(mark, 'utf8') === args.join(' ')) return;
  execFileSync(program, args, { stdio: 'inherit' });
  writeFileSync(mark, args.join(' '));
}
