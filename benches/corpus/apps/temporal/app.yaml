name: Temporal UI
version: "1.7.0"
home: https://github.com/temporalio/ui
licence: MIT
single_page: true
toolkit: Svelte, Tailwind
final: false
login: null
start:
  - path: /namespaces/default/workflows
    about: Five workflows, with filters, saved views and bulk actions
    shows: order-kettle
  - path: /namespaces/default/workflows/order-kettle
    about: A workflow in tabs, with action menus and confirmation dialogs
    shows: ShipOrder
  - path: /namespaces/default/workflows/start-workflow
    about: The form that starts a workflow
    shows: Task Queue
  - path: /namespaces/default/schedules
    about: Three schedules
    shows: nightly-backup
  - path: /namespaces/default/schedules/create
    about: The form for a new schedule
    shows: Workflow Type
  - path: /namespaces
    about: A table of namespaces
    shows: archive
