// Reads Loci's vault from its files alone. No Loci command runs, so looking cannot be what captures a conversation.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';

export const filesUnder = (folder, suffix = '') => !existsSync(folder) ? [] :
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(suffix))
    .map((entry) => `${entry.parentPath}/${entry.name}`);

/** The stored bytes of the client's file at that path, or undefined. */
export function storedCopy(lociHome, path) {
  const [revision, ...others] = filesUnder(`${lociHome}/vault/manifests`, '.json')
    .map((manifest) => JSON.parse(readFileSync(manifest, 'utf8')).revisions.at(-1))
    .filter((current) => current.path === path);
  assert.deepEqual(others, [], `${path} is stored more than once`);
  const segments = revision?.segments.map(({ sha256 }) => `${lociHome}/vault/segments/${sha256.slice(0, 2)}/${sha256}.zst`);
  // An empty side file has no segments, and zstd would read its input instead.
  if (segments?.length === 0) return Buffer.alloc(0);
  return segments && execFileSync('zstd', ['-dcq', ...segments], { maxBuffer: Infinity });
}
