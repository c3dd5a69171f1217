name: Sort the paperbacks by price
needs: log-in.yaml
url: /admin/
goal: Click Books. In the filter, click Paperback. Click the Price column header, then click the Price column header again.
verify:
  - element: { css: "#result_list tbody tr:first-child th", text: Crimson Orchard }
