name: Add a deal
needs: log-in.yaml
url: /deals
goal: >
  Click New deal. Set Deal name to "Website redesign", Company to "Rowan Media", Stage to Qualified, Amount to 12750
  and Close date to ${today+45d}. Click Save.
verify:
  - element: { role: heading, name: Website redesign }
  - text: Rowan Media
  - text: €12,750
  - text: ${today+45d}
