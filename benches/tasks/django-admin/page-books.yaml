name: Page through the books
needs: log-in.yaml
url: /admin/
goal: Click Books. Go to page 2, then go to page 4. Click "Golden Island".
verify:
  - field: { label: Title, value: Golden Island }
