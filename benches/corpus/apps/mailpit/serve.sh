#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_conda mailpit=1.30.1
fresh_data
start mailpit --listen "127.0.0.1:$port" --smtp "unix:$data/smtp:600" --database mail.db \
  --disable-version-check --smtp-disable-rdns --block-remote-css-and-fonts

while IFS='|' read -r sender tag subject; do
  send POST /api/v1/send "{\"From\": {\"Email\": \"$sender@example.com\"}, \"To\": [{\"Email\": \"tester@example.com\"}],
    \"Subject\": \"$subject\", \"Tags\": [\"$tag\"], \"Text\": \"$subject.\", \"HTML\": \"<h1>$subject</h1>\"}"
done <<'END'
accounts|Billing|Invoice for March
accounts|Billing|Payment received
shop|Orders|Your kettle has shipped
shop|Orders|Blanket back in stock
security|Alerts|Password changed
news|Newsletter|Spring opening hours
END
ready
