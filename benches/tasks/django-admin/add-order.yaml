name: Add an order with a line
needs: log-in.yaml
url: /admin/shop/order/
goal: >
  Click Add order. Set Reference to SO-2001, Customer to "Hana Silva" and Order date to 2024-11-05.
  Click Add another Line. Set Book to "Hidden Desert" and Quantity to 3. Click "Save and continue editing".
verify:
  - text: The order “SO-2001” was added successfully
  - text: 3 × Hidden Desert
