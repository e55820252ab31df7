cmake_minimum_required(VERSION 3.25)
project(nine LANGUAGES CXX)

option(NINE_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)
option(NINE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${NINE_WARNINGS_AS_ERRORS})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow -Wimplicit-fallthrough -ffunction-sections -fdata-sections)
add_link_options(-Wl,--gc-sections -Wl,--build-id)
if(NINE_SANITIZE)
  add_compile_options(-g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
else()
  add_compile_options(-fno-pie)
  add_link_options(-no-pie)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()

find_package(fmt REQUIRED)

find_library(CRYPTO_LIBRARY libcrypto.a REQUIRED)
find_library(UTF8PROC_LIBRARY libutf8proc.a REQUIRED)

add_subdirectory(src)
add_subdirectory(tools/tablegen)
add_subdirectory(cmd/nine)
