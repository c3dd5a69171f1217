name: Change the delivery of an order
needs: log-in.yaml
url: /admin/shop/order/
goal: >
  Click SO-1013. Expand Delivery. Tick Gift wrap and type "Leave it with the neighbour" into Instructions.
  Click "Save and continue editing". Click History.
verify:
  - text: Changed Gift wrap and Instructions
