// The Rooms view. What it shows is checked against the command.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { marksOf, rectOf, traceRoute } from '../../../studio/web/views/rooms/route.js';
import { checkExport, openStudio, settled, until } from './harness.js';

async function openRooms(t, options) {
  const studio = await openStudio(t, options);
  const { page, run } = studio;
  await settled(page);
  return {
    ...studio,
    stitch: (...words) => JSON.parse(run('stitch', ...words, '-o', '-')),
    says: (words) => page.locator('.statusbar', { hasText: words }).waitFor(),
    picture: (name) =>
      page.getByRole('application', { name }).evaluate((canvas) => canvas.toDataURL()),
  };
}

test('a map is stitched with settings and rulesets, and exported', async (t) => {
  const s = await openRooms(t, { copy: ['examples/celeste'], address: 'file=celeste&seed=3' });
  const { page } = s;
  const first = s.stitch('celeste', '--seed', '3');
  await s.says(`${first.rooms.length} rooms`);
  await s.says(`${first.doors.length} doors`);
  const before = await s.picture('Stitched map');
  await page.keyboard.press('r');
  await until(async () => (await s.picture('Stitched map')) !== before);

  await page.getByLabel('Length').selectOption('enormous');
  await page.getByRole('alert').getByText('add rooms, or let them repeat').waitFor();
  await page.getByLabel('Repeat rooms').check();
  const long = s.stitch('celeste', '--seed', '3', '--length', 'enormous', '--repeat-rooms');
  await s.says(`${long.rooms.length} rooms`);

  await page.getByLabel('Ruleset').selectOption('maze');
  await s.says('6 gems');
  assert.equal(await page.getByLabel('Algorithm').inputValue(), 'labyrinth');
  await page.getByLabel('Length').selectOption('short');
  await page.reload();
  await s.says('3 gems');
  await page.keyboard.press('e');
  for (const format of ['zip', 'bin', 'json', 'png', 'txt']) await checkExport(s, format);
});

test('a room shows its holes and edges, and a saved map is proved again', async (t) => {
  const s = await openRooms(t, { copy: ['examples/celeste'], address: 'file=celeste&seed=3' });
  const { page } = s;
  const map = s.stitch('celeste', '--seed', '3');
  const { room: index, keyhole } = map.doors[0];
  const room = map.rooms[index];
  const card = page.getByRole('complementary', { name: 'Chosen room' });
  for (let i = 0; i <= index; i++) await page.keyboard.press('.');
  await card.getByRole('heading', { name: room.room }).waitFor();
  await card.getByRole('button', { name: 'Look closer' }).click();
  assert.equal(await page.getByRole('listbox').inputValue(), `${room.map}/${room.room}`);
  const rows = (name) => card.getByRole('table', { name }).locator('tr:has(td)').allTextContents();
  assert.deepEqual(
    (await rows('Holes')).map((row) => row.split('–')[0]),
    room.holes.map(({ side, idx, low }) => `${side} ${idx}${low}`),
  );
  assert.match((await rows('Edges')).join(), new RegExp(`key ${keyhole}`));

  const file = path.join(s.folder, 'map.json');
  fs.writeFileSync(file, JSON.stringify(map));
  await page.getByRole('treeitem', { name: 'map.json' }).click();
  await s.says('Winnable');
  const marked = map.rooms.map((each) => ({ ...each, room: '<b>bold</b>' }));
  fs.writeFileSync(file, JSON.stringify({ ...map, rooms: marked, items: [] }));
  await s.says('Not proved');
  await page.keyboard.press('.');
  await card.getByRole('heading', { name: '<b>bold</b>' }).waitFor();

  // The line of the route enters the rooms in the order of the solver's plan.
  fs.writeFileSync(file, JSON.stringify(map));
  const { actions } = JSON.parse(s.run('solve', 'map.json', '--json'));
  const roomAt = (point) =>
    map.rooms
      .map(rectOf)
      .findIndex(
        ({ x, y, w, h }) => point.x >= x && point.y >= y && point.x < x + w && point.y < y + h,
      );
  const changes = (rooms) => rooms.filter((each, i) => each !== rooms[i - 1]);
  const planned = actions
    .filter((each) => each.startsWith('go:'))
    .map((each) => +each.split(':')[1]);
  assert.deepEqual(
    changes(traceRoute(map, marksOf(map), actions).map(roomAt)),
    changes([map.start, ...planned]),
  );
});

test('rooms of tiles become a level, with the run that wins it', async (t) => {
  const s = await openRooms(t, {
    copy: ['examples/rooms'],
    address: 'file=rooms&seed=2&show=tiles',
  });
  await s.says(/over its tiles, in [\d,]+ ticks/);
  await s.page.getByText('outside the model').waitFor();
  const before = await s.picture('Stitched level');
  await s.page.keyboard.press('r');
  await until(async () => (await s.picture('Stitched level')) !== before);
  await s.page.keyboard.press('e');
  await checkExport(s, 'stl');
  await checkExport(s, 'ldtk');
  await checkExport(s, 'lua');
  assert.equal(await s.page.getByLabel('Length').count(), 1);
  assert.equal(await s.page.getByLabel('Strawberries').count(), 0);
});
