name: TiddlyWiki
version: "5.4.1"
home: https://tiddlywiki.com/
licence: BSD-3-Clause
single_page: true
toolkit: Own widgets
final: false
unread: true
login: null
start:
  - path: /
    about: Two notes with icon toolbars, and a sidebar with search and tabs
    shows: Ridge loop
  - path: "/#Coast%20path"
    about: A note with tag menus
    shows: Nine miles
  - path: "/#%24%3A%2FControlPanel"
    about: Settings in nested tabs
    shows: Title of this
  - path: "/#%24%3A%2FTagManager"
    about: A table of tags with colour and icon pickers
    shows: Gear
  - path: "/#%24%3A%2FAdvancedSearch"
    about: Search in four tabs
    shows: Shadows
  - path: "/#%24%3A%2FManager"
    about: Every note, with filter and sort selects
    shows: River trail
