// Goes from one of the drill's pages to the next in place, since opening a page starts Python afresh.

/** What differs between them. The drill's footer stays, with what its scripts have bound. */
const PARTS = ".drill > :not(footer)";

/** @param {() => Promise<Document>} pageHere Renders the page that the address now names. */
export function turnInPlace(pageHere) {
  if (!document.querySelector(PARTS)) return;
  let turning = false;

  /** @type {(event: Event, query: string) => Promise<void>} */
  const turn = async (event, query) => {
    event.preventDefault();
    if (turning) return;
    turning = true;
    history.pushState(null, "", query);
    const page = await pageHere().catch(() => null);
    if (!page?.querySelector(PARTS)) return location.reload();
    for (const part of document.querySelectorAll(PARTS)) part.remove();
    document.querySelector(".drill")?.prepend(...page.querySelectorAll(PARTS));
    for (const link of page.querySelectorAll(".languages a")) {
      document.querySelector(`.languages [lang=${link.getAttribute("lang")}]`)?.setAttribute("href", link.getAttribute("href") ?? "");
    }
    dispatchEvent(new PageTransitionEvent("pageshow"));
    scrollTo(0, 0);
    /** @type {HTMLElement | null} */ (document.querySelector(".drill [autofocus]"))?.focus();
    turning = false;
  };

  addEventListener("submit", (submit) => {
    const form = submit.target;
    if (form instanceof HTMLFormElement && form.closest(PARTS)) turn(submit, `?${new URLSearchParams(/** @type {any} */ (new FormData(form)))}`);
  });
  addEventListener("click", (click) => {
    const link = click.target instanceof Element && click.target.closest("a[href^='?']");
    if (link && link.closest(PARTS) && !(click.ctrlKey || click.metaKey || click.shiftKey)) turn(click, link.getAttribute("href") ?? "");
  });
  addEventListener("popstate", () => location.hash || location.reload()); // the skip link causes one too
}
