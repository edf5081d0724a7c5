import { layerFaults } from './layers.js';

const faults = layerFaults('lib').map((fault) => `lib/${fault}. See spec/lint/layers.ts.`);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
