name: Filter the contacts by role
needs: log-in.yaml
url: /contacts
goal: Search for Park. Click the filter button in the Role column header. Click Engineer in the menu, then click OK.
verify:
  - text: Showing 1 to 4 of 4
  - element: { role: cell, text: Ravi Park }
