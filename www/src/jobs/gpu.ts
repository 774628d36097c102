// Whether WebGPU may be used unasked: on a hardware adapter, for a model that gives the CPU's answer there.

/** Both backends compute in f32, but add in different orders. A wrong kernel is off by far more. */
const TOLERANCE = 1e-2;

export type Standing = 'checking' | 'passed' | 'failed' | 'no hardware';

const standings = new Map<string, Standing>();

/** The latest news, for the toolbar. Fires `change`. */
export const gpuNews: EventTarget & { standing?: Standing } = new EventTarget();

export function record(model: string, standing: Standing): void {
  standings.set(model, standing);
  gpuNews.standing = standing;
  gpuNews.dispatchEvent(new Event('change'));
}

export async function adapter(): Promise<GPUAdapter | null> {
  return 'gpu' in navigator ? navigator.gpu.requestAdapter() : null;
}

async function hasHardware(): Promise<boolean> {
  const info = (await adapter())?.info;
  return info !== undefined && !info.isFallbackAdapter && info.architecture !== 'swiftshader';
}

function agree([expected, found]: [number[], number[]]): boolean {
  const close = (value: number, at: number) => Math.abs(value - (found[at] ?? NaN)) <= TOLERANCE * (1 + Math.abs(value));
  return expected.length > 0 && expected.length === found.length && expected.every(close);
}

async function check(probes: () => Promise<[number[], number[]]>): Promise<Standing> {
  if (!(await hasHardware())) return 'no hardware';
  return agree(await probes()) ? 'passed' : 'failed';
}

/** Whether `model` has passed. The first question starts the check, and does not wait for it. */
export function gpuServes(model: string, probes: () => Promise<[number[], number[]]>): boolean {
  if (!standings.has(model)) {
    record(model, 'checking');
    void check(probes)
      .catch((): Standing => 'failed')
      .then((standing) => record(model, standing));
  }
  return standings.get(model) === 'passed';
}
