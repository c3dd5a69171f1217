import ContentCopy from "@mui/icons-material/ContentCopy";
import Visibility from "@mui/icons-material/Visibility";
import * as M from "@mui/material";
import { DataGrid } from "@mui/x-data-grid";
import { DatePicker, LocalizationProvider, TimePicker } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { RichTreeView } from "@mui/x-tree-view/RichTreeView";
import dayjs from "dayjs";
import { useId, useState } from "react";
import * as data from "./data.js";
import { mount, tableOf, toggled } from "./react.jsx";

function Select({ label, value, set, multiple }) {
  const id = useId();
  return (
    <M.FormControl fullWidth>
      {label && <M.InputLabel id={id}>{label}</M.InputLabel>}
      <M.Select
        labelId={label && id}
        label={label}
        multiple={multiple}
        value={value ?? ""}
        onChange={(event) => set(event.target.value)}
      >
        {data.TEAMS.map((team) => (
          <M.MenuItem key={team} value={team} disabled={data.isDisabled(team)}>
            {team}
          </M.MenuItem>
        ))}
      </M.Select>
    </M.FormControl>
  );
}

const Autocomplete = ({ label, value, set, ...props }) => (
  <M.Autocomplete
    options={data.CITIES}
    value={value}
    onChange={(_, next) => set(next)}
    renderInput={(params) => <M.TextField {...params} label={label} />}
    {...props}
  />
);

function Menu({ set }) {
  const [anchor, setAnchor] = useState(null);
  const pick = (action) => {
    set(action);
    setAnchor(null);
  };
  return (
    <>
      <M.Button
        aria-haspopup="true"
        aria-expanded={anchor ? "true" : undefined}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        Actions
      </M.Button>
      <M.Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)}>
        {data.ACTIONS.map((action) => (
          <M.MenuItem key={action} disabled={data.isDisabled(action)} onClick={() => pick(action)}>
            {action}
          </M.MenuItem>
        ))}
      </M.Menu>
    </>
  );
}

const COLUMNS = [
  { field: "name", headerName: "Project", width: 200 },
  { field: "team", headerName: "Team", width: 200 },
  { field: "seats", headerName: "Seats", width: 200 },
];
const Grid = (props) => (
  <div style={{ height: 430 }}>
    <DataGrid
      rows={data.PROJECTS}
      columns={COLUMNS}
      pageSizeOptions={[5, 10]}
      initialState={{ pagination: { paginationModel: { pageSize: data.PAGE_SIZE } } }}
      {...props}
    />
  </div>
);

mount(
  {
    Provider: ({ children }) => <LocalizationProvider dateAdapter={AdapterDayjs}>{children}</LocalizationProvider>,
    Text: ({ label }) => <M.TextField label={label} name="decoy" />,
    Button: M.Button,
    Table: tableOf({
      Root: M.Table,
      Head: M.TableHead,
      Body: M.TableBody,
      Row: M.TableRow,
      Th: M.TableCell,
      Td: M.TableCell,
    }),
    dialog: ({ title, open, close, children }) => (
      <M.Dialog open={open} onClose={close} fullWidth>
        <M.DialogTitle>{title}</M.DialogTitle>
        <M.DialogContent>{children}</M.DialogContent>
        <M.DialogActions>
          <M.Button onClick={close}>Cancel</M.Button>
        </M.DialogActions>
      </M.Dialog>
    ),
    drawer: ({ open, close, children }) => (
      <M.Drawer anchor="right" open={open} onClose={close}>
        <M.Box sx={{ width: 360, p: 2 }}>{children}</M.Box>
      </M.Drawer>
    ),
  },
  {
    select: Select,
    searchable: Autocomplete,
    multiple: (props) => <Select multiple {...props} />,
    autocomplete: (props) => (
      <Autocomplete freeSolo onInputChange={(_, text) => props.set(text)} {...props} value={undefined} />
    ),
    tags: (props) => <Autocomplete multiple freeSolo options={data.LABELS} {...props} />,
    date: ({ label, value, set }) => (
      <DatePicker label={label} defaultValue={dayjs(value)} onChange={(day) => set(day?.format("YYYY-MM-DD"))} />
    ),
    time: ({ label, value, set }) => (
      <TimePicker
        label={label}
        defaultValue={dayjs(`${data.FIRST_DAY}T${value}`)}
        onChange={(time) => set(time?.format("HH:mm"))}
      />
    ),
    number: ({ label, value, set }) => (
      <M.TextField type="number" label={label} value={value} onChange={(event) => set(event.target.value)} />
    ),
    slider: ({ label, value, set }) => (
      <>
        <M.Typography id="input-slider">{label}</M.Typography>
        <M.Slider aria-labelledby="input-slider" step={5} value={value} onChange={(_, next) => set(next)} />
      </>
    ),
    switch: ({ label, value, set }) => {
      const control = <M.Switch checked={value} onChange={(_, on) => set(on)} />;
      return label ? <M.FormControlLabel control={control} label={label} /> : control;
    },
    checkboxes: ({ label, value, set }) => (
      <M.FormControl component="fieldset">
        <M.FormLabel component="legend">{label}</M.FormLabel>
        <M.FormGroup>
          {data.CHANNELS.map((channel) => (
            <M.FormControlLabel
              key={channel}
              label={channel}
              disabled={data.isDisabled(channel)}
              control={
                <M.Checkbox checked={value.includes(channel)} onChange={(_, on) => set(toggled(value, channel, on))} />
              }
            />
          ))}
        </M.FormGroup>
      </M.FormControl>
    ),
    radios: ({ label, value, set }) => (
      <M.FormControl>
        <M.FormLabel id="radios-label">{label}</M.FormLabel>
        <M.RadioGroup aria-labelledby="radios-label" value={value} onChange={(_, next) => set(next)}>
          {data.options(data.PLANS).map((plan) => (
            <M.FormControlLabel key={plan.value} control={<M.Radio />} {...plan} />
          ))}
        </M.RadioGroup>
      </M.FormControl>
    ),
    tabs: ({ value, set }) => (
      <M.Tabs value={value} onChange={(_, next) => set(next)}>
        {data.options(data.TABS).map((tab) => (
          <M.Tab key={tab.value} {...tab} />
        ))}
      </M.Tabs>
    ),
    menu: Menu,
    tree: ({ set }) => (
      <RichTreeView items={data.FOLDERS} getItemId={(item) => item.key} onSelectedItemsChange={(_, id) => set(id)} />
    ),
    sort: ({ set }) => <Grid onSortModelChange={([by]) => set(by && [by.field, by.sort])} />,
    filter: ({ set }) => <Grid showToolbar onFilterModelChange={({ items }) => set(items[0]?.value)} />,
    paging: ({ set }) => <Grid onPaginationModelChange={({ page }) => set(page + 1)} />,
    "page-size": ({ set }) => <Grid onPaginationModelChange={({ pageSize }) => set(pageSize)} />,
    upload: ({ value, set }) => (
      <>
        <M.Button component="label" role={undefined} variant="contained" tabIndex={-1}>
          Choose file
          <input
            type="file"
            style={{ clipPath: "inset(50%)", position: "absolute", width: 1, height: 1, overflow: "hidden" }}
            onChange={(event) => set(event.target.files[0]?.name)}
          />
        </M.Button>
        <M.Typography>{value}</M.Typography>
      </>
    ),
    rating: ({ label, value, set }) => (
      <>
        <M.Typography component="legend">{label}</M.Typography>
        <M.Rating name="quality" value={value} onChange={(_, next) => set(next)} />
      </>
    ),
    "icon-button": ({ set }) =>
      data.TOOLTIPS.map((tip, index) => (
        <M.Tooltip key={tip} title={tip}>
          <M.IconButton onClick={() => set(tip)}>{index ? <Visibility /> : <ContentCopy />}</M.IconButton>
        </M.Tooltip>
      )),
  },
);
