import { type Decision, formatLabel } from '../../domain/decision.js';
import { type Html, html } from '../html.js';
import { type Arrow, layOutFamily, type PlotNode } from '../lineage.js';
import { renderStatusBadge } from './parts.js';

const BOX = { width: 264, height: 88 };
const CELL = { width: BOX.width + 24, height: BOX.height + 48 };
const ARROWHEAD_LENGTH = 8;

/** Draws a family as boxes and arrows. `folder` is the path to the decisions' pages. */
export function renderDrawing(family: Arrow[], folder: string, current?: Decision): Html {
  const { rows, routes, width } = layOutFamily(family);
  const size = {
    width: Math.round(width * CELL.width),
    height: (rows.length - 1) * CELL.height + BOX.height,
  };
  const getX = ({ x }: PlotNode): number => Math.round(size.width / 2 + x * CELL.width);
  const getY = ({ row }: PlotNode): number => row * CELL.height;

  const renderArrow = ({ arrow, nodes }: (typeof routes)[number]): Html => {
    const from = nodes[0];
    const to = nodes.at(-1);
    if (!from || !to) return html``;
    // Only the arrow that closes a cycle points up, and that arrow is shifted to the side.
    const down = to.row > from.row ? 1 : -1;
    const shift = down > 0 ? 0 : BOX.width / 4;
    const entry = (node: PlotNode): number => getY(node) + (down > 0 ? 0 : BOX.height);
    const exit = (node: PlotNode): number => entry(node) + down * BOX.height;
    const steps = nodes.slice(1).map((node, index) => {
      const last = nodes[index] ?? from;
      const x = getX(node) + shift;
      const y = entry(node) - down * ARROWHEAD_LENGTH;
      const middle = (exit(last) + y) / 2;
      return `V${exit(last)}C${getX(last) + shift} ${middle} ${x} ${middle} ${x} ${y}`;
    });
    return html`<g class="${arrow.isSettled ? 'arrow' : 'arrow unsettled'}">
      <title>${formatLabel(arrow.newer)} ${arrow.isSettled ? 'supersedes' : 'would supersede'} ${formatLabel(arrow.older)}</title>
      <path d="M${getX(from) + shift} ${exit(from)}${steps}"/>
      <path class="head" d="M${getX(to) + shift} ${entry(to)}l-5 ${-down * ARROWHEAD_LENGTH}h10z"/></g>`;
  };
  const renderBox = (node: PlotNode): Html | null =>
    node.decision &&
    html`<foreignObject x="${getX(node) - BOX.width / 2}" y="${getY(node)}" width="${BOX.width}" height="${BOX.height}">
      <a class="box ${node.decision.status}" href="${folder}${node.decision.id}.html" title="${node.decision.title}"${node.decision === current && html` aria-current="page"`}>
      <span class="line"><span class="ref">${formatLabel(node.decision)}</span> ${renderStatusBadge(node.decision)}</span>
      <span class="name">${node.decision.title}</span></a></foreignObject>`;

  return html`<figure class="drawing"><svg width="${size.width}" height="${size.height}" role="group" aria-label="Supersessions, oldest first">
    ${routes.map(renderArrow)}${rows.flat().map(renderBox)}</svg></figure>`;
}
