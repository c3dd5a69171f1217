#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi prefect==3.9.1
fresh_data
export PREFECT_SERVER_ANALYTICS_ENABLED=false PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY=false
export PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT=false PREFECT_SERVER_UI_V2_ENABLED=false
export PREFECT_API_URL=$url/api PREFECT_UI_STATIC_DIRECTORY=$data/ui
start prefect server start --host 127.0.0.1 --port "$port" --no-services

post() { send POST "/api/$1/" "$2"; }
for pool in laptops servers; do post work_pools "{\"name\": \"$pool\", \"type\": \"process\"}"; done
for deployment in send-invoices:monthly back-up-photos:nightly count-stock:weekly; do
  post flows "{\"name\": \"${deployment%:*}\"}"
  flow=$(grep -oP '"id": *"\K[^"]+' response)
  post deployments "{\"name\": \"${deployment#*:}\", \"flow_id\": \"$flow\", \"tags\": [\"office\"]}"
done
for variable in batch_size:50 retry_limit:3 page_length:20 discount:15; do
  post variables "{\"name\": \"${variable%:*}\", \"value\": ${variable#*:}}"
done
for limit in printer:1 database:10 mailer:4; do
  post v2/concurrency_limits "{\"name\": \"${limit%:*}\", \"limit\": ${limit#*:}}"
done
ready
