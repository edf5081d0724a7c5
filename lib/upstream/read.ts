import { type Content, completeContent, type Status } from '../domain/decision.js';
import type { JsonObject } from '../domain/json.js';
import { readDate } from '../importers/dates.js';
import { collectFields, type Field, findFieldValues } from '../importers/fields.js';
import {
  deriveTitleFromName,
  documentName,
  isNeverRecord,
  parseNumberInName,
  readRecordTitle,
} from '../importers/identity.js';
import { truncateToLimits } from '../importers/truncate.js';
import { readYaml, splitFrontMatter } from '../prose/front-matter.js';
import { toPlainText } from '../prose/inline.js';
import { splitSentences } from '../prose/sentences.js';
import { excerpt } from '../prose/text.js';
import { findAlternatives } from './alternatives.js';
import { pageUrl } from './links.js';
import { type DesignOutcome, isNotice, readDesignOutcome } from './outcome.js';
import { type DesignPage, extractSummary, formatPageBody, parseDesignPage } from './page.js';
import type { Upstream } from './projects.js';

export interface Design {
  path: string;
  text: string;
  /** The text of the YAML file beside the document. */
  sidecar?: string | undefined;
}

export interface DesignRecord {
  path: string;
  /** The document's path, with a suffix for a part that was withdrawn. */
  identity: string;
  number: number | null;
  status: Status;
  content: Content;
  /** The paths or URLs of the documents that this one replaces, as written. */
  replaces: string[];
}

const NO_TITLE = /NNNN|descriptive title|^table of contents$/i;
const SUMMARY_LENGTH = 700;

export function isDesign({ documents }: Upstream, path: string): boolean {
  return documents.test(path) && !isNeverRecord(path);
}

/** Returns the design's record, and a second record if part of the design was later withdrawn. */
export function readDesign(upstream: Upstream, commit: string, design: Design): DesignRecord[] {
  const { path, sidecar } = design;
  const { data, body } = splitFrontMatter(design.text);
  const page = parseDesignPage(body, pageUrl(upstream, commit, path));
  const fields = collectFields({ ...data, ...parseSidecar(sidecar) }, page.outline);
  const outcome = readDesignOutcome(
    page,
    toPlainText(findFieldValues(fields, /^status$/)[0] ?? ''),
    upstream,
  );
  const name = documentName(path);
  const record: DesignRecord = {
    path,
    identity: path,
    number: parseNumberInName(name),
    status: outcome.status,
    content: buildContent(upstream, page, outcome, {
      title: readDesignTitle(name, fields, page),
      date: readDesignDate(fields),
    }),
    replaces: findFieldValues(fields, /^replaces$/),
  };
  return outcome.part
    ? [record, buildWithdrawnRecord(record, outcome.part, page.linkTo(outcome.section))]
    : [record];
}

// A file that is not valid YAML is still read a line at a time, as front matter is.
function parseSidecar(yaml = ''): JsonObject {
  return readYaml(yaml) ?? splitFrontMatter(`---\n${yaml}\n---\n`).data;
}

function buildContent(
  upstream: Upstream,
  page: DesignPage,
  outcome: DesignOutcome,
  head: Pick<Content, 'title' | 'date'>,
): Content {
  // If the proposal was itself rejected, its alternatives have not lost.
  const options = outcome.status === 'rejected' ? [] : findAlternatives(page, upstream);
  const whole = completeContent({
    ...head,
    chosen: excerpt(
      extractSummary(page, (text) => outcome.reason.includes(text.slice(0, 80))),
      SUMMARY_LENGTH,
    ),
    rationale: outcome.reason,
    body: formatPageBody(page),
    rejected: options.map(({ section: _, ...option }) => option),
    refs: [outcome.part ? null : outcome.section, ...options.map(({ section }) => section)].map(
      page.linkTo,
    ),
  });
  return truncateToLimits(whole).content;
}

/** Most RFCs have no title: their first heading names a section, or is a notice. */
function readDesignTitle(name: string, fields: Field[], { outline }: DesignPage): string {
  const { title } = outline;
  const isAlone = title?.level === 1 && outline.sections.every(({ level }) => level > 1);
  const isTitled = isAlone && !isNotice(title.heading) && !NO_TITLE.test(title.heading);
  const stated = readRecordTitle(name, fields, { ...outline, title: isTitled ? title : null });
  return stated.replace(/^(?:proposal|rfc|kep): /i, '') || deriveTitleFromName(name);
}

function readDesignDate(fields: Field[]): string | null {
  const date = readDate(
    findFieldValues(fields, /^(?:(?:start|creation) date|last updated)$/)[0] ?? '',
  );
  return date === 'ambiguous' ? null : date;
}

function buildWithdrawnRecord(whole: DesignRecord, title: string, url: string): DesignRecord {
  const { date, rationale } = whole.content;
  const name = /\w+/.exec(title)?.[0].toLowerCase() ?? '';
  const chosen = splitSentences(whole.content.chosen).find((sentence) =>
    sentence.toLowerCase().includes(name),
  );
  const content = completeContent({ title, date, chosen, rationale, refs: [url] });
  return {
    ...whole,
    identity: `${whole.path}#withdrawn`,
    status: 'rejected',
    content,
    replaces: [],
  };
}

/**
 * Marks as superseded each document that an accepted one replaces, since a replaced document seldom
 * names its successor. This includes a document that was withdrawn for that successor: its idea
 * lives on, so it must not count as rejected.
 */
export function markSuperseded({ noun }: Upstream, records: DesignRecord[]): DesignRecord[] {
  const successors = new Map(
    records
      .filter(({ status }) => status === 'accepted')
      .flatMap((record) =>
        extractDocumentNames(record.replaces).map((name) => [name, record] as const),
      ),
  );
  return records.map((record) => {
    const successor = successors.get(documentName(record.path));
    if (!successor || record.status === 'accepted') return record;
    const { number, content } = successor;
    const rationale = `It was replaced by ${noun} ${number}, "${content.title}".`;
    return { ...record, status: 'superseded', content: { ...record.content, rationale } };
  });
}

function extractDocumentNames(paths: string[]): string[] {
  const parts = paths.flatMap((path) => path.split(/[/#]/));
  return parts.filter((part) => /^\d+-/.test(part)).map((part) => part.replace(/\.md$/, ''));
}
