#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_npm tiddlywiki@5.4.1
fresh_data
tiddlywiki wiki --init server
mkdir wiki/tiddlers
while IFS='|' read -r title tags text; do
  printf 'title: %s\ntags: %s\ncreated: 20250301090000000\nmodified: 20250301090000000\n\n%s\n' \
    "$title" "$tags" "$text" >"wiki/tiddlers/${title//[^A-Za-z]/}.tid"
done <<'END'
Walks||<<list-links "[tag[Walks]]">>
Coast path|Walks Easy|Nine miles. See the [[Packing list]].
Ridge loop|Walks Hard|Fourteen miles.
River trail|Walks Easy|Five miles.
Packing list|Gear|Boots, map and flask.
$:/DefaultTiddlers||Walks [[Packing list]]
END
serve tiddlywiki wiki --listen host=127.0.0.1 "port=$port"
