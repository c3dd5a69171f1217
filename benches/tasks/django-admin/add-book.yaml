name: Add a book
needs: log-in.yaml
url: /admin/shop/book/
goal: >
  Click Add book. Set Title to "Winter Light". Choose "Edith Novak" as the Author and "Dune Books" as the Publisher.
  Under Format choose Hardback. Set Price to 18.50. Click "Save and continue editing".
verify:
  - text: The book “Winter Light” was added successfully
  - field: { label: Hardback, checked: true }
  - field: { label: Price, value: "18.50" }
  - text: Edith Novak
