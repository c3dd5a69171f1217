params: [trip, from, to, date]
vars:
  cabin: Economy
  passengers: 1 adult
verify:
  - field:
      label: Trip type
      value: ${trip}
  - field:
      label: Where from?
      value: ${from}
  - field:
      label: Where to?
      value: ${to}
  - field:
      label: Departure
      value: ${date}
  - field:
      label: Cabin class
      value: ${cabin}
  - text: Prices are for ${passengers}
  # A form that looks right proves nothing about the flights listed under it.
  - element:
      role: article
      min: 3
      each_contains: ${from} to ${to}
  - element:
      role: article
      min: 3
      each_contains: ${date}
  - element:
      role: article
      min: 3
      each_contains: ${cabin}
