name: Gitea
version: "1.25.5"
home: https://about.gitea.com/
licence: MIT
single_page: false
toolkit: Fomantic UI
final: false
login:
  path: /user/login
  username: tester
  password: Corpus-pass-1
start:
  - path: /tester/compass/issues
    about: Five issues with filter menus and bulk actions
    shows: Case rattles
  - path: /tester/compass/issues/1
    about: An issue, with a comment editor and label, milestone and assignee menus
    shows: Needle points south
  - path: /tester/compass/labels
    about: Labels with edit and delete dialogs
    shows: duplicate
  - path: /tester/compass/milestones
    about: Two milestones
    shows: Winter update
  - path: /tester/compass/settings
    about: A long settings page with confirmation dialogs
    shows: Danger Zone
  - path: /repo/create
    about: The form for a new repository
    shows: Repository Name
  - path: /user/settings
    about: Profile settings
    shows: Public Profile
  - path: /-/admin/users
    about: A table of users
    shows: reviewer
