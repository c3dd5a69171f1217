name: PocketBase
version: "0.40.6"
home: https://pocketbase.io/
licence: MIT
single_page: true
toolkit: Own components
final: true
login:
  path: /_/
  username: tester@example.com
  password: Corpus-pass-1
start:
  - path: /_/#/collections?collection=plants
    about: A table of eight records, edited in a side panel
    shows: Lavender
  - path: /_/#/settings
    about: Settings with folding sections
    shows: Application name
