name: Mark several deals as won
needs: log-in.yaml
url: /deals
goal: >
  Type Kiosk into "Search deals" and press Enter.
  Tick the "Kiosk audit" row and the "Kiosk pilot" row. Click Mark as won.
verify:
  - text: 2 deals marked as won
