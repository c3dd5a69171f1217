name: Ship several orders
needs: log-in.yaml
url: /admin/shop/order/
goal: Tick the checkboxes in the SO-1001, SO-1005 and SO-1009 rows. Set Action to "Mark selected orders as shipped". Click Go.
verify:
  - text: 3 orders were marked as shipped
