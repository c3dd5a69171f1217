// Small controls that are built as component libraries build theirs, each in a way of its own.
/* global note */

function make(html, parent = document.body) {
  parent.insertAdjacentHTML('beforeend', html);
  return parent.lastElementChild;
}

/** A popup below a box, at the end of the page. It fades out, and takes presses while it does. */
function popup(box, html) {
  const { left, bottom } = box.getBoundingClientRect();
  const layer = make(`<div style="position: fixed; z-index: 9; left: ${left}px; top: ${bottom}px; background: #fff; border: 1px solid">${html}</div>`);
  layer.onmousedown = (event) => event.target.localName === 'input' || event.preventDefault();
  layer.close = () => (layer.animate({ opacity: 0 }, 300).onfinish = () => layer.remove());
  return layer;
}

const optionsOf = (labels, chosen = []) =>
  labels.map((label) => `<div role=option aria-selected=${chosen.includes(label)} aria-disabled=${label === 'Legal'}>${label}</div>`).join('');

/** Its choice or its placeholder is drawn over an input that only searches. */
function select(parent, label, labels, { multiple = false, creates = false, chosen = [] } = {}) {
  const id = `select${document.querySelectorAll('input').length}`;
  const box = make(
    `<div>${label && `<label for=${id}>${label}</label>`}<div style="position: relative; display: flex; border: 1px solid; width: 20em; height: 2em">
      <span style="display: flex"></span><input id=${id} role=combobox aria-expanded=false style="border: 0; min-width: 0; flex: 1"></div></div>`,
    parent,
  ).lastElementChild;
  const [face, input] = box.children;
  let list;
  const draw = () => {
    const chips = chosen.map((it) => `<span style="background: #ddd; margin: 2px">${it}<i data-choice="${it}" aria-label=Remove style="cursor: pointer">×</i></span>`);
    const single = `<span style="position: absolute; inset: 0; color: ${chosen.length ? '#000' : '#bbb'}">${chosen[0] ?? 'Please select'}</span>`;
    face.innerHTML = multiple ? chips.join('') : input.value ? '' : single;
    if (list) list.firstChild.innerHTML = optionsOf(labels.filter((it) => it.toLowerCase().includes(input.value.toLowerCase())).slice(0, 5), chosen);
  };
  const close = () => {
    list?.close();
    [list, input.value, input.ariaExpanded] = [null, '', false];
    draw();
  };
  const choose = (value) => {
    chosen = !multiple ? [value] : chosen.includes(value) ? chosen.filter((it) => it !== value) : [...chosen, value];
    box.dataset.value = chosen.join('+');
    input.value = '';
    (multiple ? draw : close)();
  };
  const open = () => {
    if (!list && labels.length) {
      list = popup(box, `<div role=listbox aria-multiselectable=${multiple}></div>`);
      list.onclick = ({ target }) => target.role === 'option' && target.ariaDisabled === 'false' && choose(target.textContent);
      input.ariaExpanded = true;
    }
    draw();
  };
  box.onmousedown = (event) => event.preventDefault();
  box.onclick = ({ target }) => (target.dataset.choice ? choose(target.dataset.choice) : (input.focus(), open()));
  [input.oninput, input.onblur] = [open, close];
  input.onkeydown = ({ key }) => void (key === 'Enter' && creates && choose(input.value));
  box.dataset.value = chosen.join('+');
  draw();
}

/** A field that cannot be typed into, and that takes one day or two. Days after 2031 are disabled. */
function datePicker(label, ends) {
  const input = make(`<label>${label} <input readonly></label>`).lastElementChild;
  input.onclick = () => {
    const [month, days, layer] = [new Date('2031-11-01'), [], popup(input, '')];
    const draw = () => {
      const cells = Array.from({ length: 42 }, (_, cell) => new Date(+month + (cell - month.getUTCDay()) * 864e5));
      layer.innerHTML = `<div><button data-turn=-1>‹</button> ${month.toLocaleDateString('en-US', { month: 'long', year: 'numeric' })} <button data-turn=1>›</button></div>
        <div style="display: grid; grid-template-columns: repeat(7, 3em)">${cells
          .map((day) => `<button value=${day.toISOString().slice(0, 10)} ${day.getUTCFullYear() > 2031 ? 'disabled' : ''}>${day.getUTCDate()}</button>`)
          .join('')}</div>`;
    };
    layer.onclick = ({ target }) => {
      if (target.dataset.turn) return month.setUTCMonth(month.getUTCMonth() + Number(target.dataset.turn)), draw();
      if (!target.value || days.push(target.value) < ends) return;
      input.value = input.dataset.value = days.join(' to ');
      layer.close();
    };
    input.onblur = layer.close;
    draw();
  };
}

/** A spin button for each unit, which takes digits as keys. */
function segments(label, units) {
  const part = ([name, text]) => `<span role=spinbutton tabindex=0 aria-label=${name} style="padding: 4px">${text}</span>`;
  const group = make(`<div role=group aria-label="${label}">${Object.entries(units).map(part).join('')}</div>`);
  let typed = '';
  group.addEventListener('focusin', () => (typed = ''));
  group.onkeydown = ({ key, target }) => {
    if (!/^\d$/.test(key)) return;
    target.textContent = (typed += key).padStart(units[target.ariaLabel].length, '0');
    group.dataset.value = group.textContent;
  };
}

/** A field that cannot be typed into, and that opens an hour, a minute and a switch between AM and PM. */
function clock(label) {
  const input = make(`<label>${label} <input readonly></label>`).lastElementChild;
  input.onclick = () => {
    const layer = popup(input, '<input type=number aria-label=Hour max=12 value=9>:<input type=number aria-label=Minute value=0><button>AM</button><button>OK</button>');
    const [hour, minute, half, ok] = layer.children;
    half.onclick = () => (half.textContent = half.textContent === 'AM' ? 'PM' : 'AM');
    ok.onclick = () => {
      input.value = input.dataset.value = `${(hour.value % 12) + (half.textContent === 'PM' ? 12 : 0)}:${minute.value.padStart(2, '0')}`;
      layer.remove();
    };
  };
}

/** Each level of the tree is a column of the popup. */
function cascade(label, tree) {
  const box = make(`<div role=combobox tabindex=0 aria-label=${label} aria-expanded=false style="border: 1px solid; width: 20em; height: 2em"></div>`);
  box.onclick = () => {
    const [layer, path] = [popup(box, ''), []];
    const close = () => ((box.ariaExpanded = false), layer.close());
    const add = (level, depth) => {
      const column = make(`<ul role=menu style="float: left">${Object.keys(level).map((it) => `<li role=menuitem>${it}</li>`).join('')}</ul>`, layer);
      column.onclick = ({ target: { textContent: name } }) => {
        while (column.nextSibling) column.nextSibling.remove();
        path.splice(depth, 9, name);
        if (level[name]) return add(level[name], depth + 1);
        box.textContent = box.dataset.value = path.join(' / ');
        close();
      };
    };
    [box.ariaExpanded, box.onblur] = [true, close];
    add(tree, 0);
  };
}

/** Logs what each control has reported. */
function report() {
  note([...document.querySelectorAll('[data-value]')].map(({ dataset }) => dataset.value).join('|'));
}

Object.assign(window, { make, popup, select, datePicker, segments, clock, cascade, report });
