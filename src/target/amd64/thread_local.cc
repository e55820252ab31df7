#include "target/amd64/thread_local.h"

namespace nine::amd64 {
namespace {

TlsModel::Base base_on(System system, bool is_shared) {
  using enum TlsModel::Base;
  switch (system) {
    case System::Linux:
    case System::FreeBsd: return is_shared ? Got : Nowhere;
    case System::Android: return Variable;
    case System::Windows: return VariableThenGs;
    case System::Plan9: return Plan9Privates;
    case System::Solaris: return Fs;
    default: return Nowhere;
  }
}

bool is_apple(System system) { return system == System::Darwin || system == System::Ios; }

uint8_t direct_prefix_on(System system, bool is_shared) {
  if (system == System::Windows || system == System::Plan9 || (system == System::Linux && is_shared))
    return 0;
  return is_apple(system) ? kGsPrefix : kFsPrefix;
}

}  // namespace

TlsModel::TlsModel(System system, bool is_shared)
    : is_direct(base_on(system, is_shared) == Base::Nowhere || system == System::Solaris),
      direct_prefix(direct_prefix_on(system, is_shared)),
      relocates_direct(!is_shared || system == System::Android || is_apple(system)),
      indexed_prefix(is_shared && system != System::Windows ? kFsPrefix : 0),
      relocates_indexed(!is_shared && system != System::Android && system != System::Windows),
      base(base_on(system, is_shared)) {}

}  // namespace nine::amd64
