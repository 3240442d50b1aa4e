#!/usr/bin/env bash
# A mesh on its way to a picture, and meshes that cannot be read.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

mkdir -p pack/textures pack/models
convert -size 16x32 xc:'#f08020' pack/textures/fire.png
# Its one face has the second material, so the first tile has none.
material='Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; }'
cat >pack/models/sail.x <<END
xof 0303txt 0032
Mesh { 4; -0.5;-0.5;0;, -0.5;0.5;0;, 0.5;0.5;0;, 0.5;-0.5;0;; 1; 4;0,1,2,3;;
MeshTextureCoords { 4; 0;1;, 0;0;, 1;0;, 1;1;; }
MeshMaterialList { 2; 1; 1;; $material $material } }
END
head -c 60 pack/models/sail.x >pack/models/torn.x
echo "# no faces" >pack/models/bare.obj
echo "not a mesh" | tee pack/models/text.{b3d,gltf,glb,txt} >/dev/null
bad=(torn.x bare.obj text.{b3d,gltf,glb,txt} absent.obj)
jq -n '{nodes: [$ARGS.positional[] | {name: ("t:" + .), drawtype: "mesh", mesh: ., light_source: 9, tiles: ["",
    {name: "fire.png", backface_culling: false, animation: {type: "vertical_frames"}}]}]}' --args sail.x "${bad[@]}" >pack/nodes.json

shot gallery pack 2>warnings.txt
for file in "${bad[@]}"; do
    grep -q "warning: t:$file: cannot load its mesh '$file': ." warnings.txt || fail "no warning names $file"
done
expect_equal "warnings" "$(wc -l <warnings.txt)" ${#bad[@]}
expect_holds "the sound mesh burns" "$(pixels_where gallery.png "$FIERY") > 200"
