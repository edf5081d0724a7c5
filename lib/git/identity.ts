import { UserError } from '../domain/errors.js';
import { configValue } from './checkout.js';
import type { Repository } from './repository.js';

export interface Identity {
  name: string;
  email: string;
}

/** Returns the identity that the user set. Git's guess from the host name is not used. */
export function getGitIdentity(repo: Repository): Identity | null {
  const name = repo.env.GIT_AUTHOR_NAME ?? configValue(repo, 'user.name');
  const email = repo.env.GIT_AUTHOR_EMAIL ?? configValue(repo, 'user.email') ?? repo.env.EMAIL;
  const clean = (text: string): string => text.replace(/[<>\p{Cc}]/gu, '').trim();
  return name && email && clean(name) ? { name: clean(name), email: clean(email) } : null;
}

export function requireIdentity(repo: Repository): Identity {
  const identity = getGitIdentity(repo);
  if (identity) return identity;
  throw new UserError(
    'no-identity',
    'Git does not know your name and email, which are recorded with each decision.',
    {
      hint: 'Run `git config --global user.name NAME` and `git config --global user.email EMAIL`.',
    },
  );
}
