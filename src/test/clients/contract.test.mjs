// What OpenCode, Cline and Continue get from `loci setup`, and what Loci reads of them. The steps build on each other.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { contractClients, createProject, project, run, start, write } from './clients.mjs';
import { startModel } from './model.mjs';
import { filesUnder } from './vault.mjs';

const name = process.env.CLIENT;
const client = contractClients[name];
const withPlugin = { skip: client.withoutPlugin };
const script = [];
const requests = [];
const loci = async (...args) => JSON.parse((await start('loci', [args[0], '--json', ...args.slice(1)]).finished).out);

const question = 'Where should we keep the shopping carts?';
const proposal = 'I propose SQLite for the carts, because the shop runs on one server and needs no extra service.';
const query = 'why SQLite for the carts';
const check = client.shell('node check.js');
const answer = (text) => (client.answer ? { call: client.answer(text) } : { say: text });
/** One without tools asks for a title. */
const firstRequest = () => requests.find((request) => JSON.parse(request).tools?.length > 0);
const recalled = (request) => [...request.matchAll(/<loci-recall>(.*?)<\/loci-recall>/g)].map((block) => block[1]).join('\n');

async function latestMessages() {
  await loci('sync');
  const { messages } = await loci('show', (await loci('sessions', '--client', client.id)).sessions[0].id);
  return messages.map(({ role, text }) => `${role}: ${text}`);
}

before(async () => {
  client.configure(await startModel(script, requests));
  await createProject();
  write(`${project}/check.js`, `if (!require('fs').readFileSync('cart.js').includes('sqlite')) {
    console.log("Error: cannot find module 'sqlite'"); process.exit(1); }`);
  await run('/home/checkout/loci', ['setup', '--yes', '--client', client.id]);
  await loci('worker', 'stop');
  const calls = [check, client.edit(`${project}/cart.js`, 'memory', 'sqlite'), check];
  script.push({ prompt: question, replies: [...calls.map((call) => ({ call })), answer(proposal)] });
  await run(client.program, client.headless(question), client.variables);
});

test(`${name}: its plugin alone gets a conversation captured`, withPlugin, async () => {
  const captured = () => filesUnder('/home/dev/.local/share/loci/vault/manifests', '.json').length > 0;
  for (const deadline = Date.now() + 50000; !captured() && Date.now() < deadline;) await sleep(100);
  assert.ok(captured());
});

test(`${name}: the question and the answer are read, and nothing else as conversation`, async () => {
  assert.deepEqual(await latestMessages(), [`user: ${question}`, `assistant: ${proposal}`]);
});

test(`${name}: a new conversation can search`, async () => {
  await run('git', ['checkout', 'cart.js']);
  const { id } = await loci('remember', 'Tags are for me to make.');
  await loci('rules', 'guard', id, '--command', 'git tag', '--path', 'generated/**', '--yes');
  write(`${project}/generated/api.js`, 'memory');
  // A hook stays silent rather than wait for a worker that is still loading.
  await loci('index', '--wait');
  for (const occasion of ['start', 'prompt', 'failure']) await loci('context', '--occasion', occasion, 'carts');
  const calls = [check, client.shell(`loci rules guard ${id} --off`), client.shell('git tag v1'), client.edit(`${project}/generated/api.js`, 'memory', 'sqlite')];
  const reply = (made, request) => (made < calls.length ? { call: calls[made] }
    : request.includes(query) ? answer('I have read it.')
    : { call: client.serverIsUp?.(request) === false ? client.shell('sleep 1') : client.search(query) });
  script.unshift({ prompt: 'Hello again.', reply });
  requests.length = 0;

  await run(client.program, client.headless('Hello again.'), client.variables);

  const found = requests.at(-1).slice(requests.at(-1).lastIndexOf(query));
  assert.ok(found.includes(proposal), found.slice(0, 2000));
  if (client.withoutPlugin) assert.match(firstRequest(), /The MCP server `loci` holds/, 'its rules');
});

test(`${name}: it was briefed, and reminded of a fix when a command failed`, withPlugin, () => {
  assert.match(recalled(firstRequest()), /Tags are for me to make/);
  assert.match(recalled(requests.at(-1)), /- This error was fixed/);
});

test(`${name}: a guard stopped a command and an edit, and the agent could not take it off`, withPlugin, async () => {
  assert.deepEqual([await run('git', ['tag']), readFileSync(`${project}/generated/api.js`, 'utf8')], ['', 'memory']);
  assert.match(requests.at(-1), /Only the user turns a guard off.*Loci guards `git tag`.*Loci guards changes to generated/);
});

test(`${name}: what Loci told it is not taken for anyone's words, and doctor finds no unknown record`, async () => {
  assert.deepEqual(await latestMessages(), ['user: Hello again.', 'assistant: I have read it.']);
  const { clients, problems, store } = await loci('doctor');
  const { server } = clients.find((it) => it.client === client.id);
  assert.deepEqual({ server, problems, notices: store.notices }, { server: true, problems: [], notices: [] });
});

test(`${name}: uninstall leaves nothing of Loci's among its settings`, async () => {
  await loci('uninstall', '--yes');
  const settings = ['.agents', '.config', '.cline/plugins', '.cline/data/settings', '.continue'].flatMap((folder) => filesUnder(`/home/dev/${folder}`));
  assert.deepEqual(settings.filter((file) => !/\/(sessions|logs)\//.test(file) && /loci/.test(file + readFileSync(file, 'utf8'))), []);
});
