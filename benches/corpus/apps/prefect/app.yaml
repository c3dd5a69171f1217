name: Prefect
version: "3.9.1"
home: https://github.com/PrefectHQ/prefect
licence: Apache-2.0
single_page: true
toolkit: Vue, Prefect Design
final: false
login: null
start:
  - path: /flows
    about: Three flows with checkboxes and row menus
    shows: send-invoices
  - path: /deployments
    about: Three deployments with search and tag filters
    shows: nightly
  - path: /variables
    about: Four variables, with add, edit and delete dialogs
    shows: batch_size
  - path: /work-pools
    about: Work pool cards with switches and menus
    shows: laptops
  - path: /concurrency-limits
    about: Limits with switches, in tabs
    shows: printer
  - path: /automations/create
    about: A wizard of three steps
    shows: Trigger
  - path: /settings
    about: The theme and colour mode
    shows: Theme
