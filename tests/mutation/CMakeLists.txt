# The judge's tests, against the copy of the kernel in which judge.mjs has planted every fault.
cmake_minimum_required(VERSION 3.25)
project(planted LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(Catch2 3 REQUIRED)

set(core ${PROJECT_BINARY_DIR}/core)
file(GLOB sources CONFIGURE_DEPENDS ${core}/kernel/*.cpp ${core}/text/*.cpp ${core}/report/*.cpp)
add_library(planted OBJECT ${sources})
target_include_directories(planted PUBLIC ${core})
target_compile_options(planted PUBLIC -D_GLIBCXX_ASSERTIONS -include ${PROJECT_SOURCE_DIR}/planted.hpp)

add_executable(judge_tests ../core/judge_test.cpp ../core/compare_test.cpp ../core/verdict_test.cpp)
target_link_libraries(judge_tests PRIVATE planted Catch2::Catch2WithMain)
set_target_properties(planted judge_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
