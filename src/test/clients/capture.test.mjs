// A real client holds conversations with the hooks that `loci setup` installed. The steps build on each other.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { approveCodexHooks, clients, createProject, run, start, write } from './clients.mjs';
import { startModel } from './model.mjs';
import { filesUnder, storedCopy } from './vault.mjs';

const CONVERSATIONS = Number(process.env.CONVERSATIONS);
const name = process.env.CLIENT;
const client = clients[name];

// Only Loci's own commands are told of this home. The client, and so its hooks, run without the variable.
const lociHome = "/home/dev/Zoë's memory";
const loci = async (...args) => JSON.parse(await run('loci', [...args, '--json'], { LOCI_HOME: lociHome }));
const state = async () => (await loci('status')).clients.find((it) => it.client === name);

// The user's own hooks, which also tell the tests which events the client sent.
const eventLog = '/home/log/events';
const logging = (event) => ({ hooks: [{ type: 'command', command: `echo ${event} >>${eventLog}` }] });
const usersHooks = { Stop: [logging('Stop')], SessionEnd: [logging('SessionEnd')] };

const subagentTask = 'Count the TODO notes in cart.js.';
const script = [{ prompt: subagentTask, replies: [{ shell: 'grep -c TODO cart.js' }, { say: 'There is one TODO note.' }] }];
let conversation;

/** Holds one conversation. Returns how the client ended, the events that it sent and the files that it wrote. */
async function converse(prompt, replies) {
  script.push({ prompt, replies });
  write(eventLog, '');
  const earlier = filesUnder(client.transcripts);
  conversation = start(name, client.headless(prompt));
  const ending = await conversation.finished;
  const files = filesUnder(client.transcripts).filter((file) => !earlier.includes(file));
  assert.ok(files.some((file) => readFileSync(file, 'utf8').includes(prompt)), `no transcript holds "${prompt}": ${ending.err}`);
  return { ...ending, events: readFileSync(eventLog, 'utf8').split('\n').filter(Boolean), files };
}

/** Waits for less than the minute after which a worker scans by itself, and before the next conversation's hooks can help. */
async function assertCaptured(files) {
  const missing = () => files.filter((file) => !storedCopy(lociHome, file)?.equals(readFileSync(file)));
  for (const deadline = Date.now() + 40000; missing().length > 0 && Date.now() < deadline;) await sleep(100);
  assert.deepEqual(missing(), []);
}

before(async () => {
  client.configure(await startModel(script), usersHooks);
  await createProject();
  if (name === 'codex') await approveCodexHooks();
});

test(`${name}: setup installs hooks that need no checkout`, async () => {
  await run('/home/checkout/loci', ['setup', '--yes'], { LOCI_HOME: lociHome });
  await run('umount', ['/home/checkout']);
  await loci('worker', 'stop');

  const { installed, trusted, last_delivery } = await state();
  assert.deepEqual({ installed, trusted, last_delivery }, { installed: true, trusted: name !== 'codex', last_delivery: null });
});

if (name === 'codex') {
  test('codex: nothing arrives until the user approves, and their own hooks stay approved', async () => {
    const { events, files } = await converse('Is anyone listening?', [{ say: 'Not yet.' }]);
    assert.deepEqual(events, ['Stop', 'SessionEnd']);
    // Before `status`, which tries a sync.
    assert.equal(storedCopy(lociHome, files[0]), undefined);
    assert.equal((await state()).last_delivery, null);

    await approveCodexHooks();
    assert.equal((await state()).trusted, true);
  });
}

test(`${name}: ${CONVERSATIONS} conversations reach the vault byte for byte`, async () => {
  for (let number = 1; number <= CONVERSATIONS; number++) {
    const answer = { say: `Cart ${number} goes into SQLite. Größen bleiben; 価格は円で ✅` };
    const delegates = number % 4 === 0;
    if (number % 5 === 1) await loci('worker', 'stop');
    const { status, err, events, files } = await converse(`Where should cart ${number} be kept? 🛒`,
      delegates ? [{ agent: subagentTask }, { wait: true }, answer] : [{ say: 'Let me look.', shell: 'cat cart.js' }, answer]);

    assert.equal(status, 0, err);
    assert.ok(events.includes('SessionEnd'));
    assert.equal(files.length > 1, delegates, files.join());
    await assertCaptured(files);
  }
});

test(`${name}: so do ${CONVERSATIONS} whose client is killed before it ends the turn`, async () => {
  for (let number = 1; number <= CONVERSATIONS; number++) {
    if (number % 2 === 1) await loci('worker', 'stop');
    // The remark is written after the last hook, and the pause lets the client flush it.
    const remark = `Order ${number} is being checked.`;
    const { signal, events, files } = await converse(`Check order ${number}, please.`,
      [{ say: remark, shell: 'sleep 1' }, { instead: () => conversation.kill() }]);

    assert.deepEqual({ signal, events }, { signal: 'SIGKILL', events: [] });
    assert.ok(readFileSync(files[0], 'utf8').includes(remark));
    await assertCaptured(files);
  }
});

test(`${name}: doctor finds no problem and no unknown record, and a question finds its answer`, async () => {
  const { problems, store } = await loci('doctor');
  assert.deepEqual({ problems, notices: store.notices }, { problems: [], notices: [] });
  assert.notEqual((await state()).last_delivery, null);
  assert.match((await loci('ask', 'order 3 checked')).hits[0].quote, /rder 3\b/);
});

test(`${name}: uninstall leaves the user's hooks working and the data in place`, async () => {
  const settings = JSON.parse(readFileSync(client.settings, 'utf8'));
  settings.hooks.Stop.push(logging('Later'));
  write(client.settings, settings);
  if (name === 'codex') await approveCodexHooks();
  const [kept] = filesUnder(client.transcripts, '.jsonl');

  assert.equal((await loci('uninstall', '--yes')).program_removed, true);

  const { events, files } = await converse('Is anyone still listening?', [{ say: 'No.' }]);
  assert.deepEqual(events.sort(), ['Later', 'SessionEnd', 'Stop']);
  assert.doesNotMatch(readFileSync(client.settings, 'utf8'), /loci/);
  assert.equal(storedCopy(lociHome, files[0]), undefined);
  await assertCaptured([kept]);
});
