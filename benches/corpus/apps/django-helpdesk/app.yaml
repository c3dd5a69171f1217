name: django-helpdesk
version: "2.6.1"
home: https://github.com/django-helpdesk/django-helpdesk
licence: BSD-3-Clause
single_page: false
toolkit: Bootstrap, DataTables
final: false
unread: true
login:
  path: /login/
  username: tester
  password: Corpus-pass-1
start:
  - path: /dashboard/
    about: Assigned and unassigned tickets
    shows: Charged twice in March
  - path: /tickets/
    about: A query builder and a ticket table with bulk actions
    shows: Missing spare key
  - path: /tickets/1/
    about: A ticket and its response form
    shows: Charged twice in March
  - path: /tickets/submit/
    about: The form for a new ticket
    shows: Queue
  - path: /kb/orders/
    about: Three knowledge base items
    shows: Gift cards
  - path: /settings/
    about: Checkboxes for the user's settings
    shows: User Settings
  - path: /reports/
    about: Counts by queue, and links to reports
    shows: Billing
