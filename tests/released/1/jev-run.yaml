version: 1
retries: 0
vars:
  city: Lisbon
defaults:
  timeout: 90s
  viewport: 1120x780
