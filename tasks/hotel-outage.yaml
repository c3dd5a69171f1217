name: Say so when the front desk is down
tags: [hotel]
serve: fixtures/hotel
url: /booking
mock:
  - { url_matches: /desk\.json$, status: 503 }
do: |
  Type "HK-000000" into field "Booking reference"
  Click button "Look up"
verify:
  - element: { role: alert, text_contains: We cannot reach the front desk }
  - element: { role: button, name: Look up, enabled: true }
  - no_page_errors: true
