import { UserError } from '../../domain/errors.js';

export function cannotEditError(file: string, cause: string): UserError {
  return new UserError('bad-input', `Cannot edit ${file}: ${cause}.`, {
    hint: 'Nothing was written. Fix the file, then run the command again.',
  });
}
