import type { FileChange } from '../domain/change.js';
import { isUnderAnyPath } from '../domain/places.js';
import { SETTINGS_FILE } from '../domain/settings.js';
import type { Project } from '../project/project.js';
import type { Vetting } from '../project/ruling-store.js';
import type { RulingPlaces } from './files/places.js';

/**
 * Most changes touch neither the settings nor a folder of rulings, and pass without loading the
 * code for the checks.
 */
export async function vetChange(
  project: Project,
  places: RulingPlaces | null,
  changes: FileChange[],
  commit: string | undefined,
): Promise<Vetting> {
  const watched = [SETTINGS_FILE, ...project.rulingFolders];
  const isWatched = ({ path, from = path }: FileChange): boolean =>
    isUnderAnyPath(path, watched) || isUnderAnyPath(from, watched);
  if (!changes.some(isWatched)) return { sound: [], refusal: null, modeRefusal: null };
  const { vetRulingFiles } = await import('./vet-files.js');
  return vetRulingFiles(project, places, changes, commit);
}
