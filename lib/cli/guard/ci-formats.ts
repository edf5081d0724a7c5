import type { GuardResult } from '../../app/guard/guard.js';
import { SETTINGS_FILE } from '../../domain/settings.js';
import { formatGaps, formatReasons, formatTally, formatViolation } from '../../enforce/explain.js';
import { formatPlace, type Place, type Violation } from '../../enforce/report.js';
import { explainWhomToAsk } from '../../enforce/way-out.js';
import { excerpt, toPrintable } from '../../prose/text.js';
import { sha256 } from '../../system/hash.js';
import { listExemptions, listRemovals } from './branch-text.js';

/** Returns the report as GitHub Actions workflow commands, one on each line. */
export function formatGithubAnnotations(report: GuardResult): string {
  const annotations = report.violations.map((violation) => {
    const { level, label, title } = violation;
    const heading = `${label}: ${excerpt(title, 200)}`;
    const properties = formatGithubProperties(violation, heading);
    return `::${level === 'block' ? 'error' : 'warning'} ${properties}::${escapeGithubData(messageText(violation, report))}`;
  });
  const warnings = formatGaps(report).map(
    (gap) => `::warning title=git-decide::${escapeGithubData(gap)}`,
  );
  const notices = listExemptions(report).flatMap(({ places, text }) =>
    places
      .slice(0, 1)
      .map((place) => `::notice ${formatGithubProperties(place)}::${escapeGithubData(text)}`),
  );
  const removals = listRemovals(report).map(
    (text) => `::notice title=git-decide::${escapeGithubData(text)}`,
  );
  return [...annotations, ...warnings, ...removals, ...notices, formatTally(report)].join('\n');
}

/** A commit's message is in no file, so its annotation has only a title. */
function formatGithubProperties(place: Place, heading?: string): string {
  if (place.commit) return `title=${escapeGithubProperty(heading ?? formatPlace(place))}`;
  const title = heading ? `,title=${escapeGithubProperty(heading)}` : '';
  return `file=${escapeGithubProperty(place.path)},line=${place.line}${title}`;
}

/** SARIF uploads and Code Quality need a file for every finding, even for a commit's message. */
function locateInFile(violation: Violation): Place {
  return violation.commit ? { path: SETTINGS_FILE, line: 1 } : violation;
}

export function buildSarifLog(report: GuardResult): object {
  const byDecision = new Map(report.violations.map((violation) => [violation.decision, violation]));
  const rules = [...byDecision.values()].map(({ decision, label, title, why, instead }) => ({
    id: decision,
    name: label,
    shortDescription: sarifText(excerpt(title, 500) || label),
    fullDescription: sarifText(why || excerpt(title, 500) || label),
    help: sarifText(`${instead}\nRead it with: git decide show ${label}`.trim()),
  }));
  const results = addFingerprints(report.violations).map(([violation, fingerprint]) => ({
    ruleId: violation.decision,
    level: violation.level === 'block' ? 'error' : 'warning',
    message: sarifText(messageText(violation, report)),
    locations: [{ physicalLocation: sarifLocation(locateInFile(violation)) }],
    // The key is not `primaryLocationLineHash`, because GitHub's upload computes that hash itself
    // and warns if the given value differs.
    partialFingerprints: { 'gitDecideFinding/v1': fingerprint },
  }));
  const invocation = {
    executionSuccessful: report.incomplete.length === 0,
    toolExecutionNotifications: formatGaps(report).map((text) => ({
      level: 'warning',
      message: sarifText(text),
    })),
  };
  const properties = { rules_checked: report.rules_checked, files_checked: report.files_checked };
  const tool = { driver: { name: 'git-decide', rules } };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool, results, invocations: [invocation], properties }],
  };
}

/** Returns the report in GitLab's Code Quality format. */
export function buildCodeQualityReport(report: GuardResult): object[] {
  const { violations, unchecked } = report;
  const findings = addFingerprints(violations).map(([violation, fingerprint]) => ({
    description: messageText(violation, report).replaceAll('\n', ' '),
    check_name: violation.decision,
    fingerprint,
    severity: violation.level === 'block' ? 'major' : 'minor',
    location: codeQualityLocation(locateInFile(violation)),
  }));
  const skipped = unchecked.map(({ path, why }) => ({
    description: `Not checked: ${why}.`,
    check_name: 'not-checked',
    fingerprint: hashText(path),
    severity: 'info',
    location: codeQualityLocation({ path, line: 1 }),
  }));
  return [...findings, ...skipped];
}

function codeQualityLocation({ path, line }: Place): object {
  return { path, lines: { begin: line } };
}

function messageText(violation: Violation, { way_out }: GuardResult): string {
  const ask = way_out && violation.level === 'block' ? [explainWhomToAsk(way_out)] : [];
  const quoted = violation.commit
    ? [`In the ${formatPlace(violation)}: ${excerpt(violation.text, 100)}`]
    : [];
  return [formatViolation(violation), ...quoted, ...formatReasons(violation), ...ask].join('\n');
}

/**
 * Escapes a SARIF message, where a single brace opens a placeholder and `[text](target)` is a link.
 */
function sarifText(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replaceAll('](', ']\\(') };
}

function sarifLocation({ path, line }: Place): object {
  const uri = path.split('/').map(encodeURIComponent).join('/');
  return { artifactLocation: { uri }, region: { startLine: line } };
}

/**
 * Pairs each violation with a fingerprint. The fingerprint leaves out the line number, so that it
 * stays the same when lines above the violation change.
 */
function addFingerprints(violations: Violation[]): [Violation, string][] {
  const seen = new Map<string, number>();
  return violations.map((violation) => {
    const key = JSON.stringify([
      violation.decision,
      violation.rule,
      violation.path,
      violation.text,
    ]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return [violation, hashText(`${key}${seen.get(key)}`)];
  });
}

function hashText(text: string): string {
  return sha256(text).slice(0, 32);
}

function escapeGithubData(text: string): string {
  return toPrintable(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function escapeGithubProperty(text: string): string {
  return escapeGithubData(text).replace(/[:,]/g, encodeURIComponent);
}
