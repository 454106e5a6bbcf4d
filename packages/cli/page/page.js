/* global document */
const form = document.getElementById('filters');
const expand = document.getElementById('expand');
const shortcuts = document.querySelectorAll('button[data-filter]');
const findings = Array.from(document.querySelectorAll('.finding'), (element) => ({
  element,
  text: element.textContent.toLowerCase(),
}));

function applyFilters() {
  const { search, ...choices } = Object.fromEntries(new FormData(form));
  const words = search.toLowerCase().split(/\s+/);
  const chosen = Object.entries(choices).filter(([, value]) => value);
  let shown = 0;
  for (const { element, text } of findings) {
    const fits =
      chosen.every(([name, value]) => element.dataset[name] === value) && words.every((word) => text.includes(word));
    element.toggleAttribute('hidden', !fits);
    if (fits) shown++;
  }
  for (const button of shortcuts) button.ariaPressed = choices[button.dataset.filter] === button.value;
  document.getElementById('shown').textContent =
    shown === 0 ? 'No finding fits these filters.' : `Showing ${shown} of ${findings.length}.`;
}

form.addEventListener('input', applyFilters);
form.addEventListener('submit', (event) => event.preventDefault());
// The event comes before the fields are cleared.
form.addEventListener('reset', () => setTimeout(applyFilters));

for (const button of shortcuts) {
  button.addEventListener('click', () => {
    const field = form.elements[button.dataset.filter];
    field.value = field.value === button.value ? '' : button.value;
    applyFilters();
  });
}

expand.addEventListener('click', () => {
  const open = expand.textContent === 'Expand all';
  for (const { element } of findings) element.open = open;
  expand.textContent = open ? 'Collapse all' : 'Expand all';
});

document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target.matches('input, select')) return;
  event.preventDefault();
  form.elements.search.focus();
});

applyFilters();
