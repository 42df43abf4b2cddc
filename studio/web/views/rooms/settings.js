// The settings of a stitch. Those that the user has changed are kept in the address.

import { button, field, h, section, select } from '../../lib/dom.js';

/** @import {Context} from '../../lib/types.js' */
/** @import {Setting, StitchedMap} from './types.js' */

/** These only a ruleset can set: they change no map, and the command has no flag for them. */
const HIDDEN = ['variants', 'lives'];
/** Rooms of tiles make only a pathway, and have none of these things. */
const OF_CELESTE = ['algorithm', 'level', 'strawberries', 'lights', 'darkness', 'mod_rooms'];

/** @type {Record<string, string>} */
const MEANINGS = {
  algorithm: 'One way to an end room, a tree round a hub, or a series of both',
  length: 'How large the map is',
  dashes: 'What the player has, for the ways whose metadata asks for dashes',
  difficulty: 'The hardest way that the player can take',
  eagerness: 'How much to favour ways that need that difficulty',
  strawberries: 'How many go into spare spots and side rooms',
  lights: 'Which rooms have light beams at their exits',
  darkness: 'Clears, keeps or sets the darkness of each room',
  level: 'Which map of an endless series',
  repeat_rooms: 'A room may occur again',
  enter_unknown: 'The route may enter holes that the metadata calls unknown',
  mod_rooms: 'A pathway may use warps',
};

/**
 * Those that matter to the rooms, or that the address has set all the same.
 * @param {boolean} hasTiles
 * @param {Setting[]} all
 * @param {Context} context
 */
export function settingsFor(hasTiles, all, context) {
  return all.filter(({ name }) => !hasTiles || !OF_CELESTE.includes(name) || context.get(name));
}

/** @param {Setting} setting */
const isSwitch = (setting) => setting.values[0] === 'false';
/** @param {string} name */
const titleOf = (name) => name[0].toUpperCase() + name.slice(1).replaceAll('_', ' ');

export class Settings {
  #context;
  #onchange;
  #all;
  /** @type {Map<Setting, HTMLInputElement | HTMLSelectElement>} */
  #controls = new Map();

  /**
   * @param {Setting[]} all
   * @param {string[]} rulesets
   * @param {Context} context
   * @param {() => unknown} onchange
   */
  constructor(all, rulesets, context, onchange) {
    this.#all = all.filter(({ name }) => !HIDDEN.includes(name));
    this.#context = context;
    this.#onchange = onchange;
    /** @type {[string, string][]} */
    const choices = [
      ['', 'none'],
      ...rulesets.map((name) => /** @type {[string, string]} */ ([name, name])),
    ];
    const ruleset = select(choices, context.get('ruleset') ?? '', (name) => this.#reset(name));
    this.reset = button({ label: 'Reset', onclick: () => this.#reset(ruleset.value) });
    this.element = section(
      'Settings',
      rulesets.length > 0 && field('Ruleset', ruleset),
      this.#all.toSorted((a, b) => +isSwitch(a) - +isSwitch(b)).map((each) => this.#field(each)),
      this.reset,
    );
    this.show();
  }

  /** Those that override the ruleset, by name. @returns {Record<string, string>} */
  get changed() {
    const pairs = this.#all.map(({ name }) => [name, this.#context.get(name)]);
    return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
  }

  /** The same, as the command's flags. */
  get flags() {
    const { changed } = this;
    return this.#all.flatMap((setting) => {
      const [flag, value] = [setting.name.replaceAll('_', '-'), changed[setting.name]];
      if (value === undefined) return [];
      if (!isSwitch(setting)) return [`--${flag}`, value];
      if (value === 'true') return [`--${flag}`];
      return flag === 'mod-rooms' ? [] : [`--no-${flag}`];
    });
  }

  /** Only a map tells what a ruleset has set. @param {StitchedMap['settings']} [inUse] */
  show(inUse) {
    const { changed } = this;
    const isKnown = inUse || !this.#context.get('ruleset');
    for (const [setting, control] of this.#controls) {
      const { name } = setting;
      const value = changed[name] ?? (isKnown ? String(inUse?.[name] ?? setting.default) : '');
      if (isSwitch(setting))
        Object.assign(control, { checked: value === 'true', indeterminate: !value });
      else control.value = value;
      control.parentElement?.classList.toggle('changed', name in changed);
    }
    this.reset.hidden = Object.keys(changed).length === 0;
  }

  /** @param {Setting} setting */
  #field(setting) {
    /** @param {string} value */
    const change = (value) => {
      this.#context.set({ [setting.name]: value || undefined });
      this.#onchange();
    };
    const input = h('input', isSwitch(setting) ? { type: 'checkbox' } : { type: 'number', min: 0 });
    input.onchange = () => change(isSwitch(setting) ? String(input.checked) : input.value);
    const control =
      isSwitch(setting) || setting.values.length === 0
        ? input
        : select(
            setting.values.map((value) => [value, value]),
            setting.default,
            change,
          );
    this.#controls.set(setting, control);
    const row = field(titleOf(setting.name), control);
    row.title = MEANINGS[setting.name] ?? '';
    return row;
  }

  /** @param {string} ruleset */
  #reset(ruleset) {
    const cleared = Object.fromEntries(this.#all.map(({ name }) => [name, undefined]));
    this.#context.set({ ...cleared, ruleset: ruleset || undefined });
    this.#onchange();
  }
}
