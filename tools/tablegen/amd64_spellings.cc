#include "amd64_spellings.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <tuple>

#include "families.h"
#include "support/text.h"
#include "table.h"

namespace nine::tablegen {
namespace {

bool passes(const FormRow& form, const std::string& filter) {
  if (filter.starts_with('!')) return !passes(form, filter.substr(1));
  return form.has(filter) || form.fields == filter || filter == fmt::format("s{}", form.operand_size()) ||
         fnmatch(filter.c_str(), form.operand_text.c_str(), 0) == 0;
}

auto preference(const FormRow& form) {
  const bool stores = form.fields.starts_with('M');
  const bool prefers_loads = form.is_legacy() && form.uses_vector_registers();
  return std::tuple(form.has("evex"), form.immediate_size(), form.fields.contains('M'),
                    stores == prefers_loads);
}

class Reader {
 public:
  explicit Reader(const std::vector<FormRow>& forms) : forms_(forms), is_named_(forms.size()) {
    for (size_t i = 0; i < forms.size(); ++i) by_mnemonic_[forms[i].mnemonic].push_back(i);
  }

  void read(std::string_view line) {
    if (families_.define(line)) return;
    for (const std::string& each : families_.expand(line)) read_plain(each);
  }

  Spellings finish() {
    for (const auto& [mnemonic, all] : by_mnemonic_) {
      std::vector<size_t> unnamed = all;
      std::erase_if(unnamed, [&](size_t form) { return is_named_[form] || !has_intel_name(forms_[form]); });
      if (!unnamed.empty()) add(to_upper(mnemonic), unnamed, {}, {});
    }
    return std::move(result_);
  }

 private:
  void read_plain(std::string_view line) {
    const std::vector<std::string> columns = columns_of(line, 3);
    const std::vector<std::string> all = words_of(columns[0]);
    const std::string& head = all[0];
    const std::span rest = std::span(all).subspan(1);
    if (!rest.empty() && rest[0] == "=") {
      add(head, select(rest.subspan(1)), words_of(columns[1]), columns[2]);
    } else if (head == "same") {
      for (const std::string& name : rest) add(name, select(std::array{to_lower(name)}), {}, {});
    } else if (head == "vectors") {
      vector_features_.insert(rest.begin(), rest.end());
    } else if (head == "lacks") {
      for (const size_t form : select(rest)) is_named_[form] = true;
    } else if (head == "alias") {
      for (const std::string& alias : rest.subspan(1)) result_.aliases[alias] = rest[0];
    } else if (head == "pseudo" || head == "32-bit") {
      for (const std::string& name : rest) result_.choices[name];
      if (head == "32-bit") result_.only_32_bit.insert(rest.begin(), rest.end());
    } else {
      throw std::runtime_error("unknown kind of line");
    }
  }

  // selector = mnemonic { filter }
  std::vector<size_t> select(std::span<const std::string> selector) {
    std::vector<size_t> chosen = by_mnemonic_[selector[0]];
    for (const std::string& filter : selector.subspan(1)) {
      std::erase_if(chosen, [&](size_t form) { return !passes(forms_[form], filter); });
    }
    if (chosen.empty()) throw std::runtime_error(fmt::format("no form is {}", fmt::join(selector, " ")));
    return chosen;
  }

  void add(const std::string& name, std::vector<size_t> chosen, const std::vector<std::string>& operands,
           const std::string& note) {
    std::ranges::sort(chosen, {}, [&](size_t form) { return std::pair(preference(forms_[form]), form); });
    for (const size_t form : chosen) {
      result_.choices[name].push_back({form, operands, note});
      is_named_[form] = true;
    }
  }

  bool has_intel_name(const FormRow& form) const {
    return (!form.is_legacy() || form.uses_vector_registers()) &&
           std::ranges::all_of(
               form.features, [&](const std::string& feature) { return vector_features_.contains(feature); });
  }

  const std::vector<FormRow>& forms_;
  std::map<std::string, std::vector<size_t>> by_mnemonic_;
  std::vector<bool> is_named_;
  std::set<std::string> vector_features_;
  Families families_;
  Spellings result_;
};

}  // namespace

Spellings read_spellings(const std::string& path, const std::vector<FormRow>& forms) {
  Reader reader(forms);
  for_each_line(path, [&](std::string_view line) { reader.read(line); });
  return reader.finish();
}

}  // namespace nine::tablegen
