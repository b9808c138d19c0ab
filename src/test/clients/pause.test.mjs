// One conversation goes on before, during and after a pause. The client quits after each turn, and the worker once.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { approveCodexHooks, clients, createProject, run } from './clients.mjs';
import { startModel } from './model.mjs';
import { filesUnder, storedCopy } from './vault.mjs';

const name = process.env.CLIENT;
const client = clients[name];
const lociHome = '/home/dev/.local/share/loci';
const loci = async (...args) => JSON.parse(await run('loci', [...args, '--json']));
const ask = (bird) => `Where does the ${bird} nest?`;
const answer = (bird) => `The ${bird} nests by the lake.`;

test(`${name}: what is said during a pause stays out, and all around it is captured`, async () => {
  client.configure(await startModel(['heron', 'cuckoo', 'swan'].map((bird) => ({ prompt: ask(bird), replies: [{ say: answer(bird) }] }))), {});
  await createProject();
  await run('/home/checkout/loci', ['setup', '--yes'], { LOCI_HOME: lociHome });
  if (name === 'codex') await approveCodexHooks();

  await run(name, client.headless(ask('heron')));
  await loci('capture', 'pause');
  const [{ id }] = (await loci('sessions')).sessions;
  await run(name, client.resume(id, ask('cuckoo')));
  await loci('worker', 'stop');
  await loci('capture', 'resume');
  await run(name, client.resume(id, ask('swan')));

  // Only the hooks may bring the last turn in, so no command runs before it is there.
  const [transcript] = filesUnder(client.transcripts, '.jsonl');
  const stored = () => String(storedCopy(lociHome, transcript));
  for (const deadline = Date.now() + 40000; !stored().includes(answer('swan')) && Date.now() < deadline;) await sleep(100);
  assert.ok(stored().includes(answer('swan')));
  assert.ok(readFileSync(transcript, 'utf8').includes(answer('cuckoo')));
  assert.doesNotMatch(stored(), /cuckoo/);
  assert.deepEqual((await loci('show', id)).messages.map(({ text }) => text), [ask('heron'), answer('heron'), ask('swan'), answer('swan')]);
});
