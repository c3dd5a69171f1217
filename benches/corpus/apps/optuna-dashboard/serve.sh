#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi optuna-dashboard==0.21.0
fresh_data
python "$recipe/seed.py"
serve optuna-dashboard sqlite:///studies.db --host 127.0.0.1 --port "$port"
