export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Such as `42s`, `3m 05s`, `2h 10m` or `4d`. */
export function duration(milliseconds: number): string {
  const twoDigits = (number: number) => String(number).padStart(2, '0');
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m ${twoDigits(seconds % 60)}s`;
  return hours < 48 ? `${hours}h ${twoDigits(minutes % 60)}m` : `${Math.floor(hours / 24)}d`;
}

/** The time until a deadline, which keeps its hours however far off it is: `6d 23h`. */
export function timeUntil(milliseconds: number): string {
  const hours = Math.round(milliseconds / HOUR_MS);
  if (hours < 48) return duration(milliseconds);
  return `${Math.floor(hours / 24)}d${hours % 24 > 0 ? ` ${hours % 24}h` : ''}`;
}

/** An estimate, with no more digits than it deserves: `8s`, `45s`, `2m 30s` or `12m`. */
export function roughly(milliseconds: number): string {
  const seconds = Math.max(1, milliseconds / 1000);
  const step = seconds < 20 ? 1 : seconds < 60 ? 5 : seconds < 300 ? 10 : 60;
  return duration(Math.round(seconds / step) * step * 1000).replace(/ 00[sm]$/, '');
}

/** Keeps the tenths of what is over in seconds, where they are most of the difference. */
export function precisely(milliseconds: number): string {
  return milliseconds < 9950
    ? `${(Math.max(0, milliseconds) / 1000).toFixed(1)}s`
    : duration(milliseconds);
}
