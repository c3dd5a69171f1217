name: Sort an owner's deals by amount
needs: log-in.yaml
url: /
goal: Click Deals. Set Owned by to "Boris Novak". Click the Amount column header, then click the Amount column header again.
verify:
  - element: { css: "tbody tr:first-child a", text: Cloud expansion }
