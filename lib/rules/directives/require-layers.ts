import { excerpt } from '../../prose/text.js';
import { findIntroduced } from '../engine/introduced.js';
import { badRuleError } from '../grammar/directive.js';
import { findUnparsedExtension } from '../languages.js';
import type { Directive } from './directive.js';

const LAYER = /^(?!\.\.)[\p{L}\d@(._][\p{L}\d@()._/\\:+-]*$/u;
const HINT =
  'Write folders or modules from the top layer down, such as src/ui > src/app > src/core. Commas join those of one layer.';

export const requireLayers: Directive = {
  fields: ['allow'],
  readValue: readLayers,
  listTriggerWords: () => null,
  findUncheckedExtension: findUnparsedExtension,
  async buildWitnesses(rule, path) {
    const { buildLayerWitnesses } = await import('../proof/witnesses.js');
    return buildLayerWitnesses(rule, path);
  },
  async findOffences(applied) {
    const { findUpwardImports } = await import('../imports/layers.js');
    return findIntroduced(applied, (file) => findUpwardImports(applied, file));
  },
};

function readLayers(given: string): string {
  const rows = given.split(/[-=]?>|→/).map((row) => row.split(',').map(trimLayerName));
  const names = rows.flat();
  const odd = names.find((name) => !LAYER.test(name) || /\\.*\/|\/.*\\|^\w:\\/.test(name));
  if (odd !== undefined)
    throw badRuleError(`"${excerpt(odd || given, 60)}" is not one folder or module.`, HINT);
  if (rows.length < 2) throw badRuleError(`"${excerpt(given, 60)}" is only one layer.`, HINT);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw badRuleError(`${excerpt(repeated, 60)} is named twice.`, HINT);
  return rows.map((row) => row.join(', ')).join(' > ');
}

/** Drops the quotes around a name, a leading `./`, and a wildcard or a full stop at its end. */
function trimLayerName(typed: string): string {
  const name = typed.replace(/["'`“”‘’]/g, '').trim();
  return name.replace(/^\.?\//, '').replace(/[/.]{1,4}\*{0,2}$/, '');
}
