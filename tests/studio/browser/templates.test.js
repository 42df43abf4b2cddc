// The Templates view, used by keys and by pointer. What it shows is checked against the command.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { checkExport, command, openStudio, settled, until } from './harness.js';

const VILLAGE = `=== STRUCTURES ===
land   0/0/1, grass
yard   0/0/1, plaza
hut    5/4/1, building
pond   6/4/2, water

=== TREE ===
[root]
village (land)
\tmere (pond)
\tfarm (farm)
\t@mere.e -> farm.w

[farm]
farm (yard)
\tbarn (hut)
`;

async function openTemplates(t, options) {
  const studio = await openStudio(t, options);
  const { page, folder, run } = studio;
  const text = page.locator('textarea:visible');
  const map = page.locator('.stage').getByRole('application', { name: 'Map' });
  await settled(page);
  return {
    ...studio,
    text,
    map,
    read: (name) => fs.readFileSync(path.join(folder, name), 'utf8'),
    write: (name, content) => fs.writeFileSync(path.join(folder, name), content),
    generate: (...words) => JSON.parse(run('generate', ...words, '-o', '-')),
    picture: () => map.evaluate((canvas) => canvas.toDataURL()),
    says: (words) => page.locator('.statusbar', { hasText: words }).waitFor(),
    linesThatAre: (kind) =>
      page
        .locator(`.line.${kind}:visible`)
        .evaluateAll((all) => all.map((line) => +line.dataset.line)),
    async typeAtEnd(words) {
      await text.press('Control+End');
      await page.keyboard.type(words);
      await settled(page);
    },
  };
}

const sizeOf = ({ width, height, nodes }) => `${width}×${height} cells, ${nodes.length} node`;

test('the map follows typing, marks an error, and follows another editor', async (t) => {
  const s = await openTemplates(t, {
    files: { 'v/v.txt': VILLAGE },
    address: 'file=v/v.txt&seed=5',
  });
  await s.says(sizeOf(s.generate('v', '--seed', '5')));
  assert.equal(await s.page.locator('.line .heading').first().textContent(), '=== STRUCTURES ===');
  const before = await s.picture();

  await s.typeAtEnd('\tshed (hutt)');
  assert.deepEqual(await s.linesThatAre('error'), [17]);
  assert.equal(await s.page.locator('.fault').textContent(), 'hutt');
  await s.page.locator('.problems', { hasText: /did you mean 'hut'/ }).waitFor();
  await s.page.locator('.problems button').click();
  await s.page.keyboard.press('Delete');
  await s.page.keyboard.press('Delete');
  await s.page.keyboard.press('Delete');
  await s.page.keyboard.type('hu');
  await s.says('5 nodes');
  assert.deepEqual(await s.linesThatAre('error'), []);
  await until(async () => (await s.picture()) !== before);
  assert.equal(s.read('v/v.txt'), VILLAGE);

  await s.page.keyboard.press('Control+s');
  await until(() => s.read('v/v.txt') === `${VILLAGE}\tshed (hut)`);
  await s.says(sizeOf(s.generate('v', '--seed', '5')));

  s.write('v/v.txt', VILLAGE);
  await until(async () => (await s.text.inputValue()) === VILLAGE);
  await s.says('4 nodes');
  await until(async () => (await s.picture()) === before);
});

test('unsaved text survives a reload, and spares the change of another program', async (t) => {
  const s = await openTemplates(t, { files: { 'v.txt': VILLAGE }, address: 'file=v.txt' });
  const mine = `${VILLAGE}\tshed (hut)`;
  const theirs = `${VILLAGE}# theirs\n`;
  await s.typeAtEnd('\tshed (hut)');
  await s.page.reload();
  await s.says('5 nodes');
  assert.equal(await s.text.inputValue(), mine);

  s.write('v.txt', theirs);
  await s.text.press('Control+s');
  await s.page.getByText('Not saved.').waitFor();
  assert.equal(s.read('v.txt'), theirs);
  await s.page.getByRole('button', { name: 'Take theirs' }).click();
  await s.says('4 nodes');
  assert.equal(await s.text.inputValue(), theirs);

  await s.page.keyboard.press('Control+z');
  await s.says('5 nodes');
  s.write('v.txt', `${theirs}# again\n`);
  await s.page.getByRole('button', { name: 'Save mine over it' }).click();
  await until(() => s.read('v.txt') === mine);

  await t.test(
    'a second tab takes up the unsaved text, and does not put back its own',
    async () => {
      const other = await s.page.context().newPage();
      await other.goto(s.page.url());
      await other.locator('textarea').fill(`${mine}\n# one`);
      await until(async () => (await s.text.inputValue()) === `${mine}\n# one`);
      await other.close();
      await s.typeAtEnd(' two');
      assert.equal(await s.text.inputValue(), `${mine}\n# one two`);
    },
  );

  await t.test('a pasted NUL does not stop the map', async () => {
    await s.text.evaluate(() => document.execCommand('insertText', false, '\0\n\tsty (hut)'));
    await s.says('6 nodes');
  });

  await t.test('unsaved text outlives its file', async () => {
    const text = await s.text.inputValue();
    fs.rmSync(path.join(s.folder, 'v.txt'));
    await s.page.reload();
    await s.page.getByRole('button', { name: 'Save it as that file' }).click();
    await s.says('6 nodes');
    assert.equal(s.read('v.txt'), text);
  });
});

test('a node is shown in the text, the graph and the map, and generated alone', async (t) => {
  const s = await openTemplates(t, { files: { 'v.txt': VILLAGE }, address: 'file=v.txt' });
  const { page } = s;
  const card = page.getByRole('complementary', { name: 'Chosen node' });
  const isChosen = (label) => card.getByRole('heading', { name: label }).waitFor();
  const { width, height, nodes } = s.generate('v.txt');
  const barn = nodes.find((node) => node.label === 'barn');
  const box = await s.map.boundingBox();
  const scale = Math.min((box.width - 48) / width, (box.height - 48) / height, 32);
  await page.mouse.click(
    box.x + box.width / 2 + (barn.x + barn.w / 2 - width / 2) * scale,
    box.y + box.height / 2 + (barn.y + barn.h / 2 - height / 2) * scale,
  );
  await isChosen('barn');
  assert.deepEqual(await s.linesThatAre('marked'), [16]);

  const line = await page.locator('[data-line="10"]').boundingBox();
  await page.mouse.click(line.x + 100, line.y + 10);
  await isChosen('mere');
  await card.getByText(`at ${nodes[1].x}, ${nodes[1].y}`).waitFor();
  await page.getByRole('button', { name: 'Graph' }).click();
  await settled(page);
  await card.getByRole('application', { name: 'Map' }).waitFor();
  const graph = await page
    .locator('.stage')
    .getByRole('application', { name: 'Graph' })
    .boundingBox();
  await page.mouse.click(graph.x + graph.width / 2 + 60, graph.y + graph.height / 2 + 22);
  await isChosen('barn');
  await card.getByRole('button', { name: 'farm' }).click();
  assert.deepEqual(await s.linesThatAre('marked'), [11, 15]);

  await card.getByRole('button', { name: 'Generate just this' }).click();
  await s.says(sizeOf(s.generate('v.txt', '--node', 'farm')));
  await page.reload();
  await page.getByText('Just “farm”').waitFor();
  assert.equal(
    await page.getByRole('button', { name: 'Graph' }).getAttribute('aria-pressed'),
    'true',
  );
});

test('seeds, the gallery, the route and every export, by keys', async (t) => {
  const s = await openTemplates(t, { copy: ['examples/dungeon'], address: 'file=dungeon&seed=1' });
  const { page } = s;
  await page.keyboard.press(']');
  const second = s.generate('dungeon', '--seed', '2');
  await s.says(sizeOf(second));
  await s.says(`in ${second.proof.route.length} steps`);
  await settled(page);
  for (const key of ['r', '2']) {
    const before = await s.picture();
    await page.keyboard.press(key);
    await until(async () => (await s.picture()) !== before);
  }
  assert.match(page.url(), /file=dungeon&seed=2&view=templates&route=1&show=layout$/);

  await page.keyboard.press('4');
  await page.getByRole('button', { name: 'Seed 4' }).press('Enter');
  await s.says(sizeOf(s.generate('dungeon', '--seed', '4')));
  await page.keyboard.press('e');
  for (const format of ['json', 'png', 'txt', 'chars', 'tmx', 'tmj']) await checkExport(s, format);
});

test('slow work shows its progress, and is cancelled', async (t) => {
  const s = await openTemplates(t, { files: { 'v.txt': VILLAGE }, address: 'file=v.txt' });
  await s.text.fill(`${VILLAGE}\tshed (hut), count 900\n\t@loop\n\t@tree\n`);
  await s.page.getByRole('progressbar').waitFor();
  await s.page.getByText('4 nodes').waitFor({ state: 'hidden' }); // That was the old map.
  await s.page.getByRole('button', { name: 'Cancel' }).click();
  await s.page.getByRole('alert').getByText('Cancelled.').waitFor();
  await s.page.getByRole('button', { name: 'Try again' }).click();
  await s.page.getByRole('progressbar').waitFor();
});

test('the list of problems does not cover the line that is being typed', async (t) => {
  const s = await openTemplates(t, { files: { 'v.txt': `${'#\n'.repeat(80)}${VILLAGE}` } });
  await s.typeAtEnd('[x\n\tshed (');
  await s.says('errors');
  await until(async () => {
    const line = await s.page.locator('.line', { hasText: 'shed (' }).boundingBox();
    return line.y + line.height <= (await s.page.locator('.problem-list').boundingBox()).y;
  });
});

test('the editor does not wait for the map', async (t) => {
  const { page, url } = await openStudio(t, { files: { 'v/v.txt': VILLAGE } });
  await page.route('**/api/templates/generate', () => {}); // It is never answered.
  await page.goto(`${url}#file=v/v.txt`);
  await page.reload();
  const text = page.locator('textarea:visible');
  assert.equal(await text.inputValue(), VILLAGE);
  assert.ok(await page.getByRole('button', { name: 'Export' }).isDisabled());
  await page.unroute('**/api/templates/generate');
  await text.fill(`${VILLAGE}\tshed (hut)\n`);
  await page.getByText('5 nodes').waitFor();
});

test('the file that the browser is started with leads to the studio', async (t) => {
  const { page, folder } = await openStudio(t, { files: { 'a b/v&w.txt': VILLAGE } });
  const [browser, opened] = ['.browser', '.opened'].map((name) => path.join(folder, name));
  fs.writeFileSync(browser, `#!/bin/sh\necho "$1" >'${opened}'\n`, { mode: 0o700 });
  const second = spawn(command, ['studio', path.join(folder, 'a b/v&w.txt'), '--port', '0'], {
    env: { ...process.env, BROWSER: browser },
    stdio: 'ignore',
  });
  t.after(() => second.kill());
  const given = await until(() => fs.existsSync(opened) && fs.readFileSync(opened, 'utf8').trim());
  const tab = await page.context().newPage();
  await tab.goto(pathToFileURL(given).href, { waitUntil: 'commit' });
  await tab.getByText('4 nodes').waitFor();
  assert.equal(await tab.title(), 'v&w.txt · tileproof studio');
});

test('names and text from files appear as text', async (t) => {
  const markup = '<img src=x onerror=alert>';
  const label = '<b>bold</b>';
  const s = await openTemplates(t, {
    files: { [`${markup}/${markup}.txt`]: `${VILLAGE.replaceAll('village', label)}# ${markup}\n` },
  });
  const { page } = s;
  await page.getByRole('treeitem', { name: markup }).waitFor();
  await page.getByRole('button', { name: `${markup}.txt` }).waitFor();
  await page.locator('.comment', { hasText: markup }).waitFor();
  await page.keyboard.press('.');
  await page.getByRole('heading', { name: label }).waitFor();
  await page.keyboard.press('e');
  await checkExport(s, 'json');
  await page.keyboard.press('Escape');
  await s.typeAtEnd(`\tx (${label})`);
  await page.locator('.problems', { hasText: label }).waitFor();
  assert.equal(await page.locator('b, img[src=x]').count(), 0);
});

test('an empty folder gets new templates, in light or dark', async (t) => {
  const { page, run } = await openStudio(t, { dark: true });
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await ground();
  await page.getByRole('button', { name: 'Switch between light and dark' }).click();
  assert.notEqual(await ground(), dark);
  await page.locator('main').getByRole('button', { name: 'New templates' }).click();
  await page.keyboard.press('Enter');
  await page.getByText('Proved winnable').waitFor();
  run('check', 'my-world');
});
