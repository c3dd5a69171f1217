name: Reserve a seaside stay in Copenhagen
tags: [hotel]
serve: fixtures/hotel
url: /
goal: Search for Copenhagen, choose the Seaside category, open The Dune Rooms and click Reserve.
verify:
  - url: /stays/the-dune-rooms?city=Copenhagen&category=seaside
  - use: ../verifiers/stay-page.yaml
    with:
      stay: The Dune Rooms
      city: Copenhagen
  - text: Back to 1 stay
  - text: We are holding a room at The Dune Rooms for you
