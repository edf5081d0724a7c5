// Verifies OpenSSH signatures (PROTOCOL.sshsig) in process. Starting ssh-keygen for each signature
// would make a first read of 10,000 rulings take minutes.
import type { JsonWebKey } from 'node:crypto';
import { canonicalJson, type JsonObject } from '../domain/json.js';
import type { Trust } from './log.js';

export const NAMESPACE = 'git-decide';
const MAGIC = Buffer.from('SSHSIG');
const CURVES: Record<string, { crv: string; hash: string; size: number; order: bigint }> = {
  nistp256: {
    crv: 'P-256',
    hash: 'sha256',
    size: 32,
    order: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n,
  },
  nistp384: {
    crv: 'P-384',
    hash: 'sha384',
    size: 48,
    order:
      0xffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973n,
  },
  nistp521: {
    crv: 'P-521',
    hash: 'sha512',
    size: 66,
    order:
      0x1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409n,
  },
};
const RSA_HASHES: Record<string, string> = { 'rsa-sha2-256': 'sha256', 'rsa-sha2-512': 'sha512' };

/** Returns the text that a signature covers: the log's id, and the event without its signature. */
export function signedText(event: JsonObject, logId: string): string {
  return `${logId}\n${canonicalJson({ ...event, sig: undefined })}\n`;
}

/**
 * Returns the name of the reviewer whose key signed the event. The author that the event claims is
 * ignored.
 */
export function findSigner(event: JsonObject, { logId, reviewers }: Trust): string | null {
  if (typeof event.sig !== 'string' || reviewers.length === 0) return null;
  try {
    const key = findVerifiedKey(Buffer.from(event.sig, 'base64'), signedText(event, logId));
    return reviewers.find((reviewer) => reviewer.key.split(' ')[1] === key)?.name ?? null;
  } catch {
    // A signature that cannot be parsed is no signature.
    return null;
  }
}

/**
 * Re-encodes a valid signature as ssh-keygen would encode it. Anyone can encode a signature
 * differently, and it still verifies. ECDSA has two canonical forms, since (r, s) verifies wherever
 * (r, -s) does. The form with the lower s comes first.
 */
export function canonicalizeSignature(sig: string): string[] {
  const blob = Buffer.from(sig, 'base64');
  const next = createFieldReader(blob.subarray(10));
  const key = next();
  const namespace = next();
  const reserved = next();
  const hash = next();
  const signature = next();
  return listCanonicalEncodings(key, signature).map((inner) =>
    Buffer.concat([
      blob.subarray(0, 10),
      encodeFields([key, namespace, reserved, hash, inner]),
    ]).toString('base64'),
  );
}

function listCanonicalEncodings(keyBlob: Buffer, signatureBlob: Buffer): Buffer[] {
  const nextKeyField = createFieldReader(keyBlob);
  const nextSignatureField = createFieldReader(signatureBlob);
  const type = nextKeyField();
  const algorithm = nextSignatureField();
  const raw = nextSignatureField();
  if (type.toString() === 'ssh-rsa') {
    // Skips the exponent.
    nextKeyField();
    const modulus = stripSignByte(nextKeyField());
    return [encodeFields([algorithm, padInteger(raw, modulus.length)])];
  }
  const counter = signatureBlob.subarray(type.toString().startsWith('sk-') ? -5 : Infinity);
  const encode = (value: Buffer): Buffer => Buffer.concat([encodeFields([type, value]), counter]);
  const curve = type.includes('ed25519') ? undefined : CURVES[nextKeyField().toString()];
  if (!curve) return [encode(raw)];
  const nextInteger = createFieldReader(raw);
  const r = BigInt(`0x${nextInteger().toString('hex')}`);
  const s = BigInt(`0x${nextInteger().toString('hex')}`);
  const both = s < curve.order - s ? [s, curve.order - s] : [curve.order - s, s];
  return both.map((sValue) => encode(encodeFields([encodeMpint(r), encodeMpint(sValue)])));
}

/**
 * Returns the signer's public key in base64 if `blob` is a valid signature of `text`, and otherwise
 * null.
 */
function findVerifiedKey(blob: Buffer, text: string): string | null {
  if (!blob.subarray(0, 6).equals(MAGIC) || blob.readUInt32BE(6) !== 1) return null;
  const next = createFieldReader(blob.subarray(10));
  const key = next();
  const namespace = next();
  const reserved = next();
  const hash = next();
  const signature = next();
  if (namespace.toString() !== NAMESPACE || !/^sha(256|512)$/.test(hash.toString())) return null;
  const fields = [namespace, reserved, hash, digest(hash.toString(), text)];
  const signed = Buffer.concat([MAGIC, encodeFields(fields)]);
  return isValidSignature(key, signature, signed) ? key.toString('base64') : null;
}

function isValidSignature(keyBlob: Buffer, signatureBlob: Buffer, signed: Buffer): boolean {
  const nextKeyField = createFieldReader(keyBlob);
  const nextSignatureField = createFieldReader(signatureBlob);
  const type = nextKeyField().toString();
  const algorithm = nextSignatureField().toString();
  const raw = nextSignatureField();
  // A security key signs its application, its flags and counter, and a digest of the data.
  const message = (): Buffer =>
    type.startsWith('sk-')
      ? Buffer.concat([
          digest('sha256', nextKeyField()),
          signatureBlob.subarray(-5),
          digest('sha256', signed),
        ])
      : signed;
  if (type.includes('ed25519')) {
    return verifyWithJwk(
      null,
      { kty: 'OKP', crv: 'Ed25519', x: toBase64Url(nextKeyField()) },
      message(),
      raw,
    );
  }
  if (type === 'ssh-rsa') {
    const e = stripSignByte(nextKeyField());
    const n = stripSignByte(nextKeyField());
    const hash = RSA_HASHES[algorithm];
    const jwk = { kty: 'RSA', e: toBase64Url(e), n: toBase64Url(n) };
    return hash !== undefined && verifyWithJwk(hash, jwk, signed, padInteger(raw, n.length));
  }
  const curve = CURVES[nextKeyField().toString()];
  if (!curve) return false;
  const { crv, hash, size } = curve;
  const point = nextKeyField().subarray(1);
  const nextInteger = createFieldReader(raw);
  const x = toBase64Url(point.subarray(0, size));
  const y = toBase64Url(point.subarray(size));
  const joined = Buffer.concat([padInteger(nextInteger(), size), padInteger(nextInteger(), size)]);
  return verifyWithJwk(hash, { kty: 'EC', crv, x, y }, message(), joined);
}

function verifyWithJwk(
  hash: string | null,
  key: JsonWebKey,
  data: Buffer,
  signature: Buffer,
): boolean {
  const options = { key, format: 'jwk', dsaEncoding: 'ieee-p1363' } as const;
  return process.getBuiltinModule('node:crypto').verify(hash, data, options, signature);
}

function digest(hash: string, data: string | Buffer): Buffer {
  return process.getBuiltinModule('node:crypto').hash(hash, data, 'buffer');
}

/** Returns a function that reads the next length-prefixed field at each call. */
function createFieldReader(bytes: Buffer): () => Buffer {
  let end = 0;
  return () => {
    const start = end + 4;
    end = start + bytes.readUInt32BE(end);
    return bytes.subarray(start, end);
  };
}

function encodeFields(fields: Buffer[]): Buffer {
  return Buffer.concat(
    fields.flatMap((field) => {
      const length = Buffer.alloc(4);
      length.writeUInt32BE(field.length);
      return [length, field];
    }),
  );
}

/** Encodes an integer in the fewest bytes that leave the sign bit clear. */
function encodeMpint(integer: bigint): Buffer {
  const bytes = (integer.toString(2).length >> 3) + 1;
  return Buffer.from(integer.toString(16).padStart(bytes * 2, '0'), 'hex');
}

function stripSignByte(integer: Buffer): Buffer {
  return integer[0] === 0 ? integer.subarray(1) : integer;
}

function padInteger(integer: Buffer, size: number): Buffer {
  const digits = stripSignByte(integer);
  return Buffer.concat([Buffer.alloc(size - digits.length), digits]);
}

function toBase64Url(bytes: Buffer): string {
  return bytes.toString('base64url');
}
