name: Decap CMS
version: "3.16.3"
home: https://decapcms.org/
licence: MIT
single_page: true
toolkit: React, Emotion, React Select
final: false
login: null
start:
  - path: "/#/collections/events"
    about: Four entries with sort, filter and group menus
    shows: Seed swap
  - path: "/#/collections/events/entries/seed-swap"
    about: An editor with a date, a select, a switch, a relation and a list
    shows: Glasshouse
  - path: "/#/collections/events/new"
    about: The same editor, empty
    shows: Capacity
  - path: "/#/collections/venues"
    about: Three entries
    shows: Boat house
  - path: "/#/collections/settings/entries/site"
    about: A settings form with nested groups
    shows: Site title
