// Where the site's pages are. Scripts spell a path as the server does, and ask `address` for it.

const inRelease = /^(.*\/)app\/(\w+)\/static\/js\/site\.js$/.exec(new URL(import.meta.url).pathname);
const marks = globalThis.document?.documentElement.dataset ?? {};

/** The path that the site is under, with its last slash. */
export const root = inRelease?.[1] ?? "/";
/** Empty if the server has nothing to keep on a device. */
export const release = inRelease?.[2] ?? marks.release ?? "";
/** This page came from the release's files, and not from the server's templates. */
export const madeOnDevice = Boolean(inRelease);
/** The site is plain files, as `spurv site` writes them. */
export const serverless = "serverless" in marks;

/** @param {string} text An id, or an address that holds one. No id of the server's has a hyphen. */
export const isOnDevice = (text) => /(^|[/=])my-[a-z0-9]{14}\b/.test(text);

/** @param {string} path As in `/t/ID` or `/score?hand=123m#top`. */
export const address = (path) => (serverless ? amongFiles(root, path) : path);

/**
 * The other way: the path and query that the server would be asked for.
 * @param {{pathname: string, search: string}} place
 */
export const pathOf = (place) => (serverless ? fromFiles(root, place) : place.pathname + place.search);

/**
 * A file server has a folder for each page, so an id goes into the query.
 * @param {string} base
 * @param {string} path
 */
export function amongFiles(base, path) {
  const [, page, query = "", hash = ""] = /^\/([^?#]*)(?:\?([^#]*))?(#.*)?$/s.exec(path) ?? [];
  const [, folder = page, id] = /^(t|sheets)\/([^/]+)$/.exec(page) ?? [];
  const fields = [id && `id=${id}`, query].filter(Boolean).join("&");
  return `${base}${folder && `${folder}/`}${fields && `?${fields}`}${hash}`;
}

/**
 * @param {string} base
 * @param {{pathname: string, search: string}} place
 */
export function fromFiles(base, { pathname, search }) {
  const page = pathname.slice(pathname.startsWith(base) ? base.length : 1).replace(/\/?(index\.html)?$/, "");
  const id = ["t", "sheets"].includes(page) && new URLSearchParams(search).get("id");
  return `/${page}${id ? `/${encodeURIComponent(id)}` : ""}${search}`;
}
