name: Add a publisher from a book
needs: log-in.yaml
url: /admin/shop/book/
goal: >
  Click "Bitter Anchor". Click "Add another publisher". Set Name to "Ember Press" and Website to "https://ember.example.com".
  Click Save. Click "Save and continue editing".
verify:
  - text: The book “Bitter Anchor” was changed successfully
  - field: { label: Publisher, value: Ember Press }
