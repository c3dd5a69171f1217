name: Add an author
needs: log-in.yaml
url: /admin/
goal: Click Authors, then click Add author. Set Name to "Zadie Vance", Country to Ireland and Date of birth to 1975-10-25. Click Save.
verify:
  - text: was added successfully
  - element: { role: cell, text: "Oct. 25, 1975" }
