name: Syncthing
version: "2.0.15"
home: https://syncthing.net/
licence: MPL-2.0
single_page: true
toolkit: AngularJS, Bootstrap 3
final: true
login: null
start:
  - path: /
    about: Six folders and four devices, edited in dialogs with tabs
    shows: Travel laptop
