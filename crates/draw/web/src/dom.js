// Text only ever reaches the document through these, as text.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Without the fragment, whose # a chat may have escaped. */
export const addressOfPage = () => location.href.replace(/(#|%23).*/, "");

/** @type {(id: string) => HTMLInputElement} */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @type {(label: string, press: () => void, attributes?: Record<string, string>) => HTMLButtonElement} */
export function button(label, press, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", press);
  return made;
}

/** @type {(target: HTMLElement, text: string) => void} */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Further lines are folded, to keep buttons in view. */
const MOST_LINES = 5;

/** @type {(target: HTMLElement, lines: string[]) => void} */
export function setLines(target, lines) {
  if (target.dataset.lines !== lines.join("")) {
    const shown = lines.map((line) => element("p", {}, line));
    const rest = shown.length > MOST_LINES + 1 ? shown.splice(MOST_LINES) : [];
    target.replaceChildren(...shown);
    if (rest.length)
      target.append(element("details", {}, element("summary", {}, `${rest.length} more`), ...rest));
    target.dataset.lines = lines.join("");
  }
}
