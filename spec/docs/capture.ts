// `npm run capture`: drives the built program in tmux, and puts what it shows into the docs.
import { Sandbox } from '../support/sandbox.js';
import { Tmux } from '../support/tmux.js';
import { keyTable, writeBlock } from './blocks.js';

const PROPOSALS = [
  [
    'Cache in the database',
    'An unlogged Postgres table',
    '--reject',
    'Redis: a second server to run',
  ],
  [
    'Dates use date-fns',
    'date-fns',
    ...['--reject', 'moment: its dates are mutable', '--reject', 'luxon: too large for checkout'],
    ...['--rationale', 'Only what we call is bundled'],
    ...['--rule', 'FORBID_DEPENDENCY: moment', '--path', 'src/**'],
  ],
  ['Handlers never touch the database', 'Go through services'],
  ['Timestamps are stored in UTC', 'timestamptz'],
];

function shop(box: Sandbox) {
  const repo = box.repo('shop');
  repo.git('config', 'user.name', 'Alice');
  repo.decide('init');
  repo.write({ 'package.json': '{ "dependencies": { "luxon": "3" } }\n' });
  repo.commit('Start the shop');
  repo.write({ 'src/cart.js': 'export const cart = [];\n' }).commit('Add the cart');
  repo
    .write({ 'src/billing/invoice.js': "import moment from 'moment';\n" })
    .commit('Add due dates to invoices');
  repo.accepted('Money is integer cents', 'Integer cents');
  for (const [title, chosen, ...flags] of PROPOSALS) repo.proposed(title, chosen, ...flags);
  repo.decide('amend', '1', '--path', 'src/billing/**');
  return repo;
}

const fenced = (screen: string) =>
  `\`\`\`text\n${screen.replace(/\n\$\s*$/, '').trimEnd()}\n\`\`\``;

writeBlock('docs/review.md', 'keys', keyTable());

using box = new Sandbox();
const repo = shop(box);
using tmux = new Tmux(repo, 100, 21);

await tmux.type('git decide review');
await tmux.until(/1\/5/);
tmux.press('y');
const review = await tmux.until(/would have blocked/);
tmux.press('y', 'q');
await tmux.until(/Accepted .* Dates/);

repo.write({ 'src/report.js': "import moment from 'moment';\n" }).git('add', '-A');
tmux.resize(140, 21);
await tmux.type('clear');
await tmux.until((screen) => screen.trim() === '$');
await tmux.type('git commit -m "Add the monthly report"');
const blocked = await tmux.until(/moment.*\n\$\s*$/s);

writeBlock('docs/review.md', 'review', fenced(review));
writeBlock('README.md', 'review', fenced(review));
writeBlock('README.md', 'blocked', fenced(blocked));
