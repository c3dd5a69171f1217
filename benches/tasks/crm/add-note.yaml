name: Add a note to a deal
needs: log-in.yaml
url: /deals
goal: Click "Cloud audit". Open the Notes tab. Type "Call back on Friday" into New note and click Add note.
verify:
  - element: { role: listitem, text: Call back on Friday }
  - field: { label_contains: New note, value: "" }
