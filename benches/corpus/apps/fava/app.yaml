name: Fava
version: "1.30.16"
home: https://beancount.github.io/fava/
licence: MIT
single_page: true
toolkit: Svelte, CodeMirror
final: false
login: null
start:
  - path: /workshop/income_statement/
    about: Account trees and charts, with time, account and tag filters
    shows: Timber
  - path: /workshop/journal/
    about: Entries with toggles for each kind, and a dialog to add one
    shows: Oak boards
  - path: /workshop/balance_sheet/
    about: Collapsible account trees, with conversion and interval menus
    shows: Card
  - path: /workshop/events/
    about: A sortable table of events
    shows: Mill Lane
  - path: /workshop/editor/
    about: A source editor with File and Edit menus
    shows: Opening balance
  - path: /workshop/options/
    about: The colour scheme and two tables of options
    shows: operating_currency
