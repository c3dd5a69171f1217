name: Delete a deal
needs: log-in.yaml
url: /deals
goal: Search for Storage. Click Delete in the "Storage pilot" row, then click Yes.
verify:
  - text: Showing 1 to 7 of 7
  - no_text: Storage pilot
