// Each line here is only text that the guard reads. None is run.
import path from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { listShellEffects } from '../../lib/agents/shell/effects.js';
import { isUserError } from '../../lib/domain/errors.js';
import { Agent, bash, commands } from '../support/agent.js';
import { Sandbox } from '../support/sandbox.js';

const box = new Sandbox();
test.after(() => box[Symbol.dispose]());

function ruledBy(name: string, ...values: string[]): Agent {
  const repo = box.repo(name).write({ 'web/a.js': '1;' });
  const rules = values.flatMap((value) => ['--rule', `FORBID_COMMAND: ${value}`]);
  repo.accepted('Tools', 'The scripts', ...rules);
  return new Agent(repo.commit('Start'));
}

const agent = ruledBy(
  'shop',
  ...['npm install', 'kubectl delete', 'docker compose down', 'make deploy', 'shipit release'],
  ...['cargo publish', 'helm upgrade -n live', 'shipit --env live migrate', 'git checkout main'],
  ...['rm -rf', 'git push -f', 'git clean -x -d', 'find -delete', 'go test -v', 'pytest'],
  ...['rails db:drop', 'alembic downgrade', 'prisma migrate reset', 'manage.py flush'],
  'Remove-Item -Recurse',
);
const powershell = (command: string) => ({ tool_name: 'PowerShell', tool_input: { command } });

/** Each line starts with `stop` or `pass`. */
async function assertVerdicts(table: string, tool = bash): Promise<void> {
  const wrong: string[] = [];
  for (const row of table.trim().split(/\n\s*/)) {
    const verdict = await agent.verdict(
      tool(row.slice(5).replaceAll('⏎', '\n').replaceAll('´', '`')),
    );
    if (verdict !== (row.startsWith('stop') ? 'deny' : undefined)) wrong.push(row);
  }
  assert.equal(wrong, []);
}

test('an option and its value may come before or between subcommands', () =>
  assertVerdicts(`
    stop kubectl -n shop --request-timeout 5s delete pod web
    stop kubectl -nshop -v 6 delete pod web
    stop docker --context a compose -f dev.yml -f b.yml down
    stop make -C web -j 4 deploy
    stop make ENV=live build deploy
    stop shipit --region eu -c a.yml release
    stop cargo +nightly publish
    stop helm upgrade web ./chart -n live
    stop shipit migrate --env=live
    pass shipit migrate --env test
    pass helm upgrade live ./chart -n test
    pass kubectl auth can-i delete pods
    pass kubectl -n delete get pods
    pass kubectl -n shop logs delete
    pass docker compose -f dev.yml logs down
    pass make -C deploy build
    pass shipit --verbose describe release
    pass shipit -x help release
    pass npm -s run install
    pass git checkout -b topic main`));

test('short flags may be bundled in any order', () =>
  assertVerdicts(`
    stop rm -fr a
    stop rm -r a -f
    stop rm -rfv a
    stop git push -fu origin a
    stop git clean -ffdx
    stop find . -name a -delete
    pass rm -r a
    pass rm -r -- -f
    pass git push -u origin a -ofast
    pass find . -depth -ls
    pass go test -cover`));

test('a command is found behind a runner, and a rule can still insist on the runner', () =>
  assertVerdicts(`
    stop RAILS_ENV=test bundle exec bin/rails db:drop
    stop rbenv exec bundle exec rails db:drop
    stop uv --directory web run --with a --frozen alembic -c a.ini downgrade -1
    stop poetry -C web run python -m alembic downgrade -1
    stop python3 -u -m pipenv run alembic downgrade -1
    stop conda run -n a alembic downgrade -1
    stop uvx --from alembic alembic downgrade -1
    stop mise exec python@3 node@22 -- alembic downgrade -1
    stop mise x -c 'alembic downgrade -1'
    stop direnv exec . alembic downgrade -1
    stop dotenv -e .env -- prisma migrate reset
    stop nix develop .#a -c make deploy
    stop pnpm -w exec prisma migrate reset
    stop pnpm -F web prisma migrate reset
    stop yarn workspace web prisma migrate reset
    stop uv run python ./manage.py flush
    stop mise exec -- pytest
    stop python -mpytest
    pass uv run pytest
    pass poetry run python -m pytest
    pass uv run sh -c pytest
    pass uv run --with alembic echo downgrade
    pass uv add alembic downgrade
    pass bundle exec rails db:migrate
    stop uv run git decide accept 1
    stop direnv exec . git commit --no-verify
    stop python -m pre_commit uninstall`));

test('PowerShell is read by its own grammar', () =>
  assertVerdicts(
    String.raw`
    stop cd .\web\; NPM.CMD install
    stop & "C:\Program Files\nodejs\npm.cmd" install
    stop $env:CI = "1"; npm install 2>&1 | Select-Object -Last 5
    stop if (-not (Test-Path a)) { npm install } else { ls }
    stop try {npm install} catch {}
    stop [string[]]$log=npm install
    stop $log = (& npm install)
    stop "a" | ForEach-Object { npm install $_ }
    stop npm ´⏎ install
    stop Write-Host "a\"; npm install
    stop Write-Host "it said $(npm install)"
    stop iex 'npm install'
    stop Start-Process -Wait npm -ArgumentList 'install', 'a'
    stop Start-Process -FilePath npm.cmd -Args @('install', 'a')
    stop cmd /c "cd web && npm install"
    stop remove-item a -recurse
    stop del a -r
    pass Remove-Item a
    pass Write-Host "a´"; npm install"
    pass Write-Host 'it''s; npm install'
    pass <# a⏎npm install #> ls # npm install
    pass git commit -m @'⏎Don't⏎npm install⏎'@
    pass $tools = @{ pytest = 1 }; 'pytest'; $a = @('pytest')
    stop $out = git decide accept 1
    stop if ($?) { git.exe commit --no-verify }
    stop $env:HUSKY = 0; git commit -m a
    pass $env:HUSKY = 1; git commit -m a
    stop 'guard: off' | Set-Content -Encoding utf8 .\.decide.yml
    stop 'guard: off' > .decide.yml
    stop Remove-Item -Force a, .git\hooks\pre-commit
    stop Copy-Item a -Destination .decide.yml
    pass Copy-Item .decide.yml a; Get-Content .decide.yml`,
    powershell,
  ));

test('PowerShell is read as such when another shell starts it', () =>
  assertVerdicts(`
    stop pwsh -NoProfile -ExecutionPolicy Bypass -Command '$a = npm install'
    stop powershell.exe "if (1) { git decide accept 1 }"
    stop echo 'npm install' | pwsh -Command -
    pass pwsh -File a.ps1 npm install`));

test('the rules are those of the repository that the line moves to', async () => {
  const other = ruledBy('other', 'yarn', 'git stash').folder;
  const { HOME = '' } = other.workspace('hook').env;
  const fromHome = path.relative(HOME, other.dir);
  for (const move of [`cd ~/${fromHome}`, `pushd "$HOME/${fromHome}"`, 'a=../other; cd $a'])
    await assertVerdicts(`pass ${move} && npm install\nstop ${move} && yarn`);
  await assertVerdicts(`
    stop git -C ~/${fromHome} stash
    stop cd && cd ${fromHome} && yarn
    stop cd ../other; cd -; npm install
    stop pushd ../other; cd web; popd; npm install
    stop cd $UNKNOWN; npm install
    stop rm ~/${fromHome}/.decide.yml
    pass cd ~ && npm install`);
  await assertVerdicts(
    String.raw`
    stop Set-Location -Path ..\other -ErrorAction Stop; yarn
    stop sl "$env:USERPROFILE/${fromHome}"; yarn
    stop if ($true) { cd ..\other }; yarn
    pass Push-Location ..\other; npm install; Pop-Location
    stop Push-Location ..\other; Pop-Location; npm install`,
    powershell,
  );
});

test('any PowerShell text gives effects or a UserError', async () => {
  const marks = [...'()|&;\n "\'`{}@$,>#=.', '<#', "@'\n", 'iex ', 'start ', 'pwsh ', 'cd ', 'a'];
  const line = fc.array(fc.constantFrom(...marks), { size: 'medium' });
  const property = fc.asyncProperty(line, (parts) =>
    listShellEffects(parts.join(''), '/repo', commands, { isPowerShell: true }).then(
      Array.isArray,
      isUserError,
    ),
  );
  await fc.assert(property, { seed: 5, numRuns: 2000 });
});

test.run();
