# The core as an ES module: core.mjs in WebAssembly, core-nowasm.mjs in plain JavaScript, the page's first.mjs and witness.mjs.
# The first two are linked from the same objects, but for the files that use SIMD.

file(GLOB binding_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
file(GLOB first_sources CONFIGURE_DEPENDS core/kernel/*.cpp wasm/first/*.cpp)
list(APPEND first_sources core/slips/typos.cpp core/report/finding.cpp core/text/unicode.cpp)
set(witness_sources wasm/witness/module.cpp wasm/bindings/wire.cpp wasm/bindings/report.cpp wasm/bindings/records.cpp)
group_by_folder(${binding_sources} ${first_sources})

# A link waits for the module to arrive, so it is compiled for size, except the files that a million rolls pass through.
set(hot_names
  chain/evidence_file chain/word slips/alignment formulas/digest_reader formulas/hasher formulas/roller
  hash/keccak history/bets history/history history/timestamp history/sequence history/sheets hash/sha512 kernel/bytes kernel/judge
  kernel/dice kernel/sha256 read/roll_list backgammon/board season/distribution text/bytes text/json text/json_stream)
list(JOIN hot_names "|" hot_names)
set(hot_sources ${core_sources})
set(lane_sources ${core_sources})
set(cold_sources ${core_sources})
list(FILTER hot_sources INCLUDE REGEX "/core/(${hot_names})\\.cpp$")
list(FILTER lane_sources INCLUDE REGEX "_lanes\\.cpp$")
list(REMOVE_ITEM cold_sources ${hot_sources} ${lane_sources})

if(FAIRDICE_DEV)
  set(small -O1)
  set(fast -O1)
  set(link_level -O1 -sASSERTIONS=0)
else()
  # Link-time optimisation stops at our own code: the system libraries would have to be built again for it.
  set(small -Oz -flto)
  set(fast -O3 -flto)
  set(link_level -Oz -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=300)
endif()

function(add_objects name)
  cmake_parse_arguments(arg "" "" "SOURCES;FLAGS" ${ARGN})
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_compile_features(${name} PRIVATE cxx_std_23)
  target_include_directories(${name} PRIVATE core)
  target_compile_definitions(${name} PRIVATE NDEBUG)
  target_compile_options(
    ${name} PRIVATE -mbulk-memory -Wall -Wextra -fno-exceptions -ffile-prefix-map=${PROJECT_SOURCE_DIR}=. ${arg_FLAGS})
  if(NOT FAIRDICE_DEV)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
endfunction()

# Only Embind needs type information.
add_objects(cold_core SOURCES ${cold_sources} FLAGS ${small} -fno-rtti)
add_objects(hot_core SOURCES ${hot_sources} FLAGS ${fast} -fno-rtti)
add_objects(simd_lanes SOURCES ${lane_sources} FLAGS ${fast} -fno-rtti -msimd128)
add_objects(plain_lanes SOURCES ${lane_sources} FLAGS ${fast} -fno-rtti)
add_objects(fast_strings SOURCES ${CMAKE_CURRENT_LIST_DIR}/speed/strings.cpp FLAGS -O3 -fno-rtti)
add_objects(bindings SOURCES ${binding_sources} FLAGS ${small})
add_objects(first_objects SOURCES ${first_sources} FLAGS ${small} -fno-rtti)
add_objects(witness_bindings SOURCES ${witness_sources} FLAGS ${small})
foreach(name cold_core hot_core bindings)
  target_precompile_headers(${name} PRIVATE ${standard_headers})
endforeach()
target_precompile_headers(plain_lanes REUSE_FROM hot_core)
target_precompile_headers(first_objects REUSE_FROM cold_core)
target_precompile_headers(witness_bindings REUSE_FROM bindings)

function(add_module name)
  cmake_parse_arguments(arg "" "" "OBJECTS;FLAGS" ${ARGN})
  list(TRANSFORM arg_OBJECTS REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>")
  add_executable(${name} ${arg_OBJECTS})
  set_target_properties(${name} PROPERTIES SUFFIX .mjs LINKER_LANGUAGE CXX)
  target_link_options(
    ${name} PRIVATE ${link_level} -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sPOLYFILL=0 -sTEXTDECODER=2 -sALLOW_MEMORY_GROWTH -sSTRICT
    -sMEMORY_GROWTH_GEOMETRIC_STEP=0.7 -sSTACK_SIZE=256KB -sINCOMING_MODULE_JS_API=wasmBinary,instantiateWasm ${arg_FLAGS})
endfunction()

set(wasm -msimd128 -mbulk-memory -sWASM_BIGINT)
# The symbol map tells web/build which functions only the tools call.
add_module(core OBJECTS fast_strings cold_core hot_core bindings simd_lanes FLAGS ${wasm} --emit-symbol-map)
add_module(core-nowasm OBJECTS cold_core hot_core bindings plain_lanes FLAGS -sWASM=0)
add_module(first OBJECTS first_objects FLAGS ${wasm} -sMALLOC=emmalloc -sEXPORTED_RUNTIME_METHODS=ccall)
# Its two functions only give text, and every link would wait for Embind's run time.
get_target_property(first_options first LINK_OPTIONS)
list(REMOVE_ITEM first_options -lembind)
set_target_properties(first PROPERTIES LINK_OPTIONS "${first_options}")
# The linker keeps only what a witness calls. It needs no SIMD, so it also runs in older browsers.
add_module(witness OBJECTS fast_strings cold_core hot_core witness_bindings plain_lanes FLAGS -mbulk-memory -sWASM_BIGINT)
add_custom_target(wasm DEPENDS core first witness)

# The TypeScript types of the bindings, for the type checker. This module runs once, so the linker need not optimise it.
set(typed ${wasm} -sASSERTIONS -O0 -Wl,--lto-O0,--lto-CGO0 --emit-tsd)
add_module(core-types OBJECTS cold_core hot_core bindings simd_lanes FLAGS ${typed} ../core.d.ts)
set_target_properties(core-types PROPERTIES EXCLUDE_FROM_ALL ON)
add_custom_target(types DEPENDS core-types)
