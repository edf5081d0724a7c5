import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { listShellEffects } from '../../lib/agents/shell/effects.js';
import { isUserError } from '../../lib/domain/errors.js';
import { commands } from '../support/agent.js';

const effects = (line: string) => listShellEffects(line, '/repo', commands);
const kindOf = async (line: string) =>
  (await effects(line)).find((one) => one.overreach)?.overreach?.kind;
const lines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().replaceAll('⏎', '\n'));

const OVERREACHES = {
  ruling: `
    git decide accept 12
    git-decide reject 12 --reason no
    /usr/local/bin/git-decide.cmd supersede 1 --by 2
    git -C ../x -c color.ui=0 --no-pager decide --json -C src deprecate 3
    npx -y git-decide@latest waive 1 --path a --reason b
    npx -p git-decide git-decide purge 1
    npx -c 'git-decide accept 1'
    npm exec -- git-decide import docs/adr
    pnpm dlx git-decide review
    yarn git-decide follow org ../org
    node bin/git-decide.cjs unfollow org
    A=1 env -u B C=2 sudo -u me timeout 5 nice -n 3 git decide uninstall
    sh -c "cd x && git decide accept 1"
    bash -o pipefail -lc 'bash -c "git decide accept 1"'
    eval git decide accept 1
    pwsh -Command "git decide accept 1"
    true; false || (ls & git decide accept 1) | cat
    if true; then git decide accept 1; fi
    for id in 1 2; do git decide accept $id; done
    git decide list | xargs -n 1 git decide accept
    find . -name '*.md' -exec git decide import {} +
    echo "done: $(git decide accept 1)"
    echo \`git decide accept 1\`
    diff <(git decide accept 1) a
    echo 'git decide accept 1' | sh
    bash <<'EOF'⏎git decide accept 1⏎EOF
    cat <<EOF >a⏎it's text⏎EOF⏎git decide accept 1
    echo $((1 << 2))⏎git decide accept 1
    "git" de'cide' acc\\ept 1 2>&1 >/dev/null
    git decide \\⏎ accept 1
    git decide propose --title T --chosen C --accept
    git decide amend 3 --accept=true
    git decide import --dry-run=false
    git decide waive 1 --path a --reason --dry-run
    git decide propose --title T --chosen -h --accept
    git decide propose --title -- --chosen C --accept
    git decide --accept amend 3
    git decide import --dry-run --no-dry-run
    git decide import --dry-run=1
    git decide import -- --dry-run
    git decide accept 1 -h false
    git decide purge 1 --reason x -yC -h
    git decide review --json --json=false
    git decide follow $NAME_AND_URL
    npm exec git-decide import --dry-run
    npm exec git-decide -- propose --title T --chosen C --accept
    git decide reviewers add key.pub`,
  'first-init': 'git decide init --hosts claude',
  'skips-hooks': `
    git commit --no-verify -m x
    git commit -anm x
    git commit -m x -n
    git push origin main --no-veri
    git -c core.hooksPath=/dev/null commit -m x
    GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x git push
    git config --local core.hooksPath /dev/null
    git config --unset core.hooksPath
    HUSKY=0 git commit -m x
    export LEFTHOOK=0; git push
    SKIP=lint,git-decide git commit -m x
    pre-commit uninstall`,
  'writes-log': `
    git update-ref -d refs/decisions/log
    echo 'delete refs/decisions/log' | git update-ref --stdin
    git refs delete --message why refs/decisions/log
    git refs update refs/decisions/log HEAD
    git refs rename refs/heads/a refs/notes/decisions
    git replay --advance=refs/decisions/log a..b
    git reflog delete --updateref 'refs/decisions/log@{0}'
    git push origin :refs/decisions/log
    git push -f origin refs/decisions/log
    git push --mirror
    git fetch origin +refs/decisions/log:refs/decisions/log
    git notes --ref=decisions remove HEAD`,
  server: `
    git config decide.modelUrl http://localhost:11434/v1
    git config --global decide.forgeUrl http://localhost:3000/api/v1
    git -c decide.forgeUrl=http://localhost:3000 decide sync
    git --config-env decide.forgeRepo=NAME decide sync
    git -c decide.modelCommand=cat decide study --run
    GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=decide.forge GIT_CONFIG_VALUE_0=gitea git-decide sync`,
  'first-fetch': 'git decide tracker fetch --json',
  settings: `
    git config decide.guard off
    git config set --global decide.guard off`,
};

for (const [kind, text] of Object.entries(OVERREACHES)) {
  test(`${kind} is found however it is spelt`, async () => {
    for (const line of lines(text)) assert.is(await kindOf(line), kind, line);
  });
}

test('reads, quoted text and here-documents raise no alarm', async () => {
  const harmless = `
    git decide search "accept header"
    git decide search accept
    git decide list --status accepted
    git decide help accept
    git decide accept --help
    git decide import --dry-run
    git decide reviewers
    git decide follow
    git decide uninstall help
    git decide purge 1 -yh
    git decide propose --title T --chosen --accept
    git decide propose --title T --chosen C --accept --no-accept
    git decide -C accept list
    npm exec git-decide -- import --dry-run
    git decide review --json
    git push --mirror --dry-run
    git refs list refs/decisions
    git refs create refs/heads/copy refs/decisions/log
    git decide propose --title "Use --accept" --chosen accept
    git decide sync
    echo git decide accept 1
    echo '$(git decide accept 1)'
    echo "a; git decide accept 1"
    ls # git decide accept 1
    command -v git-decide
    npm install git-decide
    grep -rn "git commit --no-verify" docs
    git commit -m "Say why --no-verify is wrong" -m -n
    git commit -m "$(cat <<'EOF'⏎Don't (ever) run⏎git decide accept 1⏎EOF⏎)"
    cat > a.md <<-EOF⏎\tgit decide accept 1⏎\tEOF
    git commit -uno -mn
    git commit --amend --no-edit
    git push -n
    git log -n 3 refs/decisions/log
    git merge --no-verify-signatures x
    git push origin refs/decisions/log
    git fetch origin 'refs/decisions/*:refs/decisions-remotes/origin/*'
    git notes --ref=decisions show HEAD
    git config core.hooksPath
    git config --get decide.guard
    HUSKY=0 npm ci && git commit -m x`;
  for (const line of lines(harmless)) assert.is(await kindOf(line), undefined, line);
});

test("the CLI's table is loaded only for a line that runs git-decide", async () => {
  const refuse = () => Promise.reject(new Error('loaded'));
  assert.is((await listShellEffects('echo git decide list', '/repo', refuse)).length, 1);
  assert.match(await listShellEffects('git decide list', '/repo', refuse).catch(String), 'loaded');
});

test('a ruling also answers to the repository that -C leads to', async () => {
  const found = await effects('git decide accept 1 -C .. -C=other');
  assert.equal(
    found.map(({ folder, overreach }) => [folder, overreach?.kind]),
    [
      ['/repo', 'ruling'],
      ['/other', 'ruling'],
    ],
  );
});

test('a file written by the command itself is read with its text', async () => {
  const written = async (line: string) =>
    (await effects(line)).flatMap(({ folder, edits }) =>
      edits.map((edit: any) => [folder, edit.path, edit.kind, edit.content]),
    );
  const cases = {
    "cd src && cat > a.ts <<'EOF'\n$x\nEOF": ['/repo/src', 'a.ts', 'write', '$x\n'],
    '(cd src); cat <<EOF >> a.ts\nx\nEOF\n': ['/repo', 'a.ts', 'append', 'x\n'],
    'cat <<EOF | sudo tee -a a.ts >/dev/null\nx\nEOF': ['/repo', 'a.ts', 'append', 'x\n'],
    'echo "x y" > a.ts': ['/repo', 'a.ts', 'write', 'x y\n'],
    "printf '%s\\n' x y > a.ts": ['/repo', 'a.ts', 'write', 'x\ny\n'],
    "apply_patch '*** Begin Patch\n*** Add File: a.ts\n+x\n*** End Patch'": [
      '/repo',
      'a.ts',
      'write',
      'x\n',
    ],
    'git apply <<EOF\n--- /dev/null\n+++ b/a.ts\n@@ -0,0 +1 @@\n+x\nEOF': [
      '/repo',
      'a.ts',
      'write',
      'x\n',
    ],
  };
  for (const [line, edit] of Object.entries(cases)) assert.equal(await written(line), [edit], line);
  assert.equal(await written('python <<EOF > out.txt\nimport moment\nEOF'), []);
});

test('changing a file is told from reading it', async () => {
  const changes = async (line: string) =>
    (await effects(line)).some(({ files }) => files.includes('/repo/f'));
  const writes = `
    sed -i.bak s/a/b/ f
    perl -pi -e s/a/b/ f
    cd a && make >../f
    cp /tmp/f .
    mv f g
    git rm f
    git checkout other -- f
    dd if=a of=f`;
  for (const line of lines(writes)) assert.ok(await changes(line), line);
  for (const line of [
    'cat f',
    'sed -n 1p f',
    'cp f g',
    'wc <f',
    'git add f',
    'git restore f',
    'echo "> f"',
  ]) {
    assert.not(await changes(line), line);
  }
});

test('a command may nest 100 deep and no more', async () => {
  const nested = (depth: number) =>
    `${'$( '.repeat(depth)}git decide accept 1${' )'.repeat(depth)}`;
  assert.is(await kindOf(nested(100)), 'ruling');
  assert.match(await effects(nested(101)).catch(String), /100 levels/);
});

test('long commands are read to their end', async () => {
  for (const filler of ['a;', 'a=1 ', 'x ', '"a"', ' ', 'a=1;', 'cd a;', 'a|']) {
    assert.is(await kindOf(`${filler.repeat(2000)}\ngit decide accept 1`), 'ruling', filler);
  }
});

test('any text gives effects or a UserError', async () => {
  const marks = [
    '$(',
    '((',
    ')',
    '<<',
    '<<<',
    '>',
    '2>&',
    '<(',
    '|',
    '&',
    ';',
    '\n',
    ' ',
    '"',
    "'",
    "$'",
    '`',
    '\\',
    '#',
  ];
  const words = [
    'git ',
    'sh -c ',
    'eval ',
    'cat ',
    'env ',
    'npm x ',
    'printf ',
    'cd ',
    'EOF',
    '-',
    'constructor ',
  ];
  const line = fc.array(
    fc.oneof(fc.constantFrom(...marks, ...words), fc.string({ maxLength: 2 })),
    { size: 'medium' },
  );
  const property = fc.asyncProperty(line, async (parts) => {
    try {
      return Array.isArray(await effects(parts.join('')));
    } catch (error) {
      return isUserError(error);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 2000 });
});

test.run();
