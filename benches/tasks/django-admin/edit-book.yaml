name: Edit a book
needs: log-in.yaml
url: /admin/shop/book/
goal: Search for "Iron Meadow". Click the "Iron Meadow" link. Set Price to 21.00 and untick In print. Click "Save and continue editing".
verify:
  - text: The book “Iron Meadow” was changed successfully
  - field: { label: Price, value: "21.00" }
  - field: { label: In print, checked: false }
