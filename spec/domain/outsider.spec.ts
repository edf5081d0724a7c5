import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { admitEvents, chooseAfterIds } from '../../lib/domain/admission.js';
import { completeContent, rejectsItsSubject } from '../../lib/domain/decision.js';
import { isRuling } from '../../lib/domain/event.js';
import { foldDecision } from '../../lib/domain/fold.js';
import { canonicalJson } from '../../lib/domain/json.js';
import { decodeEvent, encodeEvent } from '../../lib/store/codec.js';
import { canonicalizeSignature, signedText } from '../../lib/store/signature.js';
import { sha256 } from '../../lib/system/hash.js';
import { framed, intrusion, intrusions } from '../support/outsider.js';

const ID = 'd-000000000001';
const by = { name: 'Dev', email: 'dev@example.com', via: 'cli' };
const { publicKey, privateKey } = generateKeyPairSync('ed25519');
const KEY = framed(
  'ssh-ed25519',
  Buffer.from(publicKey.export({ format: 'jwk' }).x ?? '', 'base64url'),
);
const TRUST = {
  logId: 'l-1',
  reviewers: [{ name: 'Dev', key: `ssh-ed25519 ${KEY.toString('base64')}` }],
};

function signature(event): string {
  const digest = createHash('sha512').update(signedText(event, TRUST.logId)).digest();
  const raw = sign(
    null,
    Buffer.concat([Buffer.from('SSHSIG'), framed('git-decide', '', 'sha512', digest)]),
    privateKey,
  );
  const fields = framed(KEY, 'git-decide', '', 'sha512', framed('ssh-ed25519', raw));
  return Buffer.concat([Buffer.from('SSHSIG\0\0\0\x01'), fields]).toString('base64');
}

const decoded = new Map<string, ReturnType<typeof decodeEvent>>();

function read(text: string) {
  if (!decoded.has(text)) decoded.set(text, decodeEvent(sha256(text), Buffer.from(text), TRUST));
  return decoded.get(text) as ReturnType<typeof decodeEvent>;
}

const eventsOf = (log: string[]) =>
  [...new Set(log)]
    .flatMap((text) => read(text).logged ?? [])
    .filter(({ event }) => event.decision === ID);

function write(log: string[], body): string[] {
  const event = {
    v: 1,
    decision: ID,
    after: chooseAfterIds(eventsOf(log), body.revision),
    ...body,
  };
  return [
    ...log,
    `${canonicalJson(isRuling(event) ? { ...event, sig: signature(event) } : event)}\n`,
  ];
}

const content = (value) =>
  completeContent({ title: 'Queue', chosen: value, rules: [{ kind: 'FORBID_LITERAL', value }] });
const proposal = write([], { type: 'proposed', content: content('first'), by });
const START = write(proposal, { type: 'waived', paths: ['old/**'], reason: 'Old', by });

function act(log: string[], type: string, pick: number): string[] {
  const decision: any = foldDecision(eventsOf(log));
  const { revision } = decision.amendment ?? decision.proposal;
  const status = ['accepted', 'accepted', 'rejected', 'deprecated'][pick % 4];
  const revised = { content: content(`v${pick % 3}`) };
  const bodies = {
    amended: { ...revised, by },
    imported: {
      ...revised,
      status,
      path: `${pick % 2}.md`,
      hash: `${pick % 2}`,
      number: 7,
      reader: 1 + (pick % 5 ? 0 : 1),
    },
    waived: { paths: [`${pick}/**`], by },
    revoked: { waiver: decision.waivers[pick % decision.waivers.length].id, by },
  };
  return write(log, { type, reason: 'Because', ...(bodies[type] ?? { revision, number: 1, by }) });
}

function enforced(log: string[]) {
  const decision: any = foldDecision(eventsOf(log));
  const binds = decision.status === 'accepted' || rejectsItsSubject(decision);
  const { status, rules, paths, chosen, signed, prefix } = decision;
  return {
    record: binds && { status, rules, paths, chosen, prefix },
    signed,
    waivers: decision.waivers.map(({ id, paths, revoked }) => ({ id, paths, revoked })),
    raced: decision.raced.map(({ event }) => event),
    isIncomplete:
      admitEvents(eventsOf(log)).lost.length > 0 || log.some((text) => read(text).gap?.matters),
  };
}

const ACTS =
  'amended imported imported accepted accepted rejected rejected deprecated waived revoked merge'.split(
    ' ',
  );
const scripts = fc.array(fc.tuple(fc.nat(1), fc.constantFrom(...ACTS), fc.nat(99), intrusions(1)), {
  maxLength: 10,
});

function intruded(log: string[], steps): string[] {
  const all = [...log];
  for (const step of steps) all.push(intrusion(step, all));
  return all;
}

/** Two reviewers who race, while an outsider's events reach them. */
function history(script): string[] {
  const clones = [START, START];
  for (const [who, type, pick, steps] of script) {
    const log = intruded(clones[who] ?? [], steps);
    clones[who] = type === 'merge' ? [...log, ...(clones[1 - who] ?? [])] : act(log, type, pick);
  }
  return [...new Set(clones.flat())];
}

test('for any unsigned events, what is in force is the same, and the log is complete', () => {
  const property = fc.property(scripts, intrusions(12, 4), (script, steps) => {
    const log = history(script);
    assert.is(enforced(log).isIncomplete, false);
    assert.equal(enforced(intruded(log, steps)), enforced(log));
  });
  fc.assert(property, { seed: 14, numRuns: 500 });
});

test("whatever came before it, a reviewer's ruling does what it says and no more", () => {
  const property = fc.property(scripts, intrusions(8), (script, steps) => {
    const log = intruded(history(script), steps);
    assert.equal(enforced(act(log, 'waived', 0)).record, enforced(log).record);
    const amended = write(log, { type: 'amended', content: content('last'), by });
    const accepted = act(amended, 'accepted', 0);
    assert.equal(enforced(accepted).record.rules, content('last').rules);
    assert.is(enforced(act(accepted, 'deprecated', 0)).record, false);
    assert.is(enforced(accepted).isIncomplete, false);
  });
  fc.assert(property, { seed: 15, numRuns: 200 });
});

test('without any one event that a signed one rests on, the log is incomplete', () => {
  const property = fc.property(scripts, fc.nat(), (script, pick) => {
    const log = act(history(script), 'waived', 0);
    const past = admitEvents(eventsOf(log)).history.collectPast([sha256(log.at(-1) ?? '')]);
    const gone = [...past][1 + (pick % (past.size - 1))];
    const isCopy = (text) => read(text).logged?.canonicalIds?.includes(gone ?? '');
    const rest = log.filter((text) => sha256(text) !== gone && !isCopy(text));
    assert.ok(admitEvents(eventsOf(rest)).lost.includes(gone ?? ''));
  });
  fc.assert(property, { seed: 16, numRuns: 200 });
});

test('an event that is released late cannot reorder the rulings made meanwhile', () => {
  const revision = sha256(proposal[0] ?? '');
  const link = (after) =>
    JSON.stringify({ v: 1, type: 'linked', decision: ID, after, commit: 'a'.repeat(40) });
  const chain = [link([])];
  while (chain.length < 6) chain.push(link([sha256(chain.at(-1) ?? '')]));
  const retired = write([...proposal, chain.at(-1) ?? ''], { type: 'deprecated', revision, by });
  const accepted = write(START, { type: 'accepted', revision, by });
  const merged = [...retired, ...accepted];
  assert.equal(enforced([...merged, ...chain]), enforced(merged));
});

test('a flood of events leaves a ruling small enough to write', () => {
  const flood = Array.from({ length: 500 }, (_, number) =>
    JSON.stringify({ v: 1, type: 'renumbered', decision: ID, after: [], number }),
  );
  const log = act([...START, ...flood], 'accepted', 0);
  const event = JSON.parse(log.at(-1) ?? '');
  assert.ok(encodeEvent(event).bytes.length < 10_000);
  assert.equal(enforced(log).record.rules, content('first').rules);
  assert.equal(canonicalizeSignature(event.sig), [event.sig]);
});

test.run();
