// Shows the progress of slow work, with a button that cancels it.

import { cancel, jobEvents, jobs } from '../lib/api.js';
import { button, h } from '../lib/dom.js';

export function jobMeter() {
  const labelled = () => [...jobs].filter((job) => job.slow && job.label);
  const text = h('span.muted');
  const bar = h('progress', { 'aria-label': 'Progress' });
  const stop = button({
    label: 'Cancel',
    title: 'Cancel (Esc)',
    onclick: () => labelled().forEach(cancel),
  });
  const meter = h('div', { hidden: true }, text, bar, stop);
  jobEvents.addEventListener('change', () => {
    const [job] = labelled();
    meter.hidden = !job;
    if (!job) return;
    const count = job.done > 0 && !job.total ? ` ${job.done.toLocaleString('en')}` : '';
    text.textContent = `${job.label}${count}`;
    // The last step may be the longest, and a full bar would look stuck.
    if (job.done < job.total) bar.value = job.done / job.total;
    else bar.removeAttribute('value');
  });
  addEventListener('keydown', (event) => event.key === 'Escape' && labelled().forEach(cancel));
  return h('div.jobs', {}, meter);
}
