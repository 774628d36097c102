// The page's state as fields of its address. They are written after `#`, which no server sees.

import { AREAS } from '../areas';
import { wu } from '../wu/area';

/** Far above any word or list of moves that the page takes, however it is spelled. */
const LONGEST_FIELD = 400_000;

export const FIELDS = [...new Set(['area', 'backend', ...AREAS.flatMap((area) => area.fields)])];

/** The fields after `?` and after `#`; the latter win. */
export function readAddress(): URLSearchParams {
  const fields = new URLSearchParams(location.search);
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) fields.set(name, value);
  return fields;
}

/** A link that names no area means `wu` if it has `backend` or a field of `wu`. */
export function withArea(fields: URLSearchParams): URLSearchParams {
  const isWu = !fields.has('area') && ['backend', ...wu.fields].some((name) => fields.has(name));
  return isWu ? new URLSearchParams([['area', 'wu'], ...fields]) : fields;
}

/** Commas are left as they are, so that a list stays readable. */
export const fragment = (fields: URLSearchParams) => `#${fields.toString().replaceAll('%2C', ',')}`;

/** Writes `fields` after `#`, and takes their names out of the query so that none comes back. */
export function writeAddress(fields: URLSearchParams): void {
  const address = new URL(fragment(fields), location.href);
  for (const name of FIELDS) address.searchParams.delete(name);
  history.replaceState(null, '', address);
}

export function refuseLongFields(fields: URLSearchParams): void {
  const long = FIELDS.find((name) => (fields.get(name) ?? '').length > LONGEST_FIELD);
  if (long) throw new Error(`Its ${long} is too long: the limit is ${LONGEST_FIELD} characters.`);
}
