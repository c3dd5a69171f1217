#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_npm node-red@4.1.0
fresh_data
cp "$recipe/flows.json" .
cat >settings.json <<'END'
{"uiHost": "127.0.0.1", "credentialSecret": false, "telemetry": {"enabled": false, "updateNotification": false},
 "externalModules": {"palette": {"allowInstall": false}, "modules": {"allowInstall": false}},
 "editorTheme": {"tours": false, "palette": {"catalogues": []}}}
END
serve node-red --userDir "$data" --settings "$data/settings.json" --port "$port" --no-telemetry flows.json
