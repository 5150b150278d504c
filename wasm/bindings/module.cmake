# One ES module for each job: the page's first answer, one game, the witness, and the whole core, which core-nowasm.mjs
# has in plain JavaScript. The linker keeps only what a module's own file in modules/ binds.

file(GLOB binding_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
file(GLOB first_sources CONFIGURE_DEPENDS core/kernel/*.cpp wasm/first/*.cpp)
list(APPEND first_sources core/slips/typos.cpp core/report/finding.cpp core/text/unicode.cpp)
group_by_folder(${binding_sources} ${first_sources})

# A player waits for a module to arrive, so all is compiled for size, but for the whole core's copy of the files that a
# million rolls pass through.
set(hot_names
  chain/evidence_file chain/word slips/alignment formulas/digest_reader formulas/hasher formulas/roller
  hash/keccak history/bets history/history history/order history/timestamp history/seeds history/sheets hash/sha512 kernel/bytes kernel/judge
  kernel/dice kernel/sha256 read/roll_list backgammon/board season/distribution text/json text/json_stream text/sheet)
list(JOIN hot_names "|" hot_names)
set(hot_sources ${core_sources})
set(lane_sources ${core_sources})
set(cold_sources ${core_sources})
list(FILTER hot_sources INCLUDE REGEX "/core/(${hot_names})\\.cpp$")
list(FILTER lane_sources INCLUDE REGEX "_lanes\\.cpp$")
list(REMOVE_ITEM cold_sources ${hot_sources} ${lane_sources})
set(small_sources ${hot_sources} ${lane_sources})
list(FILTER small_sources EXCLUDE REGEX "/core/(chain|history|season)/")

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
add_objects(small_core SOURCES ${small_sources} FLAGS ${small} -fno-rtti -Wno-psabi)
foreach(name cold_core hot_core bindings)
  target_precompile_headers(${name} PRIVATE ${standard_headers})
endforeach()
target_precompile_headers(plain_lanes REUSE_FROM hot_core)
target_precompile_headers(first_objects REUSE_FROM cold_core)
target_precompile_headers(small_core REUSE_FROM cold_core)
foreach(name core game witness)
  add_objects(${name}_entry SOURCES ${CMAKE_CURRENT_LIST_DIR}/modules/${name}.cpp FLAGS ${small})
  target_precompile_headers(${name}_entry REUSE_FROM bindings)
endforeach()

function(add_module name)
  cmake_parse_arguments(arg "" "" "OBJECTS;FLAGS" ${ARGN})
  list(TRANSFORM arg_OBJECTS REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>")
  add_executable(${name} ${arg_OBJECTS})
  set_target_properties(${name} PROPERTIES SUFFIX .mjs LINKER_LANGUAGE CXX)
  target_link_options(
    ${name} PRIVATE ${link_level} --no-entry -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sPOLYFILL=0 -sTEXTDECODER=2 -sALLOW_MEMORY_GROWTH -sSTRICT
    -sMEMORY_GROWTH_GEOMETRIC_STEP=0.7 -sSTACK_SIZE=256KB -sINCOMING_MODULE_JS_API=wasmBinary,instantiateWasm,printErr
    ${arg_FLAGS})
endfunction()

set(wasm -mbulk-memory -sWASM_BIGINT)
set(whole core_entry bindings cold_core hot_core)
add_module(core OBJECTS fast_strings ${whole} simd_lanes FLAGS ${wasm} -lembind -msimd128)
add_module(core-nowasm OBJECTS ${whole} plain_lanes FLAGS -sWASM=0 -lembind)
# These need no SIMD, so they also run in older browsers.
add_module(game OBJECTS game_entry bindings cold_core small_core FLAGS ${wasm} -lembind -sMALLOC=emmalloc)
add_module(witness OBJECTS witness_entry bindings cold_core small_core FLAGS ${wasm} -lembind -sMALLOC=emmalloc)
# Its two functions only give text, and every link would wait for Embind's run time.
add_module(first OBJECTS first_objects FLAGS ${wasm} -sEXPORTED_RUNTIME_METHODS=ccall -sMALLOC=emmalloc)
add_custom_target(wasm DEPENDS core first game witness)

# The TypeScript types of the bindings, for the type checker. These modules run once, so the linker need not optimise them.
# Its quickest way to pick instructions can make an invalid module of optimised code.
set(typed ${wasm} -lembind -sASSERTIONS -O0 -Wl,--lto-O0,--lto-CGO0,-mllvm,-fast-isel=false --emit-tsd)
add_objects(typed_bindings SOURCES ${binding_sources} FLAGS -O0 -flto -DFAIRDICE_TYPES)
add_module(core-types OBJECTS core_entry typed_bindings cold_core hot_core plain_lanes FLAGS ${typed} ../core.d.ts)
add_module(game-types OBJECTS game_entry typed_bindings cold_core small_core FLAGS ${typed} ../game.d.ts)
set_target_properties(core-types game-types PROPERTIES EXCLUDE_FROM_ALL ON)
add_custom_target(types DEPENDS core-types game-types)
