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

function(add_core name)
  add_library(${name} STATIC ${core_sources})
  target_compile_features(${name} PUBLIC cxx_std_23)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wshadow -fno-exceptions)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core> $<INSTALL_INTERFACE:include>)
endfunction()

if(EMSCRIPTEN)
  include(wasm/bindings/module.cmake)
  return()
endif()

add_core(fairdice_core)
add_library(fairdice::core ALIAS fairdice_core)
set_target_properties(fairdice_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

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
