name: Adminer
version: "4.8.1"
home: https://www.adminer.org/
licence: Apache-2.0 or GPL-2.0-only
single_page: false
toolkit: Plain HTML
final: false
login:
  path: /
  username: tester
  password: Corpus-pass-1
start:
  - path: /?sqlite=Library&username=tester&db=library.db
    about: Three tables with checkboxes and bulk buttons
    shows: loans
  - path: /?sqlite=Library&username=tester&db=library.db&select=books
    about: Five rows, with search, sort and limit fieldsets
    shows: Tide Tables
  - path: /?sqlite=Library&username=tester&db=library.db&edit=books&where%5Bid%5D=1
    about: A row's edit form
    shows: "Edit: books"
  - path: /?sqlite=Library&username=tester&db=library.db&create=books
    about: A grid of column definitions
    shows: Alter table
  - path: /?sqlite=Library&username=tester&db=library.db&sql=
    about: A query form
    shows: SQL command
  - path: /?sqlite=Library&username=tester&db=library.db&dump=
    about: Export options
    shows: Output
