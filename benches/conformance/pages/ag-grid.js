import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { PAGE_SIZE, PROJECTS, TEAMS } from "./data.js";
import { mount } from "./plain.js";

ModuleRegistry.registerModules([AllCommunityModule]);

const NAME = { field: "name", headerName: "Project" };
const COLUMNS = [NAME, { field: "team" }, { field: "seats" }];
const MONTHS = Array.from({ length: 12 }, (_, month) => ({
  headerName: `Month ${month + 1}`,
  valueGetter: () => month,
}));

const grid =
  (settings) =>
  (host, { set }) => {
    host.style.height = "360px";
    createGrid(host, {
      rowData: PROJECTS.map((row) => ({ ...row, active: false })),
      columnDefs: COLUMNS,
      ...settings(set),
    });
  };

const editable = (...columns) =>
  grid((set) => ({
    columnDefs: [{ ...NAME, pinned: "left" }, ...columns],
    onCellValueChanged: ({ data, newValue }) => set([data.name, newValue]),
  }));

const paged = (read) =>
  grid((set) => ({
    pagination: true,
    paginationPageSize: PAGE_SIZE,
    paginationPageSizeSelector: [5, 10],
    onPaginationChanged: ({ api }) => set(read(api)),
  }));

mount(
  {},
  {
    sort: grid((set) => ({
      onSortChanged: ({ api }) => set(api.getColumnState().flatMap(({ colId, sort }) => (sort ? [colId, sort] : []))),
    })),
    filter: grid((set) => ({
      defaultColDef: { filter: true },
      onFilterChanged: ({ api }) => set(api.getFilterModel().team?.filter),
    })),
    paging: paged((api) => api.paginationGetCurrentPage() + 1),
    "page-size": paged((api) => api.paginationGetPageSize()),
    "cell-editor": editable({
      field: "team",
      editable: true,
      cellEditor: "agSelectCellEditor",
      cellEditorParams: { values: TEAMS },
    }),
    "far-column": editable(...MONTHS, { field: "active", editable: true }),
  },
);
