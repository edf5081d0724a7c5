import { UserError } from '../domain/errors.js';
import { excerpt } from '../prose/text.js';

/** A project whose design documents `try` can index. */
export interface Upstream {
  name: string;
  title: string;
  /** The GitHub repository that documents are fetched from, and that links lead to. */
  url: string;
  /** The project's own manual. */
  docs: string;
  /** What one of its documents is called. */
  noun: string;
  /** Matches the paths of its documents. */
  documents: RegExp;
  /** The name of a YAML file, beside each document, that holds its title and status. */
  sidecar?: string;
  /** True if only accepted documents are merged, so that a document with no status is accepted. */
  mergeAccepts: boolean;
  /** True if the template asks, under "Alternatives", for what was ruled out and why. */
  listsLosers?: boolean;
}

const UPSTREAMS: Upstream[] = [
  {
    name: 'react',
    title: 'React',
    url: 'https://github.com/reactjs/rfcs',
    docs: 'https://react.dev',
    noun: 'RFC',
    documents: /^text\/\d[^/]*\.md$/,
    mergeAccepts: true,
  },
  {
    name: 'kubernetes',
    title: 'Kubernetes',
    url: 'https://github.com/kubernetes/enhancements',
    docs: 'https://kubernetes.io/docs/',
    noun: 'KEP',
    documents: /^keps\/(?!prod-readiness\/)(?:[^/\d][^/]*\/){1,2}\d[^/]*\/readme\.md$/i,
    sidecar: 'kep.yaml',
    mergeAccepts: false,
    listsLosers: true,
  },
  {
    name: 'rust',
    title: 'Rust',
    url: 'https://github.com/rust-lang/rfcs',
    docs: 'https://doc.rust-lang.org',
    noun: 'RFC',
    documents: /^text\/\d[^/]*\.md$/,
    mergeAccepts: true,
  },
  {
    name: 'vue',
    title: 'Vue',
    url: 'https://github.com/vuejs/rfcs',
    docs: 'https://vuejs.org/guide/',
    noun: 'RFC',
    documents: /^active-rfcs\/\d[^/]*\.md$/,
    mergeAccepts: true,
  },
  {
    name: 'go',
    title: 'Go',
    url: 'https://github.com/golang/proposal',
    docs: 'https://go.dev/doc/',
    noun: 'design document',
    documents: /^design\/[^/]+\.md$/,
    mergeAccepts: false,
  },
];

/** Finds a project by its name, its repository's `owner/name` or its URL, ignoring case. */
export function findUpstream(given: string): Upstream {
  const wanted = given.trim().toLowerCase();
  const found = UPSTREAMS.find(({ name, url }) =>
    [name, url, new URL(url).pathname.slice(1)].includes(wanted),
  );
  if (found) return found;
  throw new UserError('usage', `"${excerpt(given, 60)}" is not a covered project.`, {
    hint: `The projects are ${UPSTREAMS.map(({ name }) => name).join(', ')}. \`git decide follow\` reads any other repository's decisions.`,
  });
}
