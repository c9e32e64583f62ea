// Draws the README's chart as SVG and has Chromium turn it into a PNG, since the Marketplace refuses SVG images.
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { percent } from '../lib/report';

export interface Point {
  name: string;
  found: number;
  saved: number;
  ours: boolean;
}

const SIZE = { width: 880, height: 500 };
const PLOT = { left: 80, right: 850, top: 96, bottom: 436 };
const [INK, MUTED, GRID, OURS, PEER] = ['#1f2328', '#59636e', '#e6e9ed', '#0b62d6', '#7d8590'];

const text = (x: number, y: number, content: string, attributes = '') =>
  `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;

/** Ticks at each tenth, from below the lowest value up to the whole. */
function axis(values: number[], start: number, end: number) {
  const lowest = Math.max(0, Math.floor(Math.min(...values) * 10 - 0.5));
  const ticks = Array.from({ length: 11 - lowest }, (_, index) => (lowest + index) / 10);
  return { ticks, at: (value: number) => start + ((value - ticks[0]) / (1 - ticks[0])) * (end - start) };
}

/** Puts each label on the first side of its dot where it covers no other dot or label. */
function placeLabels(dots: (Point & { x: number; y: number })[]) {
  const taken = dots.map(({ x, y }) => ({ left: x - 8, top: y - 8, width: 16, height: 16 }));
  return dots.map(({ name, x, y }) => {
    const [width, height] = [Math.max(name.length * 7.8, 160), 34];
    const sides = [
      { left: x - width - 14, top: y - 17, x: x - 14, anchor: 'end' },
      { left: x + 14, top: y - 17, x: x + 14, anchor: 'start' },
      { left: x - width / 2, top: y + 12, x, anchor: 'middle' },
      { left: x - width - 4, top: y + 12, x: x - 4, anchor: 'end' },
      { left: x - width / 2, top: y - 46, x, anchor: 'middle' },
    ];
    const isFree = ({ left, top }) =>
      left > PLOT.left &&
      left + width < SIZE.width &&
      !taken.some(
        (box) =>
          left < box.left + box.width &&
          box.left < left + width &&
          top < box.top + box.height &&
          box.top < top + height,
      );
    const side = sides.find(isFree) ?? sides[0];
    taken.push({ ...side, width, height });
    return side;
  });
}

function svg(points: Point[], subtitle: string) {
  const across = axis(
    points.map(({ found }) => found),
    PLOT.left,
    PLOT.right,
  );
  const up = axis(
    points.map(({ saved }) => saved),
    PLOT.bottom,
    PLOT.top,
  );
  const dots = points.map((point) => ({ ...point, x: across.at(point.found), y: up.at(point.saved) }));
  const labels = placeLabels(dots);
  const tick = (value: number) => `${Math.round(value * 100)}%`;
  const halo = 'stroke="white" stroke-width="4" paint-order="stroke"';
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${SIZE.width}" height="${SIZE.height}" font-size="13"
    fill="${MUTED}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif">${[
      text(
        24,
        38,
        'Skeletons: tokens saved against declarations found',
        `font-size="20" font-weight="bold" fill="${INK}"`,
      ),
      text(24, 62, subtitle),
      ...across.ticks.map((value) => `<path d="M${across.at(value)} ${PLOT.top}V${PLOT.bottom}" stroke="${GRID}"/>`),
      ...up.ticks.map((value) => `<path d="M${PLOT.left} ${up.at(value)}H${PLOT.right}" stroke="${GRID}"/>`),
      ...across.ticks.map((value) => text(across.at(value), PLOT.bottom + 20, tick(value), 'text-anchor="middle"')),
      ...up.ticks.map((value) => text(PLOT.left - 10, up.at(value) + 4, tick(value), 'text-anchor="end"')),
      text((PLOT.left + PLOT.right) / 2, PLOT.bottom + 46, 'Declarations found', `text-anchor="middle" fill="${INK}"`),
      text(
        -(PLOT.top + PLOT.bottom) / 2,
        28,
        'Tokens saved, median file',
        `text-anchor="middle" fill="${INK}" transform="rotate(-90)"`,
      ),
      ...dots.flatMap(({ name, found, saved, ours, x, y }, index) => {
        const { top, anchor, x: labelX } = labels[index];
        const common = `text-anchor="${anchor}" ${halo}`;
        return [
          `<circle cx="${x}" cy="${y}" r="${ours ? 8 : 6}" fill="${ours ? OURS : PEER}"/>`,
          text(labelX, top + 14, name, `${common} font-size="14" font-weight="bold" fill="${ours ? OURS : INK}"`),
          text(labelX, top + 30, `${percent(found)} found, ${percent(saved)} saved`, `${common} font-size="12"`),
        ];
      }),
    ].join('')}</svg>`;
}

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const candidates = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    names.map((name) => path.join(folder, name)),
  );
  const program = candidates.find((candidate) => fs.existsSync(candidate));
  if (!program) throw new Error('Drawing the chart needs chromium on the PATH: install it.');
  return program;
}

export async function drawChart(points: Point[], subtitle: string, file: string) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  try {
    const page = await browser.newPage({ viewport: SIZE, deviceScaleFactor: 2 });
    await page.setContent(`<body style="margin: 0; overflow: hidden">${svg(points, subtitle)}</body>`);
    await page.screenshot({ path: file });
  } finally {
    await browser.close();
  }
}
