// A text editor: a plain textarea, whose letters are invisible, over a coloured copy of the lines
// in sight. Undo, selection and input methods are thus the browser's own.

import { h } from './dom.js';

/** @import {Diag} from './types.js' */
/** A piece of a line, and its class for the style sheet. @typedef {[string, string]} Token */

/**
 * @typedef {object} EditorOptions
 * @property {string} label
 * @property {(lines: string[]) => (index: number) => Token[]} highlight
 * @property {(text: string) => unknown} oninput
 * @property {(line: number, byPointer: boolean) => unknown} oncaret The user moved it. Lines count from 1.
 */

/** As in editor.css. */
const LINE_HEIGHT = 20;
const TOP_PADDING = 8;
const SPARE_LINES = 8;

/**
 * Underlines the word at a column.
 * @param {Token[]} tokens
 * @param {number} column From 1, in characters.
 * @returns {Token[]}
 */
function withFault(tokens, column) {
  let at = 1;
  return tokens.flatMap(([text, kind]) => {
    const letters = [...text];
    const start = column - at;
    at += letters.length;
    if (start < 0 || start >= letters.length) return [[text, kind]];
    const rest = letters.slice(start).join('');
    const word = rest.match(/^(\w+|.)/su)?.[0] ?? '';
    return /** @type {Token[]} */ ([
      [letters.slice(0, start).join(''), kind],
      [word, `${kind} fault`],
      [rest.slice(word.length), kind],
    ]);
  });
}

export class Editor {
  #options;
  #lines = [''];
  /** @type {(index: number) => Token[]} */
  #tokensOf = () => [];
  /** @type {Diag[]} */
  #diags = [];
  /** @type {number[]} */
  #marked = [];
  /** After Esc, Tab leaves the editor. */
  #tabLeaves = false;
  #height = 0;
  /** @type {Map<string, HTMLElement>} */
  #drawn = new Map();
  #rows = h('div.rows', { 'aria-hidden': true });

  /** @param {EditorOptions} options */
  constructor(options) {
    this.#options = options;
    const area = h('textarea', { wrap: 'off', spellcheck: false, ariaLabel: options.label });
    area.autocapitalize = 'off';
    area.oninput = () => {
      options.oninput(area.value); // First, so that the server works while the rows are drawn.
      this.#read();
    };
    area.onscroll = () => this.#draw();
    area.onkeydown = (event) => this.#key(event);
    area.onclick = () => options.oncaret(this.#caretLine(), true);
    area.onkeyup = ({ key }) => {
      if (/^(Arrow|Page|Home|End)/.test(key)) options.oncaret(this.#caretLine(), false);
    };
    this.area = area;
    this.element = h('div.editor', {}, this.#rows, area);
    new ResizeObserver(() => this.#resized()).observe(this.element);
  }

  /** Keeps the caret and the scroll position. @param {string} text */
  setText(text) {
    const { selectionStart, scrollTop, value } = this.area;
    if (text === value) return;
    this.area.value = text;
    this.area.setSelectionRange(selectionStart, selectionStart);
    this.area.scrollTop = scrollTop;
    this.#read();
  }

  /** As if the user had typed it, so that it can be undone. @param {string} text */
  replaceText(text) {
    const { selectionStart, scrollTop } = this.area;
    this.area.focus();
    this.area.select();
    this.#type(text);
    this.area.setSelectionRange(selectionStart, selectionStart);
    this.area.scrollTop = scrollTop;
  }

  /** @param {Diag[]} diags Those of this file. */
  setDiags(diags) {
    this.#diags = diags;
    this.area.ariaInvalid = diags.some((diag) => diag.severity === 'error') ? 'true' : null;
    this.#draw();
  }

  /** @param {number[]} lines */
  mark(lines) {
    this.#marked = lines;
    this.#draw();
  }

  /** Scrolls to the line, if it is out of sight. @param {number} line */
  reveal(line) {
    const top = (line - 1) * LINE_HEIGHT;
    const { scrollTop, clientHeight } = this.area;
    if (top < scrollTop || top > scrollTop + clientHeight - 2 * LINE_HEIGHT) {
      this.area.scrollTop = top - clientHeight / 3;
    }
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  focusAt(line, column) {
    const before = this.#lines.slice(0, Math.max(0, line - 1));
    const lead = [...(this.#lines[line - 1] ?? '')].slice(0, Math.max(0, column - 1)).join('');
    const at = [...before, lead].join('\n').length;
    this.area.setSelectionRange(at, at);
    this.area.focus();
    this.reveal(line);
  }

  #caretLine() {
    return this.area.value.slice(0, this.area.selectionStart).split('\n').length;
  }

  /** The list of problems grows from below, and must not cover the line that is being typed. */
  #resized() {
    const { scrollTop, clientHeight } = this.area;
    const bottom = TOP_PADDING + this.#caretLine() * LINE_HEIGHT - scrollTop;
    const wasInSight = bottom - LINE_HEIGHT < this.#height;
    if (this.area.matches(':focus') && wasInSight && bottom > clientHeight) {
      this.area.scrollTop += bottom - clientHeight + TOP_PADDING;
    }
    this.#height = clientHeight;
    this.#draw();
  }

  #read() {
    this.#lines = this.area.value.split('\n');
    this.#tokensOf = this.#options.highlight(this.#lines);
    this.#draw();
  }

  #draw() {
    const { scrollTop, scrollLeft, clientHeight } = this.area;
    const first = Math.max(0, Math.floor(scrollTop / LINE_HEIGHT) - SPARE_LINES);
    const count = Math.ceil(clientHeight / LINE_HEIGHT) + 2 * SPARE_LINES;
    const lines = this.#lines.slice(first, first + count).map((_, i) => first + i + 1);
    const rows = new Map(lines.map((line) => this.#row(line)));
    // Rows that stay in place need not be laid out and painted again.
    for (const [look, row] of this.#drawn) if (!rows.has(look)) row.remove();
    [...rows.values()].forEach((row, i) => {
      const there = this.#rows.children.item(i);
      if (there !== row) this.#rows.insertBefore(row, there);
    });
    this.#drawn = rows;
    this.#rows.style.translate = `0 ${first * LINE_HEIGHT - scrollTop}px`;
    this.#rows.style.setProperty('--scrolled', `${-scrollLeft}px`);
  }

  /**
   * @param {number} line
   * @returns {[string, HTMLElement]} All that decides its look, and the row.
   */
  #row(line) {
    const here = this.#diags.filter((diag) => diag.line === line);
    const worst = here.find((diag) => diag.severity === 'error') ?? here[0];
    const tokens = here.reduce(
      (all, diag) => withFault(all, diag.column),
      this.#tokensOf(line - 1),
    );
    const className = `${this.#marked.includes(line) ? 'marked' : ''} ${worst?.severity ?? ''}`;
    const look = JSON.stringify([line, className, tokens]);
    const spans = () =>
      tokens.map(([text, kind]) => (kind ? h('span', { className: kind }, text) : text));
    const made = () => h('div.line', { className, 'data-line': line }, h('code', {}, spans()));
    return [look, this.#drawn.get(look) ?? made()];
  }

  /** This way of changing the text is the only one that can be undone. @param {string} text */
  #type(text) {
    document.execCommand(text ? 'insertText' : 'delete', false, text);
  }

  /** Replaces the selected lines. @param {(lines: string[]) => string[]} change */
  #changeLines(change) {
    const { value, selectionStart: from, selectionEnd: to } = this.area;
    const start = value.slice(0, from).lastIndexOf('\n') + 1;
    const end = `${value}\n`.indexOf('\n', Math.max(from, to - 1));
    const text = change(value.slice(start, end).split('\n')).join('\n');
    if (text === value.slice(start, end)) return;
    this.area.setSelectionRange(start, end);
    this.#type(text);
    if (from !== to) this.area.setSelectionRange(start, start + text.length);
  }

  /** A tab, unless the file is indented with spaces. */
  #indentUnit() {
    return this.area.value.match(/^(\t| +)(?=[^\s#])/m)?.[0] ?? '\t';
  }

  #toggleComment() {
    this.#changeLines((lines) => {
      const isOff = lines.every((line) => /^\s*(#|$)/.test(line));
      return lines.map((line) => (isOff ? line.replace(/# ?/, '') : line.replace(/\S/, '# $&')));
    });
  }

  /** @param {boolean} backwards */
  #tab(backwards) {
    const unit = this.#indentUnit();
    const { value, selectionStart: from, selectionEnd: to } = this.area;
    /** @param {string} line */
    const shift = (line) =>
      backwards ? line.slice(line.startsWith(unit) ? unit.length : 0) : line && unit + line;
    if (backwards || value.slice(from, to).includes('\n'))
      this.#changeLines((all) => all.map(shift));
    else this.#type(unit);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const leaves = this.#tabLeaves;
    const withControl = event.ctrlKey || event.metaKey;
    if (event.key !== 'Shift') this.#tabLeaves = event.key === 'Escape';
    if (event.isComposing || event.altKey) return;
    if (event.key === 'Tab' && !leaves && !withControl) {
      this.#tab(event.shiftKey);
    } else if (event.key === 'Enter' && !withControl) {
      const before = this.area.value.slice(0, this.area.selectionStart);
      this.#type(`\n${before.slice(before.lastIndexOf('\n') + 1).match(/^[\t ]*/)?.[0]}`);
    } else if (event.key === '/' && withControl) {
      this.#toggleComment();
    } else {
      return;
    }
    event.preventDefault();
  }
}
