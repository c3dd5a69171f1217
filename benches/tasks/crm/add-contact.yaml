name: Add a contact
needs: log-in.yaml
url: /contacts
goal: >
  Click New contact. Set Full name to "Abel Young", Email to "abel@example.com" and Company to "Maple Labs".
  Choose Executive and tick Send the newsletter. Click Save.
verify:
  - text: Contact saved
  - element: { role: cell, text: abel@example.com }
