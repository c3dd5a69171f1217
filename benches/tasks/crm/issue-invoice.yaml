name: Issue an invoice
needs: log-in.yaml
url: /invoices
goal: >
  Click New invoice. Set Customer to "Hazel Freight" and Issue date to 2031-03-09. Choose Net 30 and click Next.
  Set Hours to 12 and Hourly rate to 95, then click Next. Click Issue invoice.
verify:
  - element: { role: cell, text: INV-20310309 }
  - element: { role: cell, text: Net 30 }
  - element: { role: cell, text: "€1,140" }
