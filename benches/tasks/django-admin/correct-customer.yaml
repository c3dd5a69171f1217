name: Correct a refused customer
needs: log-in.yaml
url: /admin/shop/customer/
steps:
  - goal: Click Add customer. Set Name to "Yara Young" and Email to "gus.park@example.com". Click Save.
    verify:
      - text: Customer with this Email already exists
  - goal: Set Email to "yara.young@example.com" and tick Newsletter. Click Save.
    verify:
      - text: The customer “Yara Young” was added successfully
