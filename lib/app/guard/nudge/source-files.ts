// Most commits change only source files. This test spares them loading the readers of manifests.

// The exceptions are `setup.py`, `conanfile.py` and names such as `Dockerfile.go`.
const PLAIN_SOURCE =
  /(?<!setup|file)\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|cs|php|[ch](?:pp)?|vue|s?css|html|sql|md)$/;

/** True only for a file of which `mayHoldChoices` is false. */
export function isPlainSource(path: string): boolean {
  return PLAIN_SOURCE.test(path);
}
