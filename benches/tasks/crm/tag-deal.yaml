name: Tag a deal
needs: log-in.yaml
url: /deals
goal: Click Edit in the "Billing licence" row. In Tags, select Partner and Urgent. Click Save. Click the "Billing licence" link.
verify:
  - text: Partner, Urgent
