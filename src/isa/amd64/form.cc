#include "isa/amd64/form.h"

namespace nine::amd64 {
namespace {

constexpr auto kTable = std::to_array<Form>({
#include "isa/amd64/forms.inc"
});

}  // namespace

constinit const std::span<const Form> kForms = kTable;

}  // namespace nine::amd64
