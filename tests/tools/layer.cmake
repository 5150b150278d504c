# Asks the compiler which of our files a layer reads, fails if one is above the layer, and counts their lines.
# Usage: cmake -DCOMPILER=c++ -DCORE=core -DLAYER=text -DBELOW=kernel -DCOUNT=text.lines -P layer.cmake
# BELOW has commas between its layers. COUNT is the file that gets the number of lines.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE own RELATIVE ${CORE} ${CORE}/${LAYER}/*.cpp ${CORE}/${LAYER}/*.hpp)
# Leaving the standard headers out makes this quick.
execute_process(
  COMMAND ${COMPILER} -std=c++23 -MM -MG -nostdinc -I. -x c++ ${own}
  WORKING_DIRECTORY ${CORE} OUTPUT_VARIABLE rules COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\\.[a-z]+[ \n]" paths "${rules}")

string(REPLACE "," "|" allowed "${LAYER},${BELOW}")
set(counted "")
set(lines 0)
foreach(path IN LISTS paths)
  string(STRIP ${path} path)
  cmake_path(NORMAL_PATH path)
  if(path IN_LIST counted OR NOT EXISTS ${CORE}/${path})
    continue()
  endif()
  if(NOT path MATCHES "^(${allowed})/")
    message(FATAL_ERROR "core/${LAYER} includes ${path}, which is in no layer below it.")
  endif()
  list(APPEND counted ${path})
  file(READ ${CORE}/${path} text)
  string(REGEX REPLACE "[^\n]+" "" line_ends "${text}")
  string(LENGTH "${line_ends}" length)
  math(EXPR lines "${lines} + ${length}")
endforeach()
file(WRITE ${COUNT} "${lines}\n")
