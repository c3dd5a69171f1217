#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

# The package holds the whole built application, so its dependencies are left out.
need npm
need python3
install_once "$cache/$name/npm" npm pack --silent decap-cms@3.16.3
fresh_data
tar --extract --file "$cache/$name"/npm/*.tgz --strip-components 2 --exclude '*.map' package/dist
cp "$recipe"/{index.html,config.yml} .
serve python3 -m http.server --bind 127.0.0.1 "$port"
