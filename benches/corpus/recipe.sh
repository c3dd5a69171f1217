# shellcheck shell=bash
# What every apps/NAME/serve.sh shares. A recipe installs (from_*), calls fresh_data, seeds, and ends with serve,
# or with start and ready when it seeds through the running application.
set -euo pipefail

port=${1:-}
if [[ $port != --install ]] && ! { [[ $port =~ ^[1-9][0-9]{3,4}$ ]] && ((port >= 1024 && port <= 65535)); }; then
  echo "Usage: $0 PORT (1024 to 65535), or $0 --install" >&2
  exit 2
fi

recipe=$(cd "$(dirname "$0")" && pwd)
name=${recipe##*/}
url=http://127.0.0.1:$port
cache=$(realpath -m "${JEV_CORPUS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/jev-run/corpus}")
export CORPUS_PASSWORD=Corpus-pass-1
# Pins the dependencies too: PyPI and npm resolve as they did on this day.
resolved_on=2026-12-01

# Standard output carries the ready line alone.
exec 3>&1 >&2

fail() {
  echo "$name: $*"
  exit 1
}

need() {
  command -v "$1" >/dev/null || fail "needs $1 on the PATH"
}

# install_once FOLDER COMMAND...: runs COMMAND in an empty FOLDER, unless that same command has finished there.
install_once() {
  local folder=$1
  shift
  mkdir -p "${folder%/*}"
  (
    flock 9
    [[ -f $folder/.installed && $(<"$folder/.installed") == "$resolved_on $*" ]] && exit
    rm -rf "$folder"
    mkdir "$folder"
    cd "$folder"
    "$@"
    echo "$resolved_on $*" >.installed
  ) 9>"$folder.lock"
}

from_pypi() {
  need python3
  install_once "$cache/uv" python3 -m pip install --quiet --target . uv==0.13.8
  install_once "$cache/$name/pypi" uv_install "$@"
  PATH=$cache/$name/pypi/bin:$PATH
}

uv_install() {
  python3 -m venv --without-pip .
  "$cache/uv/bin/uv" pip install --quiet --python bin/python --exclude-newer "$resolved_on" "$@"
}

from_npm() {
  need npm
  install_once "$cache/$name/npm" npm install --prefix . --before "$resolved_on" --ignore-scripts --no-audit --no-fund "$@"
  PATH=$cache/$name/npm/node_modules/.bin:$PATH
}

from_conda() {
  need micromamba
  install_once "$cache/$name/conda" micromamba create --quiet --yes --prefix ./env --override-channels --channel conda-forge "$@"
  PATH=$cache/$name/conda/env/bin:$PATH
}

# Unpacks the named packages alone under $debian, so that it needs no root and starts no service.
from_debian() {
  need apt-get
  debian=$cache/$name/debian
  install_once "$debian" unpack_debs "$@"
}

unpack_debs() {
  local deb
  apt-get download --quiet "$@"
  for deb in *.deb; do dpkg-deb --extract "$deb" .; done
}

# Moves to an empty folder, $data, which is also the application's home and is removed when it stops.
fresh_data() {
  [[ $port == --install ]] && exit
  need curl
  listening "$port" && fail "port $port is in use"
  data=$(mktemp -d)
  trap stop EXIT
  trap exit INT TERM HUP
  cd "$data"
  unset "${!XDG_@}"
  export HOME=$data TMPDIR=$data TZ=UTC LC_ALL=C.UTF-8 DO_NOT_TRACK=1 PYTHONHASHSEED=0
  export PYTHONPATH=$recipe:$recipe/../.. PYTHONPYCACHEPREFIX=$cache/bytecode no_proxy=127.0.0.1
}

stop() {
  if [[ -n ${server:-} ]]; then
    kill -- "-$server" 2>/dev/null || true
    wait "$server" || true
  fi
  rm -rf "$data"
}

listening() {
  (: <>"/dev/tcp/127.0.0.1/$1") 2>/dev/null
}

# start COMMAND...: runs the server in a process group of its own, and returns once it answers.
start() {
  setsid "$@" </dev/null 3>&- &
  server=$!
  local deadline=$((SECONDS + 180))
  until curl --silent --max-time 60 --output /dev/null "$url/"; do
    kill -0 "$server" 2>/dev/null || fail "the server stopped before it answered"
    ((SECONDS < deadline)) || fail "no answer on $url in 180 seconds"
    sleep 0.2
  done
}

ready() {
  echo "ready $url" >&3
  wait "$server"
}

serve() {
  start "$@"
  ready
}

# request PATH CURL_OPTION...: one request to the application, with its cookies, which must succeed.
request() {
  curl --silent --show-error --fail-with-body --cookie "$data/cookies" --cookie-jar "$data/cookies" \
    --output "$data/response" "$url$1" "${@:2}" || fail "$1 answered: $(cat "$data/response")"
}

# send METHOD PATH JSON CURL_OPTION...
send() {
  request "$2" --request "$1" --header 'Content-Type: application/json' --data "$3" "${@:4}"
}

# Serves the recipe's settings.py and seed.py. Migrating takes longest, so the empty database is kept with the packages.
serve_django() {
  export DJANGO_SETTINGS_MODULE=settings
  install_once "$cache/$name/pypi/migrated" django-admin migrate --verbosity 0
  cp "$cache/$name/pypi/migrated/site.db" .
  DJANGO_SUPERUSER_PASSWORD=$CORPUS_PASSWORD django-admin createsuperuser --no-input --username tester --email tester@example.com
  django-admin shell --verbosity 0 --command 'import seed'
  serve django-admin runserver --noreload --insecure "127.0.0.1:$port"
}
