/* global document, history, location, window */
// The address is `#place?filters`, so a link, a reload and Back all show the same thing.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const fields = all('[name]:is(input, select)');
const controls = all('a, button, input, select, summary');
const lists = all('.filtered').map((section) => ({
  section,
  rows: all('.rows > *', section).map((element) => ({
    element,
    text: all('.searched', element).map(textOf).join(' '),
    patterns: all('.key', element).map((key) => textOf(key).split('*')),
  })),
}));
let place = '';

function textOf(element) {
  return element.textContent.toLowerCase();
}

/** Whether a real key, such as `user:42`, is one of a pattern's. `parts` is the text between its stars. */
function isKeyOf(word, parts) {
  let at = 0;
  const hasAll = parts.every((part) => (at = word.indexOf(part, at)) !== -1 && (at += part.length) >= 0);
  return parts.length > 1 && parts.some(Boolean) && hasAll && word.startsWith(parts[0]) && word.endsWith(parts.at(-1));
}

function fits({ element, text, patterns }, { name, type, value }) {
  if (!value || name === 'sort') return true;
  if (name === 'folder') return element.dataset.folder.startsWith(`${value}/`);
  if (type !== 'search') return element.dataset[name] === value;
  const isFound = (word) => text.includes(word) || patterns.some((parts) => isKeyOf(word, parts));
  return value.toLowerCase().split(/\s+/).every(isFound);
}

function filter(list) {
  const { section, rows } = list;
  const own = fields.filter((field) => section.contains(field));
  const shown = rows.filter((row) => !row.element.toggleAttribute('hidden', !own.every((field) => fits(row, field))));
  section.querySelector('.shown').textContent =
    shown.length === 0 ? 'Nothing fits these filters.' : `Showing ${shown.length} of ${rows.length}.`;
  for (const button of all('[data-filter]')) button.ariaPressed = fieldOf(button).value === button.value;
  const order = own.find(({ name }) => name === 'sort')?.value ?? '';
  if (order === (list.order ?? '')) return;
  list.order = order;
  const sorted = rows.map(({ element }) => element).sort((a, b) => b.dataset[order] - a.dataset[order] || 0);
  section.querySelector('.rows').append(...sorted);
}

function fieldOf(button) {
  return fields.find(({ name }) => name === button.dataset.filter);
}

function address() {
  const filters = new URLSearchParams(fields.filter(({ value }) => value).map(({ name, value }) => [name, value]));
  return `#${place}${filters.size > 0 ? `?${filters}` : ''}`;
}

function remember() {
  history.replaceState({ focus: controls.indexOf(document.activeElement) }, '', address());
}

function restore() {
  const [, id = '', query] = /^#?([^?]*)\??(.*)/.exec(location.hash);
  const { state } = history;
  const filters = new URLSearchParams(query);
  for (const field of fields) {
    field.value = filters.get(field.name) ?? '';
    if (field.selectedIndex === -1) field.value = '';
  }
  lists.forEach(filter);
  const target = document.getElementById(id);
  // A finding's address shows it, whatever the filters were.
  if (target?.hidden) target.closest('section').querySelector('form').reset();
  place = id;
  if (location.hash) history.replaceState(state, '', address());
  if (target?.matches('details')) target.open = true;
  const last = controls[state?.focus];
  if (last?.matches('a')) last.closest('details')?.setAttribute('open', '');
  if (!last) target?.scrollIntoView();
  (last ?? target?.querySelector(':scope > summary') ?? target)?.focus({ preventScroll: !last });
}

function changed(list) {
  filter(list);
  // A list that has shrunk may now end above the reader.
  if (list.section.getBoundingClientRect().top < 0) list.section.scrollIntoView();
  place = list.section.id;
  remember();
}

for (const list of lists) {
  list.section.addEventListener('input', () => changed(list));
  list.section.addEventListener('submit', (event) => event.preventDefault());
  list.section.addEventListener('reset', () => {
    // The event comes before the fields are cleared.
    for (const field of all('[name]', list.section)) field.value = '';
    changed(list);
  });
}

document.addEventListener('click', (event) => {
  const [link, summary, button] = ['a[href^="#"]', '.finding > summary', '[data-filter], #expand'].map((selector) =>
    event.target.closest(selector),
  );
  if (summary) place = summary.parentElement.open ? '' : summary.parentElement.id;
  if (button?.id === 'expand') {
    const open = button.textContent === 'Expand all';
    for (const { element } of lists[0].rows) element.open = open;
    button.textContent = open ? 'Collapse all' : 'Expand all';
  } else if (button) {
    fieldOf(button).value = button.ariaPressed === 'true' ? '' : button.value;
    changed(lists[0]);
  }
  remember();
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  place = link.hash.slice(1);
  history.pushState(null, '', address());
  restore();
});

document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target.matches('input, select')) return;
  event.preventDefault();
  (event.target.closest('.filtered') ?? document).querySelector('input')?.focus();
});
document.addEventListener('keyup', ({ key }) => key === 'Tab' && remember());
window.addEventListener('popstate', restore);
restore();
