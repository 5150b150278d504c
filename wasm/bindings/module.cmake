# The core as an ES module: core.mjs in WebAssembly, and core-nowasm.mjs in plain JavaScript.

file(GLOB binding_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)

# Everything is compiled for size, except the files that a million rolls pass through.
set_source_files_properties(
  core/dice/derive_lanes.cpp core/hash/keccak.cpp core/hash/sha2.cpp core/receipt/alignment.cpp core/receipt/roll_list.cpp
  core/text/bytes.cpp core/text/order.cpp core/chain/evidence.cpp PROPERTIES COMPILE_OPTIONS -O3)

# Only Embind needs type information.
set_property(SOURCE ${core_sources} APPEND PROPERTY COMPILE_OPTIONS -fno-rtti)

function(add_module name)
  cmake_parse_arguments(arg "" "" "COMPILE;LINK" ${ARGN})
  add_executable(${name} ${core_sources} ${binding_sources})
  set_target_properties(${name} PROPERTIES SUFFIX .mjs)
  target_compile_features(${name} PRIVATE cxx_std_23)
  target_include_directories(${name} PRIVATE core)
  target_compile_definitions(${name} PRIVATE NDEBUG)
  target_compile_options(${name} PRIVATE -Oz -Wall -Wextra -fno-exceptions -ffile-prefix-map=${PROJECT_SOURCE_DIR}=. ${arg_COMPILE})
  target_link_options(
    ${name} PRIVATE -Oz -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sPOLYFILL=0 -sTEXTDECODER=2 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_GEOMETRIC_STEP=0.7 -sSTACK_SIZE=256KB -sINCOMING_MODULE_JS_API=wasmBinary ${arg_LINK})
endfunction()

# Large functions stay apart, because browsers switch to optimised code only between calls.
add_module(core COMPILE -msimd128 -mbulk-memory -flto LINK -flto -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=300,--converge -msimd128 -mbulk-memory -sWASM_BIGINT)
add_module(core-nowasm LINK -sWASM=0)
