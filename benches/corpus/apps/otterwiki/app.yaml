name: An Otter Wiki
version: "2.26.1"
home: https://otterwiki.com/
licence: MIT
single_page: false
toolkit: Halfmoon, CodeMirror
final: false
login:
  path: /-/login
  username: tester@example.com
  password: Corpus-pass-1
start:
  - path: /Sourdough
    about: A page, with a sidebar and a page menu
    shows: Ingredients
  - path: /Sourdough/edit
    about: An editor with a toolbar and a save dialog
    shows: Ingredients
  - path: /-/index
    about: The index of five pages
    shows: Lemonade
  - path: /-/changelog
    about: Five changes with links in each row
    shows: Add Pickles
  - path: /-/settings
    about: The user's name and password forms
    shows: Password
  - path: /-/admin/user_management
    about: A grid of users and permission checkboxes
    shows: reviewer@example.com
  - path: /-/admin
    about: The wiki's preferences
    shows: Site Name
