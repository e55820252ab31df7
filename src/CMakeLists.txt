# Each folder is a library that uses only those above it. Unit tests lie beside what they test.

set(GENERATED ${PROJECT_BINARY_DIR}/generated)

function(nine_library folder)
  string(REPLACE "/" "_" name nine_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

nine_library(support fmt::fmt-header-only ${CRYPTO_LIBRARY})
target_include_directories(nine_support PUBLIC . ${GENERATED})
nine_library(source nine_support ${UTF8PROC_LIBRARY})
nine_library(isa/amd64 nine_support)
nine_library(release nine_support)
nine_library(syntax nine_source)
nine_library(goobj nine_release)
nine_library(target nine_syntax nine_goobj)
nine_library(target/amd64 nine_target nine_isa_amd64)
nine_library(assemble nine_target)
nine_library(toolchain nine_assemble nine_target_amd64)

set(TABLES isa/amd64/forms.txt isa/amd64/extra_forms.txt target/amd64/spellings.txt)
set(COMPILED_TABLES isa/amd64/forms.inc target/amd64/mnemonics.inc target/amd64/rules.inc)
list(TRANSFORM COMPILED_TABLES PREPEND ${GENERATED}/)
file(MAKE_DIRECTORY ${GENERATED}/isa/amd64 ${GENERATED}/target/amd64)
add_custom_command(
  OUTPUT ${COMPILED_TABLES}
  COMMAND tablegen ${CMAKE_CURRENT_SOURCE_DIR} ${GENERATED}
  DEPENDS tablegen ${TABLES})
add_custom_target(tables DEPENDS ${COMPILED_TABLES})
add_dependencies(nine_isa_amd64 tables)
add_dependencies(nine_target_amd64 tables)

find_package(GTest)
if(GTest_FOUND)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cc)
  add_executable(unit_tests EXCLUDE_FROM_ALL ${tests})
  target_link_libraries(unit_tests nine_toolchain GTest::gtest_main)
endif()
