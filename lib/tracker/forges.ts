import type { Forge } from './forge.js';
import { giteaForge } from './forges/gitea.js';
import { githubForge } from './forges/github.js';
import { gitlabForge } from './forges/gitlab.js';

/** The forges, by the value of `decide.forge`. */
export const FORGES = {
  github: githubForge,
  gitlab: gitlabForge,
  gitea: giteaForge,
} satisfies Record<string, Forge>;

export type ForgeName = keyof typeof FORGES;

export const FORGE_NAMES = Object.keys(FORGES) as ForgeName[];
