name: DokuWiki
version: "2022-07-31a"
home: https://www.dokuwiki.org/
licence: GPL-2.0-only
single_page: false
toolkit: jQuery UI
final: false
login:
  path: /doku.php?do=login
  username: tester
  password: Corpus-pass-1
start:
  - path: /doku.php?id=start
    about: A page, with search and page tools
    shows: Beekeeping
  - path: /doku.php?id=compost&do=edit
    about: An editor with a toolbar
    shows: Edit summary
  - path: /doku.php?do=index
    about: The site map
    shows: pruning
  - path: /doku.php?do=admin&page=usermanager
    about: Users with filters, above an add form
    shows: reviewer
  - path: /doku.php?do=admin&page=config
    about: Over a hundred settings
    shows: Wiki title
  - path: /doku.php?do=admin&page=acl
    about: A page tree and a table of access rules
    shows: Current ACL Rules
  - path: /doku.php?do=profile
    about: The profile and account deletion forms
    shows: Update
