// The page's state as fields of its address. They are written after `#`, which no server sees.

/** The fields after `?` and after `#`; the latter win. */
export function readAddress(): URLSearchParams {
  const fields = new URLSearchParams(location.search);
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) fields.set(name, value);
  return fields;
}

/** Writes `fields` after `#`, and takes the `known` names out of the query so that none comes back. */
export function writeAddress(fields: URLSearchParams, known: readonly string[]): void {
  const address = new URL(location.href);
  for (const name of known) address.searchParams.delete(name);
  address.hash = fields.toString();
  history.replaceState(null, '', address);
}
