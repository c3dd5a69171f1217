name: Page through the deals
needs: log-in.yaml
url: /
goal: Click Deals. Go to page 2, then go to page 3. Click "Gateway pilot".
verify:
  - element: { role: heading, name: Gateway pilot }
  - text: Cedar Labs
