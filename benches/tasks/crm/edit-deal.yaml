name: Edit a deal
needs: log-in.yaml
url: /deals
goal: Click Edit in the "Analytics migration" row. Set Amount to 33333 and Stage to Qualified. Click Save.
verify:
  - element: { role: cell, text: "€33,333" }
