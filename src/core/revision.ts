let latest = 0;

/**
 * A number greater than every one given before. Whatever changes takes one, so a cache need only
 * remember the revision that it was built from: no subscription, and nothing to leak.
 */
export function nextRevision(): number {
  return ++latest;
}

/** The latest revision given. While it stays the same, nothing in any map has changed. */
export function latestRevision(): number {
  return latest;
}
