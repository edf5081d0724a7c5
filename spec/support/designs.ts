import { findUpstream } from '../../lib/upstream/projects.js';
import { readDesign } from '../../lib/upstream/read.js';

export const COMMIT = 'c0ffee';

/** An RFC with no title, as React, Rust and Vue write them. */
export function rfc(summary: string, rest = ''): string {
  return `- Start Date: 2021-03-04\n\n## Summary\n\n${summary}\n\n${rest}\n`;
}

export function kep(folder: string, status: string, readme: string, more = '') {
  return {
    [`keps/${folder}/kep.yaml`]: `title: Untitled\nstatus: ${status}\n${more}`,
    [`keps/${folder}/README.md`]: readme,
  };
}

export function designIn(project: string, path: string, text: string, sidecar?: string) {
  return readDesign(findUpstream(project), COMMIT, { path, text, sidecar });
}
