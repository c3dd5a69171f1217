#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_conda gitea=1.25.5
need git
fresh_data
export GITEA_WORK_DIR=$data
mkdir -p custom/conf
cat >custom/conf/app.ini <<END
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $port
ROOT_URL = $url/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[repository]
DISABLE_MIGRATIONS = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
END
gitea migrate
gitea admin user create --admin --username tester --email tester@example.com --password "$CORPUS_PASSWORD"
start gitea web

post() { send POST "/api/v1/$1" "$2" --user "tester:$CORPUS_PASSWORD"; }
for user in reviewer editor; do
  post admin/users "{\"username\": \"$user\", \"email\": \"$user@example.com\", \"password\": \"$CORPUS_PASSWORD\"}"
done
for repo in compass lantern sundial; do
  post user/repos "{\"name\": \"$repo\", \"auto_init\": true, \"readme\": \"Default\", \"issue_labels\": \"Default\"}"
done
for title in 'First release' 'Winter update'; do post repos/tester/compass/milestones "{\"title\": \"$title\"}"; done
label=0
for title in 'Needle points south' 'Add a night mode' 'Dial is hard to read' 'Document calibration' 'Case rattles'; do
  post repos/tester/compass/issues "{\"title\": \"$title\", \"labels\": [$((++label))]}"
done
ready
