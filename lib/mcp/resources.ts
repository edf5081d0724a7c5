import { UserError } from '../domain/errors.js';
import { excerpt } from '../prose/text.js';
import type { Session } from './session.js';
import { getDecision } from './tools/records.js';
import { getStateBrief } from './tools/work.js';

export interface ResourceContents {
  uri: string;
  mimeType: string;
  text: string;
}

const mimeType = 'application/json';

export const RESOURCES = [
  {
    uri: 'decide://brief',
    name: 'brief',
    title: 'State Brief',
    description: 'Where the work stands, and what is settled around it.',
    mimeType,
  },
];

export const RESOURCE_TEMPLATES = [
  {
    uriTemplate: 'decide://decision/{id}',
    name: 'decision',
    title: 'Decision',
    description: 'One decision, by its id, number or ref.',
    mimeType,
  },
];

/** A resource's text is the result of the matching tool. */
export async function readResource(session: Session, uri: string): Promise<ResourceContents> {
  const id = /^decide:\/\/decision\/(.+)$/.exec(uri)?.[1]?.replace(/%3a/i, ':');
  if (id !== undefined) return { uri, mimeType, text: await session.run(getDecision, { id }) };
  if (/^(?:decide|lema):\/\/brief\/?$/.test(uri)) {
    return { uri, mimeType, text: await session.run(getStateBrief, {}) };
  }
  throw new UserError('not-found', `There is no resource ${excerpt(uri, 200)}.`, {
    hint: 'The resources are decide://brief and decide://decision/{id}.',
  });
}
