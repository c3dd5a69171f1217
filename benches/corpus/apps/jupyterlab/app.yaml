name: JupyterLab
version: "4.6.6"
home: https://jupyter.org/
licence: BSD-3-Clause
single_page: true
toolkit: Lumino, CodeMirror
final: false
login:
  path: /login
  password: Corpus-pass-1
start:
  - path: /lab/workspaces/launcher
    about: The menu bar, file browser and launcher
    shows: rainfall.csv
  - path: /lab/workspaces/notebook/tree/weather.ipynb
    about: A notebook and its toolbar
    shows: Yearly totals
  - path: /lab/workspaces/text/tree/notes.md
    about: A text editor
    shows: Check the gauge
  - path: /lab/workspaces/json/tree/station.json
    about: A JSON tree with a filter
    shows: Hilltop
  - path: /lab/workspaces/folder/tree/reports
    about: A folder of three files
    shows: autumn.txt
