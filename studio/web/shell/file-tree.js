// The list of files at the left.

import { button, fill, h, icon } from '../lib/dom.js';
import { drafts } from '../lib/drafts.js';
import { folderOf, nameOf } from '../lib/paths.js';

/** @import {FileEntry} from '../lib/types.js' */

/**
 * @typedef {object} TreeOptions
 * @property {(file: FileEntry) => string | undefined} viewOf The view that opens a file, if any.
 * @property {(file: FileEntry) => void} onopen
 * @property {() => void} onnew
 */

export class FileTree {
  /** @type {FileEntry[]} */
  #entries = [];
  /** @type {FileEntry[]} */
  #shown = [];
  /** @type {Set<string>} */
  #expanded = new Set(['']);
  #selected = '';
  #options;
  #tree = h('div', { role: 'tree', 'aria-label': 'Files' });
  #none = h('p.muted', { hidden: true, role: 'status' }, 'No file has that in its name.');
  #cut = h('p.muted', { hidden: true }, 'This folder is too large to list whole.');

  /** @param {TreeOptions} options */
  constructor(options) {
    this.#options = options;
    this.filter = h('input', {
      type: 'search',
      placeholder: 'Find a file',
      'aria-label': 'Find a file',
    });
    this.filter.oninput = () => this.#render();
    this.filter.onkeydown = (event) => {
      if (event.key === 'ArrowDown') this.#focus(0);
      else if (event.key === 'Enter' && this.#shown[0]) this.#openFound();
      else return;
      event.preventDefault();
    };
    const create = button({ icon: 'plus', title: 'New templates', onclick: options.onnew });
    this.element = h(
      'aside.files',
      {},
      h('header', {}, this.filter, create),
      this.#none,
      this.#tree,
      this.#cut,
    );
    drafts.addEventListener('change', () => this.#render());
  }

  /**
   * Files that no view opens are left out, and so are folders that hold only such.
   * @param {FileEntry[]} entries
   * @param {boolean} cut
   */
  setEntries(entries, cut) {
    const useful = new Set();
    for (const entry of entries.filter((each) => this.#options.viewOf(each))) {
      for (let path = entry.path; path; path = folderOf(path)) useful.add(path);
    }
    this.#entries = entries.filter((entry) => useful.has(entry.path));
    this.#cut.hidden = !cut;
    this.#render();
  }

  /** @param {string} path */
  select(path) {
    this.#selected = path;
    for (let at = folderOf(path); at; at = folderOf(at)) this.#expanded.add(at);
    this.#render();
    this.#tree.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }

  #render() {
    const wanted = this.filter.value.trim().toLowerCase();
    const focused = this.#shown[[...this.#tree.children].findIndex((row) => row.matches(':focus'))];
    /** @type {(path: string) => boolean} */
    const isOpen = (path) => path === '' || (this.#expanded.has(path) && isOpen(folderOf(path)));
    this.#shown = this.#entries.filter((entry) =>
      wanted
        ? !entry.folder && entry.path.toLowerCase().includes(wanted)
        : isOpen(folderOf(entry.path)),
    );
    this.#none.hidden = !wanted || this.#shown.length > 0;
    const stop = Math.max(0, this.#indexOf(this.#selected));
    fill(
      this.#tree,
      this.#shown.map((entry, i) => this.#row(entry, i === stop, wanted !== '')),
    );
    if (focused) this.#focus(this.#indexOf(focused.path));
  }

  /**
   * @param {FileEntry} entry
   * @param {boolean} isTabStop
   * @param {boolean} isFlat
   */
  #row(entry, isTabStop, isFlat) {
    const depth = isFlat ? 0 : entry.path.split('/').length - 1;
    const row = h(
      'div',
      {
        role: 'treeitem',
        title: entry.path,
        tabIndex: isTabStop ? 0 : -1,
        className: drafts.has(entry.path) ? 'unsaved' : undefined,
        'aria-level': depth + 1,
        'aria-selected': entry.path === this.#selected,
        'aria-expanded': entry.folder ? this.#expanded.has(entry.path) : undefined,
      },
      icon(entry.folder ? 'right' : (this.#options.viewOf(entry) ?? 'file')),
      h('span', {}, isFlat ? entry.path : nameOf(entry.path)),
    );
    row.style.setProperty('--depth', String(depth));
    row.onclick = () => this.#activate(entry);
    row.onkeydown = (event) => this.#key(event, entry);
    return row;
  }

  /** The keys then belong to the view. */
  #openFound() {
    const [entry] = this.#shown;
    this.filter.value = '';
    this.filter.blur();
    this.#activate(entry);
  }

  /** @param {FileEntry} entry */
  #activate(entry) {
    const closes = entry.folder && this.#expanded.delete(entry.path);
    if (entry.folder && !closes) this.#expanded.add(entry.path);
    if (!closes && this.#options.viewOf(entry)) this.#options.onopen(entry);
    this.#render();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {FileEntry} entry
   */
  #key(event, entry) {
    const at = this.#indexOf(entry.path);
    const { key } = event;
    if (key === 'ArrowDown' || key === 'ArrowUp') this.#focus(at + (key === 'ArrowUp' ? -1 : 1));
    else if (key === 'Home' || key === 'End')
      this.#focus(key === 'Home' ? 0 : this.#shown.length - 1);
    else if (key === 'Enter' || key === ' ') this.#activate(entry);
    else if (key === 'ArrowRight' || key === 'ArrowLeft') this.#fold(entry, key === 'ArrowLeft');
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * @param {FileEntry} entry
   * @param {boolean} closing
   */
  #fold(entry, closing) {
    if (!closing && entry.folder) this.#expanded.add(entry.path);
    if (closing && !this.#expanded.delete(entry.path))
      this.#focus(this.#indexOf(folderOf(entry.path)));
    this.#render();
  }

  /** @param {string} path */
  #indexOf(path) {
    return this.#shown.findIndex((entry) => entry.path === path);
  }

  /** @param {number} index */
  #focus(index) {
    const row = this.#tree.children[index];
    if (row instanceof HTMLElement) row.focus();
  }
}
