// Scrolling to a target for a picture, and where that leaves everything else.

import { approach } from './guard.js';
import { lastRead } from './observe.js';
import { area, overlap, settingOf, viewport } from './tree.js';
import { boxOf } from './walk.js';

/** @param {{id: number}} request */
export async function reveal({ id }) {
  await approach(id, true);
  // In a child frame it may be within reach and yet out of the top one's sight.
  if (window !== top) lastRead.targets.get(id)?.part.surface.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
}

/** How far each node has moved since it was read. */
export function shifts() {
  return [...lastRead.targets].map(([id, { part }]) => {
    const [then, now] = [boxOf(part), boxOf({ ...part, box: null })];
    const clip = area(overlap(now, viewport())) > 0 ? settingOf(part.surface)?.own : null;
    return [id, { x: now.x - then.x, y: now.y - then.y, in_view: Boolean(clip && area(overlap(now, clip)) > 0) }];
  });
}
