// The dialog that exports a map, and shows the command which writes the same file.

import { call, download, latest, reasonOf } from './api.js';
import { button, commandLine, dialog, fill, h, problems, shellWords } from './dom.js';

/** @import {Reply} from './types.js' */
/** @typedef {{name: string, size: number, data: string}} OfferedFile */

/**
 * @typedef {object} ExportOptions
 * @property {string} route Takes the request with {format, name}, and gives {files}.
 * @property {object} request
 * @property {string} stem The file's name without its extension.
 * @property {string[]} formats
 * @property {string[]} command The words that follow 'tileproof', but for the output.
 * @property {Record<string, string>} [titles] For formats that mean something else here.
 * @property {string} [note]
 */

/** @type {Record<string, string>} */
const TITLES = {
  json: 'Map JSON',
  png: 'Picture',
  txt: 'Tile names',
  chars: 'Characters',
  tmx: 'Tiled XML',
  tmj: 'Tiled JSON',
  stl: 'SuperTux level',
  stwm: 'SuperTux worldmap',
  lua: 'Lua, for LÖVE',
  ldtk: 'LDtk project',
};

/** @type {Promise<{level: string[], data: string[]}> | undefined} */
let known;

/** The formats of a level, and the folders of --data. */
export function exportFormats() {
  return (known ??= call('export/formats'));
}

/** @param {number} size */
function inBytes(size) {
  if (size < 1000) return `${size} B`;
  return size < 1e6 ? `${Math.round(size / 1000)} kB` : `${(size / 1e6).toFixed(1)} MB`;
}

/** @param {ExportOptions} options */
export async function showExport({ route, request, stem, formats, command, titles, note }) {
  const dataFlags = (await exportFormats()).data.flatMap((folder) => ['--data', folder]);
  const ask = latest();
  const closed = new AbortController();
  const line = h('div');
  const outcome = h('div.outcome', { 'aria-live': 'polite' });
  const save = button({ label: 'Download', icon: 'download', primary: true });

  /** @param {string} format */
  async function prepare(format) {
    const name = `${stem.replace(/^[.-]+/, '')}.${format}`;
    fill(line, commandLine(shellWords(['tileproof', ...command, ...dataFlags, '-o', name])));
    fill(outcome, h('p.muted', {}, 'Writing…'));
    save.disabled = true;
    const options = { signal: closed.signal, label: 'Exporting' };
    /** @type {Reply & {files: OfferedFile[]}} */
    const reply = await ask(route, { ...request, format, name }, options);
    const files = reply.result === 'ok' ? reply.files : [];
    const listed = files.map((file) => `${file.name} (${inBytes(file.size)})`).join(', ');
    const explained = reply.diags.some((diag) => diag.severity === 'error');
    fill(outcome, !explained && h('p', {}, listed || reasonOf(reply)), problems(reply.diags));
    save.disabled = files.length === 0;
    save.onclick = () => files.forEach((file) => download(file.name, file.data));
  }

  const first = formats.includes('png') ? 'png' : formats[0];
  const choices = formats.map((format) =>
    h(
      'label',
      {},
      h('input', {
        type: 'radio',
        name: 'format',
        checked: format === first,
        autofocus: format === first,
        onchange: () => prepare(format),
      }),
      h('span', {}, titles?.[format] ?? TITLES[format] ?? format),
      h('code', {}, `.${format}`),
    ),
  );
  const box = dialog(
    'Export',
    h('div.formats', { role: 'radiogroup', 'aria-label': 'Format' }, choices),
    h('h3', {}, 'The command that writes the same'),
    line,
    note ? h('p.muted', {}, note) : null,
    outcome,
    h('div.actions', {}, save),
  );
  box.addEventListener('close', () => closed.abort());
  await prepare(first);
}
