// Gemini CLI or Copilot CLI is captured by the hooks that `loci setup` installed, and is told what was decided before.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { createProject, furtherClients, project, run, start, write } from './clients.mjs';
import { startModel } from './model.mjs';
import { filesUnder, storedCopy } from './vault.mjs';

const name = process.env.CLIENT;
const client = furtherClients[name];
const lociHome = '/home/dev/.local/share/loci';
const script = [];
const requests = [];
const loci = async (...args) => JSON.parse((await start('loci', [args[0], '--json', ...args.slice(1)]).finished).out);

const question = 'Where should we keep the shopping carts?';
const proposal = 'I propose SQLite for the carts, because the shop runs on one server and needs no extra service.';

/** Plays one turn, in a new conversation unless one is given. Returns what the model was sent, with Gemini's escapes undone. */
async function turn(session, prompt, ...replies) {
  // First in the script, since a brief quotes earlier prompts.
  script.unshift({ prompt, replies });
  requests.length = 0;
  await run(name, session ? client.resume(session, prompt) : client.headless(prompt));
  return requests.map((request) => request.replaceAll('&lt;', '<').replaceAll('&gt;', '>'));
}

const recalled = (request) => [...request.matchAll(/<loci-recall>(.*?)<\/loci-recall>/g)].flatMap((block) => block[1].split('\\n'));
const latest = async () => (await loci('sessions', '--client', name)).sessions[0].id;

/** A hook stays silent rather than wait for a worker that is still loading. */
async function warmWorker() {
  await loci('index', '--wait');
  for (const occasion of ['start', 'prompt', 'failure']) await loci('context', '--occasion', occasion, 'carts');
}

before(async () => {
  client.configure(await startModel(script, requests));
  await createProject();
  await run('/home/checkout/loci', ['setup', '--yes']);
});

test(`${name}: its hooks alone get a conversation captured, byte for byte`, async () => {
  await loci('worker', 'stop');

  await turn(null, question, { say: proposal });

  const [file] = filesUnder(client.transcripts).filter((path) => path.endsWith('.jsonl'));
  const captured = () => storedCopy(lociHome, file)?.equals(readFileSync(file));
  for (const deadline = Date.now() + 40000; !captured() && Date.now() < deadline;) await sleep(100);
  assert.ok(captured(), file);
  const { clients, problems } = await loci('doctor');
  const { installed, server, last_event } = clients.find((it) => it.client === name);
  assert.deepEqual({ installed, server, last_event, problems }, { installed: true, server: true, last_event: 'SessionEnd', problems: [] });
});

test(`${name}: a new conversation is told what was accepted, and can search`, async () => {
  await loci('sync');
  await turn(await latest(), 'yes, go with that', { say: 'Carts now use SQLite.' });
  await loci('sync');
  await warmWorker();

  const sent = await turn(null, 'Hello again.', { search: 'why SQLite for the carts', tool: client.searchTool }, { say: 'I have read it.' });

  assert.ok(recalled(sent[0]).some((line) => line.startsWith('- Accepted') && line.includes('SQLite')), recalled(sent[0]).join('\n'));
  assert.ok(sent.at(-1).slice(sent.at(-1).lastIndexOf('why SQLite for the carts')).includes(proposal));
});

test(`${name}: a briefed conversation keeps its prompt when it is resumed, and the brief is not taken for its words`, async () => {
  await loci('sync');
  const session = await latest();

  const sent = await turn(session, 'Go on.', { say: 'Going on.' });

  assert.ok(sent[0].includes('Hello again.'));
  await loci('sync');
  const { messages } = await loci('show', session);
  assert.deepEqual(messages.map(({ text }) => text), ['Hello again.', 'I have read it.', 'Go on.', 'Going on.']);
});

test(`${name}: it is reminded of a fix when a command fails`, { skip: name !== 'gemini' }, async () => {
  const file = `${project}/cart.js`;
  const check = 'node check.js';
  write(`${project}/check.js`, `if (!require('fs').readFileSync('cart.js').includes('sqlite')) {
    console.log("Error: cannot find module 'sqlite'"); process.exit(1); }`);
  await turn(null, 'Mend it.', { shell: check }, { edit: { file, from: 'memory', to: 'sqlite' } }, { shell: check }, { say: 'Mended.' });
  await run('git', ['checkout', 'cart.js']);
  await loci('sync');
  await loci('settings', 'context.brief-tokens', '0');
  await warmWorker();

  const sent = await turn(null, 'Carry on.', { shell: check }, { say: 'It fails.' });

  assert.ok(recalled(sent.at(-1)).some((line) => line.startsWith('- This error was fixed')), recalled(sent.at(-1)).join('\n'));
});

test(`${name}: a guard stops a command, and an agent cannot take it off`, async () => {
  const { id } = await loci('remember', 'Tags are for me to make.');
  await loci('rules', 'guard', id, '--command', 'git tag', '--yes');
  const shell = (command) => ({ shell: command, tool: client.shellTool });

  const sent = await turn(null, 'Release it.', shell(`loci rules guard ${id} --off`), shell('git tag v1'), { say: 'Stopped.' });

  assert.equal(await run('git', ['tag']), '');
  assert.match(sent.at(-1), /Only the user turns a guard off.*Loci guards `git tag`.*Tags are for me to make/);
});
