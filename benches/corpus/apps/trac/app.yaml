name: Trac
version: "1.6"
home: https://trac.edgewall.org/
licence: BSD-3-Clause
single_page: false
toolkit: jQuery UI
final: false
login: null
start:
  - path: /query?status=!closed
    about: A filter builder, five tickets and batch changes
    shows: Lamp flickers at dusk
  - path: /ticket/1
    about: A ticket, with comment, property and workflow forms
    shows: Lamp flickers at dusk
  - path: /newticket
    about: The form for a new ticket
    shows: Create New Ticket
  - path: /roadmap
    about: Milestones with progress bars and buttons
    shows: milestone2
  - path: /admin/ticket/components
    about: A table with checkboxes and radio buttons, beside an add form
    shows: component2
  - path: /prefs
    about: Preferences in tabs
    shows: Full name
  - path: /wiki/WikiStart
    about: A wiki page with edit, attach and delete buttons
    shows: Welcome to Trac
