#include "target/amd64/rule.h"

namespace nine::amd64 {
namespace {

using enum Field;

#include "target/amd64/rules.inc"

}  // namespace

constinit const RuleTables kTables = {kRules,     kAccepted, kPatternTexts, kPitfalls,
                                      kSpellings, kNames,    kForeignNames};

}  // namespace nine::amd64
