name: Reserve on a phone
tags: [hotel]
serve: fixtures/hotel
url: /
device: phone
steps:
  - use: flows/reserve.yaml
    with: { city: Lisbon, stay: Casa Flora }
verify:
  - element: { role: button, name: Reserve, enabled: false }
  # Nothing is wider than the screen.
  - script: return document.documentElement.scrollWidth <= screen.width
