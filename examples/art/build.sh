#!/usr/bin/env bash
# Rasterises svg/*.svg and packs the frames into woodland.png and woodland.json.
set -euo pipefail

art=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir frames
for svg in "$art"/svg/*.svg; do
    rsvg-convert "$svg" --output "frames/$(basename "$svg" .svg).png"
done

cat >woodland.ftpp <<'JSON'
{
  "images": [],
  "folders": ["frames"],
  "packOptions": {
    "textureName": "woodland", "exporter": "JsonHash", "width": 1024, "height": 2048,
    "padding": 2, "allowTrim": true, "allowRotation": true,
    "removeFileExtension": true, "prependFolderName": false
  }
}
JSON
npx --yes free-tex-packer-cli@0.3.0 --project woodland.ftpp --output .

# Every frame stands on its bottom centre, except these.
centred='^(staff|leaf|star|glow|shadow|cloud|moon|card|gradient|turf)$'
jq --arg centred "$centred" '.frames |= (to_entries | sort_by(.key)
    | map(.value.pivot = {x: 0.5, y: (if .key | test($centred) then 0.5 else 1 end)})
    | from_entries)' woodland.json >"$art/woodland.json"

# Repeat the edges of the tiling frames into their padding, so that linear filtering shows no seams.
jq -r '.frames | (.mountains, .far_trees, .near_trees, .meadow, .turf, .gradient)
    | .rotated as $turned | .frame | [.x, .y] + (if $turned then [.h, .w] else [.w, .h] end)
    | @tsv' woodland.json | while read -r x y w h; do
    convert woodland.png \( +clone -crop "${w}x$h+$x+$y" +repage -virtual-pixel edge -filter point \
        -define "distort:viewport=$((w + 2))x$((h + 2))-1-1" -distort SRT 0 +repage \) \
        -geometry "+$((x - 1))+$((y - 1))" -compose copy -composite -strip PNG32:woodland.png
done
cp woodland.png "$art/woodland.png"
