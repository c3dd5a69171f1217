name: Correct a refused contact
needs: log-in.yaml
url: /contacts
steps:
  - goal: Click New contact. Set Full name to "Bea Walsh" and Email to "gus.park@example.com". Click Save.
    verify:
      - text: This email is taken
  - goal: Set Email to "bea@example.com" and click Save.
    verify:
      - element: { role: cell, text: bea@example.com }
