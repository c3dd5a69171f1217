name: MLflow
version: "3.8.1"
home: https://mlflow.org/
licence: Apache-2.0
single_page: true
toolkit: React, Du Bois (Ant Design, Radix), AG Grid
final: false
login: null
start:
  - path: "/#/experiments"
    about: Experiments with checkboxes, filters and a create dialog
    shows: leaf-sorting
  - path: "/#/experiments/1/runs"
    about: A grid of four runs with column, sort and group menus
    shows: pruned
  - path: "/#/models"
    about: Three registered models, behind an announcement on the first visit
    shows: rain-model
  - path: "/#/models/rain-model"
    about: A model's description, tags and menu, behind the same announcement
    shows: Versions
  - path: "/#/prompts"
    about: An empty list with a create dialog
    shows: Create prompt
  - path: "/#/settings"
    about: A switch, which the server's own setting overrules
    shows: Enable telemetry
