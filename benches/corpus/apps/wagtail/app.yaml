name: Wagtail
version: "8.0.1"
home: https://wagtail.org/
licence: BSD-3-Clause
single_page: false
toolkit: Stimulus, React, own components
final: false
login:
  path: /admin/login/
  username: tester
  password: Corpus-pass-1
start:
  - path: /admin/pages/2/
    about: Five pages with row menus, bulk actions and filters
    shows: Opening hours
  - path: /admin/pages/3/edit/
    about: A page editor with tabs, side panels and a split button
    shows: Promote
  - path: /admin/documents/
    about: Four documents with search and filters
    shows: Floor plan
  - path: /admin/users/
    about: Four users with bulk actions
    shows: curator
  - path: /admin/groups/edit/2/
    about: A group's grids of permission checkboxes
    shows: Page permissions
  - path: /admin/redirects/
    about: Three redirects
    shows: /schools
  - path: /admin/account/
    about: Account settings in tabs
    shows: Notifications
