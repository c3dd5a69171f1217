name: Shaarli
version: "0.12.1"
home: https://github.com/shaarli/Shaarli
licence: Zlib
single_page: false
toolkit: Pure CSS, Awesomplete
final: true
login:
  path: /login
  username: tester
  password: Corpus-pass-1
start:
  - path: /
    about: Twelve bookmarks with filters
    shows: Red lentil soup
  - path: /admin/tools
    about: Links to the settings
    shows: Manage tags
  - path: /admin/configure
    about: A long settings form
    shows: Shaarli title
