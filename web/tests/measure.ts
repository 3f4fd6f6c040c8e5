// Prints the studio's lines of docs/performance.md. It asserts nothing about time, so only `npm run measure` runs it.

import { readdirSync } from "node:fs";
import type { Browser } from "@playwright/test";
import { BLINKER, expect, ROOT, read, type Studio, test } from "./support";

const LIFE = "world 1024 x 1024 torus\nrule B3/S23\nstart { random 35% }\n";
const WORKLOADS = [
  ["Life on a 1024² torus", LIFE, 5000],
  ["wolf-sheep", read(`${ROOT}/examples/wolf-sheep.rule`), 2000],
] as const;
const ROUNDS = 3;

type Figures = Record<string, number>;
type Part = "engine" | "main" | "all";

/** Prints the median of each figure. */
async function report(name: string, measure: () => Promise<Figures>): Promise<void> {
  const rounds: Figures[] = [];
  while (rounds.length < ROUNDS) rounds.push(await measure());
  for (const figure of Object.keys(rounds[0] ?? {})) {
    const all = rounds.map((round) => Number(round[figure]?.toPrecision(3))).sort((one, other) => one - other);
    console.log(`| ${name} | ${figure} | ${all[ROUNDS >> 1]} |`);
  }
}

/**
 * The milliseconds of processor time that some work takes in the pages' threads, which a busy machine changes little:
 * in the engines, in the main thread, which also runs Playwright's scripts, and in all. It needs Linux.
 */
async function pageTime(browser: Browser, work: () => Promise<unknown>): Promise<Record<Part, number>> {
  const session = await browser.newBrowserCDPSession();
  const threads = async (): Promise<{ id: string; part: Part; ms: number }[]> => {
    const pages = (await session.send("SystemInfo.getProcessInfo")).processInfo.filter(
      ({ type }) => type === "renderer",
    );
    const byPage = pages.map((page) =>
      readdirSync(`/proc/${page.id}/task`).map((id) => {
        const about = (file: string): string => read(`/proc/${page.id}/task/${id}/${file}`);
        const part: Part = about("comm").startsWith("DedicatedWorker")
          ? "engine"
          : Number(id) === page.id
            ? "main"
            : "all";
        return { id, part, ms: parseInt(about("schedstat")) / 1e6 };
      }),
    );
    // The browser draws parts of its own window as pages.
    return byPage.filter((all) => all.some(({ part }) => part === "engine")).flat();
  };
  const before = new Map((await threads()).map(({ id, ms }) => [id, ms]));
  await work();
  const times = { engine: 0, main: 0, all: 0 };
  for (const { id, part, ms } of await threads()) {
    for (const sum of new Set([part, "all"] as const)) times[sum] += ms - (before.get(id) ?? 0);
  }
  return times;
}

/** The same for the programs that some work runs, which Linux counts in hundredths of a second. */
function nativeTime(work: () => unknown): number {
  const ticks = (): number => {
    const fields = read("/proc/self/stat").replace(/.*\) /, "").split(" ");
    return Number(fields[13]) + Number(fields[14]);
  };
  const before = ticks();
  work();
  return 10 * (ticks() - before);
}

/** The page's clock when the step that it shows has reached `step`. */
function reaching({ page }: Pick<Studio, "page">, step: number): Promise<number> {
  const reached = (step: number): number | false =>
    Number(document.querySelector("[data-testid=step]")?.textContent) >= step && performance.now();
  return page.waitForFunction(reached, step, { polling: 50 }).then((time) => time.jsonValue() as Promise<number>);
}

test("start-up", async ({ studio, browser }) => {
  await report("until the world moves", async () => {
    const page = await browser.newPage({ reducedMotion: "reduce" });
    let ms = 0;
    const processor = await pageTime(browser, async () => {
      await page.goto(studio.address);
      ms = await reaching({ page }, 1);
    });
    await page.close();
    return { ms, "processor ms": processor.all };
  });
});

test("stopping", async ({ studio, page }) => {
  await studio.start(`${BLINKER}hooks { fn after_step(world) { loop {} } }`);
  await report("Stop in an endless hook", async () => {
    await studio.button("Play").click();
    await expect(studio.button("Stop")).toBeVisible();
    const start = await studio.button("Stop").evaluate((button: HTMLElement) => (button.click(), performance.now()));
    const stopped = await page.waitForFunction(() => document.querySelector("[aria-label=Play]") && performance.now());
    return { ms: Number(await stopped.jsonValue()) - start };
  });
});

for (const [name, source, steps] of WORKLOADS) {
  test(name, async ({ studio, page, browser }) => {
    await studio.start(source);
    // The spinner of a busy engine would be counted as its work.
    await page.emulateMedia({ reducedMotion: "reduce" });
    await report(`${name}, ${steps} steps`, async () => {
      const inPage = await pageTime(browser, () => studio.enter(`step ${steps}`).then(() => reaching(studio, steps)));
      const options = ["--seed", "7", "--threads", "1", "--steps", String(steps)];
      const native = nativeTime(() => studio.native("run", "mine.rule", ...options));
      await page.reload();
      await expect(page.getByRole("slider", { name: "Time line" })).toBeEnabled();
      return { "engine ms": inPage.engine, "native ms": native, "engine / native": inPage.engine / native };
    });

    await page.getByRole("combobox", { name: "Steps a second" }).selectOption("100");
    await studio.button("Play").click();
    await report(`${name}, drawn at 100 steps a second`, async () => {
      let pictures = 0;
      const processor = await pageTime(browser, async () => {
        pictures = await studio.step.evaluate(async (step) => {
          let count = 0;
          new MutationObserver(() => count++).observe(step, { characterData: true, subtree: true });
          await new Promise((resolve) => setTimeout(resolve, 3000));
          return count;
        });
      });
      return {
        "pictures a second": pictures / 3,
        "engine ms a picture": processor.engine / pictures,
        "main ms a picture": processor.main / pictures,
      };
    });
  });
}
