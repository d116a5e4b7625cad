// Keeps a page's address in step with what is on it.

/**
 * A query that leaves commas, brackets and equals signs readable.
 * @param {Record<string, string | null | undefined>} fields Empty ones are left out.
 */
export function queryOf(fields) {
  const present = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return new URLSearchParams(present).toString().replace(/%(2C|3D|5B|5D|2F)/g, (code) => decodeURIComponent(code));
}

/**
 * The links to other languages follow too, so that they lose nothing.
 * @param {Record<string, string | null | undefined>} fields
 */
export function setAddress(fields) {
  const lang = new URLSearchParams(location.search).get("lang");
  try {
    history.replaceState(null, "", `?${queryOf({ ...fields, lang })}`);
  } catch {
    // Safari refuses more than 100 changes in ten seconds. The next one catches up.
  }
  for (const link of document.querySelectorAll(".languages a")) {
    link.setAttribute("href", `?${queryOf({ ...fields, lang: link.getAttribute("lang") })}`);
  }
}
