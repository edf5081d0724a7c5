import { followedName } from '../../domain/decision.js';
import { compareText } from '../../domain/order.js';
import { takeWithinBudget } from '../../prose/tokens.js';
import { contentBudget } from '../budget.js';
import { choice, count, flag, text } from '../schema.js';
import { defineTool, type Tool } from '../tool.js';
import { submitTranscript, TRACE_PARAMETERS } from '../tools/traces.js';
import { getUpdateTime, loadTranscripts, matchesFilter, ROW_STATUSES, toLerimRow } from './rows.js';
import { PROJECT, resolveScope, SCOPE_PARAMETERS } from './scope.js';

const MIN_CHARS = 1000;
const MAX_FOUND = 50;
const MAX_LISTED = 100;

const FILTERS = {
  kind: text('decision, constraint, preference or fact'),
  record_role: text('Every record has the role "general"'),
  status: { ...choice(ROW_STATUSES, '"active" is accepted'), default: 'active' },
} as const;

const contextBrief = defineTool({
  name: 'lerim_context_brief',
  title: 'Get the State Brief',
  description:
    'Start-up context for a project, as Markdown: where work stands and what is settled.',
  parameters: {
    project: PROJECT,
    refresh: flag('No effect: the brief is always current'),
    max_chars: count(12_000, `At least ${MIN_CHARS}`),
  },
  async run({ project, max_chars }, workspace) {
    const { name } = await resolveScope(workspace, { project });
    const { readStateBrief, briefText } = await import('../../app/context/brief/brief.js');
    const stateBrief = await readStateBrief(workspace);
    const whole = briefText(stateBrief);
    const content = whole.slice(0, Math.max(max_chars, MIN_CHARS));
    const about = {
      project: name,
      project_id: name,
      repo_path: workspace.cwd,
      suggested_action: null,
    };
    const status = {
      ...about,
      availability: 'available',
      generated_at: stateBrief.as_of,
      age_seconds: 0,
    };
    return { error: false, ...about, content, truncated: content !== whole, status };
  },
});

const contextAnswer = defineTool({
  name: 'lerim_context_answer',
  title: 'Ask why',
  description:
    'Answers a question in sentences quoted from the records, each [n] tied to a source.',
  parameters: {
    question: text('The question'),
    ...SCOPE_PARAMETERS,
    verbose: flag('Add the nearest records, under debug'),
  },
  required: ['question'],
  async run({ question, scope, project, verbose }, workspace) {
    const { sources, projects_used } = await resolveScope(workspace, { scope, project });
    const { ask } = await import('../../app/questions/ask.js');
    const { nearest, ...asked } = await ask(workspace, { question, sources });
    const debug = verbose ? { nearest } : undefined;
    return {
      error: false,
      ...asked,
      agent_session_id: null,
      projects_used,
      cost_usd: 0,
      scope,
      debug,
    };
  },
});

const contextSearch = defineTool({
  name: 'lerim_context_search',
  title: 'Search records',
  description: 'Compact records that match a query, best first.',
  parameters: {
    query: text('A topic or question'),
    ...SCOPE_PARAMETERS,
    ...FILTERS,
    limit: count(8, `At most ${MAX_FOUND}`),
  },
  required: ['query'],
  async run(args, workspace) {
    const { name, sources, projects_used } = await resolveScope(workspace, args);
    const { rankRecords } = await import('../../app/read/records.js');
    const transcripts = await loadTranscripts(workspace);
    const all = (await rankRecords(workspace, { query: args.query, sources }))
      .filter(({ decision }) => matchesFilter(args, decision, transcripts))
      .slice(0, Math.min(args.limit, MAX_FOUND))
      .map(({ decision, score, weak }) => ({
        ...toLerimRow(decision, name, transcripts),
        score,
        weak,
        sources: ['lexical'],
      }));
    const rows = takeWithinBudget(all, contentBudget());
    return {
      error: false,
      query: args.query,
      projects_used,
      rows,
      truncated: rows.length < all.length,
    };
  },
});

const recordsList = defineTool({
  name: 'lerim_records_list',
  title: 'List records',
  description: 'The records that pass some filters, last changed first.',
  parameters: {
    ...SCOPE_PARAMETERS,
    ...FILTERS,
    source_profile: text('Only records from transcripts with this profile'),
    source_session_id: text('Only records from this session'),
    limit: count(20, `At most ${MAX_LISTED}`),
    offset: count(0, 'Records to skip'),
  },
  async run(args, workspace) {
    const { scope, limit, offset } = args;
    const { name, projects_used } = await resolveScope(workspace, args);
    const { list } = await import('../../app/read/list.js');
    const transcripts = await loadTranscripts(workspace);
    const all = (await list(workspace, { followed: true }))
      .filter(
        (decision) =>
          matchesFilter(args, decision, transcripts) &&
          projects_used.includes(followedName(decision.id) ?? name),
      )
      .sort((a, b) => compareText(getUpdateTime(b) ?? '', getUpdateTime(a) ?? ''));
    const page = all.slice(offset, offset + Math.min(limit, MAX_LISTED));
    const rows = takeWithinBudget(
      page.map((decision) => toLerimRow(decision, name, transcripts)),
      contentBudget(),
    );
    const counts = { count: rows.length, total: all.length, truncated: rows.length < page.length };
    return { error: false, mode: 'list', ...counts, rows, projects_used, scope };
  },
});

const traceSubmit = defineTool({
  name: 'lerim_trace_submit',
  title: 'Submit a transcript',
  description:
    'Saves a finished transcript, redacted, and proposes the decisions that a person made in it. They are listed as "proposed" until someone accepts them.',
  parameters: {
    ...TRACE_PARAMETERS,
    scope_type: { ...TRACE_PARAMETERS.scope_type, default: 'project' },
    source_profile: { ...text('The kind of work'), default: 'coding' },
    scope_label: text('A name for the scope'),
    filename_hint: text("The transcript's file name"),
  },
  required: ['trace_text'],
  writes: true,
  getPaths: ({ scope }) => [scope],
  async run({ trace_text, ...given }, workspace) {
    const reply = await submitTranscript(workspace, { ...given, source: { text: trace_text } });
    return { ...reply, workspace_root: workspace.cwd, records_updated: 0, records_archived: 0 };
  },
});

const ingestStatus = defineTool({
  name: 'lerim_ingest_status',
  title: 'Get the ingest status',
  description: 'Counts of records and of submitted transcripts, with those that need a retry.',
  parameters: SCOPE_PARAMETERS,
  async run(args, workspace) {
    const { name } = await resolveScope(workspace, args);
    const { readIngestStatus } = await import('../../app/trace/status.js');
    const status = await readIngestStatus(workspace);
    const record_count = status.active_record_count;
    const projects = [{ name, path: status.repo_path, record_count, queue: status.queue }];
    return { error: false, ...status, record_count, projects, scope: args.scope };
  },
});

export const LERIM_TOOLS = [
  contextBrief,
  contextAnswer,
  contextSearch,
  recordsList,
  traceSubmit,
  ingestStatus,
].map(
  (tool): Tool => ({
    errorsAsData: true,
    getPaths: ({ project }) => [project as string | undefined],
    ...tool,
  }),
);
