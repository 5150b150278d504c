cmake_minimum_required(VERSION 3.25)
project(fairdice VERSION 1.0.0 LANGUAGES CXX)

option(FAIRDICE_DEV "With Emscripten: build quickly, and optimise little" OFF)
option(FAIRDICE_TESTS "Build the Catch2 tests, under ASan and UBSan" OFF)
option(FAIRDICE_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(FAIRDICE_BENCH "Build the native benchmark (needs OpenSSL)" OFF)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
# Parsing these takes most of a file's time, so the builds for development do it once.
set(standard_headers <algorithm> <array> <deque> <expected> <functional> <map> <memory> <optional> <ranges> <span> <string> <unordered_map> <vector>)

# Each folder is compiled as one unit wherever a build is not meant for editing.
function(group_by_folder)
  foreach(source ${ARGN})
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(group ${folder} NAME)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
group_by_folder(${core_sources})

# Each layer may include those before it. A tool may include any layer, but no other tool.
set(layers kernel text report hash formulas read backgammon slips check play)
set(tools history season chain)

# The target `includes_LAYER` fails on any other include, and writes how many lines the layer reads to LAYER.lines.
add_custom_target(includes ALL)
set(below "")
foreach(layer IN LISTS layers tools)
  list(JOIN below "," allowed)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS core/${layer}/*.cpp core/${layer}/*.hpp)
  set(count ${PROJECT_BINARY_DIR}/${layer}.lines)
  set(script ${PROJECT_SOURCE_DIR}/tests/tools/layer.cmake)
  add_custom_command(
    OUTPUT ${count} DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DCORE=${PROJECT_SOURCE_DIR}/core -DLAYER=${layer}
            -DBELOW=${allowed} -DCOUNT=${count} -P ${script})
  add_custom_target(includes_${layer} DEPENDS ${count})
  add_dependencies(includes includes_${layer})
  if(layer IN_LIST layers)
    list(APPEND below ${layer})
  endif()
endforeach()

if(EMSCRIPTEN)
  include(wasm/bindings/module.cmake)
  add_dependencies(wasm includes)
  return()
endif()

# One target for each layer, `fairdice_LAYER`, and the library that holds them all.
add_library(fairdice_core STATIC)
add_library(fairdice::core ALIAS fairdice_core)
set_target_properties(fairdice_core PROPERTIES EXPORT_NAME core)
target_compile_features(fairdice_core PUBLIC cxx_std_23)
target_include_directories(fairdice_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core> $<INSTALL_INTERFACE:include>)

set(layer_targets "")
foreach(layer IN LISTS layers tools)
  set(target fairdice_${layer})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/${layer}/*.cpp)
  add_library(${target} OBJECT ${sources})
  add_dependencies(${target} includes_${layer})
  target_compile_features(${target} PRIVATE cxx_std_23)
  # The lanes' wide vectors never leave the library, so how they are passed does not matter.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-psabi -fno-exceptions)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_sources(fairdice_core PRIVATE $<TARGET_OBJECTS:${target}>)
  list(APPEND layer_targets ${target})
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(fairdiceConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS fairdice_core EXPORT fairdice ARCHIVE DESTINATION lib)
install(DIRECTORY core/ DESTINATION include/fairdice FILES_MATCHING PATTERN "*.hpp")
install(EXPORT fairdice NAMESPACE fairdice:: FILE fairdiceConfig.cmake DESTINATION lib/cmake/fairdice)
install(FILES ${PROJECT_BINARY_DIR}/fairdiceConfigVersion.cmake DESTINATION lib/cmake/fairdice)

if(FAIRDICE_TESTS OR FAIRDICE_FUZZ OR FAIRDICE_BENCH)
  enable_testing()
  add_subdirectory(tests)
endif()
