import type { Status } from '../domain/decision.js';

type Paint = (text: string) => string;

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  inverse: [7, 27],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
};

export type Style = Record<keyof typeof CODES, Paint>;

/**
 * Returns the colours for a stream. They are on for a terminal or with FORCE_COLOR, unless NO_COLOR
 * is set.
 */
export function createStyle(isTerminal: boolean, env: Record<string, string | undefined>): Style {
  const forced = Boolean(env.FORCE_COLOR) && env.FORCE_COLOR !== '0';
  const isEnabled = !env.NO_COLOR && (forced || (isTerminal && env.TERM !== 'dumb'));
  const paints = Object.entries(CODES).map(([name, [open, close]]): [string, Paint] => [
    name,
    (text) => (isEnabled && text ? `\u001b[${open}m${text}\u001b[${close}m` : text),
  ]);
  return Object.fromEntries(paints) as Style;
}

export const STATUS_COLOURS = {
  accepted: 'green',
  proposed: 'yellow',
  rejected: 'red',
  deprecated: 'dim',
  superseded: 'dim',
} as const satisfies Record<Status, keyof Style>;
