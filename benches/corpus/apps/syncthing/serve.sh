#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_conda syncthing=2.0.15
fresh_data
export STHOMEDIR=$data/state STGUIAPIKEY=corpus STNOUPGRADE=1
syncthing generate --no-port-probing
# It finds no other device, reports nothing, and listens for none beyond loopback.
sed -i -E -e 's#<(globalAnnounce|localAnnounce|relays|nat|crashReporting)Enabled>true#<\1Enabled>false#' \
  -e 's#<urAccepted>0#<urAccepted>-1#; s#<autoUpgradeIntervalH>12#<autoUpgradeIntervalH>0#; /<unackedNotificationID>/d' \
  -e 's#<listenAddress>default#<listenAddress>tcp://127.0.0.1:0#; s#<setLowPriority>true#<setLowPriority>false#' \
  -e "s#127.0.0.1:8384#127.0.0.1:$port#; s#(<device id=\"[A-Z0-9-]+\" name=\")[^\"]*#\1Workstation#" state/config.xml
start syncthing serve --no-browser --no-restart

post() { send POST "/rest/config/$1" "$2" --header "X-API-Key: $STGUIAPIKEY"; }
for device in 'Attic server' 'Kitchen tablet' 'Old phone' 'Travel laptop'; do
  id=$(printf %s "$device" | sha256sum | cut -c1-32 | tr -d '\n' | base32 | tr -d =)
  post devices "{\"deviceID\": \"$id\", \"name\": \"$device\"}"
done
for folder in Documents Invoices Music Photos Recipes Scratch; do
  mkdir "$folder"
  echo "$folder" >"$folder/notes.txt"
  post folders "{\"id\": \"${folder,,}\", \"label\": \"$folder\", \"path\": \"~/$folder\"}"
done
ready
