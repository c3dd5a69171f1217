# yaml-language-server: $schema=task.schema.json
name: Join the newsletter
# For your own site, remove `serve` and give `url` its address.
serve: example-site
url: /
goal: Type ${email} into Email, choose Weekly for Frequency and click Subscribe.
vars:
  email: ada@example.com
# The agent never sees these. The task passes only if they all hold once it is done.
verify:
  - text: Thank you. The weekly newsletter will go to ${email}.
  - no_page_errors: true
