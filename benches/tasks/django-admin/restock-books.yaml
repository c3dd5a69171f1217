name: Restock from the list
needs: log-in.yaml
url: /admin/shop/book/
goal: Search for Lantern. Set Stock to 40 in the "Bitter Lantern" row. Set Stock to 55 in the "Frozen Lantern" row. Click Save.
verify:
  - text: 2 books were changed successfully
