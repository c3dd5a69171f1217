import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { ROWS } from "./data.js";
import { app, cell, show } from "./shell.js";

/**
 * Draws the cell that the URL names. A control gets `value`, `set` and, except in a row, `label`.
 * `Text` is the decoy field, `dialog` and `drawer` hold their children, and `Table` draws `render(row)` under `column`.
 */
export function mount({ Provider = "div", Text, Button = "button", Table, ...overlays }, controls) {
  const Control = controls[cell.control];
  const Overlay = overlays[cell.place];

  function Cell() {
    const [value, set] = useState(cell.value);
    const [open, setOpen] = useState(false);
    useEffect(() => show(value), [value]);
    if (cell.place === "row") {
      const render = ({ id }) => <Control value={value[id]} set={(next) => set((all) => all.with(id, next))} />;
      return <Table rows={ROWS} column={cell.label} render={render} />;
    }
    const form = (
      <div className="stack">
        {Text && <Text label="Team lead" />}
        <div>
          <Control label={cell.label} value={value} set={set} />
        </div>
      </div>
    );
    if (!Overlay) return form;
    return (
      <>
        <Button onClick={() => setOpen(true)}>Edit project</Button>
        <Overlay title="Project settings" open={open} close={() => setOpen(false)}>
          {form}
        </Overlay>
      </>
    );
  }

  createRoot(app).render(
    <Provider>
      <Cell />
    </Provider>,
  );
}

export const toggled = (list, item, on) => (on ? [...list, item] : list.filter((other) => other !== item));

export const PlainText = ({ label }) => (
  <label>
    {label} <input name="decoy" />
  </label>
);

/** Makes a `Table` of a library's table parts, or of HTML's. */
export function tableOf({ Root = "table", Head = "thead", Body = "tbody", Row = "tr", Th = "th", Td = "td" } = {}) {
  return ({ rows, column = "Team", render = (row) => row.team }) => (
    <Root>
      <Head>
        <Row>
          <Th>Project</Th>
          <Th>Seats</Th>
          <Th>{column}</Th>
        </Row>
      </Head>
      <Body>
        {rows.map((row) => (
          <Row key={row.id}>
            <Td>{row.name}</Td>
            <Td>{row.seats}</Td>
            <Td>{render(row)}</Td>
          </Row>
        ))}
      </Body>
    </Root>
  );
}
