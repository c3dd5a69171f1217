params: [city, stay]
steps:
  - do: |
      Type "${city}" into field "Destination"
      Click button "Find stays"
      Click link "${stay}"
      Click button "Reserve"
    verify:
      - text: We are holding a room at ${stay} for you
    read:
      reference: { element: { css: "#reference" } }
