const UNITS: Record<string, number> = { '': 1, b: 1, k: 1e3, kb: 2 ** 10, m: 1e6, mb: 2 ** 20, g: 1e9, gb: 2 ** 30 };

/** A size as redis.conf has it: a whole number, where `1k` is 1000 bytes and `1kb` is 1024. */
export function redisBytes(text: string): number | undefined {
  const [, count, unit = ''] = /^(\d+)([kmg]?b?)$/.exec(text.toLowerCase()) ?? [];
  return count === undefined ? undefined : Number(count) * (UNITS[unit] ?? 1);
}

/** A size of memory as Docker and people have it: `1.5g`, `512M` and `4 GB` are all in powers of 1024. */
export function memoryBytes(text: string): number | undefined {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])i?)?b?$/.exec(text.trim().toLowerCase()) ?? [];
  return count === undefined ? undefined : Math.round(Number(count) * 1024 ** (unit ? 'kmgt'.indexOf(unit) + 1 : 0));
}

export function sizeText(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KB', 'MB', 'GB', 'TB'][power]}`;
}
