import { createResetLayer, type Linter } from './ban.js';
import { getConfigFolder } from './configs.js';
import { readRcLayers } from './eslintrc.js';
import { toRootGlob } from './globs.js';
import { SCRIPT_EXTENSIONS } from './script-bans.js';
import { readConfigOrScript } from './scripts.js';
import { UnknownValue } from './unknown-values.js';

export const oxlint: Linter = {
  name: 'oxlint',
  configs: /(?:^|\/)(?:\.?oxlintrc\.jsonc?|oxlint\.config\.m?[jt]s)$/,
  extensions: SCRIPT_EXTENSIONS,
  comment: 'oxlint-disable',
  async readLayers(path, configs) {
    const folder = getConfigFolder(path);
    const file = await readConfigOrScript(path, configs);
    const data = file.data instanceof UnknownValue ? file.data.call?.args[0] : file.data;
    const everything = { include: [toRootGlob(folder)], exclude: [] };
    return [
      createResetLayer(toRootGlob(folder)),
      ...(await readRcLayers(data, file, folder, everything, configs, 'oxlint')),
    ];
  },
};
