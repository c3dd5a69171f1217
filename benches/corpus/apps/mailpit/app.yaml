name: Mailpit
version: "1.30.1"
home: https://mailpit.axllent.org/
licence: MIT
single_page: true
toolkit: Vue, Bootstrap 5
final: false
login: null
start:
  - path: /
    about: Six messages, tags, and settings and delete dialogs
    shows: Invoice for March
  - path: /search?q=tag:Orders
    about: The messages of one tag
    shows: Blanket back in stock
  - path: /search?q=from:accounts
    about: The results of a search
    shows: Payment received
  - path: /view/latest
    about: A message in tabs, with a tag field and a download menu
    shows: Spring opening hours
  - path: /view/latest?query=kettle
    about: Another message, beside the list
    shows: Your kettle has shipped
