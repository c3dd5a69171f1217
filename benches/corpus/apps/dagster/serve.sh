#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi dagster-webserver==1.13.27
fresh_data
export DAGSTER_HOME=$data
printf 'telemetry: {enabled: false}\nnux: {enabled: false}\n' >dagster.yaml
python "$recipe/orchard.py"
serve dagster-webserver --host 127.0.0.1 --port "$port" --module-name orchard
