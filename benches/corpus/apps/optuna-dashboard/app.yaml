name: Optuna Dashboard
version: "0.21.0"
home: https://github.com/optuna/optuna-dashboard
licence: MIT
single_page: true
toolkit: React, Material UI
final: false
unread: true
login: null
start:
  - path: /dashboard/
    about: Four study cards, with search, sort, and create, rename and delete dialogs
    shows: cake-rise
  - path: /dashboard/studies/1
    about: Charts with switches and radio buttons
    shows: Best Trial
  - path: /dashboard/studies/1/trials
    about: A list of trials beside one's details
    shows: Trial 5
  - path: /dashboard/studies/1/analytics
    about: Charts with parameter selects
    shows: Slice
  - path: /dashboard/studies/1/note
    about: A note editor
    shows: bread-crust
  - path: /dashboard/compare-studies?ids=1
    about: Studies to tick and compare
    shows: biscuit-snap
