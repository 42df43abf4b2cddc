// The Templates view: the text on the left, and on the right the map that follows it.

import { latest, reasonOf } from '../lib/api.js';
import {
  button,
  counted,
  failure,
  fill,
  h,
  icon,
  isShortcut,
  segmented,
  toast,
  toggle,
} from '../lib/dom.js';
import { drafts } from '../lib/drafts.js';
import { exportFormats, showExport } from '../lib/export.js';
import { LevelPicture } from '../lib/level-picture.js';
import { folderOf, nameOf, operandOf, stemOf } from '../lib/paths.js';
import { seedControl, seedOf } from '../lib/seed.js';
import { splitter } from '../lib/splitter.js';
import { Gallery } from './templates/gallery.js';
import { Outline } from './templates/language.js';
import { MapPane } from './templates/map-pane.js';
import { NodeCard } from './templates/node-card.js';
import { Sources } from './templates/sources.js';

/** @import {Context, Reply, View} from '../lib/types.js' */
/** @import {Rule} from './templates/language.js' */
/** @import {GeneratedMap, MapNode} from './templates/types.js' */

/** @type {[string, string][]} */
const MODES = [
  ['graph', 'Graph'],
  ['layout', 'Layout'],
  ['map', 'Map'],
  ['gallery', 'Gallery'],
];

/**
 * A name for each node that mostly outlasts an edit, such as 'town/street/home 2'.
 * @param {MapNode[]} nodes
 */
function namesOf(nodes) {
  /** @type {string[]} */
  const names = [];
  const counts = new Map();
  for (const { parent, label } of nodes) {
    const name = `${names[parent] ?? ''}/${label}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    names.push(`${name} ${counts.get(name)}`);
  }
  return names;
}

class TemplatesView {
  #context;
  #ask = latest();
  #askForSources = latest();
  /** Counts the requests, so that a slow one can tell that it was overtaken. */
  #turn = 0;
  /** The file or folder that the map is made of. */
  #input = '';
  /** @type {GeneratedMap | undefined} */
  #map;
  /** @type {LevelPicture | undefined} */
  #picture;
  #outline = new Outline([]);
  /** For each node. @type {Rule[][]} */
  #lines = [];
  /** @type {number[]} */
  #chosen = [];

  #mapPane = new MapPane('Map', (node) => this.#pick(node));
  #graphPane = new MapPane('Graph', (node) => this.#pick(node));
  #mapInset = new MapPane('Map', (node) => node >= 0 && this.#pick(node));
  #graphInset = new MapPane('Graph', (node) => node >= 0 && this.#pick(node));
  #panes = [this.#mapPane, this.#graphPane, this.#mapInset, this.#graphInset];
  #card = new NodeCard({
    onchoose: (node) => this.#pick(node),
    onisolate: (node) => this.#isolate(node),
    insets: [this.#mapInset.element, this.#graphInset.element],
  });
  #gallery = new Gallery((seed) => {
    this.#context.set({ show: undefined });
    this.#seed.choose(seed);
  });
  #modes = segmented('Show', MODES, 'map', (mode) => this.#setMode(mode));
  #route = toggle({ icon: 'route', title: 'Show the proof’s route (R)' }, false, (pressed) => {
    this.#context.set({ route: pressed ? '1' : undefined });
    this.#arrange();
  });
  #play = button({ icon: 'play', title: 'Play this map', onclick: () => this.#openInPlay() });
  #export = button({ label: 'Export', title: 'Export (E)', onclick: () => this.#showExport() });
  #alone = toggle(
    { icon: 'file', title: 'Use this file without the rest of its folder' },
    false,
    (on) => Promise.all([this.#change({ alone: on ? '1' : '0' }), this.#openSources()]),
  );
  #notice = h('div.notice');
  #stage = h(
    'div.stage',
    {},
    this.#mapPane.element,
    this.#graphPane.element,
    this.#gallery.element,
    this.#notice,
  );
  #status = h('div.statusbar', { role: 'status' });
  #seed;
  #sources;

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   */
  constructor(root, context) {
    this.#context = context;
    this.#seed = seedControl(seedOf(context.get('seed')), (seed) => this.#change({ seed }));
    this.#sources = new Sources({
      onchange: () => this.#generate(),
      onswitch: (tab) => context.set({ tab }),
      oncaret: (path, line, byPointer) => this.#pickLine(path, line, byPointer),
      extra: this.#alone,
    });
    const tools = [
      this.#modes,
      this.#seed.element,
      h('span.spacer'),
      this.#route,
      this.#play,
      this.#export,
    ];
    const right = h(
      'section.column',
      {},
      h('div.toolbar', {}, tools),
      this.#stage,
      this.#card.element,
      this.#status,
    );
    const left = this.#sources.element;
    root.append(h('div.split', {}, left, splitter(left, 'templates'), right));
    addEventListener('keydown', (event) => this.#key(event), { signal: context.signal });
    this.#alone.hidden = true;
    this.#route.disabled = this.#play.disabled = this.#export.disabled = true;
    void this.#openSources();
    void this.#change({ seed: seedOf(context.get('seed')) });
  }

  unmount() {
    this.#gallery.stop();
    this.#picture?.close();
  }

  /** @param {string} view */
  whyNot(view) {
    const lacksGoal = view === 'play' && this.#map && !this.#map.route;
    return lacksGoal ? 'That map needs a start and a goal before it can be played.' : undefined;
  }

  /** @param {string[]} paths */
  async filesChanged(paths) {
    const { path, folder } = this.#context.file;
    const near = paths.filter((each) => folderOf(each) === (folder ? path : folderOf(path)));
    if (!near.some((each) => /\.txt$/i.test(each) || each === path)) return;
    await this.#sources.reload(near);
    await Promise.all([this.#openSources(), this.#generate()]);
  }

  get #mode() {
    return MODES.find(([mode]) => mode === this.#context.get('show'))?.[0] ?? 'map';
  }

  #request() {
    const { get, file } = this.#context;
    return {
      path: file.path,
      alone: get('alone') ? get('alone') === '1' : undefined,
      seed: seedOf(get('seed')),
      node: get('node'),
      stage: this.#mode === 'layout' ? 'layout' : undefined,
      drafts: drafts.texts(),
    };
  }

  /** @param {Record<string, string | undefined>} values For the address. */
  #change(values) {
    this.#context.set(values);
    this.#arrange();
    return this.#generate();
  }

  /** @param {string} mode */
  #setMode(mode) {
    return this.#change({ show: mode === 'map' ? undefined : mode });
  }

  /** @param {string | undefined} node */
  #isolate(node) {
    this.#choose([]);
    this.#mapPane.viewport.fitted = this.#graphPane.viewport.fitted = true;
    return this.#change({ node });
  }

  /** Shows the parts that the address asks for. */
  #arrange() {
    const mode = this.#mode;
    this.#modes.choose(mode);
    this.#mapPane.element.hidden = mode === 'graph' || mode === 'gallery';
    this.#graphPane.element.hidden = this.#mapInset.element.hidden = mode !== 'graph';
    this.#graphInset.element.hidden = mode === 'graph';
    this.#gallery.element.hidden = mode !== 'gallery';
    this.#mapPane.showsRoute = this.#context.get('route') === '1';
    this.#route.ariaPressed = String(this.#mapPane.showsRoute);
    this.#mapPane.viewport.redraw();
    if (mode === 'gallery') this.#choose([]);
  }

  /** Opens the files without waiting for their map, which may be slow. */
  async #openSources() {
    const { signal } = this.#context;
    await this.#showSources(
      await this.#askForSources('templates/sources', this.#request(), { signal }),
    );
  }

  /** @param {Reply & {input?: string, sources?: string[]}} reply */
  async #showSources({ result, input, sources }) {
    if (result === 'cancelled' && !sources) return;
    const { get, file, files } = this.#context;
    /** @param {string} path */
    const isBeside = (path) => path !== file.path && folderOf(path) === folderOf(file.path);
    this.#input = input ?? file.path;
    this.#alone.ariaPressed = String(!file.folder && this.#input === file.path);
    this.#alone.hidden =
      file.folder || !files.some(({ path }) => /\.txt$/i.test(path) && isBeside(path));
    await this.#sources.setPaths(sources ?? [], get('tab') ?? file.path);
  }

  async #generate() {
    const turn = ++this.#turn;
    const { signal } = this.#context;
    const request = this.#request();
    this.#gallery.stop();
    this.#stage.ariaBusy = 'true';
    const reply = await this.#ask('templates/generate', request, { signal, label: 'Generating' });
    const picture = reply.level && new LevelPicture(reply.level, () => this.#redraw());
    await Promise.all([
      this.#showSources(reply),
      !this.#mapPane.element.hidden && picture?.prepare(this.#mapPane.viewport),
    ]);
    if (turn !== this.#turn || signal.aborted) return picture?.close();
    this.#outline = new Outline(this.#sources.files);
    this.#sources.setDiags(reply.diags);
    if (picture) this.#showMap(reply, picture);
    else this.#sources.mark([]);
    this.#describe(reply);
    this.#stage.ariaBusy = null;
    if (this.#mode === 'gallery' && reply.result !== 'cancelled') await this.#gallery.show(request);
  }

  #redraw() {
    this.#mapPane.viewport.redraw();
    this.#mapInset.viewport.redraw();
  }

  /**
   * @param {GeneratedMap} map
   * @param {LevelPicture} picture
   */
  #showMap(map, picture) {
    const name = this.#chosen.length > 0 && namesOf(this.#map?.nodes ?? [])[this.#chosen[0]];
    this.#picture?.close();
    this.#picture = picture;
    picture.ongone = () => void this.#generate();
    this.#map = map;
    this.#lines = this.#outline.linesOf(map.nodes);
    for (const pane of this.#panes) pane.show(map, picture);
    const again = name ? namesOf(map.nodes).indexOf(name) : -1;
    this.#choose(again < 0 ? [] : [again]);
  }

  /** @param {Reply & Partial<GeneratedMap>} reply */
  #describe(reply) {
    const { level, nodes, paths, route } = reply;
    const node = this.#context.get('node');
    this.#route.disabled = this.#play.disabled = !route;
    this.#export.disabled = !level;
    this.#stage.classList.toggle('stale', !level);
    const whole = button({
      icon: 'close',
      title: 'Generate the whole map',
      onclick: () => this.#isolate(undefined),
    });
    fill(
      this.#notice,
      node !== undefined && h('div.card', {}, `Just “${node}”`, whole),
      !level && failure(reasonOf(reply), reply.result === 'cancelled' && (() => this.#generate())),
    );
    if (!level || !nodes || !paths) {
      const errors = reply.diags.filter((diag) => diag.severity === 'error').length;
      const badge = h('span.badge.bad', {}, errors > 0 ? counted(errors, 'error') : 'No map');
      fill(
        this.#status,
        badge,
        this.#map && h('span.muted', {}, 'This is the last map that was made.'),
      );
      return;
    }
    const counts = `${counted(nodes.length, 'node')}, ${counted(paths.length, 'path')}`;
    fill(
      this.#status,
      route && h('span.badge.good', {}, icon('check'), 'Proved winnable'),
      route && h('span', {}, `on foot, in ${counted(route.steps, 'step')}, with no softlock`),
      !route && h('span.muted', {}, 'With a start and a goal, a map is proved and can be played.'),
      h('span.spacer'),
      h('span.muted', {}, `${level.width}×${level.height} cells, ${counts}`),
    );
  }

  /** @param {number[]} nodes */
  #choose(nodes) {
    this.#chosen = nodes;
    for (const pane of this.#panes) pane.choose(nodes);
    this.#card.show(this.#map?.nodes ?? [], nodes);
    this.#sources.mark(this.#lines[nodes[0]] ?? []);
    // An inset has its size only once the card has been laid out.
    requestAnimationFrame(() =>
      setTimeout(() => this.#panes.slice(2).forEach((pane) => pane.reveal(true))),
    );
  }

  /** @param {number} node -1 for none. */
  #pick(node) {
    const lines = this.#lines[node] ?? [];
    this.#choose(node < 0 ? [] : [node]);
    this.#sources.mark(lines, lines[0]);
    this.#mapPane.reveal();
    this.#graphPane.reveal();
  }

  /**
   * @param {string} path
   * @param {number} line
   * @param {boolean} byPointer
   */
  #pickLine(path, line, byPointer) {
    if (this.#stage.classList.contains('stale') || this.#mode === 'gallery') return;
    /** @param {Rule} rule */
    const isHere = (rule) => rule.path === path && rule.line === line;
    const nodes = [...this.#lines.keys()].filter((node) => this.#lines[node].some(isHere));
    const rule = this.#outline.ruleAt(path, line);
    if (nodes.length === 0) {
      if (rule && byPointer) toast(`This map has no “${rule.label}” from that line.`);
      return;
    }
    this.#choose(nodes);
    this.#mapPane.reveal();
    this.#graphPane.reveal();
  }

  #openInPlay() {
    const { get, file, open } = this.#context;
    open(file.path, 'play', { seed: get('seed'), node: get('node'), alone: get('alone') });
  }

  async #showExport() {
    const request = this.#request();
    const { seed, node, stage } = request;
    const stem =
      (this.#input.endsWith('.txt') ? stemOf(this.#input) : nameOf(this.#input)) || 'map';
    await showExport({
      route: 'templates/export',
      request,
      stem: `${stem}-${seed}`,
      formats: (await exportFormats()).level,
      command: [
        ...['generate', operandOf(this.#input), '--seed', seed],
        ...(node === undefined ? [] : ['--node', node]),
        ...(stage ? ['--stage', stage] : []),
      ],
      note: this.#sources.files.some((file) => file.isUnsaved)
        ? 'The download has your unsaved changes. Save them before you run the command.'
        : undefined,
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const count = this.#map?.nodes.length ?? 0;
    /** @type {Record<string, () => unknown>} */
    const keys = {
      '[': () => this.#seed.step(-1),
      ']': () => this.#seed.step(1),
      ',': () => this.#pick(((this.#chosen[0] ?? 0) + count - 1) % count),
      '.': () => this.#pick(((this.#chosen[0] ?? -1) + 1) % count),
      r: () => this.#route.click(),
      e: () => this.#export.click(),
      t: () => this.#sources.focus(),
      Escape: () => this.#pick(-1),
      ...Object.fromEntries(MODES.map(([mode], i) => [i + 1, () => this.#setMode(mode)])),
    };
    const withControl = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (withControl && event.key === 's') void this.#sources.save();
    else if (withControl && /^[[\]]$/.test(event.key)) keys[event.key]();
    else if (isShortcut(event) && Object.hasOwn(keys, event.key)) keys[event.key]();
    else return;
    event.preventDefault();
  }
}

/** @type {View} */
export default {
  id: 'templates',
  title: 'Templates',
  needs: 'Templates are text files that describe a map as nested areas and the paths between them.',
  keys: [
    ['Ctrl+S', 'Save'],
    ['Ctrl+/', 'Turn lines into comments, or back'],
    ['Esc, Tab', 'Leave the text; T returns to it'],
    ['[  ]', 'Previous and next seed; with Ctrl, also in the text'],
    ['1 … 4', 'Graph, layout, map, gallery'],
    [',  .', 'Previous and next node'],
    ['R', 'Show the proof’s route'],
    ['E', 'Export'],
  ],
  accepts: (file) => file.kind === 'templates',
  mount: (root, context) => new TemplatesView(root, context),
};
