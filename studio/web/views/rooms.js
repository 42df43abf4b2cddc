// The Rooms view: settings on the left, and the map that is stitched with them.

import { call, latest, reasonOf } from '../lib/api.js';
import {
  button,
  commandLine,
  counted,
  failure,
  field,
  fill,
  h,
  icon,
  isShortcut,
  problems,
  section,
  segmented,
  select,
  shellWords,
  toggle,
} from '../lib/dom.js';
import { showExport } from '../lib/export.js';
import { LevelPicture } from '../lib/level-picture.js';
import { drawRoute } from '../lib/overlay.js';
import { folderOf, stemOf } from '../lib/paths.js';
import { seedControl, seedOf } from '../lib/seed.js';
import { Viewport } from '../lib/viewport.js';
import { Catalog, keyOf } from './rooms/catalog.js';
import { roomDetails, roomSummary } from './rooms/details.js';
import { MARK_COLORS, Plan } from './rooms/plan.js';
import { Settings, settingsFor } from './rooms/settings.js';
import { metadataFolders, sourceOf, wordsOf } from './rooms/source.js';

/** @import {Context, Diag, Reply, View} from '../lib/types.js' */
/** @import {Hole, Stitching} from './rooms/types.js' */

const CELESTE_FORMATS = ['zip', 'bin', 'json', 'png', 'txt'];
const TILE_FORMATS = ['stl', 'demo', 'tmx', 'tmj', 'lua', 'ldtk', 'json', 'png', 'txt'];
const FORMAT_TITLES = {
  zip: 'Everest mod',
  bin: 'Everest map',
  json: 'Rooms and logic',
  txt: 'Spoiler log',
  demo: 'Winning demo',
};
/** @type {Record<string, string>} */
const PLURALS = { switch: 'switches', strawberry: 'strawberries' };

class RoomsView {
  #context;
  /** Whether the file is a finished map, and not rooms to stitch. */
  #isFinished;
  #askForRooms = latest();
  #askForMap = latest();
  /** @type {Settings | undefined} */
  #settings;
  /** Of the map that is shown. @type {(Reply & Stitching) | undefined} */
  #stitching;
  /** @type {Plan | undefined} */
  #plan;
  /** @type {LevelPicture | undefined} */
  #picture;
  #chosen = -1;
  #catalog;
  #seed;

  #planViewport = new Viewport({
    label: 'Stitched map',
    largestFit: 12,
    largestScale: 40,
    draw: (context, viewport) =>
      this.#plan?.draw(context, viewport, { showsRoute: this.#showsRoute, chosen: this.#chosen }),
    onclick: (point) => this.#choose(this.#plan?.roomAt(point) ?? -1),
  });
  #tileViewport = new Viewport({
    label: 'Stitched level',
    largestScale: 64,
    draw: (context, viewport) => {
      this.#picture?.draw(context, viewport);
      if (this.#showsRoute) drawRoute(context, this.#stitching?.run ?? [], viewport.scale);
    },
  });
  #modes = segmented(
    'Show',
    [
      ['map', 'Map'],
      ['tiles', 'Tiles'],
      ['rooms', 'All rooms'],
    ],
    'map',
    (mode) => this.#setMode(mode),
  );
  #route = toggle({ icon: 'route', title: 'Show the route (R)' }, true, (pressed) => {
    this.#context.set({ route: pressed ? undefined : '0' });
    this.#arrange();
  });
  #export = button({ label: 'Export', title: 'Export (E)', onclick: () => this.#showExport() });
  #form = h('div');
  #problems = h('div');
  #notice = h('div.notice');
  #stage = h('div.stage');
  #details = h('aside.room-card', { ariaLabel: 'Chosen room' });
  #status = h('div.statusbar', { role: 'status' });

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   */
  constructor(root, context) {
    this.#context = context;
    this.#isFinished = context.file.kind === 'stitched';
    this.#catalog = new Catalog(context, () => this.#arrange());
    this.#seed = seedControl(seedOf(context.get('seed')), (seed) => {
      context.set({ seed });
      void this.#stitch();
    });
    this.#stage.append(
      this.#planViewport.element,
      this.#tileViewport.element,
      this.#catalog.element,
      this.#notice,
    );
    const panel = h('aside.panel', {}, this.#form, this.#catalog.chooser, this.#problems);
    const tools = [this.#modes, this.#seed.element, h('span.spacer'), this.#route, this.#export];
    const right = [h('div.toolbar', {}, tools), this.#stage, this.#details, this.#status];
    root.append(h('div.split', {}, panel, h('section.column', {}, right)));
    panel.classList.toggle('finished', this.#isFinished);
    this.#modes.hidden = this.#seed.element.hidden = this.#export.hidden = this.#isFinished;
    if (!this.#isFinished) context.set({ seed: seedOf(context.get('seed')) });
    addEventListener('keydown', (event) => this.#key(event), { signal: context.signal });
    this.#arrange();
    void this.#load();
  }

  unmount() {
    this.#forget();
  }

  /** @param {string[]} paths */
  filesChanged(paths) {
    const { path, meta } = this.#source;
    const places = [path, meta ?? path, this.#context.file.path].map((each) =>
      this.#context.files.some((file) => file.path === each && file.folder) ? each : folderOf(each),
    );
    if (paths.some((each) => places.some((place) => !place || each.startsWith(`${place}/`)))) {
      void this.#load();
    }
  }

  get #source() {
    return sourceOf(this.#context.file, this.#context.files, this.#context.get('meta'));
  }

  get #mode() {
    const mode = this.#isFinished ? 'map' : this.#context.get('show');
    return mode === 'rooms' || (mode === 'tiles' && this.#picture) ? mode : 'map';
  }

  get #showsRoute() {
    return this.#context.get('route') !== '0';
  }

  /** @param {string} mode */
  #setMode(mode) {
    this.#context.set({ show: mode === 'map' ? undefined : mode });
    this.#arrange();
  }

  async #load() {
    if (this.#isFinished) return this.#stitch();
    const options = { signal: this.#context.signal };
    this.#stage.ariaBusy = 'true';
    const reply = await this.#askForRooms('rooms/describe', this.#source, options);
    const { rooms = [], rulesets = [] } = JSON.parse(reply.description ?? '{}');
    const settings = settingsFor(reply.hasTiles, reply.settings, this.#context);
    this.#settings = new Settings(settings, rulesets, this.#context, () => this.#stitch());
    this.#catalog.setRooms(rooms);
    fill(
      this.#form,
      rooms.length === 0 && this.#advice(),
      this.#metadataChooser(),
      this.#settings.element,
    );
    return this.#stitch();
  }

  #advice() {
    const { path } = this.#source;
    const words = ['tileproof', 'annotate', ...wordsOf({ path }), '-o', 'NAME.rando.yaml'];
    const text =
      'Rooms need metadata, which says how they may be joined. This writes a first draft:';
    return h('div.section', {}, h('p', {}, text), commandLine(shellWords(words)));
  }

  #metadataChooser() {
    const { files, get, set } = this.#context;
    const folders = metadataFolders(this.#source, files);
    /** @type {[string, string][]} */
    const choices = folders.map((folder) => [folder, folder || '.']);
    const chooser = select([['/', 'with the rooms'], ...choices], get('meta') ?? '/', (meta) => {
      set({ meta: meta === '/' ? undefined : meta, ruleset: undefined });
      void this.#load();
    });
    return folders.length > 0 && h('div.section', {}, field('Metadata', chooser));
  }

  async #stitch() {
    const { get, signal } = this.#context;
    const request = {
      ...this.#source,
      ruleset: get('ruleset'),
      seed: get('seed'),
      settings: this.#settings?.changed,
    };
    const route = this.#isFinished ? 'rooms/open' : 'rooms/stitch';
    this.#stage.ariaBusy = 'true';
    this.#export.disabled = true;
    /** @type {Reply & Stitching} */
    const reply = await this.#askForMap(route, request, { signal, label: 'Stitching' });
    const map = reply.map && JSON.parse(reply.map);
    if (map) {
      this.#forget();
      this.#stitching = reply;
      this.#plan = new Plan(map, reply.route ?? []);
      this.#chosen = -1;
      this.#planViewport.fitted = this.#tileViewport.fitted = true;
      this.#planViewport.setSize(this.#plan.size.w, this.#plan.size.h);
    }
    if (map && reply.level) {
      this.#picture = new LevelPicture(reply.level, () => this.#tileViewport.redraw());
      this.#picture.ongone = () => void this.#stitch();
      this.#tileViewport.setSize(reply.level.width, reply.level.height);
    }
    this.#settings?.show(map?.settings);
    this.#describe(reply);
    this.#arrange();
    this.#stage.ariaBusy = null;
  }

  /** Lets the server free the map. */
  #forget() {
    if (this.#picture) this.#picture.close();
    else if (this.#stitching?.id) call('level/drop', { id: this.#stitching.id }).catch(() => {});
    this.#picture = undefined;
  }

  /** @param {Reply & Stitching} reply */
  #describe(reply) {
    const failed = reply.result !== 'ok';
    /** @type {Diag[]} */
    const diags = reply.diags;
    this.#export.disabled = failed;
    for (const { element } of [this.#planViewport, this.#tileViewport]) {
      element.classList.toggle('stale', !reply.map);
    }
    fill(this.#problems, diags.length > 0 && problems(diags));
    fill(
      this.#notice,
      failed && failure(reasonOf(reply), reply.result === 'cancelled' && (() => this.#stitch())),
    );
    if (failed || !this.#plan) {
      fill(this.#status, h('span.badge.bad', {}, reply.map ? 'Not proved' : 'No map'));
      return;
    }
    const { states, ticks, scope } = reply.proof;
    const overTiles = ticks > 0 ? `; over its tiles, in ${counted(ticks, 'tick')}` : '';
    fill(
      this.#status,
      h('span.badge.good', {}, icon('check'), 'Winnable'),
      h('span', {}, `by its metadata, from each of ${counted(states, 'state')}${overTiles}`),
      h('span.spacer'),
      h('span.muted', {}, counted(this.#plan.rects.length, 'room')),
      this.#legend(this.#plan),
    );
    if (scope) this.#problems.prepend(section('Scope', h('p.muted', {}, scope)));
  }

  /** @param {Plan} plan */
  #legend({ marks }) {
    return Object.entries(MARK_COLORS).flatMap(([kind, color]) => {
      const count = marks.filter((mark) => mark.kind === kind).length;
      const dot = h('span.mark', {}, icon(kind));
      dot.style.background = color;
      const text = kind === 'start' || kind === 'end' ? kind : counted(count, kind, PLURALS[kind]);
      return count > 0 ? [h('span.legend', {}, dot, text)] : [];
    });
  }

  /** Shows the parts that the address asks for. */
  #arrange() {
    const mode = this.#mode;
    const isCatalog = mode === 'rooms';
    this.#modes.choose(mode);
    /** @type {HTMLElement} */ (this.#modes.children[1]).hidden = !this.#picture;
    this.#route.ariaPressed = String(this.#showsRoute);
    this.#planViewport.element.hidden = mode !== 'map';
    this.#tileViewport.element.hidden = mode !== 'tiles';
    this.#catalog.element.hidden = this.#catalog.chooser.hidden = !isCatalog;
    this.#form.hidden = this.#problems.hidden = this.#notice.hidden = isCatalog;
    this.#planViewport.redraw();
    this.#tileViewport.redraw();
    const room = isCatalog ? this.#catalog.chosen : undefined;
    this.#details.hidden = !room && (mode !== 'map' || this.#chosen < 0);
    if (room) {
      fill(
        this.#details,
        h('header', {}, h('h2', {}, room.name), roomSummary(room)),
        roomDetails(room),
      );
      void this.#catalog.show(this.#source);
    } else if (!this.#details.hidden && this.#plan) {
      this.#showPlaced(this.#plan, this.#chosen);
    }
  }

  /**
   * @param {Plan} plan
   * @param {number} index
   */
  #showPlaced({ map }, index) {
    const room = map.rooms[index];
    /** @param {Hole} hole */
    const leadsTo = ({ side, idx }) => {
      const [, other] =
        map.links
          .flatMap(({ from, to }) => [
            [from, to],
            [to, from],
          ])
          .find(([end]) => end.room === index && end.side === side && end.idx === idx) ?? [];
      return (
        other &&
        h('button.link', { onclick: () => this.#choose(other.room) }, map.rooms[other.room].room)
      );
    };
    const inspect = () => {
      this.#context.set({ room: keyOf({ ...room, name: room.room }) });
      this.#setMode('rooms');
    };
    const header = h(
      'header',
      {},
      h('h2', {}, room.room),
      roomSummary(room),
      h('span.spacer'),
      !this.#isFinished && button({ label: 'Look closer', icon: 'search', onclick: inspect }),
      button({ icon: 'close', title: 'Choose no room (Esc)', onclick: () => this.#choose(-1) }),
    );
    fill(this.#details, header, roomDetails(room, leadsTo));
  }

  /** @param {number} index -1 for none. */
  #choose(index) {
    this.#chosen = index;
    this.#arrange();
    if (this.#plan && index >= 0) this.#planViewport.reveal(this.#plan.rects[index]);
  }

  #showExport() {
    const { get } = this.#context;
    const [seed, ruleset] = [seedOf(get('seed')), get('ruleset')];
    return showExport({
      route: 'rooms/export',
      request: { id: this.#stitching?.id },
      stem: `${stemOf(this.#source.path) || 'map'}-${seed}`,
      formats: this.#picture ? TILE_FORMATS : CELESTE_FORMATS,
      titles: FORMAT_TITLES,
      command: [
        ...['stitch', ...wordsOf(this.#source), '--seed', seed],
        ...(ruleset ? ['--ruleset', ruleset] : []),
        ...(this.#settings?.flags ?? []),
      ],
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const count = this.#plan?.rects.length ?? 0;
    /** @type {Record<string, () => unknown>} */
    const keys = {
      '[': () => this.#isFinished || this.#seed.step(-1),
      ']': () => this.#isFinished || this.#seed.step(1),
      ',': () => count && this.#choose((Math.max(0, this.#chosen) + count - 1) % count),
      '.': () => count && this.#choose((this.#chosen + 1) % count),
      1: () => this.#setMode('map'),
      2: () => this.#setMode('tiles'),
      3: () => this.#setMode('rooms'),
      r: () => this.#route.click(),
      e: () => this.#isFinished || this.#export.click(),
      Escape: () => this.#choose(-1),
    };
    if (!isShortcut(event) || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  }
}

/** @type {View} */
export default {
  id: 'rooms',
  title: 'Rooms',
  needs:
    'Rooms are Celeste maps, SuperTux levels or Tiled maps, with a .rando.yaml that “tileproof annotate” can write.',
  keys: [
    ['[  ]', 'Previous and next seed'],
    ['1 … 3', 'Map, tiles, all rooms'],
    [',  .', 'Previous and next room of the map'],
    ['R', 'Show the route'],
    ['E', 'Export'],
  ],
  accepts: (file) => ['rooms', 'celeste', 'room-metadata', 'stitched'].includes(file.kind),
  mount: (root, context) => new RoomsView(root, context),
};
