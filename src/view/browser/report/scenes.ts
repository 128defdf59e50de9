import { drawArrows, type Figure } from "./arrows.js";
import type { Anchors } from "./text.js";

/** Neighbouring blocks that no arrow leaves: nearly always one. */
interface Scene {
  blocks: HTMLElement[];
  figures: Figure[];
  anchors: Anchors;
  isDrawn: boolean;
}

const blockOf = (element: Element): HTMLElement => element.closest<HTMLElement>(".block")!;

function scenesOf(blocks: HTMLElement[], figures: Figure[], anchors: Anchors): Map<Element, Scene> {
  const numbers = new Map(blocks.map((block, index) => [block, index]));
  const isJoinedToPrevious = blocks.map(() => false);
  const labels = new Map(figures.map(({ bundle, label }) => [bundle, label]));
  for (const { label, targets } of figures) {
    const ends = targets.flatMap(({ target }) => ("links" in target ? labels.get(target) : anchors.get(target)) ?? []);
    const touched = [label, ...ends].map((end) => numbers.get(blockOf(end))!);
    isJoinedToPrevious.fill(true, Math.min(...touched) + 1, Math.max(...touched) + 1);
  }
  const scenes = new Map<Element, Scene>();
  for (const [index, block] of blocks.entries()) {
    const fresh: Scene = { blocks: [], figures: [], anchors: new Map(), isDrawn: false };
    const scene = isJoinedToPrevious[index] ? scenes.get(blocks[index - 1])! : fresh;
    scenes.set(block, scene);
    scene.blocks.push(block);
  }
  for (const figure of figures) scenes.get(blockOf(figure.label))!.figures.push(figure);
  for (const [owner, word] of anchors) scenes.get(blockOf(word))!.anchors.set(owner, word);
  return scenes;
}

/** Draws arrows only near the screen. The browser skips the layout of the other blocks, so a long paper opens at once. */
export class Scenes {
  #scenes = new Map<Element, Scene>();
  readonly #watcher = new IntersectionObserver(
    (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && this.drawAround(target)),
    { rootMargin: "100% 0px" },
  );

  set(root: HTMLElement, figures: Figure[], anchors: Anchors): void {
    this.#scenes = scenesOf([...root.querySelectorAll<HTMLElement>(".block")], figures, anchors);
    this.redraw();
  }

  /** For when the lines wrap anew. */
  redraw(): void {
    this.#watcher.disconnect();
    for (const [block, scene] of this.#scenes) {
      scene.isDrawn = false;
      if (scene.figures.length > 0) this.#watcher.observe(block);
    }
  }

  drawAround(element: Element): void {
    const scene = this.#scenes.get(blockOf(element));
    if (!scene || scene.isDrawn) return;
    scene.isDrawn = true;
    for (const block of scene.blocks) block.classList.add("drawn");
    drawArrows(scene.blocks, scene.figures, scene.anchors);
  }

  /** The watcher would be a frame late, and the text would jump. */
  drawScreenFrom(first: Element): void {
    const blocks = [...this.#scenes.keys()];
    for (const block of blocks.slice(Math.max(0, blocks.indexOf(first)))) {
      if (block.getBoundingClientRect().top > innerHeight) return;
      this.drawAround(block);
    }
  }
}
