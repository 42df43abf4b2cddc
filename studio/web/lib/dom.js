// Builds elements. A string always becomes text, and never markup.

import { icon } from './icons.js';

export { icon };

/** @import {Diag} from './types.js' */
/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * The type of element that 'tag.class.class' makes.
 * @template {string} S
 * @typedef {S extends `${infer T}.${string}` ? ElementOf<T> :
 *   S extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[S] : HTMLElement} ElementOf
 */

/** @param {(Child | Child[])[]} children */
function nodesOf(children) {
  return children
    .flat()
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Makes an element, such as h('a.button', {title: 'Go'}, 'text'). A key with a dash in it, and
 * 'role', is an attribute; any other is a property. Undefined values are left out.
 * @template {string} S
 * @param {S} selector
 * @param {Record<string, unknown> | null} [properties]
 * @param {...(Child | Child[])} children
 * @returns {ElementOf<S>}
 */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag || 'div');
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (value === undefined) continue;
    if (key.includes('-') || key === 'role') element.setAttribute(key, String(value));
    else Reflect.set(element, key, value);
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...nodesOf(children));
  return /** @type {ElementOf<S>} */ (element);
}

/**
 * Replaces the children, which are given as for `h`.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/**
 * A button without a label is named by its title.
 * @param {{label?: string, icon?: string, title?: string, primary?: boolean, disabled?: boolean,
 *   onclick?: (event: MouseEvent) => unknown}} options
 */
export function button({ label, icon: name, title, primary, disabled, onclick }) {
  const element = h(
    'button',
    { type: 'button', title, disabled, onclick, 'aria-label': label ? undefined : title },
    name && icon(name),
    label,
  );
  element.classList.toggle('primary', primary === true);
  element.classList.toggle('icon-only', !label);
  return element;
}

/**
 * A button that stays pressed.
 * @param {{label?: string, icon?: string, title?: string}} options
 * @param {boolean} pressed
 * @param {(pressed: boolean) => unknown} onchange
 */
export function toggle(options, pressed, onchange) {
  const element = button(options);
  element.ariaPressed = String(pressed);
  element.onclick = () => {
    element.ariaPressed = String(element.ariaPressed !== 'true');
    onchange(element.ariaPressed === 'true');
  };
  return element;
}

/**
 * One choice of a few. Its `choose` shows another value, without calling `onchange`.
 * @template {string} T
 * @param {string} label
 * @param {[T, string][]} choices Values, each with its text.
 * @param {T} value
 * @param {(value: T) => unknown} onchange
 */
export function segmented(label, choices, value, onchange) {
  /** @param {T} chosen */
  const choose = (chosen) =>
    buttons.forEach((each, i) => (each.ariaPressed = String(choices[i][0] === chosen)));
  const buttons = choices.map(([choice, text]) =>
    button({
      label: text,
      onclick: () => {
        choose(choice);
        onchange(choice);
      },
    }),
  );
  choose(value);
  return Object.assign(h('div.segmented', { role: 'group', 'aria-label': label }, buttons), {
    choose,
  });
}

/**
 * @param {[string, string][]} choices Values, each with its text.
 * @param {string} value
 * @param {(value: string) => unknown} onchange
 */
export function select(choices, value, onchange) {
  const options = choices.map(([choice, text]) =>
    h('option', { value: choice, selected: choice === value }, text),
  );
  const element = h('select', {}, options);
  element.onchange = () => onchange(element.value);
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  const isInput = control.matches('input, select');
  if (isInput) control.ariaLabel ??= label;
  return h(isInput ? 'label.field' : 'div.field', {}, h('span', {}, label), control);
}

/**
 * Says over a picture why it could not be made.
 * @param {string} reason
 * @param {(() => unknown) | false} retry
 */
export function failure(reason, retry) {
  const again = retry && button({ label: 'Try again', onclick: retry });
  return h('div.card.failure', { role: 'alert' }, icon('error'), h('span', {}, reason), again);
}

/**
 * A part of a panel.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function section(title, ...children) {
  return h('section.section', {}, h('h3', {}, title), ...children);
}

/** Names with values; those with none are left out. @param {[Child, Child][]} pairs */
export function facts(pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  return h(
    'dl.facts',
    {},
    given.flatMap(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]),
  );
}

const toasts = h('div.toasts', { role: 'status' });

/** Shows a sentence for a few seconds. @param {string} text */
export function toast(text) {
  const element = h('div', {}, text);
  (document.querySelector('dialog[open]') ?? document.body).append(toasts);
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), 2000 + 50 * text.length);
}

/**
 * @param {Diag[]} diags
 * @param {(diag: Diag) => unknown} [onpick] Makes each a button.
 */
export function problems(diags, onpick) {
  const items = diags.map((diag) => {
    const name = diag.file.slice(diag.file.lastIndexOf('/') + 1);
    const content = [
      icon(diag.severity),
      h('span', {}, diag.text),
      h('span.place', { title: diag.file }, diag.line ? `${name}:${diag.line}` : name),
    ];
    const row = onpick
      ? h('button', { onclick: () => onpick(diag) }, content)
      : h('div', {}, content);
    return h('li', { className: diag.severity }, row);
  });
  return h('ul.problems', { 'aria-label': 'Problems' }, items);
}

/** Joins words as a shell would need them. @param {string[]} words */
export function shellWords(words) {
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}

/** @param {string} text */
export function commandLine(text) {
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    toast('Copied. Run it in the studio’s folder.');
  };
  return h(
    'div.command',
    {},
    h('code', {}, text),
    button({ icon: 'copy', title: 'Copy the command', onclick: copy }),
  );
}

/**
 * Opens a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function dialog(title, ...children) {
  const element = h('dialog.card', { 'aria-label': title });
  const close = button({ icon: 'close', title: 'Close', onclick: () => element.close() });
  element.append(h('header', {}, h('h2', {}, title), close), h('div', {}, ...children));
  element.onclose = () => element.remove();
  document.body.append(element);
  element.showModal();
  return element;
}

/** Whether a key is meant for a text box or a dialog, and so is no shortcut. @param {Event} event */
export function isTyping({ target }) {
  const typed = 'textarea, select, dialog, input:not([type=checkbox], [type=range])';
  return target instanceof Element && target.closest(typed) !== null;
}

/** Whether a key is free to be a one-letter shortcut. AltGr types letters. @param {KeyboardEvent} event */
export function isShortcut(event) {
  const isChord =
    (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  return !isChord && !event.defaultPrevented && !isTyping(event);
}

/** The present value of a colour such as '--accent', for a canvas. @param {string} name */
export function themeColor(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name);
}

/**
 * Such as '1 key' and '2 keys'.
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}
