name: Remove a contact
needs: log-in.yaml
url: /
goal: Click Contacts. Search for Omar. Click Remove in the "Omar Silva" row, then click Remove contact.
verify:
  - text: Showing 1 to 4 of 4
  - no_text: omar.silva@example.com
