#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

# Later versions have an assistant that runs commands on the host and cannot be turned off.
from_pypi mlflow==3.8.1 'sqlalchemy<2.1'
fresh_data
export MLFLOW_DISABLE_TELEMETRY=true MLFLOW_SERVER_ENABLE_JOB_EXECUTION=false
start mlflow server --host 127.0.0.1 --port "$port" --workers 1 --backend-store-uri sqlite:///site.db

post() { send POST "/api/2.0/mlflow/$1" "$2"; }
for experiment in rain-forecast leaf-sorting price-trends; do
  post experiments/create "{\"name\": \"$experiment\", \"tags\": [{\"key\": \"mlflow.experimentKind\", \"value\": \"custom_model_development\"}]}"
done
depth=0
for run in baseline wider deeper pruned; do
  post runs/create "{\"experiment_id\": \"1\", \"run_name\": \"$run\", \"start_time\": $((1740000000000 + ++depth))}"
  id=$(grep -oP '"run_id": *"\K\w+' response)
  post runs/log-batch "{\"run_id\": \"$id\", \"params\": [{\"key\": \"depth\", \"value\": \"$depth\"}],
    \"metrics\": [{\"key\": \"accuracy\", \"value\": 0.8$depth, \"timestamp\": 1740000000000}]}"
  post runs/update "{\"run_id\": \"$id\", \"status\": \"FINISHED\", \"end_time\": 1740000060000}"
done
for model in rain-model leaf-model price-model; do post registered-models/create "{\"name\": \"$model\"}"; done
ready
