// Compiles the text tables into C++ arrays, so that nine builds no table when it starts.
//
//   tablegen SOURCE_FOLDER OUTPUT_FOLDER

#include <fmt/format.h>

#include <exception>
#include <string>

#include "amd64_forms.h"
#include "amd64_rules.h"
#include "amd64_spellings.h"
#include "table.h"

namespace nine::tablegen {
namespace {

void generate_amd64(const std::string& source, const std::string& output) {
  std::vector<FormRow> forms;
  read_forms(source + "/isa/amd64/forms.txt", forms);
  read_forms(source + "/isa/amd64/extra_forms.txt", forms);
  write_table(output + "/isa/amd64/forms.inc", print_forms(forms));

  const Spellings spellings = read_spellings(source + "/target/amd64/spellings.txt", forms);
  write_table(output + "/target/amd64/mnemonics.inc", print_mnemonics(spellings));
  write_table(output + "/target/amd64/rules.inc", print_rules(spellings, forms));
}

}  // namespace
}  // namespace nine::tablegen

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: tablegen SOURCE_FOLDER OUTPUT_FOLDER");
  nine::tablegen::generate_amd64(argv[1], argv[2]);
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "tablegen: %s\n", error.what()));
  return 1;
}
