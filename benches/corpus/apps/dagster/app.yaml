name: Dagster
version: "1.13.27"
home: https://dagster.io/
licence: Apache-2.0
single_page: true
toolkit: React, Blueprint
final: false
login: null
start:
  - path: /runs
    about: Two runs with filters and row menus
    shows: pick_fruit
  - path: /assets
    about: Four assets with checkboxes and row menus
    shows: apples
  - path: /assets/juice
    about: An asset in tabs
    shows: juice
  - path: /jobs
    about: Two jobs
    shows: fill_jars
  - path: /automation
    about: Two schedules with switches
    shows: pick_fruit_schedule
  - path: /asset-groups
    about: The asset graph with a sidebar tree
    shows: harvest
  - path: /deployment/locations
    about: Code locations, beside other tabs
    shows: orchard
