import {
  type Content,
  completeContent,
  type Decision,
  formatLabel,
  isLive,
  rejectsItsSubject,
} from '../../../domain/decision.js';
import { byNumber } from '../../../domain/order.js';
import type { Catalog } from '../../../project/catalog.js';
import { splitIntoSections } from '../../../prose/sections.js';
import { estimateTokens, truncateToBudget } from '../../../prose/tokens.js';
import { fateText } from '../../../prose/wording.js';
import { computeTaskId, type ReadingTask, TASK_PRIORITY, type TaskKind } from '../task.js';

const MAX_TOKENS = 5000;

export const recordKind: TaskKind = {
  guide: `\`text\` is a decision that is recorded already, and \`current\` is how the tool read it. Give exactly one finding, with \`quote\` and \`terms\`. Add another field only where \`current\` is wrong or lacks what the text plainly says: a field that you leave out stays as it is, \`rules\` are added to its own and replace any that you sent before, and any other list replaces the whole list. So \`rejected\` lists every option that lost, and never the winner, one that is allowed, or a heading: \`current\` may hold those. Give one only its \`option\` and \`terms\` to keep it as it is, unsure or not. If it is \`unsure\` and the text shows that it lost, give it a \`why\`, which may be a copy of the one shown, and no \`unsure\`.`,

  async *tasks(project) {
    yield* await project.read(
      (catalog) =>
        catalog
          .all()
          .filter(
            (decision) => !decision.local && (isLive(decision) || rejectsItsSubject(decision)),
          )
          .sort(byNumber)
          .map(({ id }) => makeRecordTask(catalog, catalog.get(id) as Decision)),
      { reportGaps: true },
    );
  },
};

function makeRecordTask(catalog: Catalog, decision: Decision): ReadingTask {
  const source = decision.source?.path ?? formatLabel(decision);
  const document = readImportedText(catalog, decision);
  const text = document ?? fieldsText(decision);
  const isUnsure = decision.chosen === '' || decision.rejected.some(({ unsure }) => unsure);
  const worth = isUnsure ? TASK_PRIORITY.unsureRecord : TASK_PRIORITY.record;
  return {
    id: computeTaskId('record', decision.id, text),
    kind: 'record',
    source,
    get text() {
      return shortenDocument(source, text);
    },
    worth: decision.status === 'proposed' ? TASK_PRIORITY.proposal : worth,
    // A document is read again after each edit, whatever terms it has.
    isNeedless: document === null && !isUnsure && catalog.getTerms(decision.id).subject.length > 0,
    decision,
    placeOf: () => ({ source }),
    isSourceOf: () => false,
  };
}

/**
 * Returns the document as it was last imported, so that accepting a reading does not create a new
 * task.
 */
function readImportedText(catalog: Catalog, { id, imports }: Decision): string | null {
  const event = catalog
    .getEvents(id)
    .find((logged) => logged.id === imports.at(-1)?.revision)?.event;
  if (event?.type !== 'imported') return null;
  const { title, body } = event.content;
  if (!body) return fieldsText(completeContent(event.content));
  return body.includes(title) ? body : `${title}\n\n${body}`;
}

function fieldsText(content: Content): string {
  const { title, chosen, rationale, rejected, constraints, consequences, body } = content;
  const options = rejected.map(fateText);
  return [title, chosen, rationale, ...options, ...constraints, ...consequences, body]
    .filter(Boolean)
    .join('\n\n');
}

/** The longest sections are cut first, since the decision may stand anywhere. */
function shortenDocument(path: string, text: string): string {
  if (estimateTokens(text) <= MAX_TOKENS) return text;
  const { sections } = splitIntoSections(path, text);
  let cut = text;
  for (
    let sectionTokens = MAX_TOKENS;
    sectionTokens > 40 && estimateTokens(cut) > MAX_TOKENS;
    sectionTokens *= 0.8
  )
    cut = sections
      .map((section) => truncateToTokens(section.text, Math.floor(sectionTokens)))
      .join('');
  return truncateToTokens(cut, MAX_TOKENS);
}

function truncateToTokens(text: string, tokens: number): string {
  const head = truncateToBudget(text, tokens);
  return head === text ? text : `${head}[…]\n\n`;
}
