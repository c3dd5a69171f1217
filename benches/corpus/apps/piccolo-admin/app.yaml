name: Piccolo Admin
version: "1.14.0"
home: https://github.com/piccolo-orm/piccolo_admin
licence: MIT
single_page: true
toolkit: Vue, own components
final: false
login:
  path: "/#/login"
  username: tester
  password: Corpus-pass-1
start:
  - path: "/#/"
    about: The home screen, with a sidebar and a user menu
    shows: Supplier
  - path: "/#/ingredient/"
    about: Five rows with checkboxes and row menus, a filter panel and a sort dialog
    shows: Rye flour
  - path: "/#/supplier/"
    about: Three rows
    shows: Valley Dairy
  - path: "/#/ingredient/1/"
    about: An edit form with a relation picker, a date and a select
    shows: Organic
  - path: "/#/supplier/add/"
    about: The form for a new row
    shows: Town
  - path: "/#/change-password"
    about: The password form
    shows: Current Password
