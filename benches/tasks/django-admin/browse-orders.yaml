name: Find the paid orders of a month
needs: log-in.yaml
url: /admin/
goal: Click Orders. Click 2024, then click March 2024. In the filter, click Paid.
verify:
  - text: 2 orders
  - element: { role: link, name: SO-1054 }
