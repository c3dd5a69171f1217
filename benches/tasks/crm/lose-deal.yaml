name: Mark a deal as lost
needs: log-in.yaml
url: /deals
goal: Click "Billing audit". Click More actions, then Mark as lost. Choose Timing and click Confirm. Open the Notes tab.
verify:
  - text: "Lost: Timing"
