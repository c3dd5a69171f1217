name: Round trip for two in business class
tags: [flights]
serve: fixtures/flights
url: /
goal: >-
  Search for a round trip from Lisbon to Paris for 2 adults in Business,
  departing on ${today+35d:%B %-d, %Y} and returning on ${today+42d:%B %-d, %Y}.
verify:
  - url: /?trip=round-trip&from=LIS&to=PAR&depart=${today+35d}&return=${today+42d}&adults=2&cabin=business
  - use: ../verifiers/flight-search.yaml
    with:
      trip: Round trip
      from: Lisbon
      to: Paris
      date: ${today+35d:%a, %b %-d, %Y}
      cabin: Business
      passengers: 2 adults
  - field:
      label: Return
      value: ${today+42d:%a, %b %-d, %Y}
