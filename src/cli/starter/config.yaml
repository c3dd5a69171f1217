# Settings for all tasks in this folder and below. Every key is optional, and a flag overrides it.
version: 1
# base_url: http://localhost:3000
# retries: 1
# defaults:
#   timeout: 90s
# server:
#   command: npm start
