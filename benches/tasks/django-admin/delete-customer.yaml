name: Delete a customer
needs: log-in.yaml
url: /admin/shop/customer/
goal: Search for "milo.reyes". Click "Milo Reyes". Click Delete, then click "Yes, I’m sure".
verify:
  - text: The customer “Milo Reyes” was deleted successfully
