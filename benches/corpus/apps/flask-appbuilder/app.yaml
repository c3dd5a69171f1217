name: Flask-AppBuilder
version: "5.3.0"
home: https://github.com/dpgaspar/Flask-AppBuilder
licence: BSD-3-Clause
single_page: false
toolkit: Bootstrap 3, Select2
final: false
login:
  path: /login/
  username: tester
  password: Corpus-pass-1
start:
  - path: /vehicles/list/
    about: Five rows with icon buttons, and a filter builder
    shows: Cargo bike
  - path: /vehicles/add
    about: A form with a searchable select and a date picker
    shows: Next Service
  - path: /vehicles/edit/1
    about: The same form, filled
    shows: Harbour
  - path: /depots/show/1
    about: A record, with its vehicles in a second tab
    shows: Harbour
  - path: /users/list/
    about: Three users
    shows: reviewer
  - path: /roles/list/
    about: Roles with bulk actions
    shows: Public
