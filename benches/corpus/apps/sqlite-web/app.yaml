name: sqlite-web
version: "0.8.2"
home: https://github.com/coleifer/sqlite-web
licence: MIT
single_page: false
toolkit: Bootstrap
final: false
login:
  path: /login/
  password: Corpus-pass-1
start:
  - path: /
    about: Three tables, a form to create one, and a query form
    shows: snacks
  - path: /films/
    about: Columns and indexes, with rename and drop links
    shows: films_by_title
  - path: /films/content/
    about: Five rows with checkboxes, and edit and delete links
    shows: Slow Ferry
  - path: /films/insert/
    about: The form for a new row
    shows: minutes
  - path: /films/query/
    about: A query form with bookmarks
    shows: Execute
  - path: /films/add-index/
    about: A form with a multiple select
    shows: Unique
