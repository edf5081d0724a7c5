export function sha256(data: string | Uint8Array): string {
  // Loaded on first use, since a warm hook hashes nothing.
  return process.getBuiltinModule('node:crypto').hash('sha256', data);
}

/** The id of the decision whose first content is `seed`. */
export function decisionIdOf(seed: string): string {
  return `d-${sha256(seed).slice(0, 12)}`;
}
