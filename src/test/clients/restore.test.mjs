// A conversation is deleted, restored and resumed by the real client. The steps build on each other.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { clients, createProject, furtherClients, project, run } from './clients.mjs';
import { startModel } from './model.mjs';
import { filesUnder } from './vault.mjs';

const name = process.env.CLIENT;
const client = clients[name] ?? furtherClients[name];
const loci = async (...args) => JSON.parse(await run('/home/checkout/loci', ['--json', ...args], { LOCI_WORKER: 'off' }));

const [question, answer, task] = ['Where should carts go?', 'In SQLite, since one server is enough.', 'Count the TODO notes in cart.js.'];
const delegates = name === 'claude' || name === 'codex';
const script = [
  { prompt: task, replies: [{ say: 'There is one TODO note.' }] },
  { prompt: question, replies: [...(delegates ? [{ agent: task }, { wait: true }] : []), { say: answer }] },
];
const requests = [];
let session;

/** Asserts that the model request which carries the prompt also holds the first turn. */
async function assertRemembers(prompt, resume) {
  script.unshift({ prompt, replies: [{ say: 'Carrying on.' }] });
  await resume(prompt);
  const request = requests.find((body) => body.includes(prompt)) ?? '';
  assert.ok(request.includes(question) && request.includes(answer), `the request with "${prompt}" lacks the old turns`);
}

async function importThenDelete() {
  await loci('import', '--yes', client.transcripts);
  rmSync(client.transcripts, { recursive: true });
}

before(async () => {
  client.configure(await startModel(script, requests), {});
  if (name === 'gemini') writeFileSync('/home/dev/.gemini/trustedFolders.json', '{"/home/dev": "TRUST_FOLDER"}');
  await createProject();
  await run(name, client.headless(question));
});

test(`${name}: an old, deleted conversation comes back whole, and the client resumes it`, async () => {
  const longAgo = new Date(Date.now() - 40 * 24 * 3600 * 1000);
  for (const file of filesUnder(client.transcripts)) {
    if (name === 'gemini') writeFileSync(file, readFileSync(file, 'utf8').replace(/(?<="lastUpdated":")[^"]+/g, longAgo.toISOString()));
    utimesSync(file, longAgo, longAgo);
  }
  const originals = new Map(filesUnder(client.transcripts).map((file) => [file, readFileSync(file)]));
  await importThenDelete();
  session = (await loci('sessions')).sessions[0].id;
  await assert.rejects(run(name, client.resume(session, 'Is it gone?')));

  const { files } = await loci('restore', session);

  assert.ok(files.length > (name === 'gemini' ? 0 : 1), 'the subagent or the side file is missing');
  for (const { path, outcome } of files) {
    assert.equal(outcome, 'restored');
    const added = name === 'gemini' ? /\{"\$set":\{"lastUpdated":"[^"]+"\}\}\n$/ : '';
    assert.equal(readFileSync(path, 'utf8').replace(added, ''), originals.get(path).toString());
  }
  await run(name, client.headless('Another conversation, which lets the clean-up run.'));
  assert.deepEqual(files.filter(({ path }) => !existsSync(path)), []);
  await assertRemembers('What did we settle on?', (prompt) => run(name, client.resume(session, prompt)));
});

test(`${name}: it goes on in a project that has moved to a long path with an accent`, async () => {
  const moved = `/home/dev/Zoë's 🛒/${'deep/'.repeat(45)}shop`;
  cpSync(project, moved, { recursive: true });
  await importThenDelete();

  await loci('restore', session, '--cwd', moved);

  await assertRemembers('And after the move?', (prompt) => run('env', ['-C', moved, name, ...client.resume(session, prompt)]));
  if (name === 'claude') {
    await run('env', ['-C', moved, name, ...client.headless('A new conversation shows the name of the folder.')]);
    assert.equal(new Set(filesUnder(client.transcripts).map((file) => file.split('/')[5])).size, 1);
  }
});

if (name === 'claude') {
  test('claude: resume restores the conversation and starts the client in its folder', async () => {
    await importThenDelete();
    await assertRemembers('Started by Loci?', (prompt) =>
      run('env', ['-C', '/', 'LOCI_WORKER=off', '/home/checkout/loci', 'resume', session, '--', '-p', prompt]));
  });
}

if (name === 'codex') {
  test('codex: a fork comes back with the conversation that it continues', async () => {
    const known = (await loci('sessions', '--all-projects')).sessions.map(({ id }) => id);
    await run(name, ['exec', 'fork', session, 'Try another way.']);
    await importThenDelete();
    const fork = (await loci('sessions', '--all-projects')).sessions.find(({ id }) => !known.includes(id)).id;

    await loci('restore', fork);

    await assertRemembers('Back in the fork?', (prompt) => run(name, client.resume(fork, prompt)));
  });

  test('codex: resume restores the conversation and starts the client in a terminal', async () => {
    await importThenDelete();
    await assertRemembers('Started by Loci?', async (prompt) => {
      const command = `stty rows 40 cols 120; LOCI_WORKER=off /home/checkout/loci resume ${session} -- '${prompt}'`;
      const terminal = spawn('script', ['-qc', command, '/dev/null'], { cwd: '/' });
      // The client waits to be told where the cursor is.
      terminal.stdout.on('data', (text) => text.includes('\x1b[6n') && terminal.stdin.write('\x1b[1;1R'));
      for (const deadline = Date.now() + 90000; !requests.some((body) => body.includes(prompt)) && Date.now() < deadline;) await sleep(100);
      terminal.kill('SIGKILL');
    });
  });
}
