name: Look up a booking by its reference
tags: [hotel]
serve: fixtures/hotel
url: /
steps:
  - name: Reserve
    use: flows/reserve.yaml
    with: { city: Porto, stay: Ribeira Loft }
  - name: Look it up
    url: /booking
    goal: Type ${read.reference} into Booking reference and click Look up.
verify:
  - text: Booking ${read.reference} is for Ribeira Loft
  - text: Check in from 15:00
