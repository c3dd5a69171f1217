name: TensorBoard
version: "2.21.0"
home: https://github.com/tensorflow/tensorboard
licence: Apache-2.0
single_page: true
toolkit: Angular Material, Polymer
final: false
login: null
start:
  - path: "/#timeseries"
    about: Four runs to tick, chart cards and a settings pane
    shows: dropout
  - path: "/#scalars"
    about: Charts with sliders, menus and run filters, in shadow DOM
    shows: dropout
  - path: "/#hparams"
    about: A table of runs with filters and three views
    shows: batch
  - path: "/#histograms"
    about: Histograms with mode and axis buttons
    shows: weights
  - path: "/#text"
    about: Collapsible text cards
    shows: remarks
