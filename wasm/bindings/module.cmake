# The core as an ES module: core.mjs in WebAssembly, core-nowasm.mjs in plain JavaScript, and the page's first.mjs.

file(GLOB binding_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
group_by_folder(${binding_sources})

if(FAIRDICE_DEV)
  set(compile_level -O1)
  set(link_level -O1 -sASSERTIONS=0)
else()
  # A link waits for the module to arrive, so it is compiled for size, except the files that a million rolls pass
  # through. Link-time optimisation stops at our own code: the system libraries would have to be built again for it.
  set(compile_level -Oz -flto)
  set(link_level -Oz -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=300)
  set(hot season/board season/distribution formulas/derive_lanes formulas/hasher formulas/hasher_lanes formulas/digest_reader formulas/roller history/history history/sequence kernel/prove history/bets history/sheets text/json hash/keccak kernel/sha2 explain/alignment read/roll_list text/bytes text/json_stream chain/evidence chain/evidence_file chain/word)
  list(TRANSFORM hot REPLACE "(.+)" "core/\\1.cpp")
  set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:$<TARGET_PROPERTY:ALL_SMALL>>>:-O3> SKIP_PRECOMPILE_HEADERS ON)
endif()

function(add_objects name)
  cmake_parse_arguments(arg "" "" "SOURCES;FLAGS" ${ARGN})
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_compile_features(${name} PRIVATE cxx_std_23)
  target_include_directories(${name} PRIVATE core)
  target_compile_definitions(${name} PRIVATE NDEBUG)
  target_compile_options(
    ${name} PRIVATE ${compile_level} -Wall -Wextra -fno-exceptions -ffile-prefix-map=${PROJECT_SOURCE_DIR}=. ${arg_FLAGS})
  target_precompile_headers(${name} PRIVATE ${standard_headers})
  if(NOT FAIRDICE_DEV)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
endfunction()

function(add_module name core bindings)
  add_executable(${name} $<TARGET_OBJECTS:${core}> $<TARGET_OBJECTS:${bindings}>)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs LINKER_LANGUAGE CXX)
  target_link_options(
    ${name} PRIVATE ${link_level} -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sPOLYFILL=0 -sTEXTDECODER=2 -sALLOW_MEMORY_GROWTH -sSTRICT
    -sMEMORY_GROWTH_GEOMETRIC_STEP=0.7 -sSTACK_SIZE=256KB -sINCOMING_MODULE_JS_API=wasmBinary ${ARGN})
endfunction()

# Only Embind needs type information.
set(simd -msimd128 -mbulk-memory)
add_objects(wasm_core SOURCES ${core_sources} FLAGS ${simd} -fno-rtti)
add_objects(wasm_bindings SOURCES ${binding_sources} FLAGS ${simd})
add_objects(first_bindings SOURCES wasm/first/first.cpp wasm/first/answer.cpp FLAGS ${simd})
add_objects(plain_core SOURCES ${core_sources} FLAGS -fno-rtti)
add_objects(plain_bindings SOURCES ${binding_sources})

# The first module checks only short links, and every link waits for it, so none of it is compiled for speed.
set(first_core wasm_core)
if(NOT FAIRDICE_DEV)
  set(first_core small_core)
  set(first_sources ${core_sources})
  list(FILTER first_sources INCLUDE REGEX "core/(formulas|hash|kernel|read|report|text)/|check/pass|explain/choices")
  add_objects(small_core SOURCES ${first_sources} FLAGS ${simd} -fno-rtti)
  set_target_properties(small_core PROPERTIES ALL_SMALL ON)
endif()

add_module(core wasm_core wasm_bindings ${simd} -sWASM_BIGINT)
add_module(first ${first_core} first_bindings ${simd} -sWASM_BIGINT -sMALLOC=emmalloc)
add_module(core-nowasm plain_core plain_bindings -sWASM=0)
add_custom_target(wasm DEPENDS core first)

# The TypeScript types of the bindings, for the type checker.
set(typed ${simd} -sWASM_BIGINT -sASSERTIONS -O0 --emit-tsd)
add_module(core-types wasm_core wasm_bindings ${typed} ../core.d.ts)
add_module(first-types wasm_core first_bindings ${typed} ../first.d.ts)
set_target_properties(core-types first-types PROPERTIES EXCLUDE_FROM_ALL ON)
add_custom_target(types DEPENDS core-types first-types)
