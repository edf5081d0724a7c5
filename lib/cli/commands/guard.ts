import { appendFileSync } from 'node:fs';
import path from 'node:path';
import type { GuardInput, GuardResult } from '../../app/guard/guard.js';
import type { TrialInput } from '../../app/guard/trial.js';
import { isUserError, UserError } from '../../domain/errors.js';
import { createStyle } from '../../system/colour.js';
import { type Context, defineCommand, type Reply } from '../command.js';
import { jsonText } from '../json-text.js';

const FORMATS = ['text', 'json', 'github', 'sarif', 'gitlab'] as const;

export const guardCommand = defineCommand({
  name: 'guard',
  group: 'Enforce',
  ruling: 'never',
  summary: 'Check a change against the rules in force',
  details:
    'It compares the working tree with HEAD unless told otherwise, and reports only what the change introduces. Exit 1 means that something blocks, and 2 that it could not evaluate. With --rule it is a report, and does not exit 1.',
  options: {
    staged: { type: 'boolean', describe: 'Check only what is staged' },
    range: { value: 'A..B', describe: 'Check what B adds since it branched from A' },
    all: { type: 'boolean', describe: 'Check every file, and report old violations too' },
    advice: {
      type: 'boolean',
      describe: 'Also list the decisions that the change touches and that no rule fully checks',
    },
    format: { choices: FORMATS, describe: 'How to print the result' },
    summary: {
      value: 'FILE',
      describe: 'Append a Markdown summary for a reviewer: findings, waivers and decisions',
    },
    strict: { type: 'boolean', describe: 'Exit 2 if any file could not be checked' },
    rule: {
      value: 'RULE',
      describe: 'Try this rule on the files and recent commits, and record nothing',
    },
    commits: { type: 'number', value: 'N', describe: 'How many commits to try it on (200)' },
  },
  examples: [
    ['guard --staged', 'Check what is about to be committed'],
    ['guard --advice', 'See what else to judge the working tree by'],
    ['guard --range origin/main..HEAD --format github', 'Annotate a pull request'],
    [
      "guard --rule 'FORBID_CODE: console.log($$$)'",
      'See what a rule would stop before proposing it',
    ],
  ],

  async run(flags, context) {
    const { staged, range, all, advice, format = 'text', summary, strict, rule, commits } = flags;
    const { workspace, terminal, json } = context;
    if (
      commits !== undefined &&
      (rule === undefined || !Number.isSafeInteger(commits) || commits < 0)
    ) {
      throw new UserError('usage', '--commits takes a whole number, and needs --rule.', {
        hint: 'Write: git decide guard --rule RULE --commits 500',
      });
    }
    if (advice && (all || rule !== undefined)) {
      throw new UserError(
        'usage',
        '--advice needs a change, so it cannot be used with --all or --rule.',
        {
          hint: 'Use it alone, or with --staged or --range. `git decide context` lists all that applies.',
        },
      );
    }
    if (rule !== undefined) {
      if (
        chooseSource(staged, all, range) ||
        summary !== undefined ||
        !['text', 'json'].includes(format)
      ) {
        throw new UserError(
          'usage',
          '--rule judges every file and the recent commits, in text or JSON.',
          {
            hint: 'It goes only with --commits, --strict and --json.',
          },
        );
      }
      return runTrial({ rule, commits, strict, format }, context);
    }
    const { guard } = await import('../../app/guard/guard.js');
    const { explainReport, chooseExitCode } = await import('../../enforce/explain.js');
    const source = chooseSource(staged, all, range);
    const appendSummary = async (outcome: GuardResult | UserError): Promise<void> => {
      if (summary === undefined) return;
      const { formatMarkdownSummary } = await import('../guard/summary.js');
      const text = formatMarkdownSummary(outcome, workspace.notices);
      appendFileSync(path.resolve(workspace.cwd, summary), text);
    };
    const report = await guard(workspace, {
      source,
      advice,
      governing: summary !== undefined,
    }).catch(async (error) => {
      if (isUserError(error)) await appendSummary(error);
      throw error;
    });
    await appendSummary(report);
    const exit = chooseExitCode(report, strict);
    const { exemptionsText } = await import('../guard/branch-text.js');
    const allowed = range === undefined ? '' : exemptionsText(report);
    const { adviceText } = await import('../../app/guard/advice.js');
    const toJudge = report.advice && adviceText(report.advice);
    const { explainWayOut } = await import('../../enforce/way-out.js');
    const reportText = (style = createStyle(false, {})): string => {
      const wayOut = report.way_out ? explainWayOut(report, report.way_out, style) : '';
      const parts = [allowed, explainReport(report, wayOut, style), toJudge];
      return escapeJobCommands(parts.filter(Boolean).join('\n\n'));
    };
    if (format === 'text' || json)
      return { data: report, text: () => reportText(terminal.style), exit };
    // Stdout goes to a file or a program, so the explanation goes to stderr for the CI job's log.
    terminal.say(reportText());
    const text = await formatReport(report, format);
    return { data: report, text: () => text, exit };
  },
});

async function runTrial(
  { strict, format, ...input }: TrialInput & { strict: boolean | undefined; format: string },
  { workspace, terminal }: Context,
): Promise<Reply> {
  const { tryUnrecordedRule } = await import('../../app/guard/trial.js');
  const { trialText } = await import('../guard/trial-text.js');
  const tried = await tryUnrecordedRule(workspace, input);
  const isIncomplete = strict
    ? tried.unchecked.length + tried.commits_unchecked.length > 0
    : tried.unchecked.some(({ cause }) => cause === 'no-parser');
  const text = (): string =>
    format === 'json' ? jsonText(tried) : trialText(tried, terminal.style);
  return { data: tried, text, exit: isIncomplete ? 2 : 0 };
}

/**
 * Escapes text that a CI runner would take for a command: `::name::` at the start of a line of its
 * log, and `##[name]` anywhere in a line.
 */
function escapeJobCommands(text: string): string {
  return text.replace(/^[^\S\n]*:(?=:)|##(?:vso)?(?=\[)/gm, '$&\\');
}

function chooseSource(staged?: boolean, all?: boolean, range?: string): GuardInput['source'] {
  if ([staged, all, range !== undefined].filter(Boolean).length > 1) {
    throw new UserError('usage', 'Only one of --staged, --range and --all can be used at a time.', {
      hint: 'Give one of them, or none for the working tree.',
    });
  }
  if (range !== undefined) return { range };
  if (staged) return 'staged';
  return all ? 'all' : undefined;
}

async function formatReport(
  report: GuardResult,
  format: (typeof FORMATS)[number],
): Promise<string> {
  const { buildCodeQualityReport, formatGithubAnnotations, buildSarifLog } = await import(
    '../guard/ci-formats.js'
  );
  if (format === 'github') return formatGithubAnnotations(report);
  if (format === 'sarif') return jsonText(buildSarifLog(report));
  if (format === 'gitlab') return jsonText(buildCodeQualityReport(report));
  return jsonText(report);
}
