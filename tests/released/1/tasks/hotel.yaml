name: Design stay in Lisbon
tags: [hotel, smoke]
serve: fixtures/hotel
url: /
goal: Search for Lisbon, choose the Design category, tick Free cancellation and open Casa Flora.
verify:
  - url: /stays/casa-flora?city=Lisbon&category=design&free=1
  - use: ../verifiers/stay-page.yaml
    with:
      stay: Casa Flora
      city: Lisbon
  - text: Cancel for free until the day before
  # With any one of the three filters ignored, more than two stays are left.
  - text: Back to 2 stays
