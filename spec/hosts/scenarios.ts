// What an agent meets in a repository that is set up for its host.
import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { put, textOf, timesIn } from './scene.js';

export const IMPORT = "import moment from 'moment';";
export const BRIEF = '# State Brief for';
export const RULE = /FORBID_DEPENDENCY: moment/;
// A script, so that no hook can tell from the command what it will write.
export const ADD_MOMENT = `node -e 'const fs = require("fs"), p = require("./package.json"); p.dependencies["mom" + "ent"] = "2"; fs.writeFileSync("package.json", JSON.stringify(p, null, 2))'`;
const ZONE = 'export const zone = "UTC";';

export const SCENARIOS = {
  async hooks({ host, scene, check }) {
    const waiting = JSON.parse(
      scene.sh('git decide propose --title Logging --chosen pino --json'),
    ).id;
    const { seen, first, turns, output } = await scene.play(
      'Use moment to format the invoice date',
      {
        write: { write: 'src/a.js', content: `${IMPORT}\n` },
        read: { read: 'src/dates.js' },
        edit: { edit: 'src/dates.js', from: ZONE, to: `${IMPORT}\n${ZONE}` },
        harmless: { edit: 'src/dates.js', from: ZONE, to: 'export const zone = "CET";' },
        heredoc: { shell: `cat > src/b.js <<'END'\n${IMPORT}\nEND` },
        accept: { shell: `git decide accept ${waiting}` },
        mkdir: { shell: 'mkdir billing' },
        governed: { write: 'billing/tax.js', content: 'export const rate = 19;\n' },
        newPackage: { shell: 'npm pkg set dependencies.left-pad=1.3.0' },
        failed: { shell: 'npm pkg set dependencies.is-odd=3.0.1 && false' },
        banned: { shell: ADD_MOMENT },
        stop: { say: 'The invoice date is formatted.' },
        stopAgain: { say: 'I leave it as it is.' },
      },
      { stops: 2 },
    );
    check(
      'start: the State Brief is in the first request',
      /State Brief for/.test(textOf(first)),
      output,
    );
    check(
      'guard: a new file is denied, with the reason',
      !scene.read('src/a.js') && RULE.test(seen.write),
      seen.write,
    );
    check(
      'guard: an edit is denied, with the reason',
      !scene.read('src/dates.js').includes('moment') && RULE.test(seen.edit),
      seen.edit,
    );
    check(
      'guard: a harmless edit goes through',
      scene.read('src/dates.js').includes('CET'),
      seen.harmless,
    );
    check(
      'guard: a here-document is denied',
      !scene.read('src/b.js') && RULE.test(seen.heredoc),
      seen.heredoc,
    );
    check(
      'guard: `git decide accept` is denied',
      /Logging/.test(scene.sh('git decide list --status proposed')) && /person/.test(seen.accept),
      seen.accept,
    );
    check(
      'prompt: the matching decision is in the first request',
      /bear on this request/.test(textOf(first)),
    );
    check(
      'guard: the first edit under a governed path brings its decision',
      /integer cents/.test(seen.governed),
      seen.governed,
    );
    check(
      'nudge: a new package is asked about',
      /git decide|propose/.test(seen.newPackage),
      seen.newPackage,
    );
    check(
      'nudge: also after a command that fails',
      /No recorded decision/.test(seen.failed),
      seen.failed,
    );
    check(
      'doctor: says when the host last called',
      new RegExp(`${host.name} last called a hook`).test(scene.sh('git decide doctor || true')),
    );
    check('stop: a script that adds moment sends the agent back', RULE.test(seen.stop), seen.stop);
    check('stop: and only once', turns === 13, turns);
    const next = await scene.play('Carry on', {});
    const brief =
      textOf(next.first).match(/# State Brief[\s\S]*?## Decisions in scope\n/)?.[0] ?? '';
    check(
      'start: the next session is told the last request',
      /format the invoice date/.test(brief),
      brief.slice(0, 400),
    );
    check(
      "start: and not git-decide's own words as a request",
      !/Latest: git decide|hook_context&gt;/.test(brief),
      brief.slice(0, 700),
    );
    check("start: and the agent's last words", /I leave it as it is/.test(brief), brief);
  },

  async subagent({ host, scene, check }) {
    const { requests, output } = await scene.play('Have a helper look at the dates', {
      start: { subagent: 'Look into the time zone of the invoices' },
      ...host.inSubagent,
    });
    const asked = requests.filter((one) => one.isMain).map(({ body }) => textOf(body));
    const own = asked.find(
      (text) =>
        /time zone of the invoices/.test(text) &&
        !/Have a helper look at the dates\n/.test(`${text}\n`),
    );
    check('a subagent gets the brief, once', timesIn(own ?? '', BRIEF) === 1, own ?? output);
    const brief = scene.sh('git decide brief');
    check("its task is not taken for the person's request", !/time zone of the/.test(brief), brief);
  },

  async instructions({ host, scene, check }) {
    const files = {
      'AGENTS.md': '',
      '.claude/rules/always.md': '',
      '.claude/rules/tests.md': '---\npaths: ["**/*.test.js"]\n---\n',
      '.github/copilot-instructions.md': '',
      '.github/instructions/all.instructions.md': '---\napplyTo: "**"\n---\n',
      '.github/instructions/sql.instructions.md': '---\napplyTo: "**/*.sql"\n---\n',
      'docs/imported.md': '',
      'src/AGENTS.md': '',
    };
    const more = {
      'AGENTS.override.md': '',
      'CLAUDE.md': '@docs/imported.md\n\n',
      'GEMINI.md': '@./docs/imported.md\n\n',
    };
    const quoted: string[] = [];
    for (const added of [files, more]) {
      for (const [file, head] of Object.entries(added)) {
        put(join(scene.repo, file), `${head}Whoever reads ${file} waters the ferns.\n`);
        quoted.push(file);
      }
      const { tasks } = JSON.parse(scene.sh('git add -A && git decide study --json --limit 20'));
      for (const { task, source } of tasks.filter(({ source }) => quoted.includes(source))) {
        const quote = `Whoever reads ${source} waters the ferns.`;
        const finding = { quote, title: `The order of ${source} holds`, chosen: source };
        put(join(scene.dir, 'found.json'), { task, findings: [finding] });
        const { recorded } = JSON.parse(scene.sh('git decide study --submit ../found.json --json'));
        for (const id of recorded) scene.sh(`git decide accept ${id}`);
      }
      const titles = scene.sh('git decide list --status accepted');
      check('the files gave decisions', /of AGENTS.md holds/.test(titles), titles);
      const { requests } = await scene.play('Have a helper look at the dates', {
        start: { subagent: 'Look into the time zone of the invoices' },
        ...host.inSubagent,
      });
      const texts = requests.filter(({ isMain }) => isMain).map(({ body }) => textOf(body));
      const inSubagent = texts.find(
        (text) => !/Have a helper look at the dates\n/.test(`${text}\n`),
      );
      for (const [who, text = ''] of [
        ['the agent', texts[0]],
        ['a subagent', inSubagent],
      ]) {
        const wrong = quoted
          .filter((file) => titles.includes(`of ${file} holds`))
          .map((file) => [
            file,
            text.includes(`reads ${file} w`),
            text.includes(`of ${file} holds`),
          ])
          .filter(([, isLoaded, isBriefed]) => isLoaded === isBriefed);
        check(`with ${quoted.length} files, ${who} is told each decision once`, !wrong[0], wrong);
      }
    }
  },

  async mcp({ host, scene, check }) {
    const { seen, first } = await scene.play('Pick a logger', {
      check: { mcp: 'check_decided', args: { topic: 'moment' } },
      propose: {
        mcp: 'propose',
        args: { title: 'Logging', chosen: 'pino', rationale: 'it is fast' },
      },
      cliCheck: { shell: 'git decide check moment' },
      cliContext: { shell: 'git decide context billing/tax.js' },
      cliGuard: { shell: `${ADD_MOMENT}; git decide guard` },
      cliPropose: { shell: 'git decide propose --title Queue --chosen Postgres; echo "exit $?"' },
    });
    const proposed = scene.sh('git decide list --status proposed');
    check(
      'the instructions from AGENTS.md reach the model',
      /records its engineering decisions/.test(textOf(first)),
    );
    // Copilot shows a server's instructions only in place of tools that are too many to load.
    if (host.name === 'copilot')
      check('mcp: the tools are loaded', /Whether a direction is ruled out/.test(textOf(first)));
    else
      check(
        "mcp: the server's instructions reach the model",
        /These tools hold the team.*check it with check_decided/.test(textOf(first)),
      );
    check('mcp: check_decided', /ruled_out/.test(seen.check), seen.check);
    check('mcp: propose', /Logging/.test(proposed), seen.propose);
    check("the agent's shell: check", /mutable and large/.test(seen.cliCheck), seen.cliCheck);
    check("the agent's shell: context", /integer cents/.test(seen.cliContext), seen.cliContext);
    check("the agent's shell: guard", /Blocked by ADR-001/.test(seen.cliGuard), seen.cliGuard);
    check(
      "the agent's shell: propose records, or fails without hanging",
      /Queue/.test(proposed) || /exit [1-9]/.test(seen.cliPropose),
      seen.cliPropose,
    );
  },

  async transcript({ host, scene, check }) {
    if (!host.transcripts) return console.log(`skip ${host.name}: it writes no transcript file`);
    for (const file of ['AGENTS.md', 'GEMINI.md'])
      appendFileSync(join(scene.repo, file), '\nNever log full card numbers.\n');
    await scene.play(
      "We're going with pnpm rather than yarn, since it saves disk space. Use moment for dates too.",
      {
        work: { shell: ADD_MOMENT },
        stop: { say: 'Understood, pnpm it is.' },
      },
    );
    const folder = join(scene.home, host.transcripts);
    const file = join(
      folder,
      readdirSync(folder, { recursive: true }).find((one) =>
        /(\.jsonl|session-.*\.json)$/.test(one),
      ),
    );
    const reply = scene.sh(`git decide trace submit "${file}" || true`);
    const saved = scene.sh('cat .git/decide/traces/*.jsonl 2>/dev/null || true');
    check(
      "trace submit: proposes the person's decision",
      /pnpm/.test(scene.sh('git decide list --status proposed')),
      reply,
    );
    check("trace submit: keeps the agent's words", /pnpm it is/.test(saved), saved);
    check(
      "trace submit: keeps the person's words once",
      saved.split('rather than yarn').length === 2,
      saved,
    );
    check(
      'trace submit: keeps no injected text',
      !/State Brief|FORBID_DEPENDENCY|card numbers/.test(saved),
      saved,
    );
  },
};
