name: I Hate Money
version: "7.2.1"
home: https://github.com/spiral-project/ihatemoney
licence: BSD-style, with a beerware clause
single_page: false
toolkit: Bootstrap 4
final: false
unread: true
login:
  path: /authenticate
  username: camping
  password: Corpus-pass-1
start:
  - path: /camping/
    about: Bills and participants with icon buttons, and a dialog to add a bill
    shows: Canoe hire
  - path: /camping/settle_bills
    about: Who pays whom, with a settle button in each row
    shows: Scout
  - path: /camping/statistics
    about: Balances and monthly totals
    shows: Guide
  - path: /camping/history
    about: The log of changes, with confirmation dialogs
    shows: Firewood
  - path: /camping/edit
    about: Project settings, import and export
    shows: Edit project
  - path: /camping/members/1/edit
    about: A participant's edit form
    shows: Weight
