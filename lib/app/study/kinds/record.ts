import {
  type Content,
  contentOf,
  type Decision,
  isLive,
  labelOf,
  rejectsItsSubject,
} from '../../../domain/decision.js';
import { byNumber } from '../../../domain/order.js';
import type { Catalog } from '../../../project/catalog.js';
import { documentOf } from '../../../prose/sections.js';
import { headWithin, tokensOf } from '../../../prose/tokens.js';
import { fateText } from '../../../prose/wording.js';
import { type ReadingTask, type TaskKind, taskIdOf, WORTH } from '../task.js';

const MOST_TOKENS = 5000;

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
          .map(({ id }) => taskOf(catalog, catalog.get(id) as Decision)),
      { reportGaps: true },
    );
  },
};

function taskOf(catalog: Catalog, decision: Decision): ReadingTask {
  const source = decision.source?.path ?? labelOf(decision);
  const document = documentTextOf(catalog, decision);
  const text = document ?? fieldsText(decision);
  const isUnsure = decision.chosen === '' || decision.rejected.some(({ unsure }) => unsure);
  const worth = isUnsure ? WORTH.unsureRecord : WORTH.record;
  return {
    id: taskIdOf('record', decision.id, text),
    kind: 'record',
    source,
    get text() {
      return shortened(source, text);
    },
    worth: decision.status === 'proposed' ? WORTH.proposal : worth,
    // A document is read again after each edit, whatever terms it has.
    isNeedless: document === null && !isUnsure && catalog.termsOf(decision.id).subject.length > 0,
    decision,
    placeOf: () => ({ source }),
    isSourceOf: () => false,
  };
}

/**
 * Returns the document as it was last imported, so that accepting a reading does not create a new
 * task.
 */
function documentTextOf(catalog: Catalog, { id, imports }: Decision): string | null {
  const event = catalog
    .eventsOf(id)
    .find((logged) => logged.id === imports.at(-1)?.revision)?.event;
  if (event?.type !== 'imported') return null;
  const { title, body } = event.content;
  if (!body) return fieldsText(contentOf(event.content));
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
function shortened(path: string, text: string): string {
  if (tokensOf(text) <= MOST_TOKENS) return text;
  const { sections } = documentOf(path, text);
  let cut = text;
  for (
    let sectionTokens = MOST_TOKENS;
    sectionTokens > 40 && tokensOf(cut) > MOST_TOKENS;
    sectionTokens *= 0.8
  )
    cut = sections.map((section) => opening(section.text, Math.floor(sectionTokens))).join('');
  return opening(cut, MOST_TOKENS);
}

function opening(text: string, tokens: number): string {
  const head = headWithin(text, tokens);
  return head === text ? text : `${head}[…]\n\n`;
}
