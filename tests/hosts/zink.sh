#!/usr/bin/env bash
# zink.sh PROGRAM...: runs a test on OpenGL over Vulkan, where the validation layer must have nothing to say.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"

lavapipe=(/usr/share/vulkan/icd.d/lvp_icd*.json)
[[ -f ${lavapipe[0]} && -f /usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json ]] ||
    skip "this needs mesa-vulkan-drivers and vulkan-validationlayers"

status=0
LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=zink XDG_RUNTIME_DIR=$PWD VK_ICD_FILENAMES=${lavapipe[0]} \
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LOADER_DEBUG=layer "$@" >log.txt 2>&1 || status=$?
grep -qi 'insert.* layer.*VK_LAYER_KHRONOS_validation' log.txt || fail "the validation layer was not loaded"
grep -q ' on zink' log.txt || fail "it did not run on Zink"
# Mesa 22's Zink earns these by itself: the first two for any draw or copy of depth with no colour attached,
# and the third for any shader that reads gl_SampleID.
zinks_own='attachmentCount must be greater than 0|set up VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT|capabilities: SampleRateShading'
grep -E 'Validation (Error|Warning)' log.txt | grep -vE "$zinks_own" >said.txt || true
[[ ! -s said.txt ]] || fail "the validation layer said: $(head -n 3 said.txt)"
((status == 0)) || fail "$(grep -v LAYER log.txt | tail -n 40)"
