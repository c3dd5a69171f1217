#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

# TensorBoard imports pkg_resources, which later setuptools lack.
from_pypi tensorboard==2.21.0 setuptools==80.9.0
fresh_data
python "$recipe/seed.py"
serve tensorboard --logdir runs --host 127.0.0.1 --port "$port" --load_fast false
