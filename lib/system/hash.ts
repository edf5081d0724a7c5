export function sha256(data: string | Uint8Array): string {
  // node:crypto is loaded on first use, since a warm hook hashes nothing.
  return process.getBuiltinModule('node:crypto').hash('sha256', data);
}
