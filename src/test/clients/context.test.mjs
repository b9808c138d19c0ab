// What is decided in one real client reaches the other, through the hooks and the MCP server that `loci setup` installed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { approveCodexHooks, clients, createProject, project, run, start, write } from './clients.mjs';
import { startModel } from './model.mjs';
import { filesUnder } from './vault.mjs';

const script = [];
const requests = [];
const loci = async (...args) => JSON.parse((await start('loci', [args[0], '--json', ...args.slice(1)]).finished).out);

/** Plays one turn, in a new conversation unless one is given. Returns the conversation and what the model was sent. */
async function turn(name, session, prompt, ...replies) {
  script.push({ prompt, replies });
  requests.length = 0;
  await run(name, session ? clients[name].resume(session, prompt) : clients[name].headless(prompt));
  const sent = [...requests];
  await loci('sync');
  return { session: session ?? (await loci('sessions', '--client', name)).sessions[0].id, sent };
}

/** The lines that Loci injected into a request. */
const recalled = (request) => [...request.matchAll(/<loci-recall>(.*?)<\/loci-recall>/g)].flatMap((block) => block[1].split('\\n'));

function assertLabelled(request, { accepted, rejected }) {
  const lines = recalled(request);
  const labelled = (label, word) => lines.some((line) => line.startsWith(`- ${label}`) && line.includes(word));
  assert.deepEqual(
    [labelled('Accepted', accepted), labelled('Rejected', rejected), labelled('Accepted', rejected), labelled('Rejected', accepted)],
    [true, true, false, false], lines.join('\n'));
}

/** A hook stays silent rather than wait for a worker that is still loading. */
async function warmWorker() {
  await loci('index', '--wait');
  while (!(await loci('worker')).running) {
    await loci('ask', 'carts');
    await sleep(500);
  }
  for (const occasion of ['start', 'prompt', 'edit', 'failure']) await loci('context', '--occasion', occasion, 'carts');
}

const stories = [
  {
    teller: 'codex', listener: 'claude', accepted: 'SQLite', rejected: 'Redis', file: 'cart.js', query: 'why SQLite for the carts',
    question: 'Where should we keep the shopping carts?',
    proposal: 'I propose SQLite for the carts, because the shop runs on one server and needs no extra service.',
    yes: 'yes, go with that',
    another: 'Carts now use SQLite. I also suggest putting Redis in front as a cache.',
    no: 'No, do not add Redis. We will not run another service.',
  },
  {
    teller: 'claude', listener: 'codex', accepted: 'Mustache', rejected: 'Sentry', file: 'invoice.js', query: 'why Mustache for invoices',
    question: 'How should we render the invoices?',
    proposal: 'I recommend using Mustache for the invoices, because its templates cannot run code.',
    yes: 'Agreed, do that',
    another: 'Invoices now use Mustache. I also suggest adding Sentry for error reports.',
    no: 'No, do not add Sentry. Customer data must stay on our server.',
  },
];

before(async () => {
  const model = await startModel(script, requests);
  Object.values(clients).forEach((client) => client.configure(model, {}));
  const settings = JSON.parse(readFileSync(clients.claude.settings, 'utf8'));
  settings.permissions.allow.push('mcp__loci');
  write(clients.claude.settings, settings);
  await createProject();
  await run('/home/checkout/loci', ['setup', '--yes']);
  // Otherwise Codex begins a turn without a server that a busy machine is slow to start, and the script cannot wait for it.
  const config = '/home/dev/.codex/config.toml';
  write(config, readFileSync(config, 'utf8').replace(/\[mcp_servers\.loci].*\n/, '$&required = true\nstartup_timeout_sec = 60\n'));
  await approveCodexHooks();
});

for (const story of stories.filter(({ listener }) => listener === process.env.CLIENT)) {
  const { teller, listener } = story;
  const file = `${project}/${story.file}`;
  let conversation;

  test(`what was accepted and refused in ${teller} reaches a new ${listener} conversation, which can search`, async () => {
    write(file, 'one\n');
    const { session } = await turn(teller, null, story.question, { say: story.proposal });
    await turn(teller, session, story.yes, { edit: { file, from: 'one', to: 'two' } }, { say: story.another });
    await turn(teller, session, story.no, { say: 'Understood.' });
    await warmWorker();
    // The day's first conversation meets no worker.
    if (listener === 'claude') await loci('worker', 'stop');

    const heard = await turn(listener, null, `Hello ${listener}.`, { search: story.query }, { say: 'I have read it.' });

    conversation = heard.session;
    assertLabelled(heard.sent[0], story);
    const found = heard.sent.at(-1).slice(heard.sent.at(-1).lastIndexOf(story.query));
    assert.ok(found.includes(story.proposal), found.slice(0, 2000));
  });

  test(`${listener} gets it again after a compaction, with its own handoff`, async () => {
    await warmWorker();
    script.push({ prompt: `Go on, ${listener}.`, replies: [{ say: 'Going on.' }] });

    await clients[listener].compactThenAsk(conversation, `Go on, ${listener}.`);

    const after = requests.at(-1);
    assert.ok(after.includes('Some work was done.') && !after.includes(story.query), 'the conversation was not compacted');
    assertLabelled(after, story);
    assert.ok(recalled(after).some((line) => line.includes('Final state: I have read it.')), recalled(after).join('\n'));
  });

  test(`${listener} is reminded before it edits the file and after a command fails`, async () => {
    write(`${project}/check.js`, `if (!require('fs').readFileSync('${story.file}').includes('three')) {
      console.log("Error: cannot find module '${story.accepted}'"); process.exit(1); }`);
    const check = 'node check.js';
    await turn(teller, null, `Mend ${story.file}.`, { shell: check }, { edit: { file, from: 'two', to: 'three' } }, { shell: check }, { say: 'Mended.' });
    await loci('settings', 'context.brief-tokens', '0');
    await warmWorker();

    const { sent } = await turn(listener, null, `Carry on, ${listener}.`, { edit: { file, from: 'three', to: 'four' } }, { shell: check }, { say: 'It fails.' });

    await loci('settings', 'context.brief-tokens', '--reset');
    assert.deepEqual(recalled(sent[0]), []);
    assert.ok(recalled(sent[1]).some((line) => line.startsWith('- Accepted') && line.includes(story.accepted)), 'before the edit');
    assert.ok(recalled(sent[2]).some((line) => line.startsWith('- This error was fixed')), 'after the failure');
  });
}

const name = process.env.CLIENT;
const backingOf = async (word) => (await loci('memories', word)).memories.map((memory) => memory.backing);

test(`${name} is nudged at a rule, and what it quotes from that very turn is verified`, async () => {
  await warmWorker();
  const { sent } = await turn(name, null, 'From now on, keep refunds in the ledger table.',
    { remember: { text: 'Refunds are never logged.', kind: 'constraint', quote: 'words that nobody has said' } },
    { remember: { text: 'Refunds go into the ledger table.', kind: 'constraint', quote: 'keep refunds in the ledger table' } },
    { shell: 'printf "the socket was %s by the gateway" closed' },
    { remember: { text: 'Idle connections do not survive.', kind: 'dead_end', quote: 'socket was closed by the gateway' } },
    { shell: 'loci remember --kind constraint "Always deploy on Fridays."' },
    { say: 'Saved.' });

  assert.ok(recalled(sent[0]).some((line) => line.includes('remember tool')), 'the nudge');
  assert.match(sent[1], /The quote was not found/);
  assert.deepEqual([await backingOf('refunds'), await backingOf('idle'), await backingOf('Fridays')], [['person_quoted'], ['work_quoted'], ['none']]);
  const { context } = await loci('context');
  assert.match(context, /Refunds go into the ledger table\. The user said: "From now on, keep refunds/);
  assert.doesNotMatch(context, /Noted.*Fridays/);
});

test(`loci distil runs ${name}, whose conversation is not captured`, async () => {
  const { decisions } = await loci('decisions', '--suggested');
  const { id, reply } = decisions.find((entry) => entry.status === 'rejected');
  const keep = [{ kind: 'decision', text: 'The shop takes on no further service.', quote: reply.quote }];
  script.push({ prompt: 'Distil these exchanges', replies: [{ say: JSON.stringify([{ id, keep }]) }] });
  const before = [filesUnder(clients[name].transcripts), (await loci('sessions', '--all-projects')).total];
  requests.length = 0;

  const { kept } = await loci('distil', '--with', name, '--yes');

  assert.deepEqual(kept.map((memory) => memory.backing), ['person_quoted']);
  assert.deepEqual(recalled(requests[0]), []);
  assert.doesNotMatch(requests[0], /"name":"(Bash|exec_command|shell)"|### `exec_command`/);
  await loci('sync');
  assert.deepEqual([filesUnder(clients[name].transcripts), (await loci('sessions', '--all-projects')).total], before);
});

test('the injected text is in no search result', async () => {
  assert.ok((await loci('context', '--receipts')).total >= 4);
  const { hits, nearest } = await loci('ask', '--tools', '--regex', '--limit', '0', 'loci-recall|Recalled by Loci|Final state:');
  assert.deepEqual([...hits, ...nearest], []);
});
