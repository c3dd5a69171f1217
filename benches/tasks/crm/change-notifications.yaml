name: Change the notifications
needs: log-in.yaml
url: /
goal: Click Settings and open the Notifications tab. Turn on Email digest, choose Weekly and tick Invoice paid. Click Save changes.
verify:
  - text: Settings saved
  - field: { label: Email digest, checked: true }
  - field: { label: Weekly, checked: true }
