name: Filter the deals
needs: log-in.yaml
url: /
goal: Click Deals. Set In stage to Proposal and Owned by to "Dev Okafor". Search for upgrade.
verify:
  - text: Showing 1 to 3 of 3
  - element: { role: link, name: Fleet upgrade }
