name: django-machina
version: "1.3.1"
home: https://github.com/ellmetha/django-machina
licence: BSD-3-Clause
single_page: false
toolkit: Bootstrap 4, EasyMDE
final: true
login:
  path: /admin/login/?next=/
  username: tester
  password: Corpus-pass-1
start:
  - path: /
    about: Three forums
    shows: Marketplace
  - path: /forum/rides-2/
    about: A forum's topics
    shows: Summer tour
  - path: /forum/rides-2/topic/summer-tour-2/
    about: A topic with a poll
    shows: Which region?
  - path: /moderation/queue/
    about: Two posts that wait for a moderator
    shows: Child seat wanted
