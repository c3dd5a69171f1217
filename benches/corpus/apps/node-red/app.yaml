name: Node-RED
version: "4.1.0"
home: https://nodered.org/
licence: Apache-2.0
single_page: true
toolkit: jQuery UI, D3
final: false
login: null
start:
  - path: "/#flow/heating"
    about: A flow, the palette, the sidebar and the main menu
    shows: Too cold
  - path: "/#flow/lighting/edit"
    about: A flow's properties in a tray
    shows: Edit flow
  - path: "/#node/reading/edit"
    about: A form with typed inputs and a repeat select
    shows: Edit inject node
  - path: "/#node/cold/edit"
    about: An editable list of rules
    shows: Edit switch node
  - path: "/#node/porch/edit"
    about: A form of selects that depend on each other
    shows: Edit delay node
  - path: "/#node/log/edit"
    about: A form of checkboxes
    shows: Edit debug node
