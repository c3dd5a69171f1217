name: Refuse a deal without a company
needs: log-in.yaml
url: /
goal: Click Deals, then click New deal. Set Deal name to "Wiki trial" and Amount to 900. Click Save.
verify:
  - text: Please enter Company
  - no_text: Deal saved
