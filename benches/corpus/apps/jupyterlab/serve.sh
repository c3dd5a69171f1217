#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi jupyterlab==4.6.6
fresh_data
mkdir -p files/{reports,archive} .jupyter/lab/user-settings/@jupyterlab/apputils-extension
echo '{"fetchNews": "false", "checkForUpdates": false}' >.jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings
printf 'month,rainfall\nJanuary,78\nFebruary,55\nMarch,61\n' >files/rainfall.csv
printf '# Field notes\n\nCheck the gauge.\n' >files/notes.md
echo '{"station": "Hilltop", "sensors": ["wind", "rain"]}' >files/station.json
for season in spring summer autumn; do echo "Report for $season" >"files/reports/$season.txt"; done
cat >files/weather.ipynb <<'END'
{"nbformat": 4, "nbformat_minor": 5,
 "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
 "cells": [{"id": "title", "cell_type": "markdown", "metadata": {}, "source": "# Yearly totals"},
           {"id": "sum", "cell_type": "code", "metadata": {}, "source": "78 + 55 + 61", "outputs": [], "execution_count": null}]}
END
# A notebook runs code, so this one keeps its login.
serve jupyter-lab --no-browser --allow-root --ip 127.0.0.1 --port "$port" --ServerApp.port_retries 0 \
  --ServerApp.root_dir files --ServerApp.terminals_enabled False --IdentityProvider.token "$CORPUS_PASSWORD" \
  --LabApp.extension_manager readonly --LabApp.news_url '' \
  --LabApp.check_for_updates_class jupyterlab.NeverCheckForUpdate
