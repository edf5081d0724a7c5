import { type Document, parseDocument, stringify } from 'yaml';
import { type ErrorCode, getErrorMessage, isUserError, UserError } from '../domain/errors.js';
import { LIMITS, overLimitError, requireShallow, requireSize } from '../domain/limits.js';

/** Every scalar but null is read as text, so that 1.10 or 12e345 stays as it was written. */
export function parseYaml(text: string, name: string, code: ErrorCode = 'bad-input'): unknown {
  try {
    const value: unknown = parseYamlDocument(text, name, code, 'failsafe').toJS();
    requireShallow(name, value);
    return value;
  } catch (error) {
    throw isUserError(error) ? error : unreadableYamlError(name, getErrorMessage(error), code);
  }
}

export function parseYamlDocument(
  text: string,
  name: string,
  code: ErrorCode,
  schema: 'core' | 'failsafe',
): Document {
  requireSize(name, text, LIMITS.documentBytes);
  // The parser recurses, and would be slow to fail on brackets nested far too deep.
  if (/(?:[[{]\s{0,9}(?:"?\w{0,20}"?: ?)?){1000}/.test(text)) {
    throw overLimitError(`The nesting of ${name}`, `${LIMITS.nesting} levels`, 'Flatten it.');
  }
  const customTags = schema === 'failsafe' ? (['null'] as const) : [];
  // Text pasted from a web page can have a no-break space after a key.
  const spaced = text.replace(/^([\w -]+:)\u00a0/gm, '$1 ');
  const document = parseDocument(spaced, {
    schema,
    customTags: [...customTags],
    logLevel: 'silent',
  });
  const [error] = document.errors;
  if (error)
    throw unreadableYamlError(name, error.message.split('\n')[0]?.replace(/:$/, '') ?? '', code);
  return document;
}

export function toYaml(value: unknown): string {
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
}

function unreadableYamlError(name: string, cause: string, code: ErrorCode): UserError {
  return new UserError(code, `${name} cannot be read: ${cause}.`, {
    hint: 'It must be YAML. Put quotes around a value that holds ": " or starts with * or a bracket.',
  });
}
